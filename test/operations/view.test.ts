import assert from 'node:assert/strict';
import { it } from 'node:test';
import { column, grid, ok, refused } from '../controller/support.js';
import { sales, shown } from '../query/support.js';

it('saves, lists, applies and deletes views', async () => {
  const { grid, seen } = shown();
  ok(grid.setView({ search: 'ink' }));
  assert.deepEqual(ok(await grid.execute('grid_save_view', { name: 'Ink' })).names, ['Ink']);
  ok(grid.setView({ search: null, groupBy: ['region'] }));
  refused(await grid.execute('grid_apply_view', { name: 'Inc' }), 'not_found', /"Ink"/);
  ok(await grid.execute('grid_apply_view', { name: 'Ink' }));
  assert.equal(seen(), 'b e');
  ok(await grid.execute('grid_delete_view', { name: 'Ink' }));
  assert.deepEqual(ok(await grid.execute('grid_list_views')).names, []);
});

it('makes an order permanent for hidden rows too, in one undo step', async () => {
  const grid = sales();
  refused(await grid.execute('grid_apply_sort'), 'invalid_argument', /isn't sorted/);
  ok(grid.setView({ sort: ['price'], search: 'pen' }));
  ok(await grid.execute('grid_apply_sort'));
  assert.deepEqual([column(grid, 'id').join(''), grid.getSchema().view], ['cbade', { search: 'pen' }]);
  ok(grid.undo());
  assert.equal(column(grid, 'id').join(''), 'abcde');
});

it('keeps the selection on its row through a sort', () => {
  const controller = grid();
  assert.equal(controller.getSelection(), null);
  ok(controller.select({ rowId: 'b', columnId: 'age' }));
  ok(controller.setSort([{ columnId: 'age', direction: 'desc' }]));
  assert.deepEqual(controller.getSelection(), {
    sheet: 'Sheet1',
    rowId: 'b',
    columnId: 'age',
    rowCount: 1,
    rowIds: ['b'],
    columnIds: ['age'],
    ranges: ['C3'],
  });
  assert.equal(ok(controller.updateRows({ scope: 'selection', set: [{ column: 'age', value: 1 }] })).rowsAffected, 1);
});

it('refuses two aggregates of one column in a view', () => {
  const aggregations = [
    { column: 'age', fn: 'avg' },
    { column: 'Age', fn: 'min' },
  ];
  refused(grid().setView({ aggregations }), 'invalid_argument', /grid_query/);
});
