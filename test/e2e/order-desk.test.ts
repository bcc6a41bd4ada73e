import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { OrderApi } from '../../demo/orders/api.js';
import { launchChromium, openPage } from '../support/browser.js';
import { ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';

const DEMO = join(ROOT, 'demo/orders');
const [ID, CUSTOMER, ITEM, QTY, STATUS, PRIORITY, TRACKING] = [0, 1, 2, 3, 8, 9, 11];
let browser, client;

before(async () => {
  const fromScriptTag = {
    name: 'script-tag',
    setup: ({ onResolve }) =>
      onResolve({ filter: /components/ }, () => ({ path: '/cdn/agent-sheet.js', external: true })),
  };
  const options = { entryPoints: [join(DEMO, 'main.ts')], bundle: true, format: 'esm', write: false };
  client = (await build({ ...options, plugins: [fromScriptTag] })).outputFiles[0].text;
  browser = await launchChromium();
});

after(() => browser?.close());

/** The desk on a server that can be made to hold its answers to saves, and to drop every connection. */
async function openDesk(t) {
  const api = new OrderApi();
  const [held, open] = [[], new Set()];
  let state = 'up';
  const route = (request, response) => {
    open.add(response);
    if (state === 'away') return request.destroy();
    if (state === 'stalled' && request.method === 'POST') {
      // The change is carried out, and only its answer waits.
      const end = response.end.bind(response);
      response.end = (body) => held.push(() => end(body));
    }
    void api.handle(request, response);
  };
  const routes = {
    '/': readFileSync(join(DEMO, 'index.html'), 'utf8').replace('main.ts', 'main.js'),
    '/main.js': client,
    ...Object.fromEntries(['news', 'customers', 'changes'].map((name) => [`/api/${name}`, route])),
  };
  const server = await serve({ routes });
  const { page, problems } = await openPage(browser, server.url, { viewport: { width: 1800, height: 720 } });
  page.setDefaultTimeout(30_000);
  t.after(() => page.close().then(() => server.close()));
  const grid = page.locator('sheet-grid');
  const cell = (row, column) => grid.locator(`[aria-rowindex="${row + 2}"] [aria-colindex="${column + 1}"]`);
  const shows = (row, column, text) => cell(row, column).filter({ hasText: text }).waitFor({ state: 'attached' });
  const click = async (row, column, { across = 12, button = 'left' } = {}) => {
    const { x, y, height } = await cell(row, column).boundingBox();
    await page.mouse.click(x + across, y + height / 2, { button });
  };
  await shows(0, CUSTOMER, 'Alder Works');
  await grid.evaluate((element) => element.partsReady);
  return {
    api,
    page,
    grid,
    cell,
    shows,
    click,
    problems: () => problems.filter((problem) => !problem.startsWith('Failed to load resource')),
    async enter(row, column, text) {
      await click(row, column);
      await page.keyboard.type(`${text}\n`);
    },
    saved: () => page.waitForFunction(() => document.querySelector('sheet-grid').controller.saveStatus.pending === 0),
    setServer(next) {
      state = next;
      if (state === 'up') for (const answer of held.splice(0)) answer();
      if (state === 'away') for (const response of open) response.destroy();
    },
  };
}

test('the client is under 200 lines', () => {
  const text = ['main.ts', 'order.ts', 'index.html'].map((file) => readFileSync(join(DEMO, file), 'utf8')).join('');
  assert.ok(text.split('\n').length < 200);
});

test('the desk saves what its rules allow, and takes back what the server refuses', async (t) => {
  const { api, page, grid, cell, shows, click, enter, saved, problems } = await openDesk(t);
  await enter(0, QTY, 'abc');
  await page
    .getByText(/"abc" isn't a number/)
    .first()
    .waitFor();
  await page.keyboard.press('Escape');
  await click(3, QTY);
  await page.keyboard.press('F2');
  await page.getByText('Qty can’t be edited here.').first().waitFor();
  assert.equal(await cell(3, QTY).getAttribute('aria-readonly'), 'true');

  await click(1, CUSTOMER);
  await page.keyboard.type('larch');
  await page.getByRole('option', { name: 'Larch Labs' }).click();
  await shows(1, CUSTOMER, 'Larch Labs');
  await click(1, PRIORITY, { across: 48 });
  await enter(0, QTY, '500');
  await page.getByText('Row 1001, Qty: Only 100 are in stock.').waitFor();
  await shows(0, QTY, /^1$/);
  await page.getByRole('button', { name: 'Dismiss' }).click();

  await click(1, ITEM, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Ship' }).click();
  await page.getByText('Ship order 1002?').waitFor();
  await page.locator('[part~=approval] button').last().click();
  await shows(1, TRACKING, 'parcels/1002');
  await saved();
  const { customer, priority, status } = api.orders.get('1002');
  assert.deepEqual([customer, priority, status, api.orders.get('1001').qty], [6, 3, 'shipped', 1]);

  const told = await grid.evaluate(async ({ controller }) => {
    const { describeGridTools } = await import(`${location.origin}/cdn/agent-sheet.js`);
    const run = (name, input) =>
      describeGridTools(controller)
        .find((tool) => tool.name === name)
        .execute(input);
    const set = (rowId, value) => run('grid_set_cell', { rowId, columnId: 'qty', value });
    const refusals = [await set(1002, 2), await set(1003, 0), await run('grid_delete_row', { rowId: 1002 })];
    await set(1003, 101);
    controller.draft.accept();
    await controller.flush();
    return [...refusals.map(({ code }) => code), ...(await run('grid_get_schema')).value.notSaved];
  });
  assert.deepEqual(told.slice(0, 3), ['read_only', 'validation_failed', 'denied']);
  assert.match(told[3], /row "1003".*Only 100/);
  assert.deepEqual(problems(), []);
});

test('a new order gets its id under an open editor, while the server stalls', async (t) => {
  const { api, page, grid, cell, shows, click, saved, setServer, problems } = await openDesk(t);
  setServer('stalled');
  await click(11, ITEM);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('Sofa');
  await page.keyboard.press('Tab');
  await shows(12, ITEM, 'Sofa');
  await page.keyboard.type('4');
  await page.locator('[part=saving]').waitFor();
  setServer('up');
  await saved();
  await shows(12, ID, '2001');
  await page.keyboard.type('2\n');
  await shows(12, QTY, '42');
  await saved();
  await shows(12, STATUS, 'Open');
  assert.deepEqual([api.orders.size, api.orders.get('2001').qty], [13, 42]);
  assert.deepEqual(
    [await grid.evaluate(({ rows }) => rows.length), await cell(13, ID).textContent(), problems()],
    [13, '', []],
  );
});

test('nothing is lost or doubled when the server goes away before it answers', async (t) => {
  const { api, page, grid, shows, click, enter, saved, setServer, problems } = await openDesk(t);
  setServer('stalled');
  await click(11, ITEM);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('Sofa');
  await page.keyboard.press('Tab');
  await shows(13, ID, '2001');
  setServer('away');
  await page.keyboard.type('3\n');
  await enter(0, QTY, '7');
  await enter(1, QTY, '9');
  await page.getByText(/4 changes not saved yet/).waitFor();
  assert.equal(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))), false);
  const ofOtherDesk = { type: 'cell.changed', sheet: '', before: null };
  api.apply([{ ...ofOtherDesk, rowId: 1002, columnId: 'status', after: 'shipped' }]);

  setServer('up');
  await saved();
  await page.getByText('Row 1002, Qty: It has been shipped.').waitFor();
  await shows(1, STATUS, 'Shipped');
  const rows = await grid.evaluate((element) => element.rows.map(({ total, ...order }) => order));
  assert.deepEqual(rows, [...api.orders.values()]);
  assert.deepEqual([rows.length, rows[0].qty, rows[1].qty, rows[12].qty, problems()], [13, 7, 8, 3, []]);
});

test('edits are saved even if the code for saving can’t be fetched at first', async (t) => {
  const { api, page, enter, saved } = await openDesk(t);
  let isBlocked = true;
  await page.route('**/save-queue*', (route) => (isBlocked ? route.abort() : route.continue()));
  await page.reload();
  await page.getByRole('gridcell', { name: 'Alder Works' }).first().waitFor({ state: 'attached' });
  await enter(0, QTY, '7');
  await page.getByText(/1 change not saved yet/).waitFor();
  isBlocked = false;
  await saved();
  assert.equal(api.orders.get('1001').qty, 7);
});
