import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { styleAt } from '../../src/store/cell-style.js';
import { ok } from '../files/support.js';

const run = async (controller: GridController, tool: string, input: object) =>
  ok(await controller.execute<Record<string, unknown>>(`grid_${tool}`, input));
const columnsOf = (controller: GridController) =>
  controller.getSchema({ sheet: 'Pivot' }).columns.map(({ id, header, format }) => [id, header, format]);

function sales() {
  return createGridController({
    columns: [
      { id: 'region', header: 'Region' },
      { id: 'day', header: 'Day', type: 'date', format: 'd mmm yy' },
      { id: 'jun', header: 'Qty', type: 'number', format: '0.0' },
    ],
    rows: [
      { region: 'North', day: '2025-01-15', jun: 1 },
      { region: 'South', day: '2025-02-01', jun: 3 },
    ],
  });
}

test('items come in calendar order, and numbers in text by size', async () => {
  const orders: [locale: string, items: string[]][] = [
    ['en-US', ['Jan', 'Feb', 'MARCH', 'Apr', 'Sept.', 'Unknown']],
    ['en-US', ['Nov 2024', 'Dec-24', 'Jan 2025']],
    ['en-US', ['Monday', 'Tues', 'Friday', 'Sunday']],
    ['de-DE', ['Januar', 'März', 'Mai', 'Okt', 'Dez']],
    ['en-US', ['Week 2', 'week 9', 'Week 10']],
    ['en-US', ['0.25 l', '0.5 l', '10 l']],
    ['en-US', ['Ann', 'April', 'Bob', 'Jan', 'Zoe']],
  ];
  for (const [locale, items] of orders) {
    const controller = createGridController({
      locale,
      columns: [{ id: 'key', type: 'text' }],
      rows: items.toReversed().map((key) => ({ key })),
    });
    const down = await run(controller, 'pivot', { rows: ['key'], totals: false });
    assert.deepEqual(
      (down.rows as string[][]).map(([item]) => item),
      items,
    );
    assert.deepEqual((await run(controller, 'pivot', { columns: ['key'], totals: false })).columns, items);
  }
});

test('headers are for people and ids for programs, and keys show in their source’s format', async () => {
  const controller = sales();
  const values = [{ fn: 'sum', column: 'jun' }, { fn: 'count' }, { fn: 'avg', formula: '=[@jun]*2' }];
  await run(controller, 'pivot', { rows: [{ column: 'day', bucket: 'week' }], values });
  assert.deepEqual(columnsOf(controller), [
    ['day', 'Day', 'd mmm yy'],
    ['sum_jun', 'Sum of Qty', '0.0'],
    ['count', 'Count', undefined],
    ['avg', 'Average of Qty*2', undefined],
  ]);
  await run(controller, 'update_pivot', {
    sheet: 'Pivot',
    rows: [],
    columns: ['day'],
    values: values.slice(0, 2),
    totals: false,
  });
  assert.deepEqual(columnsOf(controller)[0], ['2025-01-15 sum_jun', '15 Jan 25 Sum of Qty', '0.0']);
});

test('a pivot is changed setting by setting, read back and undone', async () => {
  const controller = sales();
  const where = { column: 'region', op: 'eq', value: 'South' };
  await run(controller, 'pivot', { rows: ['region'], values: [{ fn: 'sum', column: 'jun', as: 'n' }], where });
  const update = async (changes: object) =>
    (await run(controller, 'update_pivot', { sheet: 'Pivot', ...changes })).rows;
  assert.deepEqual(await update({ totals: false }), [['South', 3]]);
  assert.deepEqual(await update({ where: null, values: [{ fn: 'share', column: 'jun', as: 'n' }] }), [
    ['North', 0.25],
    ['South', 0.75],
  ]);
  assert.deepEqual(columnsOf(controller)[1], ['n', 'n', '0.0%']);
  ok(controller.undo());
  const [listed] = (await run(controller, 'list_pivots', {})).pivots as Record<string, unknown>[];
  assert.deepEqual([listed.sheet, listed.where, listed.totals], ['Pivot', where, false]);
  assert.deepEqual(columnsOf(controller)[1], ['n', 'n', '0.0']);
  const refused = await controller.execute('grid_update_pivot', { totals: true });
  assert.equal(!refused.ok && refused.code, 'not_found');
});

test('bold on the Total row stays with it as the pivot grows and is changed', async () => {
  const controller = sales();
  await run(controller, 'pivot', { rows: ['region'] });
  await run(controller, 'set_format', { sheet: 'Pivot', range: 'A4:B4', bold: true });
  const bold = () => {
    const { columns, order } = new Screen(controller).committed.sheets[1];
    return Array.from(order.slots).flatMap((slot) =>
      styleAt(columns[0], slot).bold ? [columns[0].values.get(slot)] : [],
    );
  };
  await run(controller, 'add_rows', { rows: [{ region: 'West' }, { region: 'East' }] });
  assert.deepEqual(bold(), ['Total']);
  await run(controller, 'update_pivot', { sheet: 'Pivot', totals: false });
  assert.deepEqual(bold(), []);
  await run(controller, 'update_pivot', { sheet: 'Pivot', totals: true });
  assert.deepEqual(bold(), ['Total']);
});
