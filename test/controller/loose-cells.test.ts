import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController } from '../../src/entries/core.js';
import { selectCell } from '../../src/operations/view/selection.js';
import { agentOn, column, grid, ok, refused } from './support.js';

const at = (controller, range) => ok(controller.readRange(range)).values.flat();
const write = (controller, cells) =>
  ok(controller.writeCells(Object.entries(cells).map(([cell, value]) => ({ cell, value }))));

describe('a draft that writes past the edge', () => {
  it('lists its cells, and no rows or columns', async () => {
    const controller = createGridController();
    ok(await agentOn(controller)('write_cells', { cells: [{ cell: 'C5', value: 1 }] }));
    const { cellsChanged, rowsAdded, columnsAdded } = controller.draft.summary;
    assert.deepEqual([cellsChanged, rowsAdded, columnsAdded], [1, 0, 0]);
    assert.deepEqual(
      controller.draft.changes().map(({ type, cell }) => [type, cell]),
      [['cell.changed', 'C5']],
    );
  });

  it('keeps its addresses and the person’s when they type on the screen meanwhile', async () => {
    const controller = createGridController();
    ok(await agentOn(controller)('write_cells', { cells: [{ cell: 'C5', value: 'theirs' }] }));
    const screen = new Screen(controller);
    for (const [row, at, text] of [
      [1, 1, 'inside'],
      [7, 4, 'past'],
    ]) {
      screen.select(selectCell({ row, column: at }));
      ok(await screen.controller.execute('grid_enter_text', { text }));
    }
    assert.deepEqual(
      ['B2', 'E8', 'C5'].flatMap((cell) => at(controller, cell)),
      ['inside', 'past', null],
    );
    ok(controller.draft.accept());
    assert.deepEqual(
      ['B2', 'E8', 'C5'].flatMap((cell) => at(controller, cell)),
      ['inside', 'past', 'theirs'],
    );
  });

  it('is accepted and rejected row by row', async () => {
    const controller = createGridController();
    ok(
      await agentOn(controller)('write_cells', {
        cells: [
          { cell: 'B2', value: 2 },
          { cell: 'D6', value: 6 },
        ],
      }),
    );
    const [first, second] = controller.draft.changes().map(({ rowId }) => rowId);
    ok(controller.draft.accept({ rowIds: [second] }));
    assert.deepEqual([at(controller, 'B2'), at(controller, 'D6')], [[null], [6]]);
    ok(controller.draft.reject({ rowIds: [first] }));
    assert.equal(controller.draft, null);
  });
});

describe('a table’s end', () => {
  it('keeps a draft’s new records when the person writes a note under them', async () => {
    const controller = grid();
    ok(await agentOn(controller)('add_rows', { rows: [{ name: 'Di' }] }));
    write(controller, { A7: 'note' });
    ok(controller.draft.accept());
    assert.deepEqual(column(controller, 'name'), ['Ada', 'Bo', 'Cy', 'Di']);
  });

  it('keeps the person’s new record when a draft has written a note under it', async () => {
    const controller = grid();
    ok(await agentOn(controller)('write_cells', { cells: [{ cell: 'A8', value: 'note' }] }));
    write(controller, { A5: 'Di' });
    ok(controller.draft.accept());
    assert.deepEqual([column(controller, 'name'), at(controller, 'A8')], [['Ada', 'Bo', 'Cy', 'Di'], ['note']]);
  });

  it('keeps a fed record when an earlier entry under the table is undone', () => {
    const controller = grid();
    write(controller, { A8: 'note' });
    write(controller, { A5: 'Di' });
    ok(controller.feed([{ rowId: 'e', values: { name: 'Ed' } }]));
    ok(controller.undo());
    assert.equal(column(controller, 'name').at(-1), 'Ed');
  });
});

describe('a draft that shifts records beside other cells', () => {
  async function shifted() {
    const controller = grid();
    write(controller, { G3: 'three', G4: 'four' });
    ok(await agentOn(controller)('delete_rows', { rowIds: ['a', 'c'] }));
    return controller;
  }

  it('lists only the records', async () => {
    const { draft } = await shifted();
    assert.deepEqual(
      draft.changes().map(({ type, rowId }) => [type, rowId]),
      [
        ['row.deleted', 'a'],
        ['row.deleted', 'c'],
      ],
    );
  });

  it('leaves the person’s later entry at its address', async () => {
    const controller = await shifted();
    write(controller, { G4: 'mine' });
    ok(controller.draft.accept());
    assert.deepEqual([at(controller, 'G2:G5'), column(controller, 'name')], [[null, 'three', 'mine', null], ['Bo']]);
  });

  it('is accepted record by record', async () => {
    const controller = await shifted();
    ok(controller.draft.accept({ rowIds: ['c'] }));
    assert.deepEqual(
      [at(controller, 'G3:G4'), column(controller, 'name')],
      [
        ['three', 'four'],
        ['Ada', 'Bo'],
      ],
    );
    ok(controller.draft.reject());
    assert.deepEqual(column(controller, 'name'), ['Ada', 'Bo']);
  });

  it('isn’t split once it has written beside them too', async () => {
    const controller = await shifted();
    ok(await agentOn(controller)('write_cells', { cells: [{ cell: 'G3', value: 'new' }] }));
    refused(controller.draft.accept({ rowIds: ['a'] }), 'conflict', /together/);
  });
});

it('tells a host of loose cells by address, and of no records', () => {
  const controller = grid();
  const events = [];
  controller.on('*', ({ type, cell }) => type !== 'transaction.committed' && events.push([type, cell]));
  write(controller, { H9: 1 });
  assert.deepEqual([events, controller.rows.length], [[['cell.changed', 'H9']], 3]);
});

it('renames a column with its header cell, unless it is locked against the agent who tries', async () => {
  const controller = grid({ approval: 'never' }, { team: { agentWritable: false } });
  ok(controller.addColumn({ id: 'twice', formula: '=[@Age]*2' }));
  write(controller, { C1: 'Years' });
  assert.deepEqual(
    controller.getSchema().columns.map(({ header }) => header),
    ['Name', 'Team', 'Years', 'Hired', 'twice'],
  );
  assert.deepEqual(column(controller, 'twice'), [72, 50, 82]);
  refused(await agentOn(controller)('write_cells', { cells: [{ cell: 'B1', value: 'x' }] }), 'read_only', /locked/);
  ok(await agentOn(controller)('write_cells', { cells: [{ cell: 'B9', value: 'x' }] }));
});

it('takes back a write past the edge without moving what others have written there since', async () => {
  const controller = grid({ approval: 'never' });
  ok(await agentOn(controller)('write_cells', { cells: [{ cell: 'H9', value: 'theirs' }] }));
  write(controller, { G7: 'mine' });
  ok(await agentOn(controller)('undo'));
  assert.deepEqual([at(controller, 'G7'), at(controller, 'H9'), controller.rows.length], [['mine'], [null], 3]);
});

it('names no column after a result that may be private', () => {
  const controller = grid({
    authorize: ({ type, source, columnIds }) =>
      !(source.kind === 'agent' && type === 'grid.read' && columnIds.includes('name')),
  });
  ok(
    controller.writeCells([
      { cell: 'B1', formula: '=A2' },
      { cell: 'E1', formula: '=A3' },
    ]),
  );
  assert.doesNotMatch(controller.as({ kind: 'agent' }).describe(), /Ada|Bo/);
});

it('numbers the records of a table that is built on a blank sheet from r1', () => {
  const controller = createGridController();
  ok(controller.addColumn({ id: 'name' }));
  assert.equal(ok(controller.addRow({ name: 'Ada' })).rowId, 'r1');
});
