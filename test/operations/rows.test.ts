import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { createGridController } from '../../src/entries/core.js';
import { readRow, readRows } from '../../src/operations/rows/read-rows.js';
import { loadSheet } from '../../src/store/tables/load.js';
import { mainTableOf } from '../../src/store/tables/range-table.js';
import { column, grid, ok, people, refused } from '../controller/support.js';
import { listOf } from '../query/support.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 11, numRuns });
const stray = fc.constantFrom(null, undefined, 'N/A', '12', '2025-03-01', '', true, NaN, Infinity, -0, 0.5);

it('rows read together are the rows read one by one', () => {
  const value = fc.oneof(stray, fc.constantFrom('2025-03-01T10:00', '1999-12-31', 45_000));
  check(50, fc.array(fc.record({ day: value, constructor: value })), (rows) => {
    const table = mainTableOf(
      loadSheet({
        columns: [{ id: 'day', type: 'date' }, { id: 'id' }, { id: 'constructor', type: 'any' }],
        rows,
      }),
    );
    assert.deepEqual(
      readRows(table, table.columns, table.order.slots),
      rows.map((_, row) => readRow(table, table.columns, table.order.slotAt(row))),
    );
  });
});

it('removes duplicates ignoring case, keeping the first, and telling kinds apart', () => {
  const grid = listOf('any', ['a', 1, 'A', '1', null, '', null, 1]);
  ok(grid.deleteRows({ duplicatesBy: ['x'] }));
  assert.deepEqual(column(grid, 'x'), ['a', 1, '1', null, '']);
});

it('compares whole rows only if they have something to compare', () => {
  const ids = createGridController({ rows: [{ id: 'a' }, { id: 'b' }] });
  refused(ids.deleteRows({ duplicatesBy: [] }), 'invalid_argument', /no columns/);
  const pairs = createGridController({
    rows: [
      ['a', 1],
      ['a', 2],
      ['A', 1],
    ],
  });
  ok(pairs.deleteRows({ duplicatesBy: [] }));
  assert.deepEqual(column(pairs, 'B'), [1, 2]);
});

it('pages through a scope and always gives the total', () => {
  const controller = grid();
  ok(controller.setSort([{ columnId: 'Age', direction: 'desc' }]));
  const page = ok(controller.getData({ scope: 'view', columnIds: ['name'], range: { fromRow: 1, toRow: 2 } }));
  assert.deepEqual(page, { rows: [{ id: 'a', name: 'Ada' }], total: 3 });
});

it('reads A1 in stored order, with blanks past the edge', () => {
  const controller = grid();
  ok(controller.setSort([{ columnId: 'age', direction: 'asc' }]));
  ok(controller.setFormula('c', 'age', '=C2+C3'));
  assert.deepEqual(ok(controller.readRange({ range: 'C4:E5' })), {
    values: [
      [61, '2018-07-30', null],
      [null, null, null],
    ],
    formulas: { C4: '=C2+C3' },
  });
});

it('compares dates, and a number with its text', () => {
  const controller = grid();
  assert.deepEqual(ok(controller.queryRows({ column: 'hired', op: 'gt', value: '2020-01-01' })).rowIds, ['a', 'b']);
  assert.deepEqual(ok(controller.queryRows({ column: 'age', op: 'eq', value: '25' })).rowIds, ['b']);
});

it('computes every formula of an update from the old values', () => {
  const controller = grid();
  const set = [
    { column: 'name', formula: '=[@team]' },
    { column: 'team', formula: '=[@Name]' },
  ];
  const report = ok(controller.updateRows({ where: '=[@age]>30', set }));
  assert.equal(report.rowsAffected, 2);
  assert.deepEqual(column(controller, 'name'), ['core', 'Bo', 'core']);
  assert.deepEqual(column(controller, 'team'), ['Ada', 'web', 'Cy']);
});

it('changes nothing when an update gives an error in one row', () => {
  const controller = grid();
  refused(
    controller.updateRows({ set: [{ column: 'age', formula: '=1/([@age]-25)' }] }),
    'invalid_argument',
    /#DIV\/0! in row "b"/,
  );
  assert.equal(controller.revision, 0);
});

it('leaves a number blank where a formula gives empty text', () => {
  const controller = grid();
  ok(controller.updateRows({ set: [{ column: 'age', formula: '=IF([@age]<30,"",[@age])' }] }));
  assert.deepEqual(column(controller, 'age'), [36, null, 41]);
});

it('tells how many results are errors', () => {
  const { errors } = ok(grid().addColumn({ id: 'x', formula: '=1/([@age]-25)' }));
  assert.deepEqual(errors, { count: 1, sample: [{ rowId: 'b', columnId: 'x', error: '#DIV/0!' }] });
});

it('adds, moves and deletes rows and columns', () => {
  const controller = grid();
  assert.equal(ok(controller.addRow({ Name: 'Di' }, { at: 1, id: 'd' })).rowId, 'd');
  ok(controller.addRows({ rows: [['Ed', 'web', 50]] }));
  ok(controller.moveRow('a', 2));
  ok(controller.deleteRow('c'));
  assert.deepEqual(column(controller, 'name'), ['Di', 'Bo', 'Ada', 'Ed']);
  refused(controller.addRow({}, { id: 'd' }), 'conflict');
  assert.equal(
    ok(controller.addColumn({ header: 'Age next year', formula: '=[@age]+1' }, { at: 0 })).columnId,
    'age_next_year',
  );
  ok(controller.moveColumn('age', 1));
  ok(controller.deleteColumn('team'));
  assert.deepEqual(ok(controller.readRange({ range: '3:3' })).values, [[26, 25, 'Bo', '2022-11-15']]);
});

it('gives a row whose id comes back none of its old cells', () => {
  const controller = grid();
  ok(controller.deleteRow('a'));
  ok(controller.addRow({ name: 'New' }, { id: 'a' }));
  assert.deepEqual(controller.rows.at(-1), { id: 'a', name: 'New', team: null, age: null, hired: null });
  ok(controller.undo());
  ok(controller.undo());
  assert.deepEqual(controller.rows, people().rows);
});

it('removes duplicates, keeping the first, and never deletes without being told which', () => {
  const controller = grid();
  refused(controller.deleteRows({}), 'invalid_argument');
  refused(controller.deleteRows({ where: null }), 'invalid_argument');
  ok(controller.deleteRows({ duplicatesBy: ['team'] }));
  assert.deepEqual(column(controller, 'id'), ['a', 'b']);
});

it('says when a formula turns blanks into zeros', () => {
  const controller = grid();
  const raise = { set: [{ column: 'age', formula: '=[@age]*1.05' }] };
  ok(controller.setCell('a', 'age', null));
  assert.match(ok(controller.updateRows(raise)).note, /blank cells became 0/);
  assert.equal(ok(controller.updateRows(raise)).note, undefined);
});
