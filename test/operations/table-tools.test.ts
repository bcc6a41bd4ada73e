import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { createGridController, describeGridTools } from '../../src/entries/core.js';
import { ok } from '../controller/support.js';
import { blankGrid, run } from './support.js';

async function twoTables(before, after) {
  const grid = blankGrid();
  await grid.call('write_range', { range: 'A1', values: before });
  await grid.call('write_range', { range: 'H1', values: after });
  const [table, later] = [`A1:C${before.length}`, `H1:J${after.length}`];
  return (input) => grid.call('compare', { table, with: later, on: ['sku'], ...input });
}

describe('compare', () => {
  test('tells added, removed and changed rows, and bridges the totals', async () => {
    const compare = await twoTables(
      [
        ['sku', 'amount', 'note'],
        ['a', 10.1, 'x'],
        ['b', 20, 'y'],
        ['c', 5, 'z'],
      ],
      [
        ['amount', 'SKU', 'owner'],
        [7, 'd', 'Al'],
        [10.4, ' A', 'Bo'],
        [5, 'c', 'Cy'],
      ],
    );
    assert.deepEqual(await compare(), {
      added: { count: 1, rows: [{ key: ['d'], row: 2 }] },
      removed: { count: 1, rows: [{ key: ['b'], row: 3 }] },
      changed: { count: 1, rows: [{ key: ['a'], row: 2, withRow: 3, cells: { amount: [10.1, 10.4] } }] },
      unchanged: 1,
      bridge: { amount: { before: 35.1, added: 7, removed: -20, changed: 0.3, after: 22.4 } },
      addedColumns: ['owner'],
      removedColumns: ['note'],
    });
    assert.deepEqual((await compare({ offset: 1 })).added, { count: 1, rows: [] });
    await assert.rejects(compare({ columns: ['note'] }), /note/);
  });

  test('accounts for every row and every amount, whatever keys repeat', async () => {
    const rows = fc.array(
      fc.tuple(fc.constantFrom('a', 'b', 'c', 7), fc.integer({ min: -9, max: 9 }), fc.constant('x')),
      { minLength: 1 },
    );
    const header = ['sku', 'amount', 'note'];
    const law = fc.asyncProperty(rows, rows, async (before, after) => {
      const { added, removed, changed, unchanged, bridge } = await (
        await twoTables([header, ...before], [header, ...after])
      )();
      const total = (list) => list.reduce((sum, row) => sum + row[1], 0);
      const { amount } = bridge;
      assert.equal(removed.count + changed.count + unchanged, before.length);
      assert.equal(added.count + changed.count + unchanged, after.length);
      assert.deepEqual([amount.before, amount.after], [total(before), total(after)]);
      assert.equal(amount.before + amount.added + amount.removed + amount.changed, amount.after);
    });
    await fc.assert(law, { seed: 5, numRuns: 30 });
  });
});

describe('unpivot', () => {
  const wide = [
    ['region', '2024-01-01', '2024-02-01'],
    ['North', 1, null],
    ['South', 3, 4],
  ];

  test('makes a sheet with a row for each filled cell, and keeps dates in the header as dates', async () => {
    const { controller, call, read } = blankGrid();
    await call('write_range', { range: 'A1', values: wide });
    const placed = await run(controller, 'unpivot', { table: 'A1:C3', keep: ['region'], headers: ['month', 'sales'] });
    assert.deepEqual(placed, { sheet: 'Unpivoted', range: 'A1:C4' });
    assert.deepEqual(read('Unpivoted!A1:C4', true).values, [
      ['region', 'month', 'sales'],
      ['North', '2024-01-01', '1'],
      ['South', '2024-01-01', '3'],
      ['South', '2024-02-01', '4'],
    ]);
    assert.deepEqual(await call('evaluate', { formula: '=MONTH(Unpivoted!B4)' }), { value: 2 });
  });

  test('writes from a cell on, with the blanks if asked', async () => {
    const { controller, call, values } = blankGrid();
    await call('write_range', { range: 'A1', values: wide });
    await run(controller, 'unpivot', { table: 'A1:C3', keep: ['region'], keepBlanks: true, to: 'F2' });
    assert.deepEqual(values('H2:H6').flat(), ['Value', 1, null, 3, 4]);
  });

  test('keeps private what the person unpivots', async () => {
    const controller = createGridController({
      columns: [{ id: 'name' }, { id: 'pay', agentReadable: false }, { id: 'days' }],
      rows: [{ name: 'Ada', pay: 98765, days: 3 }],
    });
    assert.equal((await controller.execute('grid_unpivot', { keep: ['name'], to: 'H1' })).code, 'invalid_argument');
    ok(await controller.execute('grid_unpivot', { keep: ['name'] }));
    assert.equal(ok(controller.readRange('Unpivoted!C2')).values[0][0], 98765);
    const read = describeGridTools(controller).find(({ name }) => name === 'grid_read_range');
    assert.doesNotMatch(JSON.stringify(await read.execute({ range: 'Unpivoted!A1:C3' })), /98765/);
  });
});
