import assert from 'node:assert/strict';
import { it } from 'node:test';
import { column, grid, ok, refused } from '../controller/support.js';

it('changes a type there and back without losing a value', () => {
  const controller = grid();
  ok(controller.feed([{ rowId: 'b', columnId: 'age', value: 'unknown' }]));
  const before = controller.rows;
  for (const id of ['age', 'hired']) ok(controller.updateColumn(id, { type: 'text' }));
  assert.deepEqual(controller.rows[0], { id: 'a', name: 'Ada', team: 'core', age: '36', hired: '2020-03-01' });
  ok(controller.updateColumn('age', { type: 'number' }));
  ok(controller.updateColumn('hired', { type: 'date' }));
  assert.deepEqual(controller.rows, before);
});

it('refuses values in a computed column, and keeps its results when the formula goes', () => {
  const controller = grid();
  ok(controller.addColumn({ id: 'twice', formula: '=[@age]*2' }));
  refused(controller.setCell('a', 'twice', 1), 'invalid_argument', /computed/);
  ok(controller.updateColumn('twice', { formula: '' }));
  ok(controller.setCell('a', 'age', 0));
  assert.deepEqual(column(controller, 'twice'), [72, 50, 82]);
});

it('reports a mistyped column as missing, with the nearest names', () => {
  refused(grid().setCell('a', 'aeg', 1), 'not_found', /Nearest: "age"/);
});

it('swaps no day and month when a column becomes dates', () => {
  const retyped = (first) => {
    const controller = grid();
    ok(controller.setCells([first, '03/04/2025'].map((value, i) => ({ rowId: 'ab'[i], columnId: 'team', value }))));
    return [controller.updateColumn('team', { type: 'date' }), column(controller, 'team')[1]];
  };
  refused(retyped('31/01/2025')[0], 'invalid_argument', /convert_column/);
  for (const first of ['01/31/2025', '02/30/2025']) assert.equal(retyped(first)[1], '2025-03-04');
});
