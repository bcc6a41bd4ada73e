import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as v from 'valibot';
import { buildAgentContext, createGridController, describeGridTools } from '../../src/entries/core.js';
import { agentOn, cell, column, dump, grid, ok, people, refused } from './support.js';

const names = (controller) => describeGridTools(controller).map(({ name }) => name);
const noDeletes = ({ type }) => type !== 'grid.delete_row' || 'admins only';

describe('readOnly and writePolicy', () => {
  it('lists no write tool, refuses writes, and still sorts', async () => {
    const controller = grid({ readOnly: true });
    assert.ok(
      !names(controller).some((name) => /set_cell|delete_(row|col|sheet)|update|undo|batch|restore/.test(name)),
    );
    refused(controller.setCell('a', 'age', 1), 'read_only');
    refused(await agentOn(controller)('delete_row', { rowId: 'a' }), 'read_only');
    ok(await agentOn(controller)('set_sort', { specs: [{ columnId: 'age', direction: 'asc' }] }));
    assert.deepEqual(column(controller, 'id', { scope: 'view' }), ['b', 'a', 'c']);
  });

  it('denies agents alone, and announces a change of policy', async () => {
    const controller = grid();
    const announced = [];
    controller.on('catalog.changed', () => announced.push(names(controller).includes('grid_set_cell')));
    const agent = agentOn(controller);
    ok(controller.setPolicy({ writePolicy: 'deny' }));
    refused(await agent('set_cell', { rowId: 'a', columnId: 'age', value: 1 }), 'denied');
    ok(controller.as({ kind: 'user' }).setCell('a', 'age', 1));
    ok(controller.setPolicy({ writePolicy: 'allow' }));
    assert.deepEqual(announced, [false, true]);
    refused(controller.as({ kind: 'agent' }).setPolicy({ approval: 'never' }), 'denied');
    refused(controller.setPolicy({ approval: 'nevr' }), 'invalid_argument');
  });
});

describe('authorize', () => {
  it('is asked about effects, with their source, sheet, columns and rows', () => {
    const asked = [];
    const controller = grid({ authorize: (effect) => asked.push(effect) > 0 });
    ok(controller.updateRows({ where: '=[@team]="core"', set: [{ column: 'age', value: 1 }] }));
    assert.deepEqual(asked, [
      { type: 'grid.set_cell', source: { kind: 'system' }, sheet: 'Sheet1', columnIds: ['age'], rowCount: 2 },
    ]);
  });

  it('bans deleting rows by every route', async () => {
    const controller = grid({ approval: 'never' });
    const agent = agentOn(controller);
    ok(await agent('add_sheet', { name: 'Other' }));
    const snapshot = ok(await agent('snapshot'));
    ok(await agent('add_row', { values: { team: 'web' } }));
    ok(controller.setPolicy({ authorize: noDeletes }));
    const before = dump(controller);
    const routes = [
      ['delete_row', { rowId: 'a' }],
      ['delete_rows', { duplicatesBy: ['team'] }],
      ['batch', { steps: [{ tool: 'grid_delete_rows', input: { rowIds: ['a'] } }] }],
      ['restore', { snapshot: { ...snapshot, rows: [] } }],
      ['undo'],
      ['delete_sheet', { sheet: 'Sheet1' }],
    ];
    for (const [tool, input] of routes) refused(await agent(tool, input), 'denied', /admins only/);
    assert.deepEqual(dump(controller), before);
    assert.ok(!names(controller).includes('grid_delete_rows'));
  });

  it('bans a redo that deletes', () => {
    const controller = grid();
    ok(controller.deleteRow('a'));
    ok(controller.undo());
    ok(controller.setPolicy({ authorize: noDeletes }));
    refused(controller.redo(), 'denied');
  });

  it('binds reads too, whole or by column', async () => {
    const blind = grid({ authorize: ({ type }) => type !== 'grid.read' || 'no peeking' });
    refused(blind.getData(), 'denied', /no peeking/);
    for (const tool of ['get_data', 'describe', 'query', 'profile'])
      refused(await agentOn(blind)(tool), 'denied', /no peeking/);
    const controller = grid({
      approval: 'never',
      authorize: ({ type, columnIds }) => type !== 'grid.read' || !columnIds.includes('age') || 'HR only',
    });
    const agent = agentOn(controller);
    refused(await agent('get_cell', { rowId: 'a', columnId: 'age' }), 'denied', /HR only/);
    await agent('write_cells', { cells: [{ cell: 'E1', formula: '=INDIRECT("C"&1)' }] });
    assert.doesNotMatch(JSON.stringify(await agent('get_data')), /36/);
    assert.equal(ok(await agent('get_cell', { rowId: 'a', columnId: 'name' })).value, 'Ada');
  });

  it('takes a throw, or no answer, for a refusal', (t) => {
    t.mock.method(console, 'error', () => undefined);
    refused(grid({ authorize: () => undefined }).setCell('a', 'age', 1), 'denied');
    refused(grid({ authorize: () => assert.fail('oops') }).setCell('a', 'age', 1), 'denied');
  });
});

describe('a locked column', () => {
  it('cannot be changed, unlocked, deleted or filled by an agent', async () => {
    const controller = grid({ approval: 'never' }, { age: { agentWritable: false } });
    const agent = agentOn(controller);
    ok(controller.addSheet({ name: 'Other' }));
    const snapshot = ok(await agent('snapshot'));
    ok(controller.setCell('a', 'age', 37));
    const before = dump(controller);
    const attempts = [
      ['set_cell', { rowId: 'a', columnId: 'Age', value: 1 }],
      ['update_row', { rowId: 'a', patch: { age: 1 } }],
      ['update_rows', { set: [{ column: 'age', value: 37 }] }],
      ['write_cells', { cells: [{ cell: 'C1', clear: true }] }],
      ['add_row', { values: { age: 1 } }],
      ['add_rows', { rows: [['x', 'y', 1]] }],
      ['update_column', { columnId: 'age', patch: { formula: '=1' } }],
      ['update_column', { columnId: 'age', patch: { type: 'text' } }],
      ['set_format', { range: 'C:C', numberFormat: '0,,' }],
      ['delete_column', { columnId: 'age' }],
      ['delete_sheet', { sheet: 'Sheet1' }],
      ['restore', { snapshot }],
    ];
    for (const [tool, input] of attempts) refused(await agent(tool, input), 'read_only', /"age" is locked/);
    refused(await agent('update_column', { columnId: 'age', patch: { agentWritable: true } }), 'invalid_argument');
    const steps = [
      { tool: 'grid_delete_row', input: { rowId: 'a' } },
      { tool: 'grid_add_row', input: { opts: { id: 'a' } } },
    ];
    assert.equal((await agent('batch', { steps })).ok, false);
    assert.deepEqual(dump(controller), before);
    ok(await agent('add_row', { values: { name: 'Di' } }));
  });

  it('cannot have its formula broken, and takes no spill', async () => {
    const { columns, rows } = people();
    const extra = [
      { id: 'free' },
      { id: 'blank', agentWritable: false },
      { id: 'twice', formula: '=[@age]*2', agentWritable: false },
    ];
    const controller = createGridController({ columns: [...columns, ...extra], rows, approval: 'never' });
    const agent = agentOn(controller);
    refused(await agent('delete_column', { columnId: 'age' }), 'read_only', /"twice"/);
    ok(await agent('write_cells', { cells: [{ cell: 'E1', formula: '={1,2}' }] }));
    assert.deepEqual(column(controller, 'blank'), [null, null, null]);
  });

  it('stays locked through undo, and holds against a draft that was staged before the lock', async () => {
    const controller = grid();
    ok(await agentOn(controller)('set_cell', { rowId: 'a', columnId: 'age', value: 1 }));
    ok(controller.updateColumn('age', { agentWritable: false }));
    assert.equal(controller.canUndo(), false);
    refused(controller.draft.accept(), 'read_only');
    assert.equal(cell(controller, 'a', 'age').value, 36);
  });
});

describe('validators', () => {
  const validated = () =>
    grid(
      { approval: 'never' },
      { age: { validate: (age) => age < 150 || 'too old' }, team: { options: ['core', 'web'] } },
    );

  it('bind every way of writing', () => {
    const controller = validated();
    const attempts = [
      controller.setCell('a', 'age', 200),
      controller.updateRow('a', { name: 'Changed', age: 200 }),
      controller.addRow({ age: 200 }),
      controller.updateRows({ set: [{ column: 'age', formula: '=[@age]*4' }] }),
      controller.setFormula('a', 'age', '=100*2'),
    ];
    for (const attempt of attempts) refused(attempt, 'validation_failed', /too old/);
    refused(controller.setCell('a', 'team', 'wbe'), 'validation_failed', /Nearest: "web"/);
    assert.equal(controller.revision, 0);
  });

  it('cannot be shed by an agent', async () => {
    const agent = agentOn(validated());
    refused(await agent('update_column', { columnId: 'team', patch: { options: ['x'] } }), 'denied');
    refused(await agent('set_formula', { rowId: 'a', columnId: 'age', source: '=LEN(A1)' }), 'denied');
    ok(await agent('delete_column', { columnId: 'age' }));
    refused(await agent('add_column', { def: { id: 'age' } }), 'denied');
  });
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
    ok(controller.setFormula('r2', 'note', '=IFERROR(B2,0)'));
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
      ['read_range', { range: 'A1:D3' }],
      ['read_range', { range: 'A1:D3', display: true }],
      ['query'],
      ['profile'],
      ['describe'],
      ['set_cell', { rowId: 'r2', columnId: 'note', value: 1, dryRun: true }],
      [
        'write_cells',
        {
          cells: [
            { cell: 'E1', formula: '=IFERROR(INDIRECT("B"&1),0)' },
            { cell: 'E2', formula: '=OFFSET(A2,0,3)' },
          ],
        },
      ],
      ['write_cells', { cells: [{ cell: 'E3', formula: '=D2' }] }],
      ['read_range', { range: 'E1:E3' }],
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
    ok(await agent('select', { range: 'A1:A3' }));
    assert.deepEqual(ok(await agent('get_selection')).rowIds, ['r1', 'r2', 'r3']);
    assert.equal(ok(await agent('set_view', { search: '777001' })).rowCount, 0);
  });
});

describe('the host’s own operations', () => {
  const birthday = {
    name: 'haveBirthday',
    description: 'Make people a year older.',
    kind: 'write',
    input: v.strictObject({ rowIds: v.array(v.string()) }),
    run: ({ rowIds }, tx) => ok(tx.updateRows({ rowIds, set: [{ column: 'age', formula: '=[@age]+1' }] })).rowsAffected,
  };

  it('are tools, staged and locked like any other', async () => {
    const controller = grid({ operations: [birthday] });
    assert.ok(names(controller).includes('grid_have_birthday'));
    const report = ok(await agentOn(controller)('have_birthday', { rowIds: 'a' }));
    assert.deepEqual([report.status, report.result, cell(controller, 'a', 'age').value], ['staged', 1, 36]);
    const locked = grid(
      { operations: [{ ...birthday, run: (_, tx) => tx.setCell('a', 'age', 1) }] },
      { age: { agentWritable: false } },
    );
    refused(await agentOn(locked)('have_birthday', { rowIds: [] }), 'read_only');
  });

  it('act outside the grid only after a yes, and never in a dry run', async () => {
    const sent = [];
    const email = { ...birthday, name: 'email', external: true, run: ({ rowIds }) => sent.push(...rowIds) };
    const controller = grid({ operations: [email] });
    const agent = agentOn(controller);
    refused(await agent('email', { rowIds: ['a'] }), 'denied', /nobody to ask/);
    ok(controller.setPolicy({ approve: ({ input }) => input.rowIds[0] === 'c' }));
    ok(await agent('email', { rowIds: ['c'], dryRun: true }));
    refused(await agent('email', { rowIds: ['b'] }), 'denied');
    ok(await agent('email', { rowIds: ['c'] }));
    assert.deepEqual(sent, ['c']);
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
