import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, column, grid, ok, people, refused } from './support.js';

const feedAge = (controller, rowId, value) => ok(controller.feed([{ rowId, columnId: 'age', value }]));
const older = { set: [{ column: 'age', formula: '=[@age]+1' }] };

describe('undo and data that arrives', () => {
  it('leaves a fed value as it is, in both directions', () => {
    const controller = grid();
    const person = controller.as({ kind: 'user' });
    ok(person.updateRows(older));
    feedAge(controller, 'b', 70);
    assert.match(ok(person.undo()).note, /arrived since/);
    assert.deepEqual(column(controller, 'age'), [36, 70, 41]);
    feedAge(controller, 'c', 80);
    ok(person.redo());
    assert.deepEqual(column(controller, 'age'), [37, 70, 80]);
  });

  it('does the same for new rows', () => {
    const controller = grid();
    ok(controller.updateRows(older));
    controller.rows = controller.rows.map((row) => (row.id === 'a' ? { ...row, age: 70 } : row));
    ok(controller.undo());
    assert.deepEqual(column(controller, 'age'), [70, 25, 41]);
  });

  it('is held back neither by an echo nor by what came before, however long the feed runs', () => {
    const controller = grid();
    ok(controller.setCell('c', 'name', 'Cyd'));
    feedAge(controller, 'a', 50);
    ok(controller.setCell('a', 'age', 51));
    feedAge(controller, 'a', 51);
    for (let n = 0; n < 2100; n++) feedAge(controller, 'b', n);
    assert.equal(ok(controller.undo()).note, undefined);
    assert.deepEqual(column(controller, 'age'), [50, 2099, 41]);
  });

  it('takes an added row away, and brings it back with what was fed', () => {
    const controller = grid();
    ok(controller.addRow({ name: 'Di', age: 1 }, { id: 'd' }));
    feedAge(controller, 'd', 2);
    ok(controller.undo());
    assert.equal(controller.rows.length, 3);
    ok(controller.redo());
    assert.deepEqual(controller.rows[3], { id: 'd', name: 'Di', team: null, age: 2, hired: null });
  });

  it('passes over a change to a column that has been fed, and goes on to older steps', () => {
    const controller = grid();
    ok(controller.setCell('a', 'name', 'Ann'));
    ok(controller.addColumn({ id: 'score' }));
    ok(controller.updateColumn('hired', { type: 'text' }));
    ok(controller.feed([{ rowId: 'a', values: { score: 7, hired: 'soon' } }]));
    for (let n = 0; n < 3; n++) ok(controller.undo());
    assert.deepEqual(controller.rows[0], { ...people().rows[0], score: 7, hired: 'soon' });
    assert.equal(controller.rows[1].hired, '2022-11-15');
  });
});

describe('a column whose type changes beside other edits', () => {
  const toText = { column: 'hired', type: 'text' };

  it('converts what a person enters while the change is staged', async () => {
    const controller = grid();
    ok(await agentOn(controller)('convert_column', toText));
    ok(controller.setCell('a', 'hired', '2021-05-05'));
    ok(controller.addRow({ hired: '2022-02-02' }));
    ok(controller.draft.accept());
    assert.deepEqual(column(controller, 'hired'), ['2021-05-05', '2022-11-15', '2018-07-30', '2022-02-02']);
  });

  it('converts what is staged when the person makes the change', async () => {
    const controller = grid();
    ok(await agentOn(controller)('add_rows', { rows: [{ hired: '2022-02-02' }] }));
    ok(controller.updateColumn('hired', { type: 'text' }));
    ok(controller.draft.accept());
    assert.equal(column(controller, 'hired')[3], '2022-02-02');
  });

  it('converts the deleted rows that a review keeps, as it read the others', async () => {
    for (const settle of [
      (draft) => draft.accept({ rowIds: [2], columnIds: ['day'] }),
      (draft) => draft.reject({ rowIds: [1] }) && draft.accept(),
    ]) {
      const days = ['03/04/2025', '01/02/2025', '31/01/2025'];
      const controller = createGridController({
        columns: [{ id: 'day', type: 'text' }],
        rows: days.map((day, i) => ({ id: i + 1, day })),
      });
      const agent = agentOn(controller);
      ok(await agent('delete_rows', { rowIds: [1, 2] }));
      ok(await agent('convert_column', { column: 'day', type: 'date' }));
      ok(settle(controller.draft));
      assert.deepEqual(column(controller, 'day'), ['2025-04-03', '2025-01-31']);
    }
  });

  it('converts the deleted rows that an undo or a revert brings back', async () => {
    for (const bringBack of [(_, agent) => agent('undo'), (controller) => controller.revertTurn('t')]) {
      const controller = grid({ approval: 'never' });
      const agent = agentOn(controller);
      ok(await agent('delete_rows', { rowIds: ['a'] }, { turn: 't' }));
      ok(controller.updateColumn('hired', { type: 'text' }));
      ok(await bringBack(controller, agent));
      assert.deepEqual(column(controller, 'hired'), ['2020-03-01', '2022-11-15', '2018-07-30']);
    }
  });

  it('is neither undone nor reverted under a newer value', async () => {
    const controller = grid({ approval: 'never' }, { hired: { type: 'text' } });
    const agent = agentOn(controller);
    ok(await agent('convert_column', { column: 'hired', type: 'date' }, { turn: 't' }));
    ok(controller.addRow({ hired: '2022-02-02' }));
    refused(await agent('undo'), 'history_blocked');
    refused(controller.revertTurn('t'), 'conflict', /changed again/);
    const { rows } = ok(controller.query({ select: ['=YEAR([@hired])'], where: '=ISNUMBER([@hired])' }));
    assert.deepEqual(rows.flat(), [2020, 2022, 2018, 2022]);
    assert.equal(column(controller, 'hired')[3], '2022-02-02');
  });
});

describe('older changes', () => {
  it('keep the values of a column that can’t get its formula back', async () => {
    const controller = grid({ approval: 'never' });
    ok(controller.addColumn({ id: 'twice', formula: '=[@age]*2' }));
    ok(await agentOn(controller)('update_column', { columnId: 'twice', patch: { formula: '' } }, { turn: 't' }));
    ok(controller.setCell('a', 'twice', 1));
    refused(controller.revertTurn('t'), 'conflict', /changed again/);
    assert.deepEqual(column(controller, 'twice'), [1, 50, 82]);
  });

  it('never give two sheets one name', async () => {
    const controller = grid();
    ok(await agentOn(controller)('add_sheet', { name: 'Plan' }));
    ok(controller.addSheet({ name: 'plan' }));
    refused(controller.draft.accept(), 'conflict', /already a sheet/);
    ok(controller.renameSheet('plan', 'Mine'));
    ok(controller.draft.accept());
    assert.deepEqual(
      ok(controller.getWorkbook())
        .sheets.map(({ name }) => name)
        .sort(),
      ['Mine', 'Plan', 'Sheet1'],
    );
  });

  it('are not all accepted or rejected because a part is misspelt', async () => {
    const controller = grid();
    ok(await agentOn(controller)('delete_rows', { rowIds: ['a', 'b'] }));
    for (const part of [['a'], 'a', { rows: ['a'] }]) {
      refused(controller.draft.accept(part), 'invalid_argument');
      refused(controller.draft.reject(part), 'invalid_argument');
    }
    ok(controller.draft.accept(new Event('click')));
    assert.deepEqual(column(controller, 'id'), ['c']);
  });
});

it('keeps a person’s column however many rows have come and gone', () => {
  const rowsOf = (count) => Array.from({ length: count }, (_, id) => ({ id, n: id }));
  const controller = createGridController({ rows: rowsOf(100_100) });
  ok(controller.addColumn({ id: 'note' }));
  ok(controller.setCell(0, 'note', 'mine'));
  controller.rows = rowsOf(2);
  controller.rows = rowsOf(3);
  assert.deepEqual(column(controller, 'note'), ['mine', null, null]);
});
