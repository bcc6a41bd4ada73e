// The ways in which the build gets into a program or a page.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium, openPage } from '../support/browser.js';
import { ENTRY_EXPORTS } from '../support/entries.js';
import { DIST, ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';

/** Loopback under this name is no secure context. */
const PLAIN_HOST = 'plain.test';
const ELEMENTS = '<sheet-grid src="/prices.csv"></sheet-grid><agent-chat></agent-chat>';
const PRICES = 'item,price\nTea,100\nJam,40\n';

const browser = await launchChromium([`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, '--no-proxy-server']);
const cdn = await serve({ headers: { 'access-control-allow-origin': '*' } });
after(() => Promise.all([browser.close(), cdn.close()]));

const plain = (url) => url.replace('127.0.0.1', PLAIN_HOST);
const scriptTag = (url) => `<script type="module" src="${url}"></script>`;
const importBuilt = (path) => import(pathToFileURL(join(DIST, path)).href);

async function open(t, html, address = (url) => url) {
  const site = await serve({ routes: { '/': `<!doctype html>${html}`, '/prices.csv': PRICES } });
  const opened = await openPage(browser, address(site.url), { viewport: { width: 1000, height: 1100 } });
  t.after(() => Promise.all([opened.page.close(), site.close()]));
  return opened;
}

/** Uses what loads late: the toolbar, a rare function, analysis, a provider, Markdown and the chat's panels. */
async function useLazyParts({ page, problems }) {
  const cell = (name) => page.getByRole('gridcell', { name, exact: true }).waitFor({ state: 'attached' });
  await cell('Jam');
  await page.getByRole('button', { name: 'Undo' }).waitFor();
  await page.locator('sheet-grid').evaluate(async ({ controller }) => {
    await controller.execute('grid_replace_text', { find: 'Jam', replace: 'Honey' });
    await controller.execute('grid_add_column', { def: { id: 'hex', formula: '="x"&DEC2HEX([@price])' } });
  });
  await cell('Honey');
  await cell('x64');
  await page.getByRole('textbox', { name: 'Message' }).fill('Raise price by 5%');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Revert this turn' }).waitFor();
  await page.getByRole('button', { name: 'Accept all' }).click();
  await cell('x69');
  await page.getByRole('button', { name: 'Settings', exact: true }).click();
  await page.locator('agent-chat-settings select').first().waitFor();
  assert.deepEqual(problems, []);
}

test('every entry imports in Node without a DOM, and has its exports', async () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const [entry, names] of Object.entries(ENTRY_EXPORTS)) {
    const module = await importBuilt(exports[entry].default.replace('./dist/', ''));
    for (const name of names) assert.equal(typeof module[name], 'function', `${name} of ${entry}`);
  }
  for (const entry of Object.keys(exports).filter((name) => name.startsWith('./locales/'))) {
    const { strings, text } = await importBuilt(exports[entry].default.replace('./dist/', ''));
    assert.ok(strings.undo && text.send, entry);
  }
  assert.equal(globalThis.document, undefined);
});

test('the script tag exports what the main entry does', async (t) => {
  const { page } = await open(t, '');
  const names = await page.evaluate(async (url) => Object.keys(await import(url)), `${cdn.url}/cdn/agent-sheet.js`);
  assert.deepEqual(names, Object.keys(await importBuilt('index.js')));
});

test('what the entry names is enough to paint, compute and profile', { timeout: 60_000 }, async (t) => {
  const { page } = await open(t, '');
  // Every other chunk is left waiting.
  const entry = readFileSync(join(DIST, 'cdn/agent-sheet.js'), 'utf8');
  const isLater = ({ pathname }) => pathname.includes('/chunks/') && !entry.includes(basename(pathname));
  await page.route(isLater, () => undefined);
  const answers = await page.evaluate(async (url) => {
    const { createGridController } = await import(url);
    const grid = document.createElement('sheet-grid');
    grid.columns = [{ id: 'n' }, { id: 'text', formula: '=TEXT(ROUND(SUMIFS([n],[n],">1")/3,2),"0.00")' }];
    grid.rows = [{ n: 1 }, { n: 2 }];
    const answers = [grid.rows[0].text, grid.controller.profile().ok, createGridController().profile().ok];
    document.body.append(grid);
    await grid.updateComplete;
    return [...answers, grid.paintedRange];
  }, `${cdn.url}/cdn/agent-sheet.js`);
  assert.deepEqual(answers, ['0.67', true, true, { fromRow: 0, toRow: 2 }]);
});

test('the script tag works from another origin over plain HTTP, with a query in its address', async (t) => {
  const opened = await open(t, scriptTag(`${plain(cdn.url)}/cdn/agent-sheet.js?v=2`) + ELEMENTS, plain);
  assert.equal(await opened.page.evaluate(() => isSecureContext), false);
  await useLazyParts(opened);
});

test('a second copy does no harm, and its controllers work in the elements of the first', async (t) => {
  const copies = [cdn.url, plain(cdn.url)].map((origin) => `${origin}/cdn/agent-sheet.js`);
  const opened = await open(t, `${copies.map(scriptTag).join('')}<sheet-grid></sheet-grid><agent-chat></agent-chat>`);
  await opened.page.evaluate(async (url) => {
    const { createGridController, SheetGrid } = await import(url);
    if (SheetGrid === customElements.get('sheet-grid')) throw new Error('There is only one copy.');
    const rows = [
      { item: 'Tea', price: 100 },
      { item: 'Jam', price: 40 },
    ];
    document.querySelector('sheet-grid').controller = createGridController({ rows });
  }, copies[1]);
  await useLazyParts(opened);
  const refusal = await opened.page.evaluate(async (url) => {
    const { createAgentSession } = await import(url);
    const { controller } = document.querySelector('sheet-grid');
    controller.addColumn({ id: 'broken', formula: '=1/0' });
    return createAgentSession(controller).execute('grid_delete_column', { columnId: 'nothing' });
  }, copies[0]);
  assert.equal(refusal.code, 'not_found');
  await opened.page.getByRole('gridcell', { name: '#DIV/0!' }).first().waitFor({ state: 'attached' });
});

test('the classic script works in a page opened from disk, also when it is loaded twice', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'agent-sheet-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'sheet.js'), readFileSync(join(DIST, 'cdn/agent-sheet.classic.js')));
  writeFileSync(
    join(folder, 'page.html'),
    `<!doctype html><script src="sheet.js"></script><script src="sheet.js"></script>
    <sheet-grid></sheet-grid><agent-chat></agent-chat>
    <script>AgentSheet.importFile(document.querySelector('sheet-grid').controller, new File([${JSON.stringify(PRICES)}], 'a.csv'))</script>`,
  );
  const opened = await openPage(browser, pathToFileURL(join(folder, 'page.html')).href, {
    viewport: { width: 1000, height: 1100 },
  });
  t.after(() => opened.page.close());
  await useLazyParts(opened);
});
