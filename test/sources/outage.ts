import assert from 'node:assert/strict';
import { ORDER_COLUMNS } from './orders.js';
import { openTable } from './page.js';
import { until } from './support.js';

/** In a browser: scrolls and edits the table `orders`, through outages that `stop` and `start` make. */
export async function workThroughOutages({ engine, exec, stop, start }) {
  const table = await openTable('orders', { key: 'id', columns: ORDER_COLUMNS, writable: true }, { engine });
  const { page, alert, gate } = table;
  const priceOf = async (id) => +(await exec(`select price from orders where id = ${id}`))[0].price;
  try {
    assert.deepEqual((await table.textsAt(0)).slice(0, 4), ['1', 'south', '1', '2025-01-02']);

    await stop(gate);
    await table.scrollTo(3000);
    assert.match(await alert.textContent(), /Try again when it is back/);
    await start(gate);
    assert.equal((await table.textsAt(3000))[0], '3001');
    await alert.waitFor({ state: 'detached' });

    await table.run('grid_select', { rowId: 3003, columnId: 'price' });
    await page.evaluate(() => grid.focus());
    await page.keyboard.type('12.5');
    await stop(gate);
    await page.keyboard.press('Enter');
    await page
      .getByText(/isn't confirmed as saved/)
      .first()
      .waitFor({ state: 'attached' });
    await start(gate);
    assert.equal(await priceOf(3003), 3);
    await page.keyboard.press('Enter');
    await until(async () => (await table.textsAt(3002))[2] === '12.5');
    assert.equal(await priceOf(3003), 12.5);

    const input = { rowIds: [3004, 9], set: [{ column: 'price', formula: '=[@price]+100' }] };
    await page.evaluate((args) => grid.controller.as({ kind: 'agent' }).execute('grid_update_rows', args), input);
    await page.getByRole('button', { name: 'Accept all' }).click();
    await page.waitForFunction(() => grid.controller.draft === null);
    assert.deepEqual([await priceOf(3004), await priceOf(9)], [104, 109]);
    await page.keyboard.press('Control+z');
    await until(async () => (await priceOf(9)) === 9);

    await table.run('grid_set_view', {
      groupBy: ['region'],
      aggregations: { price: 'max' },
      sort: [{ columnId: 'id', direction: 'desc' }],
    });
    await page.locator('[role=row]', { hasText: /East, 1,250 rows.*48/s }).waitFor({ state: 'attached' });
    assert.equal((await table.textsAt(1))[0], '4998');
    assert.deepEqual(table.problems(), []);
  } finally {
    await table.close();
  }
}
