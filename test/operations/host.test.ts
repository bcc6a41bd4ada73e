import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { cell, column, dump, grid, ok, people, refused } from '../controller/support.js';

describe('data from the host', () => {
  it('matches a new array by id, so history, view and formulas survive', () => {
    const controller = grid({ readOnly: false });
    ok(controller.setFormula('a', 'age', '=C3+1'));
    ok(controller.setFilter({ column: 'team', op: 'eq', value: 'core' }));
    const [a, b, c] = controller.rows;
    ok(controller.setData({ rows: [{ id: 'n', team: 'core' }, { ...a }, { ...b, age: 30 }, { ...c, team: 'web' }] }));
    assert.deepEqual(cell(controller, 'a', 'age'), { value: 31, text: '31', formula: '=C4+1' });
    assert.deepEqual(column(controller, 'id', { scope: 'view' }), ['n', 'a']);
    ok(controller.undo());
    assert.deepEqual(column(controller, 'age'), [null, 36, 30, 41]);
    assert.equal(controller.canUndo(), false);
  });

  it('is not wiped by a re-render with the same rows and equal columns', () => {
    const data = people();
    const controller = createGridController(data);
    ok(controller.setCell('a', 'age', 99));
    ok(controller.addColumn({ id: 'note' }));
    ok(controller.updateColumn('name', { header: 'Who' }));
    const before = [dump(controller), controller.revision];
    ok(controller.setData({ rows: data.rows, columns: people().columns }));
    ok(controller.setData({ rows: controller.rows }));
    ok(controller.setData({ rows: structuredClone(controller.rows) }));
    assert.deepEqual([dump(controller), controller.revision], before);
  });

  it('goes back to the first rows when a host that has taken changes out binds them again', () => {
    const data = people();
    const controller = createGridController(data);
    const first = dump(controller);
    ok(controller.setCell('a', 'age', 99));
    ok(controller.setData({ rows: controller.rows }));
    ok(controller.setData({ rows: data.rows }));
    assert.equal(cell(controller, 'a', 'age').value, data.rows[0].age);
    assert.deepEqual(dump(controller), first);

    ok(controller.setCell('a', 'age', 98));
    ok(controller.setData({ rows: data.rows }));
    assert.equal(cell(controller, 'a', 'age').value, 98);
  });

  it('takes columns and rows in either order', () => {
    const { columns, rows } = people();
    for (const steps of [
      [{ columns }, { rows }],
      [{ rows }, { columns }],
    ]) {
      const controller = createGridController();
      for (const step of steps) ok(controller.setData(step));
      assert.deepEqual(dump(controller), dump(grid()));
    }
  });

  it('starts afresh on other data, and keeps the locks', () => {
    const controller = grid();
    ok(controller.setCell('a', 'age', 1));
    ok(controller.updateColumn('age', { agentReadable: false }));
    ok(controller.setData({ rows: [{ id: 'z', name: 'Zed', age: 3 }] }));
    assert.deepEqual([column(controller, 'name'), controller.canUndo()], [['Zed'], false]);
    assert.equal(controller.getSchema().columns[2].agentReadable, false);
  });

  it('feeds under readOnly with no undo step', () => {
    const controller = grid({ readOnly: true });
    ok(
      controller.feed([
        { rowId: 'a', columnId: 'age', value: 1 },
        { rowId: 'd', values: { age: 2 } },
        { rowId: 'b', remove: true },
      ]),
    );
    assert.deepEqual([column(controller, 'age'), controller.history], [[1, 41, 2], []]);
    refused(controller.as({ kind: 'agent' }).feed([]), 'denied');
  });
});

describe('a feed', () => {
  it('applies its patches in order', () => {
    const controller = grid();
    ok(
      controller.feed([
        { rowId: 'a', remove: true },
        { rowId: 'a', values: { name: 'New' } },
        { rowId: 'b', values: { age: 1 }, remove: false },
        { rowId: 'z', values: { age: 1 } },
        { rowId: 'z', remove: true },
        { rowId: 'never there', remove: true },
      ]),
    );
    assert.deepEqual(
      controller.rows.map(({ name, age }) => [name, age]),
      [
        ['Bo', 1],
        ['Cy', 41],
        ['New', null],
      ],
    );
  });

  it('refuses a patch that lacks a part', () => {
    for (const patch of [{ rowId: 'a', columnId: 'age', val: 3 }, { rowId: 'a', values: null }, { values: {} }])
      refused(grid().feed([patch]), 'invalid_argument', /Expected a list/);
  });
});
