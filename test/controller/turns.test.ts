import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agentOn, cell, column, dump, grid, ok, refused } from './support.js';

const add = (years) => ({ set: [{ column: 'age', formula: `=[@age]+${years}` }] });
const statuses = (controller) => ['one', 'two'].map((turn) => controller.turnStatus(turn));

describe('a turn', () => {
  for (const when of ['each', 'together', 'never']) {
    it(`under a later one is reverted only after it, with drafts accepted ${when}`, async () => {
      const controller = grid();
      const agent = agentOn(controller);
      ok(await agent('update_rows', add(1), { turn: 'one' }));
      if (when === 'each') ok(controller.draft.accept());
      ok(await agent('update_rows', add(10), { turn: 'two' }));
      if (when !== 'never') ok(controller.draft.accept());
      const standing = when === 'never' ? 'proposed' : 'accepted';
      assert.equal(controller.canRevertTurn('one'), false);
      refused(controller.revertTurn('one'), 'conflict', /later change first/);
      ok(controller.revertTurn('two'));
      assert.deepEqual(statuses(controller), [standing, 'reverted']);
      ok(controller.revertTurn('one'));
      assert.deepEqual(statuses(controller), ['reverted', 'reverted']);
      assert.deepEqual([column(controller, 'age'), controller.draft], [[36, 25, 41], null]);
    });
  }

  it('has a status that follows choices, reverts, undo and redo', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    const after = (result) => ok(result) === null || controller.turnStatus('one');
    assert.equal(after(await agent('get_data', {}, { turn: 'one' })), 'no change');
    refused(controller.revertTurn('one'), 'not_found');
    assert.equal(after(await agent('update_rows', add(1), { turn: 'one' })), 'proposed');
    assert.equal(after(controller.draft.accept({ rowIds: ['a'] })), 'partly accepted');
    assert.equal(after(controller.draft.accept()), 'accepted');
    ok(controller.setCell('b', 'age', 26));
    assert.match(ok(controller.revertTurn('one')).note, /left as it is/);
    assert.deepEqual([controller.turnStatus('one'), column(controller, 'age')], ['partly reverted', [36, 26, 41]]);
    assert.equal(after(controller.undo()), 'accepted');
    ok(controller.undo());
    assert.equal(after(controller.revertTurn('one')), 'reverted');
    assert.equal(after(controller.undo()), 'accepted');
    assert.equal(after(controller.undo()), 'partly reverted');
    assert.equal(after(controller.undo()), 'reverted');
    ok(await agent('update_rows', add(1), { turn: 'two' }));
    ok(controller.draft.reject());
    assert.deepEqual(statuses(controller), ['reverted', 'rejected']);
  });

  it('counts as reverted once a later turn’s undo of it is accepted', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    ok(await agent('update_rows', add(1), { turn: 'one' }));
    ok(controller.draft.accept());
    ok(await agent('undo', {}, { turn: 'two' }));
    assert.deepEqual(statuses(controller), ['accepted', 'proposed']);
    ok(controller.draft.accept({ rowIds: ['a'] }));
    assert.deepEqual(statuses(controller), ['partly reverted', 'partly accepted']);
    ok(controller.draft.accept());
    assert.deepEqual(statuses(controller), ['reverted', 'accepted']);
    while (controller.canUndo()) ok(controller.undo());
    assert.deepEqual(dump(controller), dump(grid()));
  });
});

describe('an agent’s undo', () => {
  it('from under a person’s step leaves a history that reaches the start', async () => {
    const controller = grid({ approval: 'never' }, { name: { type: 'any' } });
    const [agent, start] = [agentOn(controller), dump(controller)];
    ok(await agent('set_formula', { rowId: 'a', columnId: 'name', source: '=C3' }));
    ok(controller.deleteRow('b'));
    ok(await agent('undo'));
    assert.equal(cell(controller, 'a', 'name').value, 'Ada');
    ok(await agent('redo'));
    assert.ok(cell(controller, 'a', 'name').formula);
    ok(await agent('undo'));
    refused(await agent('undo'), 'history_blocked');
    while (controller.canUndo()) ok(controller.undo());
    assert.deepEqual(dump(controller), start);
  });
});

it('puts deleted neighbours back in their order, whichever turn is reverted first', async () => {
  for (const approval of ['writes', 'never']) {
    for (const [deleted, reverted] of ['ab ab', 'ab ba', 'ba ab', 'ba ba'].map((orders) => orders.split(' '))) {
      const controller = grid({ approval });
      for (const rowId of deleted) ok(await agentOn(controller)('delete_row', { rowId }, { turn: rowId }));
      for (const turn of reverted) ok(controller.revertTurn(turn));
      assert.deepEqual([column(controller, 'id'), controller.draft], [['a', 'b', 'c'], null]);
    }
  }
});
