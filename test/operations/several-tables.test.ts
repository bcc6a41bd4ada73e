import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { cellAddress } from '../../src/values/address.js';
import { agentOn, column, ok, refused } from '../controller/support.js';
import { run } from './support.js';

const _ = null;

/** A title, Sales with Rates beside it, Stock under Sales, and a note. */
const REPORT = [
  ['Report', _, _, _, _, _],
  ['item', 'qty', 'price', _, 'item', 'rate'],
  ['pen', 3, 10, _, 'ink', 0.2],
  ['ink', 1, 4, _, 'pen', 0.1],
  ['pad', 2, 5, _, 'pad', 0.3],
  [_, _, _, _, _, _],
  ['place', 'left', _, _, _, _],
  ['attic', 7, _, _, _, _],
  ['shed', 5, _, _, _, 'note'],
];

function sheetOf(rows) {
  const grid = createGridController({ approval: 'never' });
  const cells = rows.flatMap((row, top) =>
    row.flatMap((value, left) => {
      if (value === null) return [];
      return { cell: cellAddress(top, left), [String(value).startsWith('=') ? 'formula' : 'value']: value };
    }),
  );
  ok(grid.writeCells({ cells }));
  return grid;
}

async function withTables(rows, tables) {
  const grid = sheetOf(rows);
  for (const [name, range] of Object.entries(tables)) ok(await grid.execute('grid_make_table', { name, range }));
  return grid;
}

const report = () => withTables(REPORT, { Sales: 'A2:C5', Rates: 'E2:F5', Stock: 'A7:B9' });
const read = (grid, range, display = false) => ok(grid.readRange({ range, display })).values;
const ranges = (grid) => grid.getSchema().tables.map(({ range }) => range);
const partOfReport = (top, bottom, left, right) => REPORT.slice(top, bottom).map((row) => row.slice(left, right));

describe('a sheet with several tables', () => {
  it('tells what is where', async () => {
    const grid = await report();
    const outline = {
      tables: [
        { name: 'Sales', range: 'A2:C5', isMain: true },
        { name: 'Rates', range: 'E2:F5' },
        { name: 'Stock', range: 'A7:B9' },
      ],
      looseCells: ['A1', 'F9'],
    };
    const { tables, looseCells, table, firstRecord, columns } = grid.getSchema({ table: 'rates' });
    assert.deepEqual({ tables, looseCells }, outline);
    assert.deepEqual([table, firstRecord, columns.map(({ letter }) => letter)], ['Rates', 'E3', ['E', 'F']]);
    assert.deepEqual(ok(grid.getWorkbook()).sheets, [
      { name: 'Sheet1', rowCount: 3, columnCount: 3, usedRange: 'A1:F9', ...outline },
    ]);
    assert.match(
      grid.describe(),
      /Table "Sales" at A2:C5: header in row 2, records from row 3.\nOther tables: "Rates" E2:F5, "Stock" A7:B9.\nCells outside tables: A1, F9/,
    );
  });

  it('reads the main table, one by name, and a range', async () => {
    const grid = await report();
    const sum = (table, name) => ok(grid.query({ table, aggregate: [{ fn: 'sum', column: name }] })).rows[0][0];
    assert.deepEqual([sum(undefined, 'qty'), sum('Stock', 'left'), sum('A2:B4', 'qty')], [6, 12, 4]);
    refused(grid.query({ table: 'Stok' }), 'not_found', /"Stock"/);
  });

  for (const [tool, input, sales] of [
    ['apply_sort', { sort: ['qty'] }, ['ink', 'pad', 'pen']],
    ['move_rows', { where: '=[@qty]=3', toIndex: 2 }, ['ink', 'pad', 'pen']],
    ['delete_rows', { where: '=[@qty]=3' }, ['ink', 'pad']],
    ['update_rows', { set: [{ column: 'item', value: 'x' }] }, ['x', 'x', 'x']],
    ['replace_text', { find: 'p', replace: 'b' }, ['ben', 'ink', 'bad']],
    ['convert_column', { column: 'qty', type: 'text' }, ['pen', 'ink', 'pad']],
    ['delete_columns', { columnIds: ['qty'] }, ['pen', 'ink', 'pad']],
    ['move_column', { columnId: 'price', toIndex: 0 }, ['pen', 'ink', 'pad']],
    ['add_column', { def: { id: 'twice', formula: '=[@qty]*2' }, opts: { at: 1 } }, ['pen', 'ink', 'pad']],
  ]) {
    it(`changes no cell outside the table in ${tool}`, async () => {
      const grid = await report();
      await run(grid, tool, { table: 'Sales', ...input });
      assert.deepEqual(column(grid, 'item', { table: 'Sales' }), sales);
      assert.deepEqual(
        [read(grid, 'A1:F1'), read(grid, 'E2:F5'), read(grid, 'A7:F9')],
        [partOfReport(0, 1), partOfReport(1, 5, 4), partOfReport(6)],
      );
    });
  }

  it('adds records beside one table and above another', async () => {
    const grid = await report();
    const { rowIds } = await run(grid, 'add_rows', { rows: [['nib', 1, 1], { id: 'x', item: 'cap' }], at: 0 });
    assert.deepEqual(column(grid, 'item', { rowIds }), ['nib', 'cap']);
    assert.deepEqual(ranges(grid), ['A2:C7', 'E2:F5', 'A9:B11']);
    assert.deepEqual([read(grid, 'E2:F5'), read(grid, 'A9:F11')], [partOfReport(1, 5, 4), partOfReport(6)]);
  });

  it("keeps a table's view and ids while records beside it come and go", async () => {
    const grid = await report();
    const table = 'Rates';
    ok(grid.setView({ table, sort: ['rate'], filter: '=[@rate]<0.25' }));
    const before = ok(grid.getData({ table, scope: 'view' }));
    ok(grid.deleteRows({ where: '=[@qty]=3' }));
    assert.deepEqual(ok(grid.getData({ table, scope: 'view' })), before);
  });

  it('refuses to reorder a part of a table', async () => {
    const grid = await report();
    refused(await grid.execute('grid_apply_sort', { table: 'A2:B5', sort: ['qty'] }), 'conflict');
    refused(grid.deleteColumn('qty', { table: 'A2:C4' }), 'conflict');
  });

  it('joins two tables of one sheet', async () => {
    const grid = await report();
    assert.equal((await run(grid, 'join_sheets', { from: 'Rates', on: 'item' })).matched, 3);
    assert.deepEqual(column(grid, 'rate'), [0.1, 0.2, 0.3]);
  });

  it('keeps a pivot and a chart on their table when another becomes the largest', async () => {
    const grid = await report();
    ok(await grid.execute('grid_pivot', { rows: ['item'], values: [{ fn: 'sum', column: 'qty' }] }));
    ok(await grid.execute('grid_add_chart', { type: 'bar', x: 'item', y: 'qty' }));
    ok(grid.addRows({ table: 'Stock', rows: Array.from({ length: 9 }, () => ['van', 1]) }));
    ok(grid.updateRows({ table: 'Sales', set: [{ column: 'qty', value: 2 }] }));
    assert.deepEqual(column(grid, 'sum_qty', { sheet: 'Pivot' }), [2, 2, 2]);
    assert.equal(ok(await agentOn(grid)('list_visuals')).visuals[0].table, 'Sales');
  });

  it('selects loose cells, which are no records', async () => {
    const grid = await report();
    ok(grid.select({ range: 'F9' }));
    const { ranges: selected, rowId, columnIds } = grid.getSelection();
    assert.deepEqual([selected, rowId, columnIds], [['F9'], undefined, []]);
  });
});

describe('data from the host', () => {
  function annotated() {
    const grid = createGridController({
      rows: [
        { id: 'a', n: 1 },
        { id: 'b', n: 2 },
        { id: 'c', n: 3 },
      ],
    });
    ok(
      grid.writeCells([
        { cell: 'E1', value: 'Sum' },
        { cell: 'E2', formula: '=SUM(B:B)' },
        { cell: 'E4', value: 'x' },
      ]),
    );
    return grid;
  }
  const notes = (sum) => [['Sum'], [sum], [null], ['x']];

  it('spares loose cells when rows are matched or fed', async () => {
    const grid = annotated();
    ok(
      grid.setData({
        rows: [
          { id: 'c', n: 30 },
          { id: 'z', n: 5 },
          { id: 'a', n: 1 },
        ],
      }),
    );
    assert.deepEqual([column(grid, 'id'), read(grid, 'E1:E4')], [['c', 'z', 'a'], notes(36)]);
    ok(
      grid.feed([
        { rowId: 'c', remove: true },
        { rowId: 'y', values: { n: 4 } },
      ]),
    );
    assert.deepEqual([column(grid, 'n'), read(grid, 'E1:E4')], [[5, 1, 4], notes(10)]);
  });

  for (const count of [1, 5]) {
    it(`spares them when ${count} other rows arrive`, async () => {
      const grid = annotated();
      const rows = Array.from({ length: count }, (_unused, i) => ({ id: `k${i}`, n: 10 }));
      ok(grid.setData({ rows }));
      assert.deepEqual([grid.rows, read(grid, 'E1:E4')], [rows, notes(10 * count)]);
    });
  }

  it('spares them when every column is another', async () => {
    const grid = annotated();
    ok(grid.setData({ rows: [{ city: 'Oslo', size: 7 }] }));
    assert.deepEqual(read(grid, 'A1:B3'), [
      ['city', 'size'],
      ['Oslo', 7],
      [null, null],
    ]);
    assert.deepEqual(read(grid, 'E1:E4'), notes(7));
  });
});

describe('a sheet with no table', () => {
  it('starts blank, and gets a table at A1 from a column or from data', () => {
    for (const declare of [(grid) => grid.addColumn({ id: 'n' }), (grid) => grid.setData({ columns: [{ id: 'n' }] })]) {
      const grid = createGridController();
      ok(grid.addSheet());
      assert.deepEqual([grid.getSchema().tables, grid.getSchema({ sheet: 'Sheet2' }).tables], [[], []]);
      ok(declare(grid));
      ok(grid.addRow({ n: 5 }));
      assert.deepEqual([ranges(grid), read(grid, 'A1:A2')], [['A1:A2'], [['n'], [5]]]);
    }
  });

  it('names its columns by letter, also once one is inserted', async () => {
    const grid = sheetOf([[_], [_, 1, 2], [_, 3, 4]]);
    assert.deepEqual(await run(grid, 'insert_columns', { at: 2 }), { columnIds: ['C'] });
    await run(grid, 'insert_rows', { at: 0 });
    assert.deepEqual(ok(grid.query()).columns, ['B', 'C', 'D']);
    assert.deepEqual([ranges(grid), read(grid, 'B3:D3')], [[], [[1, null, 2]]]);
  });

  it('sorts and pivots a range, and makes it a table only for the pivot', async () => {
    const grid = sheetOf([
      ['k', 'n', _, 'kept'],
      ['b', 2, _, 1],
      ['a', 1, _, 2],
      ['b', 5],
    ]);
    for (const { name } of grid.getSchema().tables) ok(await grid.execute('grid_unmake_table', { table: name }));
    const table = 'A1:B4';
    await run(grid, 'apply_sort', { table, sort: ['n'] });
    assert.deepEqual(
      [ranges(grid), read(grid, 'A2:D3')],
      [
        [],
        [
          ['a', 1, _, 1],
          ['b', 2, _, 2],
        ],
      ],
    );
    await run(grid, 'pivot', { table, rows: ['k'], values: [{ fn: 'sum', column: 'n' }] });
    ok(grid.writeCells([{ cell: 'B2', value: 9 }]));
    assert.deepEqual([ranges(grid), column(grid, 'sum_n', { sheet: 'Pivot' })], [[table], [9, 7]]);
  });
});

describe('a table over cells', () => {
  async function orders() {
    const rows = [
      ['code', 'day', 'n', 'twice'],
      ['A1', 45_000, 1, '=C2*2'],
      ['B2', 45_001, 2, '=C3*2'],
      ['C3', _, 3, '=C4*2'],
    ];
    const grid = sheetOf(rows);
    ok(grid.setFormat({ range: 'B2:B3', numberFormat: 'd mmm yyyy' }));
    ok(grid.setFormat({ range: 'C2:C4', bold: true }));
    ok(await grid.execute('grid_make_table', { range: 'A1:D4' }));
    return grid;
  }

  it('continues shared formulas and styles in new records, unless a value is given', async () => {
    const grid = await orders();
    await run(grid, 'add_rows', { rows: [{ n: 4 }, { n: 5, twice: 0 }] });
    assert.deepEqual(column(grid, 'twice'), [2, 4, 6, 8, 0]);
    assert.deepEqual(ok(grid.readRange({ range: 'C5:C6', display: true })).formats, { 'C5:C6': { bold: true } });
  });

  it('continues them in a row that is entered under the table', async () => {
    const grid = await orders();
    await run(grid, 'write_cells', { cells: [{ cell: 'C5', value: 4 }] });
    await run(grid, 'enter_text', { range: 'C6', text: '5' });
    assert.deepEqual(column(grid, 'twice'), [2, 4, 6, 8, 10]);
  });

  it('adds the records of a caller who may write no formulas, without them', async () => {
    const grid = await orders();
    ok(grid.setPolicy({ authorize: ({ type }) => type !== 'grid.set_formula' }));
    ok(await agentOn(grid)('add_rows', { rows: [{ n: 4 }] }));
    assert.deepEqual([column(grid, 'n').at(-1), column(grid, 'twice').at(-1)], [4, null]);
  });

  it('keeps a number a number among text, and shows a date as those beside it', async () => {
    const grid = await orders();
    const set = [
      { column: 'code', value: 7 },
      { column: 'day', value: '2025-01-31' },
    ];
    await run(grid, 'update_rows', { where: '=[@n]=3', set });
    assert.deepEqual([column(grid, 'code'), read(grid, 'B4', true)], [['A1', 'B2', 7], [['31 Jan 2025']]]);
  });

  it('leaves converted dates as numbers with a date format', async () => {
    const grid = await withTables([['day', _, '=A2+1'], ['31/01/2025'], ['01/02/2025']], { Days: 'A1:A3' });
    ok(grid.setFormat({ range: 'A2', numberFormat: '@' }));
    await run(grid, 'convert_column', { column: 'day', type: 'date' });
    ok(await grid.execute('grid_unmake_table', { table: 'Days' }));
    assert.deepEqual(read(grid, 'A1:A3', true), [['day'], ['2025-01-31'], ['2025-02-01']]);
    assert.deepEqual(read(grid, 'C1'), [[45_689]]);
  });

  it("shows each record's own references in a column formula", async () => {
    const grid = await orders();
    ok(grid.addColumn({ id: 'next', formula: '=C2+$C$2' }));
    assert.equal(ok(grid.getCell(column(grid, 'id')[2], 'next')).formula, '=C4+$C$2');
  });
});
