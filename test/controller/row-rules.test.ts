import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agentOn, cell, column, grid, ok, refused, reloaded } from './support.js';

const person = (controller) => controller.as({ kind: 'user' });
const unlessCore = { editable: (row) => row.team !== 'core' };
const type = (controller, range, text) => person(controller).execute('grid_enter_text', { range, text });

describe('editable', () => {
  it('binds people and agents by row, on every way of writing, and not the host', async () => {
    const controller = grid({ approval: 'never' }, { age: unlessCore });
    const agent = agentOn(controller);
    const { details } = refused(person(controller).setCell('a', 'age', 1), 'read_only', /"age".*row "a"/);
    assert.deepEqual(details, { rowId: 'a', columnId: 'age' });
    refused(await type(controller, 'C2:C4', '5'), 'read_only');
    refused(await agent('update_rows', { set: [{ column: 'age', value: 1 }] }), 'read_only');
    refused(await agent('update_row', { rowId: 'a', patch: { team: 'web', age: 1 } }), 'read_only');
    refused(await agent('clear_range', { range: 'C2' }), 'read_only');
    refused(await agent('delete_column', { columnId: 'age' }), 'read_only');
    refused(await agent('update_column', { columnId: 'age', patch: { formula: '=1' } }), 'read_only');
    assert.deepEqual(column(controller, 'age'), [36, 25, 41]);
    ok(await agent('set_cell', { rowId: 'b', columnId: 'age', value: 26 }));
    ok(controller.setCell('a', 'age', 37));
    const patches = ['b', 'c'].map((rowId) => ({ rowId, columnId: 'age', value: 9 }));
    assert.deepEqual(
      ok(person(controller).setCells(patches)).rejected.map(({ rowId }) => rowId),
      ['c'],
    );
    assert.deepEqual(column(controller, 'age'), [37, 9, 41]);
  });

  it('keeps a read-only column empty in a new row, and lets rows be sorted and deleted', async () => {
    const controller = grid({}, { age: { editable: false }, name: unlessCore });
    refused(await type(controller, 'C5', '5'), 'read_only');
    ok(person(controller).addRow({ name: 'Di', team: 'core' }));
    ok(
      await person(controller).execute('grid_sort_range', { range: 'A2:D5', by: [{ column: 'A', direction: 'desc' }] }),
    );
    ok(person(controller).deleteRow('a'));
    assert.deepEqual(column(controller, 'age'), [null, 41, 25]);
    assert.match(controller.describe(), /age "Age" number locked/);
  });

  it('keeps the formula of a read-only column, which still follows the columns that it reads', async () => {
    const controller = grid();
    ok(controller.addColumn({ id: 'twice', formula: '=C2*2', editable: false }));
    refused(person(controller).updateColumn('twice', { formula: '=1' }), 'read_only');
    ok(person(controller).deleteColumn('name'));
    assert.deepEqual(column(controller, 'twice'), [72, 50, 82]);
  });

  it('refuses a draft and an undo whose row has been closed since, and undoes the closing itself', async () => {
    const controller = grid({}, { age: unlessCore, team: unlessCore });
    ok(person(controller).setCell('b', 'team', 'core'));
    ok(person(controller).undo());
    ok(person(controller).setCell('b', 'age', 26));
    ok(await agentOn(controller)('set_cell', { rowId: 'b', columnId: 'age', value: 27 }));
    ok(controller.feed([{ rowId: 'b', columnId: 'team', value: 'core' }]));
    refused(controller.draft.accept(), 'read_only');
    refused(person(controller).undo(), 'read_only');
    assert.equal(cell(controller, 'b', 'age').value, 26);
  });

  it('is changed by updateColumn and by new columns, and comes from the host after a reload', async () => {
    const controller = grid({}, { age: { editable: false } });
    ok(person(await reloaded(controller, grid())).setCell('a', 'age', 1));
    refused(person(await reloaded(grid(), controller)).setCell('a', 'age', 1), 'read_only');
    ok(controller.updateColumn('age', { editable: true }));
    ok(person(controller).setCell('a', 'age', 1));
    ok(controller.setData({ columns: [{ id: 'name', editable: false }] }));
    refused(person(controller).setCell('a', 'name', 'x'), 'read_only');
  });
});

describe('validateRow', () => {
  const validateRow = ({ team, age }) => team !== 'core' || age >= 30 || { age: 'Core needs 30.' };

  it('judges changed and new rows, whoever enters them, and not fed ones', async () => {
    const seen = [];
    const controller = grid({
      validateRow: (after, before) => (seen.push([after.age, before?.age]), validateRow(after)),
    });
    const { details } = refused(controller.setCell('a', 'age', 20), 'validation_failed', /Row "a".*Core needs 30/);
    assert.deepEqual(details, {
      rowId: 'a',
      columnId: 'age',
      reason: 'Core needs 30.',
      reasons: { age: 'Core needs 30.' },
    });
    refused(await agentOn(controller)('add_row', { values: { team: 'core', age: 3 } }), 'validation_failed');
    ok(controller.feed([{ rowId: 'a', columnId: 'age', value: 1 }]));
    ok(controller.addSheet({ name: 'Other', columns: [{ id: 'team' }], rows: [{ team: 'web' }] }));
    ok(controller.setCell('r1', 'team', 'core', { sheet: 'Other' }));
    assert.deepEqual(seen, [
      [20, 36],
      [3, undefined],
    ]);
  });

  it('judges a batch by its end, and a draft again when it is accepted', async () => {
    const controller = grid({ validateRow });
    ok(await controller.batch((tx) => [tx.setCell('b', 'team', 'core'), tx.setCell('b', 'age', 30)]));
    refused(await controller.batch((tx) => tx.setCell('b', 'age', 29)), 'validation_failed');
    ok(controller.undo());
    ok(await agentOn(controller)('update_row', { rowId: 'b', patch: { team: 'core', age: 31 } }));
    ok(person(controller).setCell('b', 'age', 22));
    refused(controller.draft.accept(), 'validation_failed');
  });

  it('says that a validator may not be async', () => {
    const rejecting = () => Promise.reject(new Error('Offline'));
    refused(grid({}, { age: { validate: rejecting } }).setCell('a', 'age', 1), 'validation_failed', /answer at once/);
    refused(grid({ validateRow: async () => true }).setCell('a', 'age', 1), 'validation_failed', /answer at once/);
  });
});

describe('authorize', () => {
  it('gets the ids of the rows, and is asked about the cells of a new one', async () => {
    const asked = [];
    const controller = grid({
      authorize: ({ type, rowIds, columnIds }) => {
        if (rowIds.length > 0) asked.push([type, ...rowIds]);
        return type !== 'grid.set_cell' || !columnIds.includes('age') || 'No ages.';
      },
    });
    ok(
      controller.updateRows({
        where: { column: 'team', op: 'eq', value: 'core' },
        set: [{ column: 'name', value: 'x' }],
      }),
    );
    ok(controller.deleteRow('b'));
    ok(controller.addRow({ id: 'd', name: 'Di' }));
    assert.deepEqual(asked, [
      ['grid.set_cell', 'a', 'c'],
      ['grid.delete_row', 'b'],
      ['grid.add_row', 'd'],
      ['grid.set_cell', 'd'],
    ]);
    refused(await type(controller, 'C5', '5'), 'denied', /No ages/);
  });
});

describe('declared types', () => {
  it('refuse an entry of another type, with the reason', async () => {
    const controller = grid({ locale: 'de-DE' });
    refused(await type(controller, 'C2', 'abc'), 'validation_failed', /"abc" isn't a number/);
    refused(await type(controller, 'C2', '1.2.3,4,5'), 'validation_failed', /like 12,5/);
    refused(await type(controller, 'C5', 'abc'), 'validation_failed');
    refused(await type(controller, 'C2', '="x"'), 'validation_failed');
    refused(await type(controller, 'D2', '31.02.2026'), 'validation_failed', /isn't a date/);
    refused(controller.setCell('a', 'hired', 20260301), 'validation_failed', /isn't a date/);
    refused(await type(controller, 'D2', '12'), 'validation_failed', /isn't a date/);
    refused(await agentOn(controller)('add_rows', { rows: [{ age: true }] }), 'validation_failed');
    for (const kept of [grid({ save: async () => {} }), grid({}, { age: { strict: true } })])
      refused(await agentOn(kept)('update_column', { columnId: 'age', patch: { type: 'any' } }), 'denied');
    for (const [range, text] of [
      ['C2', '12,5'],
      ['C3', ''],
      ['C4', '=C2*2'],
      ['D2', '28.02.2026'],
      ['A2', '007'],
    ])
      ok(await type(controller, range, text));
    assert.deepEqual(column(controller, 'age'), [12.5, null, 25]);
  });

  it("leave the host's data as it is, and bind no type that was inferred, or given by someone else", async () => {
    const controller = grid({}, { hired: { strict: false }, name: { type: undefined } });
    ok(controller.feed([{ rowId: 'a', columnId: 'age', value: 'N/A' }]));
    ok(controller.updateRow('a', { age: 'N/A', hired: 'soon', name: 5 }));
    ok(await controller.execute('grid_sort_range', { range: 'A2:D4', by: [{ column: 'C', direction: 'asc' }] }));
    assert.deepEqual(column(controller, 'age'), [25, 41, 'N/A']);
    ok(person(controller).addColumn({ id: 'x', type: 'number' }));
    ok(person(controller).setCell('a', 'x', 'abc'));
    ok(controller.updateColumn('name', { strict: true }));
    refused(controller.setCell('b', 'name', 5), 'validation_failed', /5 isn't text/);
  });
});
