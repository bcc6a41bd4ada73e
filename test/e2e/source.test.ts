import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { pglite } from '../../src/entries/sql.js';
import { ORDER_COLUMNS, SECRET, ordersSql } from '../sources/orders.js';
import { workThroughOutages } from '../sources/outage.js';
import { openTable } from '../sources/page.js';

test('a grid with a source scrolls and saves, and loses no edit while its server is away', async (t) => {
  const database = new PGlite();
  t.after(() => database.close());
  await database.exec(ordersSql(5000));
  await workThroughOutages({
    engine: pglite(database),
    exec: async (sql) => (await database.query(sql)).rows,
    stop: (gate) => (gate.isDown = true),
    start: (gate) => (gate.isDown = false),
  });
});

test("the name box, the menus and the chat offer what a database's table can do", async (t) => {
  const database = new PGlite();
  t.after(() => database.close());
  await database.exec(
    `${ordersSql(500)}; alter table orders alter id add generated always as identity (start with 501)`,
  );
  const spec = { key: 'id', columns: ORDER_COLUMNS, writable: ['region', 'price'], writableRows: true };
  const { page, textsAt, problems, close } = await openTable('orders', spec, {
    engine: pglite(database),
    secret: SECRET,
  });
  t.after(close);
  page.setDefaultTimeout(30_000);
  await textsAt(0);

  await page.locator('[part=name-box]').fill('B401');
  await page.keyboard.press('Enter');
  assert.equal((await textsAt(399))[0], '400');
  await page.keyboard.press('Shift+F10');
  await page.getByRole('menu').waitFor();
  const items = await page.locator('[part=menu-item] .sp-label').allTextContents();
  assert.deepEqual(items, [
    'Cut',
    'Copy',
    'Paste',
    'Paste special',
    'Clear contents',
    'Add a row…',
    'Filter by this value',
    'Delete row',
  ]);
  const item = (name) => page.getByRole('menuitem', { name });
  await item('Delete row').click();
  await page
    .locator('[role=row][aria-rowindex="401"] [role=gridcell]')
    .getByText('401', { exact: true })
    .waitFor({ state: 'attached' });

  await page.getByRole('button', { name: 'Data', exact: true }).click();
  await item('Add a row').waitFor();
  assert.equal(await item(/duplicates|Split|Highlight/).count(), 0);
  await item('Add a row').click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'price' }).fill('1,234.5');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const { rows } = await database.query('select id, price::text from orders where id in (400, 501)');
  assert.deepEqual(rows, [{ id: 501, price: '1234.50' }]);

  await page.locator('[part=name-box]').fill('D3');
  await page.keyboard.press('Enter');
  await textsAt(2);
  await page.keyboard.press('Shift+F10');
  assert.equal(await item('Clear contents').getAttribute('aria-disabled'), 'true');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'File', exact: true }).click();
  await item(/CSV/).click();
  const [download] = await Promise.all([page.waitForEvent('download'), item('All rows').click()]);
  assert.equal((await text(await download.createReadStream())).trim().split('\r\n').length, 501);

  await page.evaluate(() => void document.body.append(document.createElement('agent-chat')));
  await page.getByRole('button', { name: 'Total price by Sales region' }).click();
  await page.locator('[data-tool=grid_query] table').waitFor();
  assert.deepEqual(problems(), []);
});
