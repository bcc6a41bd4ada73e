import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { build } from 'esbuild';
import { eventually } from '../support/bridge.js';
import { launchChromium, openPage } from '../support/browser.js';
import { DIST, ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';

/** A host on the official bridge, which shows a view in a sandbox without an origin. */
const HOST = `
  import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';
  window.embed = async ({ html, result, viewState = null, input = {} }) => {
    document.body.replaceChildren();
    const frame = document.body.appendChild(document.createElement('iframe'));
    frame.sandbox = 'allow-scripts allow-forms';
    frame.style.cssText = 'width: 900px; height: 600px';
    const capabilities = { serverTools: {}, updateModelContext: { text: {} }, downloadFile: {}, viewState: { maxBytes: 1e6 } };
    window.bridge = new AppBridge(null, { name: 'Host', version: '1' }, capabilities, { hostContext: { theme: 'dark', viewState } });
    bridge.onupdatemodelcontext = async ({ content }) => ((window.told = content[0].text), {});
    bridge.onsetviewstate = async ({ state }) => ((window.kept = state), {});
    bridge.ondownloadfile = async ({ contents }) => ((window.downloaded = contents[0].resource), {});
    bridge.oncalltool = (params) => window.callServer(params);
    bridge.oninitialized = async () => {
      await bridge.sendToolInput({ arguments: input });
      await bridge.sendToolResult(result);
    };
    await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
    frame.srcdoc = html;
  };`;
/** What the specification has a host allow a view that declares no domains. A srcdoc frame inherits it. */
const CSP =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:";

let browser, site;
before(async () => {
  const { outputFiles } = await build({ stdin: { contents: HOST, resolveDir: ROOT }, bundle: true, write: false });
  const routes = { '/': '<body><script src="/host.js"></script>', '/host.js': outputFiles[0].text };
  [browser, site] = await Promise.all([launchChromium(), serve({ routes, csp: CSP })]);
});
after(() => Promise.all([browser.close(), site.close()]));

async function clientOf(options, capabilities = {}) {
  const { registerGridApp } = await import(pathToFileURL(join(DIST, 'mcp-apps.js')).href);
  const [server, client] = [
    new McpServer({ name: 'stock', version: '1' }),
    new Client({ name: 'Host', version: '1' }, { capabilities }),
  ];
  registerGridApp(server, options);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  return client;
}

it("shows a server's data in a view whose tools the host calls, under the same guards", async () => {
  const client = await clientOf({
    load: () => ({
      columns: [{ id: 'item' }, { id: 'qty' }, { id: 'cost', agentReadable: false }],
      rows: [{ item: 'Fig', qty: 3, cost: 7777 }],
    }),
  });
  const [tool] = (await client.listTools()).tools;
  const [view] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  assert.deepEqual([view.uri, view.mimeType], ['ui://agent-sheet/show_grid.html', 'text/html;profile=mcp-app']);
  const result = await client.callTool({ name: tool.name });
  assert.doesNotMatch(result.content[0].text, /Fig|7777/);

  const { page, problems } = await openPage(browser, site.url);
  const frame = page.frameLocator('iframe');
  const call = async (name, input) =>
    JSON.parse(
      await page.evaluate(async (params) => (await bridge.callTool(params)).content[0].text, {
        name,
        arguments: input,
      }),
    );
  await page.evaluate((given) => embed(given), { html: view.text, result });
  await frame.getByRole('gridcell', { name: 'Fig' }).waitFor({ state: 'attached' });
  assert.equal(await frame.locator('sheet-grid').getAttribute('theme'), 'dark');
  assert.ok((await page.evaluate('bridge.listTools({})')).tools.some(({ name }) => name === 'grid_update_rows'));
  assert.equal((await call('grid_query', { select: ['cost'] })).code, 'denied');
  assert.equal(
    (await call('grid_write_cells', { cells: [{ cell: 'B2', formula: '=LEN("</script>")' }] })).value.status,
    'staged',
  );
  await eventually(async () => /Your changes wait/.test(await page.evaluate('window.told')));
  await frame.getByRole('button', { name: 'Accept all' }).click();
  await eventually(async () => /No changes wait/.test(await page.evaluate('window.told')));
  assert.doesNotMatch(await page.evaluate('told'), /7777/);

  await eventually(async () => (await call('grid_execute', { name: 'grid_export_file', input: { format: 'csv' } })).ok);
  const { blob } = await eventually(() => page.evaluate('window.downloaded'));
  assert.match(Buffer.from(blob, 'base64').toString(), /Fig,9/);

  const viewState = await eventually(() => page.evaluate('window.kept'));
  await page.evaluate((given) => embed(given), { html: view.text, result, viewState });
  await frame.getByRole('gridcell', { name: 'Fig' }).waitFor({ state: 'attached' });
  assert.deepEqual((await call('grid_read_range', { range: 'A2:B2' })).value.values, [['Fig', 9]]);
  assert.equal((await call('grid_query', { select: ['cost'] })).code, 'denied');
  assert.deepEqual(problems, []);
});

it('asks for its data where the host drops _meta, through a tool that no model gets to call', async () => {
  const load = ({ item }) => ({
    columns: [{ id: 'item' }, { id: 'cost', agentReadable: false }],
    rows: [{ item, cost: 7777 }],
  });
  const extensions = { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } };
  const client = await clientOf({ load }, { extensions });
  const [tool, dataTool] = (await client.listTools()).tools;
  const [view] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  const input = { item: 'Plum' };
  const { _meta, ...result } = await client.callTool({ name: tool.name, arguments: input });
  const { page, problems } = await openPage(browser, site.url);
  await page.exposeFunction('callServer', async ({ name, arguments: given }) => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    return { content, isError };
  });
  await page.evaluate((given) => embed(given), { html: view.text, result, input });
  await page.frameLocator('iframe').getByRole('gridcell', { name: 'Plum' }).waitFor({ state: 'attached' });
  assert.deepEqual(problems, []);

  assert.deepEqual(dataTool._meta.ui.visibility, ['app']);
  const refusal = await (await clientOf({ load })).callTool({ name: dataTool.name, arguments: input });
  assert.equal(refusal.isError, true);
  assert.doesNotMatch(JSON.stringify(refusal), /7777/);
});

it("takes a model's rows, but not its policy", async () => {
  const client = await clientOf();
  const show = (input) => client.callTool({ name: 'show_grid', arguments: input });
  assert.deepEqual((await show({ rows: [{ a: 1 }], approval: 'never' }))._meta['agent-sheet/data'], {
    rows: [{ a: 1 }],
  });
  assert.match((await show({ rows: 'none' })).content[0].text, /invalid_argument/);
});

it("refuses a guard that couldn't reach the view", async () => {
  const client = await clientOf({ load: () => ({ columns: [{ id: 'qty', validate: () => true }] }) });
  assert.match((await client.callTool({ name: 'show_grid' })).content[0].text, /validate.* can't be sent/);
});

it('works from one classic script in a page opened from disk', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'agent-sheet-'));
  t.after(() => rm(folder, { recursive: true }));
  const script = pathToFileURL(join(DIST, 'cdn/agent-sheet.classic.js'));
  await writeFile(
    join(folder, 'page.html'),
    `<meta charset="utf-8"><script src="${script}"></script><sheet-grid></sheet-grid><agent-chat></agent-chat>`,
  );
  const { page, problems } = await openPage(browser, pathToFileURL(join(folder, 'page.html')).href);
  const rows = await page.locator('sheet-grid').evaluate(async (grid) => {
    const { value } = await AgentSheet.exportFile(AgentSheet.createGridController({ rows: [{ item: 'Größe' }] }), {
      format: 'xlsx',
    });
    await AgentSheet.importFile(grid.controller, value);
    return grid.rows.map(({ item }) => item);
  });
  assert.deepEqual(rows, ['Größe']);
  await page.getByRole('gridcell', { name: 'Größe' }).waitFor({ state: 'attached' });
  await page.locator('agent-chat').getByRole('textbox').waitFor();
  assert.deepEqual(problems, []);
});
