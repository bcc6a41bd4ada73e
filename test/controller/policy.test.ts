import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController, describeGridTools } from '../../src/entries/core.js';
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
      {
        type: 'grid.set_cell',
        source: { kind: 'system' },
        sheet: 'Sheet1',
        columnIds: ['age'],
        rowCount: 2,
        rowIds: ['a', 'c'],
      },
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
    ok(await agent('write_cells', { cells: [{ cell: 'E2', formula: '=INDIRECT("C"&1)' }] }));
    assert.doesNotMatch(JSON.stringify(ok(await agent('get_data'))), /36/);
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
      ['write_cells', { cells: [{ cell: 'C2', clear: true }] }],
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
    ok(await agent('write_cells', { cells: [{ cell: 'E2', formula: '={1,2}' }] }));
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
    refused(await agent('set_formula', { rowId: 'a', columnId: 'age', source: '=LEN(A2)' }), 'denied');
    ok(await agent('delete_column', { columnId: 'age' }));
    refused(await agent('add_column', { def: { id: 'age' } }), 'denied');
  });
});
