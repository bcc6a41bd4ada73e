import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { cellAddress } from '../../src/values/address.js';
import { agentOn, column, grid, ok, refused } from '../controller/support.js';
import { run } from './support.js';

async function write(controller, entries, sheet?: string) {
  const cells = Object.entries(entries).map(([cell, value]) =>
    String(value).startsWith('=') ? { cell, formula: value } : { cell, value },
  );
  ok(await controller.execute('grid_write_cells', { sheet, cells }));
}

/** A sheet with these rows from A1 on. */
async function sheetWith(rows, controller = createGridController()) {
  const cells = rows.flatMap((row, y) =>
    row.flatMap((value, x) => (value === null ? [] : [[cellAddress(y, x), value]])),
  );
  await write(controller, Object.fromEntries(cells));
  return controller;
}

const valuesOf = (controller, range) => ok(controller.readRange(range)).values;
const formulasOf = (controller, range) => ok(controller.readRange(range)).formulas;
const tablesOf = (controller, sheet?) => controller.getSchema({ sheet }).tables.map(({ range }) => range);
const sheetNames = (controller) => ok(controller.getWorkbook()).sheets.map(({ name }) => name);

const numbers = () =>
  sheetWith([
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, '=A3+B2'],
  ]);

describe('insert_cells', () => {
  test('inserts whole rows and columns, or shifts cells', async () => {
    const expected = [
      [
        { range: '2:2' },
        [
          [1, 2, 3, null],
          [null, null, null, null],
          [4, 5, 6, null],
          [7, 8, 12, null],
        ],
      ],
      [
        { range: 'B:B' },
        [
          [1, null, 2, 3],
          [4, null, 5, 6],
          [7, null, 8, 12],
        ],
      ],
      [
        { range: 'B2', shift: 'down' },
        [
          [1, 2, 3, null],
          [4, null, 6, null],
          [7, 5, 12, null],
          [null, 8, null, null],
        ],
      ],
      [
        { range: 'B2', shift: 'right' },
        [
          [1, 2, 3, null],
          [4, null, 5, 6],
          [7, 8, 12, null],
        ],
      ],
    ] as const;
    for (const [input, values] of expected) {
      const controller = await numbers();
      await run(controller, 'insert_cells', input);
      assert.deepEqual(valuesOf(controller, `A1:D${values.length}`), values);
    }
    refused(await (await numbers()).execute('grid_insert_cells', { range: 'B2' }), 'invalid_argument', /shift/);
  });

  test('moves references past the edge of the sheet', async () => {
    const controller = await sheetWith([['=A9+H1']]);
    await run(controller, 'insert_cells', { range: '5:6' });
    await run(controller, 'delete_cells', { range: 'E:E' });
    assert.deepEqual(formulasOf(controller, 'A1'), { A1: '=A11+G1' });
  });

  test('new cells take the formats of those before them', async () => {
    const controller = await numbers();
    ok(await controller.execute('grid_set_format', { range: 'A1', numberFormat: '0.00' }));
    await run(controller, 'insert_cells', { range: '2:2' });
    await run(controller, 'insert_cells', { range: 'B:B' });
    await sheetWith(
      [
        [1, 1, 1],
        [1, 1, 1],
        [1, 1, 1],
      ],
      controller,
    );
    assert.deepEqual(ok(controller.readRange('A1:C3', { display: true })).values, [
      ['1.00', '1.00', '1'],
      ['1.00', '1.00', '1'],
      ['1', '1', '1'],
    ]);
  });

  test('rows among records are records, and show their ids', async () => {
    const controller = createGridController({
      columns: [{ id: 'id' }, { id: 'n' }],
      rows: [
        { id: 'a', n: 1 },
        { id: 'b', n: 2 },
      ],
    });
    await run(controller, 'insert_cells', { range: '3:3' });
    const ids = column(controller, 'id');
    assert.deepEqual([ids.length, ids[0], ids[2]], [3, 'a', 'b']);
    assert.deepEqual(valuesOf(controller, 'A2:A4').flat(), ids);
    await run(controller, 'insert_cells', { range: '1:2' });
    assert.deepEqual(tablesOf(controller), ['A3:B6']);
  });

  test('a column among those of a table joins it', async () => {
    const controller = grid();
    await run(controller, 'insert_cells', { range: 'B:B' });
    assert.equal(controller.getSchema().columns.length, 5);
  });

  test('refuses to shift part of a table', async () => {
    refused(await grid().execute('grid_insert_cells', { range: 'B3', shift: 'down' }), 'conflict', /A1:D4/);
    refused(await grid().execute('grid_delete_cells', { range: 'B3', shift: 'left' }), 'conflict', /A1:D4/);
  });
});

describe('delete_cells', () => {
  test('deletes whole rows and columns, or shifts cells', async () => {
    const expected = [
      [
        { range: '1:1' },
        [
          [4, 5, 6],
          [7, 8, 12],
        ],
        { C2: '=A2+B1' },
      ],
      [
        { range: 'B1', shift: 'up' },
        [
          [1, 5, 3],
          [4, 8, 6],
          [7, null, 12],
        ],
        { C3: '=A3+B1' },
      ],
      [
        { range: 'A2', shift: 'left' },
        [
          [1, 2, 3],
          [5, 6, null],
          [7, 8, 12],
        ],
        { C3: '=A3+A2' },
      ],
      [
        { range: 'B:B' },
        [
          [1, 3],
          [4, 6],
        ],
        { B3: '=A3+#REF!' },
      ],
    ] as const;
    for (const [input, values, formulas] of expected) {
      const controller = await numbers();
      await run(controller, 'delete_cells', input);
      assert.deepEqual(valuesOf(controller, `A1:${cellAddress(values.length - 1, values[0].length - 1)}`), values);
      assert.deepEqual(formulasOf(controller, 'A1:C3'), formulas);
    }
  });

  test('takes only the selected rows of a sorted and filtered view', async () => {
    const controller = grid();
    ok(controller.setView({ filter: '=[@team]="core"', sort: [{ columnId: 'age', direction: 'desc' }] }));
    ok(await controller.execute('grid_select', { rowIds: ['c', 'a'] }));
    ok(await controller.execute('grid_delete_cells', { shift: 'up' }));
    assert.deepEqual(column(controller, 'name', { scope: 'all' }), ['Bo']);
  });

  test("an agent's undo brings back a formula that points at the same cell after the person's shift", async () => {
    const controller = grid({ approval: 'never' });
    ok(controller.addSheet({ name: 'Sums' }));
    await write(controller, { H3: 5, H4: 6, 'Sums!A1': '=Sheet1!H4+Sheet1!C4' });
    const agent = agentOn(controller);
    ok(await agent('clear_range', { range: 'Sums!A1' }));
    await run(controller, 'delete_cells', { range: 'A2:D2', shift: 'up' });
    ok(await agent('undo'));
    assert.deepEqual(formulasOf(controller, 'Sums!A1'), { A1: '=Sheet1!H4+Sheet1!C3' });
  });

  test("an agent can't delete a locked column by its address", async () => {
    const agent = agentOn(grid({ approval: 'never' }, { age: { agentWritable: false } }));
    refused(await agent('delete_cells', { range: 'C:C' }), 'read_only');
    refused(await agent('delete_cells', { range: 'C1:C4', shift: 'left' }), 'read_only');
  });
});

describe('sort_range', () => {
  test('moves only the cells of the range, with their formulas', async () => {
    const controller = await sheetWith(
      [
        [3, '=A1*2+Rates!A1', 10],
        [1, '=A2*2+Rates!A2', 20],
        [2, '=A3*2+Rates!A3', '=A1'],
      ],
      await withRates(),
    );
    await run(controller, 'sort_range', { range: 'A1:B3', by: [{ column: 'A' }] });
    assert.deepEqual(valuesOf(controller, 'A1:C3'), [
      [1, 202, 10],
      [2, 304, 20],
      [3, 106, 1],
    ]);
  });

  async function withRates() {
    const controller = createGridController();
    ok(controller.addSheet({ name: 'Rates' }));
    await write(controller, { A1: 100, A2: 200, A3: 300 }, 'Rates');
    return controller;
  }

  test("keeps a table's header, and its records' ids", async () => {
    const controller = grid();
    await run(controller, 'sort_range', { range: 'A:D', by: ['team', { column: 'Age', direction: 'desc' }] });
    assert.deepEqual(column(controller, 'id'), ['c', 'a', 'b']);
    assert.deepEqual(valuesOf(controller, 'A1:A4').flat(), ['Name', 'Cy', 'Ada', 'Bo']);
    refused(
      await controller.execute('grid_sort_range', { range: 'A1:D4', by: ['A'], hasHeader: false }),
      'conflict',
      /A2:D4/,
    );
    refused(await controller.execute('grid_sort_range', { range: 'A1:B4', by: ['C'] }), 'not_found');
  });

  test('hasHeader keeps the first row of any range, and names its columns', async () => {
    const controller = await sheetWith([[2030], [2], [1]]);
    await run(controller, 'sort_range', { range: 'A1:A3', by: ['2030'], hasHeader: true });
    assert.deepEqual(valuesOf(controller, 'A1:A3').flat(), [2030, 1, 2]);
  });

  test('tears no record with a locked column, and tells no order of private cells', async () => {
    const controller = grid({ approval: 'never' }, { age: { agentReadable: false } });
    refused(await controller.execute('grid_sort_range', { range: 'A2:B4', by: ['B'] }), 'conflict', /tear/);
    const agent = agentOn(controller);
    refused(await agent('sort_range', { range: 'A2:D4', by: ['C'] }), 'denied');
    ok(await agent('sort_range', { range: 'A2:D4', by: [{ column: 'A', direction: 'desc' }] }));
    assert.deepEqual(column(controller, 'age'), [41, 25, 36]);
  });
});

describe('sheets', () => {
  test('a copy has the same records, and its formulas and names point at itself', async () => {
    const controller = grid();
    ok(controller.setName('First', '=C2'));
    ok(controller.setName('Own', '=C3', { local: true }));
    await write(controller, { G9: '=First+Own+Sheet1!C4+SUM(Sheet1[age])' });
    assert.deepEqual(await run(controller, 'copy_sheet', {}), { sheet: 'Sheet1 (2)' });
    assert.deepEqual(column(controller, 'id', { sheet: 'Sheet1 (2)' }), ['a', 'b', 'c']);
    await write(controller, { C2: 1, C3: 2, C4: 4 }, 'Sheet1 (2)');
    assert.deepEqual([valuesOf(controller, 'Sheet1!G9'), valuesOf(controller, "'Sheet1 (2)'!G9")], [[[204]], [[14]]]);
  });

  test("a copy's tables get names of their own", async () => {
    const controller = await sheetWith([['n'], [1], [2]]);
    ok(await controller.execute('grid_make_table', { range: 'A1:A3', name: 'Items' }));
    await write(controller, { D1: '=SUM(Items[n])' });
    await run(controller, 'copy_sheet', { name: 'Next' });
    assert.deepEqual(formulasOf(controller, 'Next!D1'), { D1: '=SUM(Items_2[n])' });
  });

  test('a private column stays private in a copy, which no agent can make', async () => {
    const controller = grid({ approval: 'never' }, { age: { agentReadable: false } });
    ok(controller.addSheet({ name: 'Sums' }));
    await write(controller, { A1: '=SUM(Sheet1[age])' }, 'Sums');
    const agent = agentOn(controller);
    for (const sheet of ['Sheet1', 'Sums']) refused(await agent('copy_sheet', { sheet }), 'denied');
    ok(await controller.execute('grid_copy_sheet', { name: 'Copy' }));
    refused(await agent('read_range', { range: 'Copy!C2:C4' }), 'denied');
  });

  test('move_sheet puts a sheet at a position', async () => {
    const controller = grid();
    for (const name of ['B', 'C']) ok(controller.addSheet({ name }));
    await run(controller, 'move_sheet', { sheet: 'C', toIndex: 0 });
    assert.deepEqual(sheetNames(controller), ['C', 'Sheet1', 'B']);
    refused(await controller.execute('grid_move_sheet', { toIndex: 3 }), 'invalid_argument');
  });

  test("an agent's name on a sheet can't take the place of the person's", async () => {
    const controller = grid({ approval: 'never' });
    ok(controller.setName('Rate', '=0.2'));
    refused(await agentOn(controller)('set_name', { name: 'Rate', formula: '=0', local: true }), 'denied');
  });
});
