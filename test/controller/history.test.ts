import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, cell, column, dump, grid, ok, people, refused } from './support.js';

const older = { set: [{ column: 'age', formula: '=[@age]+1' }] };

describe('undo', () => {
  it('reverts the edited record whatever the sort, and brings back an overwritten formula', () => {
    const controller = grid();
    ok(controller.setFormula('a', 'age', '=C3+C4'));
    ok(controller.setCell('a', 'age', 1));
    ok(controller.setSort([{ columnId: 'name', direction: 'desc' }]));
    ok(controller.undo());
    assert.deepEqual(cell(controller, 'a', 'age'), { value: 66, text: '66', formula: '=C3+C4' });
    ok(controller.redo());
    assert.equal(cell(controller, 'a', 'age').value, 1);
  });

  it('keeps thousands of small steps, with source and label', () => {
    const controller = grid();
    for (let age = 0; age < 3000; age++) ok(controller.as({ kind: 'user' }).setCell('a', 'age', age));
    while (controller.canUndo()) ok(controller.undo());
    assert.deepEqual(controller.rows, people().rows);
    const { label, source, isUndone } = controller.history[0];
    assert.deepEqual([label, source, isUndone], ['Set cell', { kind: 'user' }, true]);
  });

  it('forgets the oldest steps once they take too much memory', () => {
    const controller = createGridController({
      columns: [{ id: 'n', type: 'number' }],
      rows: new Array(1_000_000).fill([0]),
    });
    for (let value = 1; value <= 14; value++) ok(controller.updateRows({ set: [{ column: 'n', value }] }));
    assert.ok(controller.history.length > 5 && controller.history.length < 14, `${controller.history.length} steps`);
  });

  it('by an agent takes back its own step, and never a person’s', async () => {
    const controller = grid({ approval: 'never' });
    const [agent, person] = [agentOn(controller), controller.as({ kind: 'user' })];
    ok(await agent('update_rows', older));
    ok(person.setCell('a', 'name', 'Lovelace'));
    ok(await agent('undo'));
    assert.deepEqual([column(controller, 'age'), cell(controller, 'a', 'name').value], [[36, 25, 41], 'Lovelace']);
    refused(await agent('undo'), 'history_blocked');
    ok(await agent('redo'));
    ok(person.setCell('b', 'age', 99));
    refused(await agent('undo'), 'history_blocked', /"age"/);
    assert.deepEqual(column(controller, 'age'), [37, 99, 42]);
  });

  it('by an agent spares a row or a column that a person has since filled', async () => {
    for (const [tool, input, rowId, columnId] of [
      ['add_row', { opts: { id: 'x' } }, 'x', 'age'],
      ['add_column', { def: { id: 'x' } }, 'a', 'x'],
    ]) {
      const controller = grid({ approval: 'never' });
      ok(await agentOn(controller)(tool, input));
      ok(controller.setCell(rowId, columnId, 1));
      refused(await agentOn(controller)('undo'), 'history_blocked');
    }
  });

  it('of an accepted change waits for a yes like any other write', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    ok(await agent('update_rows', older));
    ok(controller.draft.accept());
    assert.equal(ok(await agent('undo')).status, 'staged');
    ok(controller.draft.accept());
    assert.deepEqual(
      [column(controller, 'age'), controller.canUndo(), controller.canRedo()],
      [[36, 25, 41], false, true],
    );
  });
});

describe('snapshot', () => {
  it('is a small handle, and restoring it can be undone', () => {
    const controller = grid();
    const [start, snapshot] = [dump(controller), controller.snapshot()];
    assert.deepEqual(Object.keys(snapshot), ['id', 'revision']);
    ok(controller.moveRow('a', 2));
    ok(controller.deleteColumn('team'));
    ok(controller.addSheet());
    ok(controller.deleteRow('b'));
    const changed = dump(controller);
    ok(controller.restore(JSON.parse(JSON.stringify(snapshot))));
    assert.deepEqual(dump(controller), start);
    ok(controller.undo());
    assert.deepEqual(dump(controller), changed);
  });
});

describe('reverting a turn', () => {
  for (const approval of ['never', 'writes']) {
    it(`spares other turns and later human edits, with approval ${approval}`, async () => {
      const controller = grid({ approval });
      const [agent, person] = [agentOn(controller), controller.as({ kind: 'user' })];
      ok(await agent('update_rows', older, { turn: 'one' }));
      ok(await agent('add_rows', { rows: [{ id: 'x' }, { id: 'y' }] }, { turn: 'one' }));
      ok(await agent('set_cell', { rowId: 'a', columnId: 'name', value: 'A' }, { turn: 'two' }));
      if (approval === 'writes') ok(controller.draft.accept());
      ok(
        person.setCells([
          { rowId: 'b', columnId: 'age', value: 99 },
          { rowId: 'y', columnId: 'name', value: 'Mine' },
        ]),
      );
      ok(person.revertTurn('one'));
      assert.deepEqual(
        [column(controller, 'age'), column(controller, 'name')],
        [
          [36, 99, 41, null],
          ['A', 'Bo', 'Cy', 'Mine'],
        ],
      );
      assert.deepEqual([person.canRevertTurn('one'), person.canRevertTurn('two')], [false, true]);
    });
  }

  it('still works after thousands of changes to other cells', async () => {
    const controller = grid({ approval: 'never' });
    const agent = agentOn(controller);
    ok(await agent('update_rows', older, { turn: 'one' }));
    ok(await agent('set_cell', { rowId: 'a', columnId: 'team', value: 'new' }, { turn: 'two' }));
    for (let n = 0; n < 3000; n++) ok(controller.feed([{ rowId: 'a', columnId: 'name', value: `n${n}` }]));
    ok(controller.revertTurn('one'));
    assert.deepEqual([column(controller, 'age'), cell(controller, 'a', 'team').value], [[36, 25, 41], 'new']);
  });

  it('takes a staged turn out of the draft', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    ok(await agent('update_rows', older, { turn: 'one' }));
    ok(await agent('delete_row', { rowId: 'a' }, { turn: 'two' }));
    ok(controller.revertTurn('one'));
    assert.deepEqual(
      controller.draft.changes().map(({ type }) => type),
      ['row.deleted'],
    );
    assert.equal(controller.revision, 0);
  });
});
