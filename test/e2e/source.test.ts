import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pglite } from '../../src/entries/sql.js';
import { ORDER_COLUMNS, ordersSql } from '../sources/orders.js';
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
  await database.exec(ordersSql(500));
  const spec = { key: 'id', columns: ORDER_COLUMNS, writable: true };
  const { page, textsAt, problems, close } = await openTable('orders', spec, { engine: pglite(database) });
  t.after(close);
  page.setDefaultTimeout(30_000);
  await textsAt(0);

  await page.locator('[part=name-box]').fill('B401');
  await page.keyboard.press('Enter');
  assert.equal((await textsAt(399))[0], '400');
  await page.keyboard.press('Shift+F10');
  await page.getByRole('menu').waitFor();
  const items = await page.locator('[part=menu-item] .sp-label').allTextContents();
  assert.deepEqual(items, ['Cut', 'Copy', 'Paste', 'Clear contents', 'Filter by this value']);
  await page.keyboard.press('Escape');

  await page.evaluate(() => void document.body.append(document.createElement('agent-chat')));
  await page.getByRole('button', { name: 'Total price by Sales region' }).click();
  await page.locator('[data-tool=grid_query] table').waitFor();
  assert.deepEqual(problems(), []);
});
