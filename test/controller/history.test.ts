import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, cell, column, deferred, dump, grid, ok, people, refused } from './support.js';

const older = { set: [{ column: 'age', formula: '=[@age]+1' }] };

describe('undo', () => {
  it('reverts the edited record whatever the sort, and brings back an overwritten formula', () => {
    const controller = grid();
    ok(controller.setFormula('a', 'age', '=C2+C3'));
    ok(controller.setCell('a', 'age', 1));
    ok(controller.setSort([{ columnId: 'name', direction: 'desc' }]));
    ok(controller.undo());
    assert.deepEqual(cell(controller, 'a', 'age'), { value: 66, text: '66', formula: '=C2+C3' });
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

describe('batch', () => {
  it('is one step, whose calls see each other', async () => {
    const controller = grid();
    const { result } = ok(
      await controller.batch(async (tx) => {
        tx.addColumn({ id: 'twice', formula: '=[@age]*2' });
        await tx.execute('grid_update_rows', older);
        tx.setSort([{ columnId: 'twice', direction: 'desc' }]);
        assert.deepEqual(controller.rows, people().rows);
        return column(tx, 'twice', { scope: 'view' });
      }),
    );
    assert.deepEqual(
      [result, column(controller, 'twice', { scope: 'view' }), controller.revision],
      [[84, 74, 52], [84, 74, 52], 1],
    );
    ok(controller.undo());
    assert.deepEqual(controller.rows, people().rows);
  });

  it('rolls back on a throw or a failed step, and keeps the history', async () => {
    const controller = grid();
    ok(controller.setCell('a', 'age', 1));
    const before = [dump(controller), controller.getSchema(), controller.history];
    const start = (tx) => [tx.setCell('b', 'age', 2), tx.setFilter('=FALSE')];
    refused(await controller.batch((tx) => [start(tx), assert.fail('oops')]), 'internal', /oops/);
    refused(
      await controller.batch((tx) => [start(tx), tx.setCell('nobody', 'age', 3), tx.setCell('c', 'age', 4)]),
      'not_found',
    );
    const steps = [{ tool: 'grid_update_rows', input: older }, { tool: 'grid_nothing' }];
    refused(await agentOn(controller)('batch', { steps }), 'not_found', /Step 2/);
    assert.deepEqual(
      [dump(controller), controller.getSchema(), controller.history, controller.draft],
      [...before, null],
    );
  });

  for (const fails of [false, true]) {
    it(`never swallows someone else’s edit when it ${fails ? 'fails' : 'commits'}`, async () => {
      const [controller, wait] = [grid(), deferred()];
      const running = controller.batch(async (tx) => {
        tx.setCell('a', 'age', 1);
        await wait.promise;
        if (fails) throw new Error('no');
      });
      ok(controller.as({ kind: 'user' }).setCell('b', 'age', 2));
      wait.resolve();
      if ((await running).ok) ok(controller.undo());
      assert.deepEqual(column(controller, 'age'), [36, 2, 41]);
    });
  }

  it('refuses a tx that is used after its batch', async () => {
    const { result: tx } = ok(await grid().batch((inner) => inner));
    refused(tx.setCell('a', 'age', 1), 'conflict');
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
      controller.draft?.accept();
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

describe('events', () => {
  it('tell the host what an agent did, each with its source', async () => {
    const controller = grid({ approval: 'never' });
    const events = [];
    controller.on('*', (event) => events.push(event));
    const agent = agentOn(controller, { name: 'bot' });
    const calls = [
      [
        'set_formula',
        { rowId: 'a', columnId: 'age', source: '=1+1' },
        'cell.changed formula.changed transaction.committed',
      ],
      ['add_row', {}, 'row.added transaction.committed'],
      ['undo', {}, 'row.deleted transaction.committed history.undone'],
      ['move_row', { rowId: 'a', toIndex: 1 }, 'row.moved transaction.committed'],
      ['delete_column', { columnId: 'team' }, 'column.deleted transaction.committed'],
      ['set_sort', { specs: [{ columnId: 'age', direction: 'asc' }] }, 'sort.changed view.changed'],
      ['select', { rowId: 'a' }, 'selection.changed'],
    ];
    for (const [tool, input, types] of calls) {
      const { revision } = await agent(tool, input);
      const seen = events.splice(0);
      assert.equal(seen.map(({ type }) => type).join(' '), types);
      for (const event of seen)
        assert.deepEqual([event.source, event.revision], [{ kind: 'agent', name: 'bot' }, revision]);
    }
  });

  it('arrive in order when a listener writes, and a listener’s throw harms nothing', (t) => {
    t.mock.method(console, 'error', () => undefined);
    const controller = grid();
    const seen = [];
    controller.on('cell.changed', () => assert.fail('oops'));
    const off = controller.on(
      'cell.changed',
      ({ columnId }) => columnId === 'age' && controller.setCell('a', 'name', 'A'),
    );
    controller.on('transaction.committed', ({ changes }) => seen.push(changes()[0].after));
    ok(controller.setCell('a', 'age', 1));
    off();
    ok(controller.setCell('a', 'age', 2));
    assert.deepEqual(seen, [1, 'A', 2]);
  });
});
