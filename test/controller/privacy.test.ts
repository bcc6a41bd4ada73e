import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { buildAgentContext, createGridController } from '../../src/entries/core.js';
import { agentOn, cell, column, grid, ok, people, refused, withSpare } from './support.js';

it('doesn’t take private results for equal', async () => {
  const controller = withSpare({}, { age: { agentReadable: false } });
  ok(controller.setFormula('a', 'x', '=C2'));
  ok(controller.setFormula('b', 'x', '=C3'));
  const agent = agentOn(controller);
  refused(await agent('delete_rows', { duplicatesBy: ['x'] }), 'denied', /private/);
  refused(await agent('apply_sort', { sort: ['x'] }), 'denied', /private/);
  const small = { not: { column: 'x', op: 'gt', value: 10 } };
  refused(await agent('delete_rows', { where: small }), 'denied', /private/);
  refused(await agent('query', { where: small, aggregate: [{ fn: 'count' }] }), 'denied', /private/);
  refused(await agent('query', { select: ['name'], orderBy: ['x'], limit: 1 }), 'denied', /private/);
  assert.equal(ok(await agent('get_data', { rowIds: ['c'], where: { column: 'x', op: 'is_null' } })).total, 1);
});

it('reaches no rows that a private filter hides, and tells no agent what was searched for', async () => {
  const controller = withSpare({}, { team: { agentReadable: false } });
  const agent = agentOn(controller);
  ok(controller.setFilter({ column: 'team', op: 'eq', value: 'web' }));
  refused(await agent('delete_rows', { scope: 'view' }), 'denied', /filtered by a private column/);
  ok(controller.setFilter({ column: 'age', op: 'lt', value: 30 }));
  assert.equal(ok(await agent('delete_rows', { scope: 'view' })).rowsAffected, 1);
  ok(controller.setView({ search: 'core' }));
  const told = [await agent('describe'), await agent('set_view', { reapply: true }), buildAgentContext(controller)];
  assert.doesNotMatch(JSON.stringify(told), /core/);
  assert.equal(controller.getSchema().view.search, 'core');
});

describe('a private column', () => {
  function secretGrid() {
    const columns = [
      { id: 'name' },
      { id: 'pay', agentReadable: false },
      { id: 'bonus', formula: '=[@pay]+1' },
      { id: 'note' },
    ];
    const rows = [
      ['Ada', 777_003, null, 'open'],
      ['Bo', 777_001],
      ['Cy', 777_002],
    ];
    const controller = createGridController({ columns, rows, approval: 'never' });
    ok(controller.setFormula('r2', 'note', '=IFERROR(B3,0)'));
    return controller;
  }

  it('is refused by name, and so is a column computed from it', async () => {
    const agent = agentOn(secretGrid());
    for (const id of ['pay', 'bonus']) {
      const attempts = [
        ['get_cell', { rowId: 'r1', columnId: id }],
        ['query', { aggregate: [{ fn: 'sum', column: id, as: 's' }] }],
        ['query_rows', { where: { column: id, op: 'gt', value: 1 } }],
        ['delete_rows', { where: `=[@${id}]>777002`, dryRun: true }],
        ['delete_rows', { duplicatesBy: [id] }],
        ['set_sort', { specs: [{ columnId: id, direction: 'asc' }] }],
        ['add_column', { def: { id: 'copy', formula: `=[@${id}]` } }],
        ['update_rows', { set: [{ column: 'note', formula: `=IFERROR(SUM([${id}]),0)` }] }],
      ];
      for (const [tool, input] of attempts) refused(await agent(tool, input), 'denied');
    }
  });

  it('shows in no read, sample, error or context', async () => {
    const controller = secretGrid();
    const agent = agentOn(controller);
    const calls = [
      ['get_data', { includeFormulaSources: true }],
      ['read_range', { range: 'A2:D4' }],
      ['read_range', { range: 'A2:D4', display: true }],
      ['query'],
      ['profile'],
      ['describe'],
      ['set_cell', { rowId: 'r2', columnId: 'note', value: 1, dryRun: true }],
      [
        'write_cells',
        {
          cells: [
            { cell: 'E2', formula: '=IFERROR(INDIRECT("B"&1),0)' },
            { cell: 'E3', formula: '=OFFSET(A3,0,3)' },
          ],
        },
      ],
      ['write_cells', { cells: [{ cell: 'E4', formula: '=D3' }] }],
      ['read_range', { range: 'E2:E4' }],
      ['delete_rows', { rowIds: ['r1', 'r2'] }],
      ['undo'],
    ];
    for (const [tool, input] of calls) assert.doesNotMatch(JSON.stringify(await agent(tool, input)), /777/, tool);
    assert.doesNotMatch(JSON.stringify(buildAgentContext(controller, { profile: 'full' })), /777/);
    assert.equal(ok(await agent('get_cell', { rowId: 'r1', columnId: 'note' })).value, 'open');
    assert.equal(cell(controller, 'r2', 'note').value, 777_001);
  });

  it('lends its order and its filter to neither the agent’s view nor its selection', async () => {
    const controller = secretGrid();
    const agent = agentOn(controller);
    ok(
      controller.setView({
        sort: [{ columnId: 'pay', direction: 'asc' }],
        filter: { column: 'pay', op: 'lt', value: 777_003 },
      }),
    );
    assert.deepEqual(
      ok(await agent('get_data', { scope: 'view' })).rows.map(({ id }) => id),
      ['r1', 'r2', 'r3'],
    );
    assert.deepEqual(ok(await agent('get_schema')).view, {});
    ok(await agent('select', { range: 'A2:A4' }));
    assert.deepEqual(ok(await agent('get_selection')).rowIds, ['r1', 'r2', 'r3']);
    assert.equal(ok(await agent('set_view', { search: '777001' })).rowCount, 0);
  });
});

describe('private columns that come back', () => {
  const readsAge = async (controller) => 'age' in ok(await agentOn(controller)('get_data')).rows[0];

  it('brings the lock back with the data when another column has taken its id', async () => {
    const controller = grid({}, { age: { agentReadable: false } });
    const snapshot = controller.snapshot();
    ok(controller.deleteColumn('age'));
    ok(controller.addColumn({ id: 'age' }));
    ok(controller.restore(snapshot));
    assert.deepEqual(column(controller, 'age'), [36, 25, 41]);
    assert.equal(await readsAge(controller), false);
  });

  it('keeps a lock that was set after the snapshot, whatever became of the column', async () => {
    for (const remove of [
      (controller) => controller.deleteColumn('age'),
      (controller) => ok(controller.addSheet({ name: 'Other' })) && controller.deleteSheet('Sheet1'),
      (controller) => controller.setData({ rows: [{ id: 'z', age: 1 }] }),
    ]) {
      const controller = grid({ approval: 'never' });
      const snapshot = controller.snapshot();
      ok(controller.updateColumn('age', { agentReadable: false }));
      ok(remove(controller));
      assert.doesNotMatch(JSON.stringify(await agentOn(controller)('restore', { snapshot, dryRun: true })), /:36/);
      ok(controller.restore(snapshot));
      ok(controller.activateSheet('Sheet1'));
      assert.deepEqual(column(controller, 'age'), [36, 25, 41]);
      assert.equal(await readsAge(controller), false);
    }
  });

  it('keeps a lock through undo and redo of the column', async () => {
    const controller = grid();
    ok(controller.deleteColumn('age'));
    ok(controller.addColumn({ id: 'age', formula: '=1' }));
    ok(controller.updateColumn('age', { agentReadable: false }));
    ok(controller.undo());
    ok(controller.redo());
    assert.equal(await readsAge(controller), false);
  });

  it('shows an agent nothing of a column that was locked while its deletion was staged', async () => {
    const controller = grid();
    ok(await agentOn(controller)('delete_column', { columnId: 'age' }));
    ok(controller.updateColumn('age', { agentReadable: false }));
    assert.doesNotMatch(JSON.stringify(await agentOn(controller)('undo')), /:36/);
  });

  it('keeps the locks that a batch sets', async () => {
    for (const addPrivate of [
      (tx) => tx.addColumn({ id: 'age', agentReadable: false }),
      (tx) => tx.addColumn({ id: 'age' }) && tx.updateColumn('age', { agentReadable: false }),
    ]) {
      for (const isDeletedFirst of [true, false]) {
        const controller = grid();
        if (isDeletedFirst) ok(controller.deleteColumn('age'));
        ok(await controller.batch((tx) => (isDeletedFirst || tx.deleteColumn('age')) && addPrivate(tx)));
        assert.equal(await readsAge(controller), false);
      }
    }
  });

  it('keeps a lock on a field that some rows of the host lack', async () => {
    const controller = createGridController({ rows: [{ id: 1, age: 5 }] });
    ok(controller.updateColumn('age', { agentReadable: false }));
    controller.rows = [{ id: 2 }];
    controller.rows = [{ id: 3, age: 6 }];
    assert.equal(await readsAge(controller), false);
  });

  it('leaves open a column that the host has unlocked since', async () => {
    const controller = grid({}, { age: { agentReadable: false } });
    const snapshot = controller.snapshot();
    ok(controller.setData({ columns: people().columns }));
    ok(controller.restore(snapshot));
    assert.equal(await readsAge(controller), true);
  });
});

it('tells nothing of a private filter by a selection that reaches past the last row', async () => {
  const answers = [];
  for (const value of [0, 30, 99]) {
    const controller = grid({}, { age: { agentReadable: false } });
    ok(controller.setView({ filter: { column: 'age', op: 'gt', value } }));
    ok(await agentOn(controller)('select', { range: 'A2:A6' }));
    answers.push(ok(await agentOn(controller)('get_selection')));
  }
  assert.deepEqual(answers[0].rowIds, ['a', 'b', 'c']);
  for (const answer of answers) assert.deepEqual(answer, answers[0]);
});

const HIDING_AGE = {
  agentReadable: [{}, { age: { agentReadable: false } }],
  authorize: [
    { authorize: ({ source, columnIds }) => source.kind !== 'agent' || !columnIds?.includes('age') || 'No.' },
  ],
};

for (const [means, [options, columns]] of Object.entries(HIDING_AGE))
  it(`tells no size of a spill, and no type of a result, from a column that ${means} hides`, async () => {
    const controller = grid({ approval: 'never', ...options }, columns);
    ok(controller.addSheet({ name: 'Asked', activate: true }));
    ok(controller.writeCells([{ cell: 'A1', value: 99 }]));
    ok(controller.writeCells([{ cell: 'A3', formula: '=FILTER(Sheet1[name],Sheet1[age]>=A1,"")' }]));
    const block = { D1: 'key', E1: 'verdict', D2: 1, D3: 2 };
    const verdicts = ['E2', 'E3'].map((cell) => ({ cell, formula: '=IF(Sheet1!C2>=A1,"old",0)' }));
    ok(controller.writeCells([...Object.entries(block).map(([cell, value]) => ({ cell, value })), ...verdicts]));
    const answers = [];
    for (const value of [20, 30, 40, 50]) {
      const steps = [
        { tool: 'grid_write_cells', input: { cells: [{ cell: 'A1', value }] } },
        { tool: 'grid_read_range', input: { range: 'A2:F9' } },
        { tool: 'grid_get_schema' },
        { tool: 'grid_insert_cells', input: { range: '2:2' } },
      ];
      const { results, effects } = ok(await agentOn(controller)('batch', { steps, dryRun: true }));
      answers.push([results.slice(1), effects]);
    }
    assert.equal(answers[0][0][1].tables.length, 1);
    for (const answer of answers) assert.deepEqual(answer, answers[0]);
  });
