import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { internalsOf } from '../../src/controller/controller.js';
import { Screen } from '../../src/controller/view/screen.js';
import { tablesOf } from '../../src/store/tables/table.js';
import { startWithTables } from './calls.js';
import { agentOn, cell, column, dump, grid, ok, refused, withSpare } from './support.js';

const older = { set: [{ column: 'age', formula: '=[@age]+1' }] };
const personOf = (controller) => controller.as({ kind: 'user' });

describe('an entry that equals the old value', () => {
  const entries = {
    typed: (person) => person.execute('grid_enter_text', { range: 'C2', text: '36' }),
    'in a batch': (person) => person.batch((tx) => tx.setCell('a', 'age', 36)),
    'in a bulk update': (person) => person.updateRows({ rowIds: ['a'], set: [{ column: 'age', value: 36 }] }),
  };
  for (const [how, enter] of Object.entries(entries)) {
    it(`wins over a proposal until it is undone, ${how}`, async () => {
      for (const isUndone of [false, true]) {
        const controller = grid();
        ok(await agentOn(controller)('update_rows', older));
        ok(await enter(personOf(controller)));
        if (isUndone) ok(controller.undo());
        ok(controller.draft.accept());
        assert.deepEqual(column(controller, 'age'), [isUndone ? 37 : 36, 26, 42]);
      }
    });
  }

  it('keeps a blank blank, and undoing it opens the emptied draft again', async () => {
    const controller = withSpare({ approval: 'writes' });
    ok(await agentOn(controller)('set_cell', { rowId: 'a', columnId: 'x', value: 1 }, { turn: 't' }));
    ok(await personOf(controller).execute('grid_clear_range', { range: 'E2' }));
    assert.deepEqual([controller.draft, controller.turnStatus('t')], [null, 'superseded']);
    ok(controller.undo());
    assert.equal(controller.turnStatus('t'), 'proposed');
    ok(controller.draft.accept());
    assert.equal(cell(controller, 'a', 'x').value, 1);
  });

  it('wins when the draft has shifted cells too', async () => {
    const controller = await startWithTables();
    const agent = agentOn(controller);
    ok(await agent('add_rows', { table: 'Beside', rows: [{ x: 7 }], at: 0 }));
    ok(await agent('set_cell', { rowId: 'c', columnId: 'm', value: 9 }));
    ok(await personOf(controller).execute('grid_enter_text', { range: 'B4', text: '2' }));
    ok(controller.draft.accept());
    assert.deepEqual(column(controller, 'm'), [0, 1, 2, 3]);
  });

  it('is spared by a revert, and is no step where no agent has been', async () => {
    const controller = grid({ approval: 'never' });
    const person = personOf(controller);
    ok(await agentOn(controller)('update_rows', older, { turn: 't' }));
    ok(await person.execute('grid_enter_text', { range: 'A2', text: 'Ada' }));
    assert.equal(controller.history.length, 1);
    ok(await person.execute('grid_enter_text', { range: 'C2', text: '37' }));
    ok(person.revertTurn('t'));
    assert.deepEqual(column(controller, 'age'), [37, 25, 41]);
  });
});

describe('an edit in what the draft deletes', () => {
  const deletions = {
    row: ['delete_rows', { rowIds: ['a', 'b'] }],
    column: ['delete_columns', { columnIds: ['age', 'team'] }],
    sheet: ['delete_sheet', { sheet: 'Sheet1' }],
  };
  for (const [what, [tool, input]] of Object.entries(deletions)) {
    it(`keeps that ${what}, until the edit is undone`, async () => {
      const [controller, untouched] = [grid(), grid()];
      for (const each of [controller, untouched]) {
        ok(each.addSheet({ name: 'Other' }));
        ok(await agentOn(each)(tool, { sheet: 'Sheet1', ...input }));
        ok(each.setCell('a', 'age', 50, { sheet: 'Sheet1' }));
      }
      if (controller.draft) ok(controller.draft.accept());
      assert.equal(ok(controller.getCell('a', 'age', { sheet: 'Sheet1' })).value, 50);
      ok(untouched.undo());
      const { rowsDeleted, columnsDeleted, sheetsDeleted } = untouched.draft.summary;
      assert.equal(rowsDeleted + columnsDeleted + sheetsDeleted, what === 'sheet' ? 1 : 2);
    });
  }

  it('keeps a column from getting a formula over it, until the edit is undone', async () => {
    for (const isUndone of [false, true]) {
      const controller = grid();
      const agent = agentOn(controller);
      ok(await agent('update_column', { columnId: 'age', patch: { formula: '=1' } }));
      ok(await agent('set_cell', { rowId: 'a', columnId: 'name', value: 'A' }));
      ok(controller.setCell('a', 'age', 50));
      if (isUndone) ok(controller.undo());
      ok(controller.draft.accept());
      assert.deepEqual(column(controller, 'age'), isUndone ? [1, 1, 1] : [50, 25, 41]);
    }
  });

  it('brings back nothing that was rejected meanwhile', async () => {
    const controller = grid();
    ok(await agentOn(controller)('delete_rows', { rowIds: ['a', 'b'] }));
    ok(controller.setCell('a', 'age', 50));
    ok(controller.draft.reject());
    ok(controller.undo());
    assert.deepEqual([controller.draft, dump(controller)], [null, dump(grid())]);
  });
});

describe('a choice of rows', () => {
  const besides = {
    formatted: ['set_format', { range: 'C:C', numberFormat: '0.00' }],
    renamed: ['update_column', { columnId: 'age', patch: { header: 'Years' } }],
    added: ['add_column', { def: { id: 'note' } }],
  };
  for (const [how, step] of Object.entries(besides)) {
    it(`is exact with a column that is ${how}`, async () => {
      const controller = grid();
      const agent = agentOn(controller);
      ok(await agent(...step));
      ok(await agent('update_rows', older));
      if (how === 'added') ok(await agent('update_rows', { set: [{ column: 'note', value: 'hi' }] }));
      ok(controller.draft.reject({ rowIds: ['b'] }));
      ok(controller.draft.accept({ rowIds: ['a'] }));
      assert.deepEqual(column(controller, 'age'), [37, 25, 41]);
      ok(controller.draft.accept());
      assert.deepEqual(column(controller, 'age'), [37, 25, 42]);
      if (how === 'added') assert.deepEqual(column(controller, 'note'), ['hi', null, 'hi']);
    });
  }

  const wholes = {
    'new type': ['convert_column', { column: 'age', type: 'text' }],
    'new formula': ['add_column', { def: { id: 'twice', formula: '=[@age]*2' } }],
    order: ['apply_sort', { sort: [{ columnId: 'age', direction: 'desc' }] }],
  };
  for (const [reason, step] of Object.entries(wholes)) {
    it(`is refused where a ${reason} holds for all rows`, async () => {
      const controller = grid();
      ok(await agentOn(controller)(...step));
      for (const choose of ['accept', 'reject'])
        refused(controller.draft[choose]({ rowIds: ['a'] }), 'conflict', new RegExp(reason));
      assert.deepEqual(dump(controller), dump(grid()));
    });
  }
});

describe('a draft', () => {
  it('gives the view its sort back when a permanent sort is rejected', async () => {
    const controller = grid();
    const sort = [{ columnId: 'age', direction: 'desc' }];
    ok(controller.setView({ sort }));
    ok(await agentOn(controller)('apply_sort'));
    ok(controller.draft.reject());
    assert.deepEqual(controller.getSchema().view.sort, sort);
  });

  it('holds the steps of a batch, which say so', async () => {
    const steps = [
      { tool: 'grid_update_rows', input: older },
      { tool: 'grid_delete_row', input: { rowId: 'a' } },
    ];
    const { results } = ok(await agentOn(grid({ approval: 'destructive' }))('batch', { steps }));
    assert.deepEqual(
      results.map(({ status }) => status),
      ['staged', 'staged'],
    );
  });

  it('opens under "destructive" for whatever wipes values', async () => {
    const wipes = [
      ['clear_range', { range: 'A2' }, 1],
      ['update_rows', { set: [{ column: 'name', value: 'x' }] }, 3],
      ['update_column', { columnId: 'age', patch: { formula: '=1' } }, 3],
    ];
    for (const [tool, input, rows] of wipes) {
      const { status, rowsAffected } = ok(await agentOn(grid({ approval: 'destructive' }))(tool, input));
      assert.deepEqual([status, rowsAffected], ['staged', rows], tool);
    }
    const filling = { set: [{ column: 'x', value: 1 }] };
    assert.equal(ok(await agentOn(withSpare({ approval: 'destructive' }))('update_rows', filling)).status, 'applied');
  });
});

it('never brings back a column under a name that another has taken', async () => {
  const controller = grid({ approval: 'never' });
  const agent = agentOn(controller);
  ok(await agent('delete_column', { columnId: 'team' }, { turn: 't' }));
  ok(controller.updateColumn('name', { header: 'Team' }));
  refused(await agent('undo'), 'conflict', /already a column called "Team"/);
  refused(controller.revertTurn('t'), 'conflict', /already a column/);
});

it('leaves no row id and no text of a dry run behind', async () => {
  const controller = grid();
  const agent = agentOn(controller);
  ok(await agent('query', { groupBy: ['name'] }));
  const shared = () => {
    const [{ rowIds, columns }] = internalsOf(controller).state.committed.workbook.sheets;
    for (const { input } of columns) while (input.encodeNext());
    return [rowIds.size, rowIds.slotOf('new'), columns.map(({ input }) => input.dictionary.size)];
  };
  const before = shared();
  const steps = [
    { tool: 'grid_insert_rows', input: { at: 0, count: 5000 } },
    { tool: 'grid_add_row', input: { values: { name: 'Di' }, opts: { id: 'new' } } },
    { tool: 'grid_update_rows', input: { set: [{ column: 'name', formula: '=[@name]&ROW()' }] } },
    { tool: 'grid_convert_column', input: { column: 'age', type: 'text' } },
  ];
  for (const { tool, input } of [...steps, { tool: 'grid_batch', input: { steps } }]) {
    ok(await agent(tool.slice(5), { ...input, dryRun: true }));
    assert.deepEqual(shared(), before, tool);
  }
  ok(controller.addRow({ name: 'Di' }, { id: 'new' }));
  assert.equal(cell(controller, 'new', 'name').value, 'Di');
});

it('gets back the slots of many rows that were rejected or refused, and keeps those that are in use', async () => {
  const controller = grid({ authorize: ({ type, rowCount }) => type !== 'grid.add_row' || rowCount < 200_000 });
  const agent = agentOn(controller);
  const slots = () => internalsOf(controller).state.committed.workbook.sheets[0].rowIds.size;
  const insert = { at: 0, count: 150_000 };
  refused(await agent('insert_rows', { at: 0, count: 200_000 }), 'denied');
  refused(
    await agent('batch', { steps: [{ tool: 'grid_insert_rows', input: insert }, { tool: 'grid_none' }] }),
    'not_found',
  );
  ok(await agent('insert_rows', insert));
  ok(await agent('add_row', { values: {}, opts: { id: 'new' } }));
  ok(controller.setCell('a', 'age', 1));
  ok(controller.draft.reject());
  assert.equal(slots(), 4);

  for (const use of [
    () => controller.addRow({}),
    () => controller.draft.accept({ rowIds: [`r${slots() - 1}`] }),
    () => agent('snapshot'),
  ]) {
    ok(await agent('insert_rows', insert));
    ok(await use());
    const before = slots();
    ok(controller.draft.reject());
    assert.equal(slots(), before);
  }
});

it('keeps a proposed value in place of a formula whose references an undo restores', async () => {
  const controller = withSpare({ approval: 'writes' });
  ok(controller.setFormula('a', 'x', '=C3'));
  ok(await agentOn(controller)('set_cell', { rowId: 'a', columnId: 'x', value: 7 }));
  ok(controller.deleteRow('b'));
  ok(controller.undo());
  ok(controller.draft.accept());
  assert.equal(cell(controller, 'a', 'x').value, 7);
});

it('shows a draft that replaces a record of a table with no room under it', async () => {
  const controller = await startWithTables();
  ok(controller.writeCells([{ cell: 'I8', value: 'under' }]));
  const agent = agentOn(controller);
  ok(await agent('delete_rows', { table: 'Beside', where: { column: 'x', op: 'eq', value: 1 } }));
  ok(await agent('add_rows', { table: 'Beside', rows: [{ x: 7 }, { x: 8 }] }));
  const table = tablesOf(new Screen(controller).sheet).find(({ name }) => name === 'Beside');
  assert.deepEqual(
    Array.from(table.order.slots, (slot) => table.columns[0].values.get(slot)),
    [1, 2, 3, 4, 7, 8],
  );
});

describe('a shift beside the records that a draft adds, sorts or deletes', () => {
  const byM = [{ columnId: 'm', direction: 'desc' }];
  const insertIn = (table) => ['add_rows', { table, rows: [{ id: table, x: 7 }], at: 1 }];
  const deleteIn = (table) => ['delete_rows', { table, where: { column: 'x', op: 'eq', value: 2 } }];
  const ofMain = [
    ['apply_sort', { sort: byM }],
    ['delete_row', { rowId: 'b' }],
    ['add_row', { values: { n: 5 }, opts: { at: 2, id: 'e' } }],
  ];
  const ofBeside = [
    ['apply_sort', { table: 'Beside', sort: [{ columnId: 'x', direction: 'desc' }] }],
    deleteIn('Beside'),
    insertIn('Beside'),
  ];
  const pairs = [
    [ofMain, [...ofBeside, ['insert_cells', { range: 'H1:K1', shift: 'down' }]]],
    [ofBeside, ofMain],
    [
      [deleteIn('Under'), insertIn('Under')],
      [...ofMain, ...ofBeside],
    ],
  ].flatMap(([agents, persons]) => agents.flatMap((first) => persons.map((second) => [first, second])));
  const call = async (controller, [tool, input]) => ok(await controller.execute(`grid_${tool}`, input));

  it('leaves the draft to do what it would have done afterwards, and undoing it leaves the draft as it was', async () => {
    for (const [proposal, shift] of pairs) {
      const [controller, expected] = [await startWithTables(), await startWithTables()];
      const [agent, which] = [controller.as({ kind: 'agent' }), JSON.stringify([proposal, shift])];
      await call(agent, proposal);
      const proposed = dump(agent);
      await call(controller, shift);
      ok(controller.undo());
      assert.deepEqual(dump(agent), proposed, which);
      ok(controller.redo());
      assert.ok(controller.draft?.accept().ok, which);
      for (const step of [shift, proposal]) await call(expected, step);
      assert.deepEqual(dump(controller), dump(expected), which);
    }
  });

  it('takes the place of a draft that does more, until it is undone', async () => {
    const controller = await startWithTables();
    const agent = agentOn(controller);
    ok(await agent('apply_sort', { sort: byM }, { turn: 'one' }));
    ok(await agent('write_cells', { cells: [{ cell: 'L4', value: 'more' }] }, { turn: 'one' }));
    const changes = controller.draft.changes();
    await call(controller, insertIn('Beside'));
    assert.deepEqual([controller.draft, controller.turnStatus('one')], [null, 'superseded']);
    ok(controller.undo());
    assert.deepEqual([controller.draft.changes(), controller.turnStatus('one')], [changes, 'proposed']);
  });
});
