import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ordersSql, remoteOrders } from './orders.js';

const setPrice = (grid, rowId, value) => grid.execute('grid_set_cell', { rowId, columnId: 'price', value });
const priceIn = async (grid, rowId) => (await grid.execute('grid_get_cell', { rowId, columnId: 'price' })).value.value;
const DOUBLE_FIRST_THREE = {
  where: { column: 'id', op: 'lte', value: 3 },
  set: [{ column: 'price', formula: '=[@price]*2' }],
};

/** Tests of writing. `database` gives `{ engine, exec }`, and `exec` the rows of its last statement. */
export function testWrites(name, database) {
  async function start(options) {
    const { engine, exec } = await database();
    await exec(ordersSql(40));
    const prices = async () =>
      (await exec('select price from orders where id <= 3 order by id')).map(({ price }) => +price);
    return { ...(await remoteOrders(engine, options)), exec, prices };
  }

  test(`${name}: an edit is saved, and undo and redo are too`, async () => {
    const { grid, prices, exec } = await start();
    const patch = { price: 7.129, day: '2030-02-03', region: "'); drop table orders; --" };
    assert.equal((await grid.execute('grid_update_row', { rowId: 2, patch })).value.status, 'applied');
    assert.deepEqual(await exec('select price::text, day::text, region from orders where id = 2'), [
      { ...patch, price: '7.13' },
    ]);
    assert.ok((await grid.execute('grid_undo')).ok);
    assert.deepEqual(await prices(), [1, 2, 3]);
    assert.ok((await grid.execute('grid_redo')).ok);
    assert.deepEqual(await prices(), [1, 7.13, 3]);
  });

  test(`${name}: a method that can't wait changes nothing`, async () => {
    const { grid, agent, prices } = await start();
    assert.equal(grid.setCell(1, 'price', 9).code, 'unsupported');
    await agent.execute('grid_update_rows', DOUBLE_FIRST_THREE);
    assert.equal(grid.draft.accept().code, 'unsupported');
    assert.equal(grid.draft.changes().length, 3);
    assert.deepEqual(await prices(), [1, 2, 3]);
  });

  test(`${name}: an agent builds on its draft, which reaches the database only when accepted`, async () => {
    const { grid, agent, prices } = await start();
    const sum = { where: { column: 'id', op: 'lte', value: 3 }, aggregate: [{ fn: 'sum', column: 'price' }] };
    assert.equal((await agent.execute('grid_update_rows', DOUBLE_FIRST_THREE)).value.status, 'staged');
    const where = { and: [sum.where, { column: 'price', op: 'eq', value: 6 }] };
    await agent.execute('grid_update_rows', { where, set: [{ column: 'price', value: 10 }] });
    assert.deepEqual((await agent.execute('grid_query', sum)).value.rows, [[16]]);
    assert.deepEqual((await grid.execute('grid_query', sum)).value.rows, [[6]]);
    assert.ok((await grid.draft.acceptAsync({ rowIds: [1] })).ok);
    assert.deepEqual(await prices(), [2, 2, 3]);
    assert.ok((await grid.draft.acceptAsync()).ok);
    assert.deepEqual([await prices(), grid.draft], [[2, 4, 10], null]);
    await grid.execute('grid_undo');
    assert.deepEqual(await prices(), [2, 2, 3]);
  });

  test(`${name}: a row that someone else changed is a conflict, and no row of the draft is saved`, async () => {
    const { grid, agent, prices, exec } = await start();
    await agent.execute('grid_update_rows', DOUBLE_FIRST_THREE);
    await exec("update orders set region = 'West' where id = 3");
    await grid.execute('grid_get_data', {});
    const refused = await grid.draft.acceptAsync();
    assert.deepEqual([refused.code, refused.details, await prices()], ['conflict', { rowIds: [3] }, [1, 2, 3]]);
    assert.ok((await grid.draft.acceptAsync()).ok, 'the person has seen the new row, and may go on');
    assert.deepEqual(await prices(), [2, 4, 6]);
  });

  test(`${name}: undo doesn't overwrite what someone else wrote since`, async () => {
    const { grid, prices, exec } = await start();
    await setPrice(grid, 1, 20);
    await exec('update orders set price = 30 where id = 1');
    for (const attempt of ['before', 'after'])
      assert.equal((await grid.execute('grid_undo')).code, 'conflict', attempt);
    assert.deepEqual(await prices(), [30, 2, 3]);
  });

  test(`${name}: what the database refuses is rolled back whole, and is no ok`, async () => {
    const { grid, prices } = await start();
    const patches = [5, -1].map((value, i) => ({ rowId: i + 1, columnId: 'price', value }));
    const refused = await grid.execute('grid_set_cells', { patches });
    assert.equal(refused.code, 'validation_failed');
    assert.match(refused.message, /check constraint/);
    assert.equal((await setPrice(grid, 1, 'cheap')).code, 'validation_failed');
    assert.equal(
      (await grid.execute('grid_write_cells', { cells: [{ rowId: 1, columnId: 'price', formula: '=1' }] })).code,
      'unsupported',
    );
    assert.equal(
      (await grid.execute('grid_update_rows', { set: [{ column: 'price', formula: '=SUM([price])' }] })).code,
      'unsupported',
    );
    assert.deepEqual([await prices(), await priceIn(grid, 1), grid.canUndo()], [[1, 2, 3], 1, false]);
  });

  test(`${name}: a write whose answer was lost stays in the draft, and accepting again saves it once`, async () => {
    const { grid, agent, link, prices } = await start();
    await agent.execute('grid_update_rows', DOUBLE_FIRST_THREE);
    link.send = (request) => link.handler(request).then(() => Promise.reject(new TypeError('fetch failed')));
    assert.match((await grid.draft.acceptAsync()).message, /isn't confirmed as saved.*can't be reached/);
    assert.equal(grid.draft.changes().length, 3);
    link.send = link.handler;
    assert.ok((await grid.draft.acceptAsync()).ok);
    assert.deepEqual([await prices(), grid.draft], [[2, 4, 6], null]);
  });

  test(`${name}: edits of one row that overlap in time are both saved`, async () => {
    const { grid, exec } = await start();
    await priceIn(grid, 1);
    const region = grid.execute('grid_set_cell', { rowId: 1, columnId: 'region', value: 'West' });
    assert.deepEqual(
      (await Promise.all([region, setPrice(grid, 1, 8)])).map(({ ok }) => ok),
      [true, true],
    );
    assert.deepEqual(await exec('select region, price::int from orders where id = 1'), [{ region: 'West', price: 8 }]);
  });

  test(`${name}: a batch that the person approves is one transaction`, async () => {
    const { agent, link, prices } = await start({ commit: 'immediate', approve: () => true });
    const step = { tool: 'grid_update_rows', input: DOUBLE_FIRST_THREE };
    const result = await agent.execute('grid_batch', { steps: [step, step] });
    assert.equal(result.value?.status, 'applied', result.message);
    assert.deepEqual([await prices(), link.calls.filter(({ method }) => method === 'write').length], [[4, 8, 12], 1]);
  });
}
