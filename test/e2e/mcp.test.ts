import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { proofOf, randomHex } from '../../src/adapters/bridge/credential-proof.js';
import { computer, eventually } from '../support/bridge.js';
import { launchChromium, openPage } from '../support/browser.js';
import { serve } from '../support/server.js';

const SCRIPT = `
  import '/cdn/agent-sheet.js';
  const Native = WebSocket;
  window.sockets = [];
  window.WebSocket = class extends Native { constructor(url) { super(url); sockets.push(this); } };
  window.grid = document.createElement('sheet-grid');
  for (const [name, value] of new URLSearchParams(location.search)) grid.setAttribute(name, value);
  grid.rows = [{ item: 'Fig', qty: 3 }, { item: 'Kiwi', qty: 4 }];
  document.querySelector('main').append(grid);`;
const READ = { range: 'A2:B3' };
const write = (value, more = {}) => ({ cells: [{ cell: 'B2', value }], ...more });

let browser, site, pc, context;
before(async () => {
  browser = await launchChromium(['--host-resolver-rules=MAP sheet.test 127.0.0.1', '--no-proxy-server']);
  site = await serve({
    csp: "default-src 'self'; connect-src ws://127.0.0.1:*",
    routes: { '/': '<main></main><script type="module" src="/app.js"></script>', '/app.js': SCRIPT },
  });
});
after(() => Promise.all([browser.close(), site.close()]));
beforeEach(async () => {
  pc = await computer();
  context = await browser.newContext();
});
afterEach(() => Promise.all([pc.close(), context.close()]));

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const badge = (page) => page.locator('[part=agents-badge]');
const quantities = (page) => page.evaluate('grid.rows.map((row) => row.qty)');

/** A tab of the one browser profile. */
async function tab(attributes = {}) {
  const { page } = await openPage(context, `${site.url}/?${new URLSearchParams({ mcp: pc.port, ...attributes })}`);
  await badge(page).waitFor();
  return page;
}

async function connectedTab(attributes = {}) {
  const page = await tab(attributes);
  await press(page, 'Connect an agent');
  return page;
}

const sessionsOf = (host, count = 1) =>
  eventually(async () => {
    const { sessions } = (await host.call('list_sessions')).value;
    return sessions.length === count && sessions;
  });

async function pair(host, page) {
  await sessionsOf(host);
  const [answer] = await Promise.all([host.call('grid_read_range', READ), press(page, 'Allow')]);
  assert.equal(answer.ok, true, answer.message);
}

async function paired(attributes = {}, options = {}) {
  const host = await pc.host('Desk agent', options);
  const page = await connectedTab(attributes);
  await pair(host, page);
  return { host, page };
}

async function stored(folder) {
  const paths = (await readdir(join(pc.configDir, folder)))
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(pc.configDir, folder, name));
  return Promise.all(paths.map(async (path) => ({ path, ...JSON.parse(await readFile(path, 'utf8')) })));
}

/** Drops every connection that the page has. */
const cutSockets = (page) => page.evaluate('sockets.forEach((socket) => socket.close())');

describe('an MCP host and a page', () => {
  it('pass a screenshot as image content', async () => {
    const { host } = await paired();
    await eventually(async () => (await host.toolNames()).includes('grid_screenshot'));
    const { content } = await host.client.callTool({ name: 'grid_screenshot', arguments: { range: 'A1:B3' } });
    assert.deepEqual(JSON.parse(content[0].text).value, { sheet: 'Sheet1', range: 'A1:B3' });
    assert.deepEqual([content[1].type, content[1].mimeType], ['image', 'image/png']);
    assert.equal(Buffer.from(content[1].data, 'base64').toString('latin1', 1, 4), 'PNG');
  });

  for (const [revision, isModern] of [
    ['2025-11-25', false],
    ['2026-07-28', true],
  ]) {
    it(`pair, read, write, accept, undo and revoke under revision ${revision}`, async () => {
      const host = await pc.host('Desk agent', { isModern });
      assert.equal(host.client.getNegotiatedProtocolVersion(), revision);
      const names = await host.toolNames();
      for (const name of [
        'list_sessions',
        'grid_get_workbook',
        'grid_read_range',
        'grid_write_cells',
        'grid_set_format',
      ])
        assert.ok(names.includes(name), name);
      const guide = await host.client.readResource({ uri: 'agent-sheet://guides/grid_query' });
      assert.match(guide.contents[0].text, /^# grid_query/);

      const page = await tab();
      assert.equal(await page.evaluate('sockets.length'), 0);
      await press(page, 'Connect an agent');
      const [unpaired] = await sessionsOf(host);
      assert.deepEqual(unpaired, { session: unpaired.session, origin: site.url, paired: false });
      const reading = host.call('grid_read_range', READ);
      await page.getByRole('dialog', { name: 'Allow “Desk agent” to use this grid?' }).waitFor();
      await press(page, 'Allow');
      assert.deepEqual((await reading).value.values, [
        ['Fig', 3],
        ['Kiwi', 4],
      ]);
      const [pairing] = await stored('pairings');
      assert.deepEqual([pairing.version, pairing.client, pairing.origin], [1, 'Desk agent', site.url]);
      if (process.platform !== 'win32') assert.equal((await stat(pairing.path)).mode & 0o777, 0o600);

      const painting = () =>
        page.evaluate('grid.updateComplete.then(() => grid.shadowRoot.querySelector("canvas").toDataURL())');
      const blank = await painting();
      assert.equal((await host.call('grid_write_cells', write(987))).value.status, 'staged');
      await page.getByRole('gridcell', { name: /987/ }).waitFor({ state: 'attached' });
      assert.notEqual(await painting(), blank);
      assert.deepEqual(await quantities(page), [3, 4]);
      await press(page, 'Accept all');
      assert.deepEqual(await quantities(page), [987, 4]);
      assert.match(await badge(page).innerText(), /Desk agent\s+1 change/);
      assert.match(await page.getByRole('group', { name: 'Desk agent' }).innerText(), /1 cell/);
      await page.evaluate('grid.focus()');
      await page.keyboard.press('Control+z');
      await eventually(async () => (await quantities(page))[0] === 3);

      host.heard.length = 0;
      await page.evaluate('grid.readonly = true');
      await eventually(() => host.heard.includes('tools') && host.heard.includes('resources'));
      assert.ok(!(await host.toolNames()).includes('grid_write_cells'));

      await press(page, 'Revoke');
      await eventually(async () => (await stored('pairings')).length === 0);
      const [refused] = await Promise.all([host.call('grid_read_range', READ), press(page, "Don't allow")]);
      assert.deepEqual(refused, {
        ok: false,
        code: 'denied',
        message: 'The person declined to let this client use the grid.',
      });
    });
  }

  it('accepts edits at once while trusted, and changes nothing for a stale revision or a call too large', async () => {
    const { host, page } = await paired();
    const trust = page.getByRole('checkbox', { name: "Always accept this client's edits" });
    await trust.check();
    const { value, revision } = await host.call('grid_write_cells', write(5));
    assert.equal(value.status, 'applied');
    await page.evaluate('grid.controller.setCell(grid.rows[1].id, "qty", 40)');
    assert.equal(
      (await host.call('grid_write_cells', write(6, { expectedRevision: revision }))).code,
      'revision_mismatch',
    );
    assert.equal((await host.call('grid_write_cells', { cells: [{ cell: 'B3', value: 0 }] })).code, 'conflict');
    assert.equal(
      (await host.call('grid_write_cells', write('x'.repeat(9 * 2 ** 20)))).details.limit,
      'bytesInBridgeCall',
    );
    await trust.uncheck();
    assert.equal((await host.call('grid_write_cells', write(7))).value.status, 'staged');
    assert.deepEqual(await quantities(page), [5, 40]);
  });

  it('serves two hosts, one writer at a time, and goes on when the first exits', async () => {
    const { host: first, page } = await paired({ approval: 'never' });
    const second = await pc.host('Editor', { isModern: true });
    await pair(second, page);
    assert.match((await pc.run(['sessions'])).stdout, /Desk agent, Editor/);
    assert.equal((await first.call('grid_write_cells', write(5))).ok, true);
    const blocked = await second.call('grid_execute', { name: 'grid_write_cells', input: write(6) });
    assert.equal(blocked.code, 'conflict');
    assert.ok(blocked.details.retryAfterMs > 0);
    assert.equal((await second.call('grid_read_range', READ)).value.values[0][1], 5);

    const flood = await Promise.all(Array.from({ length: 600 }, () => first.call('grid_get_workbook')));
    assert.ok(flood.find(({ code }) => code === 'rate_limited').details.retryAfterMs > 0);
    await first.client.close();
    assert.equal((await second.call('grid_get_workbook')).ok, true);
    const restarted = await pc.host('Desk agent');
    assert.equal((await sessionsOf(restarted))[0].paired, true);
  });

  it('picks among pages by session, and never moves to another by itself', async () => {
    const { host, page } = await paired({ approval: 'never' });
    const [{ session }] = await sessionsOf(host);
    const other = await connectedTab({ approval: 'never' });
    await sessionsOf(host, 2);
    assert.equal((await host.call('grid_get_workbook')).details.sessions.length, 2);
    assert.equal((await host.call('grid_write_cells', write(5, { session }))).ok, true);
    const pinned = await pc.host('Desk agent', { args: ['--session', session] });
    await sessionsOf(pinned);
    assert.equal((await pinned.call('grid_read_range', READ)).value.values[0][1], 5);
    await page.close();
    await sessionsOf(host, 1);
    assert.equal((await host.call('grid_write_cells', write(6))).code, 'conflict');
    assert.deepEqual(await quantities(other), [3, 4]);
  });

  it('applies a write once when its answer is lost, and not again after a reload', async () => {
    const { host, page } = await paired({ approval: 'never' });
    const [{ session }] = await sessionsOf(host);
    const adding = { rows: [{ item: 'Plum', qty: 9 }], idempotencyKey: 'plum' };
    await page.evaluate(
      'grid.addEventListener("grid-change", () => sockets.forEach((socket) => socket.close()), { once: true })',
    );
    assert.equal((await host.call('grid_add_rows', { rows: [{ item: 'Lime', qty: 8 }] })).value.status, 'applied');
    assert.equal((await host.call('grid_add_rows', adding)).ok, true);
    await cutSockets(page);
    await eventually(async () => (await host.call('grid_add_rows', adding)).ok);
    assert.deepEqual(await quantities(page), [3, 4, 8, 9]);

    await page.evaluate('void grid.controller.setPolicy({ approval: "writes", commit: "immediate" })');
    const waiting = host.call('grid_write_cells', write(5));
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    await page.reload();
    assert.match((await waiting).message, /before it answered.*wasn't sent again/);
    assert.equal((await sessionsOf(host))[0].session, session);
    assert.match((await host.call('grid_write_cells', write(5))).message, /reloaded since your last call/);
    assert.match((await host.call('grid_add_rows', adding)).message, /used before the page was reloaded/);
    assert.deepEqual(await quantities(page), [3, 4]);
  });

  it('withdraws a waiting write when it is cancelled or the client is revoked', async () => {
    const { host, page } = await paired({ commit: 'immediate' });
    const approve = page.getByRole('button', { name: 'Approve' });
    const stop = new AbortController();
    const cancelled = assert.rejects(host.call('grid_write_cells', write(5), { signal: stop.signal }));
    await approve.waitFor();
    stop.abort();
    await Promise.all([cancelled, approve.waitFor({ state: 'detached' })]);
    const waiting = host.call('grid_write_cells', write(6));
    await approve.waitFor();
    assert.match((await pc.run(['pair', '--revoke', 'Desk agent'])).stdout, /^Revoked "Desk agent"/);
    assert.equal((await waiting).code, 'cancelled');
    assert.deepEqual(await page.evaluate('Object.keys(localStorage)'), []);
    assert.deepEqual(await quantities(page), [3, 4]);
  });

  it('pairs ahead of time, and replaces the credential when paired again', async () => {
    const page = await connectedTab();
    const pairAhead = async () => {
      const running = pc.run(['pair', '--name', 'Script']);
      await page.getByRole('button', { name: 'Allow', exact: true }).click({ timeout: 60_000 });
      assert.equal((await running).stdout, `Paired "Script" with ${site.url}.\n`);
      return (await stored('pairings')).map(({ token }) => token);
    };
    const [first, second] = [await pairAhead(), await pairAhead()];
    assert.equal(second.length, 1);
    assert.notEqual(second[0], first[0]);
    const { stdout } = await pc.run(['pair', '--list']);
    assert.ok(stdout.includes(`Script  ${site.url}`) && !stdout.includes(second[0]));
    const host = await pc.host('Any name', { args: ['--name', 'Script'] });
    assert.equal((await sessionsOf(host))[0].paired, true);
  });

  it('pairs with a plain-HTTP site that --origin names, which has no Web Crypto', async () => {
    const origin = site.url.replace('127.0.0.1', 'sheet.test');
    const host = await pc.host('Desk agent', { args: ['--origin', origin] });
    const { page } = await openPage(context, `${origin}/?mcp=${pc.port}`);
    assert.equal(await page.evaluate('crypto.subtle'), undefined);
    await press(page, 'Connect an agent');
    await pair(host, page);
    assert.equal((await stored('pairings'))[0].origin, origin);
  });

  it('tells a page on HTTPS that Safari may keep it from the command', async () => {
    const origin = site.url.replace('http:', 'https:');
    const page = await context.newPage();
    await page.route(`${origin}/**`, async (route) => {
      await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(origin, site.url) }) });
    });
    await page.goto(`${origin}/?mcp=${pc.port}`);
    await press(page, 'Connect an agent');
    await page.getByText('Safari may block that').waitFor();
  });

  it("takes the page's token in place of pairing, and no other", async () => {
    const token = randomHex();
    const [right, wrong] = await Promise.all(
      [token, randomHex()].map((given, at) => pc.host(`CI ${at}`, { more: { AGENT_SHEET_TOKEN: given } })),
    );
    const page = await connectedTab({ 'mcp-token': token });
    await Promise.all([sessionsOf(right), sessionsOf(wrong)]);
    assert.equal((await right.call('grid_read_range', READ)).ok, true);
    assert.equal((await wrong.call('grid_read_range', READ)).code, 'denied');
    await press(page, 'Revoke');
    assert.equal((await right.call('grid_read_range', READ)).code, 'denied');
    assert.deepEqual(await stored('pairings'), []);
  });
});

describe('what has no right to the grid', () => {
  it('gets nothing as a false bridge, not even by passing on the proof of a real one', async (t) => {
    const { host, page } = await paired({ approval: 'never' });
    const [{ token }] = await stored('pairings');
    const [{ port: realPort }] = await stored('running');
    await host.client.close();
    const heard = [];
    const impostor = new WebSocketServer({ host: '127.0.0.1', port: pc.port });
    t.after(() => impostor.close());
    impostor.on('connection', (socket) => {
      const send = (message) => socket.send(JSON.stringify(message));
      // The first connection asks for the list of bridges, and the second takes this for one.
      if (impostor.clients.size === 1) return send({ ports: [pc.port] });
      socket.on('message', (data) => {
        const message = JSON.parse(String(data));
        heard.push(message);
        if (message.type !== 'hello') return;
        const [client, nonce, expiresAt] = ['Desk agent', randomHex(), Date.now() + 60_000];
        const meeting = { client, origin: site.url, port: realPort, pageNonce: message.nonce, bridgeNonce: nonce };
        send({ type: 'prove', client, nonce, proof: randomHex() });
        send({ type: 'prove', client, nonce, proof: proofOf('bridge', token, meeting) });
        send({ type: 'forget' });
        send({ type: 'call', id: 'r', tool: 'grid_read_range', input: READ, expiresAt });
        send({ type: 'call', id: 'w', tool: 'grid_write_cells', input: write(0), expiresAt });
      });
    });
    await eventually(() => heard.length === 5);
    assert.deepEqual(
      heard.map(({ type, result }) => result?.code ?? type),
      ['hello', 'unknown', 'unknown', 'denied', 'denied'],
    );
    assert.ok(!JSON.stringify(heard).includes(token));
    assert.deepEqual(await quantities(page), [3, 4]);
    assert.equal(await page.evaluate('localStorage.length'), 1);
  });

  it('gets no call as a false page', async () => {
    const host = await pc.host('CI', { more: { AGENT_SHEET_TOKEN: randomHex() } });
    await host.toolNames();
    const [{ port }] = await stored('running');
    const socket = new WebSocket(`ws://127.0.0.1:${port}/`, { origin: site.url });
    const send = (message) => socket.send(JSON.stringify(message));
    await once(socket, 'open');
    send({ type: 'hello', version: 1, session: 'a', instance: 'a', nonce: randomHex() });
    const [challenge] = await once(socket, 'message');
    const heard = [];
    socket.on('message', (data) => heard.push(String(data)));
    const calling = host.call('grid_write_cells', write('secret'));
    send({ type: 'granted', token: randomHex() });
    send({ type: 'proof', proof: JSON.parse(String(challenge)).proof });
    assert.equal((await once(socket, 'close'))[0], 4001);
    assert.equal((await calling).ok, false);
    assert.deepEqual([heard, await stored('pairings')], [[], []]);
  });

  it('is turned away for a foreign origin or host name', async () => {
    const host = await pc.host('Desk agent', { args: ['--origin', 'https://allowed.example/app'] });
    await host.toolNames();
    const [{ port: own }] = await stored('running');
    for (const port of [pc.port, own]) {
      const knock = (origin, headers = {}) =>
        new Promise((resolve) => {
          const socket = new WebSocket(`ws://127.0.0.1:${port}/`, { origin, headers });
          socket.on('open', () => (socket.close(), resolve('open'))).on('error', ({ message }) => resolve(message));
        });
      for (const origin of ['http://localhost:5173', 'https://allowed.example'])
        assert.equal(await knock(origin), 'open');
      for (const origin of [
        undefined,
        'null',
        'https://other.example',
        'http://allowed.example',
        'http://localhost.example',
        'http://127.0.0.1.example',
      ])
        assert.match(await knock(origin), /403/, origin);
      assert.match(await knock('http://localhost', { host: `rebound.example:${port}` }), /403/);
    }
  });
});

it('names the cause when the command is misused', async () => {
  const cases = [
    [['serve'], /no command "serve"/],
    [['pair'], /one of --list/],
    [['pair', '--revoke', 'Nobody'], /"Nobody" isn't paired/],
    [['mcp', '--origin', '*'], /--origin takes/],
    [['sessions', '--port', 'x'], /--port takes/],
    [['sessions'], /at least 32/, { AGENT_SHEET_TOKEN: 'short' }],
    [['open', join(pc.folder, 'missing.csv')], /There is no file/],
    [['open', 'notes.pdf'], /\.csv, \.tsv, \.xlsx or \.xlsm/],
  ];
  for (const [args, message, env] of cases) {
    const { code, stderr } = await pc.run(args, env);
    assert.equal(code, 1, args.join(' '));
    assert.match(stderr, message);
  }
});
