import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unwrap } from '../../../src/base/failure.js';
import { createGridController } from '../../../src/entries/core.js';
import type { FilePivot } from '../../../src/store/looks/file-pivot.js';
import { changed, read, sheetOf } from '../support.js';

test('reads a pivot sheet, and follows it', async () => {
  const grid = createGridController({
    columns: [{ id: 'region', header: 'Area' }, { id: 'year' }, { id: 'sales' }],
    rows: [
      ['north', 2024, 1],
      ['north', 2025, 20],
      ['south', 2025, 300],
    ],
  });
  const values = [
    { fn: 'sum', column: 'sales' },
    { fn: 'count', as: 'deals' },
  ];
  await grid.execute('grid_pivot', { rows: ['region'], columns: ['year'], values });
  const calls = {
    '"sales",Pivot!A1': 321,
    '"Sum of sales",Pivot!A1,"Area","North"': 21,
    '"sum_sales",Pivot!B2,"year",2025': 320,
    '"deals",Pivot!A1,"year",2025,"region","south"': 1,
    '"sales",Pivot!A1,"region","west"': '#REF!',
    '"costs",Pivot!A1': '#REF!',
    '"sales",A1': '#REF!',
  };
  grid.writeCells({
    cells: Object.keys(calls).map((args, i) => ({ cell: `F${i + 1}`, formula: `=GETPIVOTDATA(${args})` })),
  });
  const shown = () => unwrap(grid.readRange('F1:F7', { display: true })).values.flat();
  assert.deepEqual(shown(), Object.values(calls).map(String));
  grid.writeCells({ cells: [{ cell: 'C2', value: 2 }] });
  assert.deepEqual(shown().slice(0, 2), ['322', '22']);
});

test("reads a file's pivot from the cells that it was saved with", () => {
  const rows = [
    ['Year', 2025],
    [],
    ['Row Labels', 'Sum of Sales'],
    ['North', 3],
    ['Jan', 1],
    ['Feb', 2],
    ['South', 40],
    ['Jan', 40],
    ['Grand Total', 43],
  ];
  const base = sheetOf(
    Object.fromEntries(rows.flatMap((row, y) => row.map((value, x) => [`${'AB'[x]}${y + 1}`, value]))),
  );
  const pivot: FilePivot = {
    id: 'pivot',
    kind: 'filePivot',
    ranges: ['A3:B9'],
    values: [['Sum of Sales', 'Sales']],
    rows: {
      fields: ['Region', 'Month'].map((name) => ({ name, labelsAt: 0 })),
      lines: [1, 2, 2, 1, 2, 0].map((depth) => ({ repeated: Math.max(0, depth - 1), depth, value: 0 })),
    },
    columns: { fields: [], lines: [{ repeated: 0, depth: 0, value: 0 }] },
    filterCount: 1,
  };
  const workbook = changed(base, (edit) =>
    edit.apply({ kind: 'object', sheetId: base.sheets[0].id, id: pivot.id, object: pivot }),
  );
  const results = {
    '': 43,
    ',"Region","North"': 3,
    ',"Month",1,"Region","South"': 40,
    ',"Month","Feb"': 2,
    ',"Month","Jan"': '#REF!',
    ',"Year",2025': 43,
    ',"Year",2024': '#REF!',
  };
  for (const [items, result] of Object.entries(results))
    assert.equal(read(changed(workbook, { E1: `=GETPIVOTDATA("Sales",$A$3${items})` }), 'E1'), result, items);
});
