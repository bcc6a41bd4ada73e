import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Screen } from '../../src/controller/view/screen.js';
import { agentOn, cell, column, deferred, dump, grid, ok, people, refused } from './support.js';

const older = { set: [{ column: 'age', formula: '=[@age]+1' }] };
const agentColumn = async (agent, id) => ok(await agent('get_data')).rows.map((row) => row[id]);

describe('a draft', () => {
  it('collects calls that build on each other, unseen by the host, and commits as one step', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    const events = [];
    controller.on('*', ({ type }) => events.push(type));
    assert.equal(ok(await agent('update_rows', older)).status, 'staged');
    ok(await agent('add_column', { def: { id: 'twice', formula: '=[@age]*2' } }));
    ok(await agent('delete_rows', { where: '=[@twice]<60' }));
    ok(await agent('add_row', { values: { age: 5 }, opts: { id: 'd' } }));
    assert.deepEqual(await agentColumn(agent, 'twice'), [74, 84, 10]);
    assert.deepEqual(
      [controller.rows, controller.revision, new Set(events)],
      [people().rows, 0, new Set(['draft.changed'])],
    );
    const { cellsChanged, rowsAdded, rowsDeleted, columnsAdded } = controller.draft.summary;
    assert.deepEqual([cellsChanged, rowsAdded, rowsDeleted, columnsAdded], [2, 1, 1, 1]);

    ok(controller.draft.accept());
    assert.deepEqual([column(controller, 'twice'), controller.revision, controller.draft], [[74, 84, 10], 1, null]);
    ok(controller.undo());
    assert.deepEqual(dump(controller), dump(grid()));
  });

  it('is bound by a validator that the host sets while it waits', async () => {
    const controller = grid();
    ok(await agentOn(controller)('update_rows', older));
    ok(controller.updateColumn('age', { validate: (age) => Number(age) < 42 || 'Too old.' }));
    refused(controller.draft.accept(), 'validation_failed', /Too old/);
    ok(controller.draft.accept({ rowIds: ['a', 'b'] }));
    assert.deepEqual(column(controller, 'age'), [37, 26, 41]);
  });

  it('leaves nothing behind when rejected, and cannot be settled by an agent', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    ok(await agent('update_rows', older));
    refused(controller.as({ kind: 'agent' }).draft.accept(), 'denied');
    const { draft } = controller;
    ok(draft.reject());
    refused(draft.accept(), 'not_found');
    assert.deepEqual(
      [await agentColumn(agent, 'age'), controller.revision, controller.canUndo()],
      [[36, 25, 41], 0, false],
    );
  });

  it('is accepted and rejected row by row', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    ok(await agent('update_rows', older));
    ok(await agent('delete_row', { rowId: 'c' }));
    ok(
      await agent('add_rows', {
        rows: [
          { id: 'x', age: 1 },
          { id: 'y', age: 2 },
        ],
        at: 1,
      }),
    );
    ok(controller.draft.accept({ rowIds: ['a', 'y'] }));
    assert.deepEqual(column(controller, 'age'), [37, 2, 25, 41]);
    ok(controller.draft.reject({ rowIds: ['c', 'x'] }));
    assert.deepEqual(controller.draft.changes(), [
      { type: 'cell.changed', sheet: 'Sheet1', rowId: 'b', columnId: 'age', before: 25, after: 26 },
    ]);
    ok(controller.draft.accept({ rowIds: ['b'] }));
    assert.deepEqual([column(controller, 'age'), controller.draft], [[37, 2, 26, 41], null]);
  });

  it('brings a new column with an accepted row, and leaves its other cells and a removal waiting', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    ok(await agent('add_column', { def: { id: 'note' } }));
    ok(await agent('update_rows', { set: [{ column: 'note', value: 'hi' }, ...older.set] }));
    ok(await agent('delete_column', { columnId: 'team' }));
    ok(controller.draft.accept({ rowIds: ['a'] }));
    assert.deepEqual(
      ['note', 'age', 'team'].map((id) => column(controller, id)),
      [
        ['hi', null, null],
        [37, 25, 41],
        ['core', 'web', 'core'],
      ],
    );
  });

  it('lets a person’s edit in the middle win, and keeps both sides’ rows', async () => {
    const controller = grid();
    const [agent, person] = [agentOn(controller), controller.as({ kind: 'user' })];
    ok(await agent('update_rows', older));
    ok(await agent('add_row', { values: { age: 1 } }));
    ok(person.setCell('a', 'age', 50));
    ok(person.addRow({ age: 2 }, { at: 0 }));
    ok(person.deleteRow('b'));
    assert.deepEqual(column(controller, 'age'), [2, 50, 41]);
    assert.deepEqual(await agentColumn(agent, 'age'), [2, 50, 42, 1]);
    ok(controller.draft.accept());
    assert.deepEqual(column(controller, 'age'), [2, 50, 42, 1]);
  });

  it('points a person’s formula at the same cells although the draft has moved them', async () => {
    const controller = grid();
    ok(await agentOn(controller)('delete_row', { rowId: 'a' }));
    ok(controller.setFormula('b', 'age', '=C4*2'));
    ok(controller.draft.accept());
    assert.deepEqual(cell(controller, 'b', 'age'), { value: 82, text: '82', formula: '=C3*2' });
  });

  it('shows old and new results on a sheet that it reaches only through a formula', async () => {
    const controller = grid();
    ok(controller.addSheet({ name: 'Totals', activate: true }));
    ok(controller.writeCells({ cells: [{ cell: 'A1', formula: '=SUM(Sheet1[age])' }] }));
    ok(await agentOn(controller)('update_rows', { ...older, sheet: 'Sheet1' }));
    const screen = new Screen(controller);
    const { before, text } = screen.cell(screen.rows.slots[0], screen.columns[0]);
    assert.deepEqual([before, text], ['102', '105']);
  });

  it('belongs to one agent: another reads committed data, and must wait to write', async () => {
    const controller = grid();
    const [first, second] = [agentOn(controller, { name: 'first' }), agentOn(controller, { name: 'second' })];
    ok(await first('update_rows', older));
    assert.deepEqual(await agentColumn(second, 'age'), [36, 25, 41]);
    refused(await second('update_rows', older), 'conflict', /"first"/);
    ok(controller.draft.accept());
    ok(await second('update_rows', older));
  });

  it('shrinks with the agent’s undo, and closes when nothing is left', async () => {
    const controller = grid();
    const agent = agentOn(controller);
    ok(await agent('update_rows', older));
    ok(await agent('delete_row', { rowId: 'a' }));
    ok(await agent('undo'));
    assert.deepEqual(await agentColumn(agent, 'age'), [37, 26, 42]);
    assert.match(ok(await agent('undo')).note, /Nothing is waiting/);
    assert.deepEqual([controller.draft, controller.canRedo()], [null, false]);
    assert.equal(ok(await agent('redo')).status, 'staged');
    assert.deepEqual(await agentColumn(agent, 'age'), [37, 26, 42]);
  });
});

describe('approval', () => {
  const writes = {
    edit: ['set_cell', { rowId: 'a', columnId: 'name', value: 'A' }],
    overwriteFormula: ['set_cell', { rowId: 'c', columnId: 'age', value: 1 }],
    removal: ['delete_row', { rowId: 'b' }],
  };
  const asked = {
    writes: ['edit', 'overwriteFormula', 'removal'],
    destructive: ['overwriteFormula', 'removal'],
    never: [],
  };
  for (const [approval, needsYes] of Object.entries(asked)) {
    for (const commit of ['stage', 'immediate']) {
      it(`${approval} with ${commit} asks for just what it should`, async () => {
        for (const [kind, [tool, input]] of Object.entries(writes)) {
          let questions = 0;
          const controller = grid({ approval, commit, approve: () => ++questions > 0 });
          ok(controller.setFormula('c', 'age', '=40+1'));
          const { status } = ok(await agentOn(controller)(tool, input));
          const isAsked = needsYes.includes(kind);
          assert.deepEqual(
            [status, questions],
            [isAsked && commit === 'stage' ? 'staged' : 'applied', Number(isAsked && commit === 'immediate')],
            kind,
          );
        }
      });
    }
  }

  it('is denied with nobody to ask or on a no, and can be given for some rows', async () => {
    const controller = grid({ commit: 'immediate' });
    const agent = agentOn(controller);
    refused(await agent('update_rows', older), 'denied');
    ok(controller.setPolicy({ approve: () => false }));
    refused(await agent('update_rows', older), 'denied', /declined/);
    ok(controller.setPolicy({ approve: (preview) => ({ rowIds: [preview.changes()[1].rowId] }) }));
    assert.equal(ok(await agent('update_rows', older)).rowsAffected, 1);
    assert.deepEqual(column(controller, 'age'), [36, 26, 41]);
  });

  const whileWaiting = {
    read_only: (controller) => controller.setPolicy({ readOnly: true }),
    denied: (controller) => controller.setPolicy({ authorize: ({ type }) => type === 'grid.read' }),
    conflict: (controller) => controller.setCell('b', 'age', 25),
    revision_mismatch: (controller) => controller.setCell('b', 'name', 'B'),
    cancelled: (_, abort) => abort.abort(),
  };
  for (const [code, interfere] of Object.entries(whileWaiting)) {
    it(`checks again after the wait: ${code}`, async () => {
      const [answer, abort] = [deferred(), new AbortController()];
      const controller = grid({ commit: 'immediate', approve: () => answer.promise });
      const expectedRevision = code === 'revision_mismatch' ? 0 : undefined;
      const call = agentOn(controller)('update_rows', { ...older, expectedRevision }, { signal: abort.signal });
      await new Promise(setImmediate);
      interfere(controller, abort);
      answer.resolve(true);
      refused(await call, code);
      assert.deepEqual(
        controller.rows.map(({ age }) => age),
        [36, 25, 41],
      );
    });
  }

  it('keeps an unrelated edit that was made during the wait', async () => {
    const controller = grid({ commit: 'immediate', approve: () => controller.addRow({ age: 1 }, { at: 0 }).ok });
    ok(await agentOn(controller)('update_rows', older));
    assert.deepEqual(column(controller, 'age'), [1, 37, 26, 42]);
  });
});
