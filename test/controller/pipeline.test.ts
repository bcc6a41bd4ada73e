import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as v from 'valibot';
import { connectPorts } from '../../src/controller/view/screen.js';
import { describeGridTools } from '../../src/entries/core.js';
import { agentOn, cell, column, deferred, dump, grid, ok, people, refused } from './support.js';

const names = (controller) => describeGridTools(controller).map(({ name }) => name);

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

const older = { set: [{ column: 'age', formula: '=[@age]+1' }] };

describe('concurrency', () => {
  it('raises the revision for data and views, and not for selecting or a dry run', () => {
    const controller = grid();
    ok(controller.select({ rowId: 'a', columnId: 'age' }));
    const { status, rowsAffected, sample } = ok(controller.updateRows({ ...older, dryRun: true }));
    assert.deepEqual(
      [status, rowsAffected, sample[0].before, sample[0].after, controller.revision],
      ['preview', 3, 36, 37, 0],
    );
    assert.equal(controller.clearSort().revision, 1);
    refused(controller.updateRows({ ...older, expectedRevision: 0 }), 'revision_mismatch');
    assert.equal(controller.updateRows({ ...older, expectedRevision: 1 }).revision, 2);
  });

  it('refuses a write only to cells that changed since the agent last read', async () => {
    const controller = grid({ approval: 'never' });
    const agent = agentOn(controller, { checkTouchedCells: true });
    ok(await agent('get_data'));
    ok(controller.as({ kind: 'user' }).setCell('a', 'age', 50));
    ok(await agent('set_cell', { rowId: 'b', columnId: 'age', value: 1 }));
    refused(await agent('update_rows', older), 'conflict', /"age"/);
    ok(await agent('get_data'));
    ok(await agent('update_rows', older));
  });

  it('runs a keyed call once: it replays, joins, and refuses another payload', async () => {
    const answer = deferred();
    const controller = grid({ commit: 'immediate', approve: () => answer.promise });
    const agent = agentOn(controller);
    const input = { ...older, idempotencyKey: 'k' };
    const calls = [agent('update_rows', input), agent('update_rows', input)];
    answer.resolve(true);
    const [first, joined] = await Promise.all(calls);
    assert.deepEqual([joined, await agent('update_rows', { ...input, expectedRevision: 0 })], [first, first]);
    refused(await agent('update_rows', { ...input, rowIds: ['a'] }), 'idempotency_mismatch');
    assert.deepEqual(column(controller, 'age'), [37, 26, 42]);
  });

  it('never runs a key again after its result has been let go', () => {
    const controller = grid();
    for (let n = 0; n < 600; n++) ok(controller.updateRows({ ...older, idempotencyKey: `k${n}` }));
    refused(controller.updateRows({ ...older, idempotencyKey: 'k0' }), 'conflict', /already run/);
    assert.equal(cell(controller, 'a', 'age').value, 636);
  });
});

describe('batch', () => {
  it('is one step, whose calls see each other', async () => {
    const controller = grid();
    const { result } = ok(
      await controller.batch(async (tx) => {
        ok(tx.addColumn({ id: 'twice', formula: '=[@age]*2' }));
        ok(await tx.execute('grid_update_rows', older));
        ok(tx.setSort([{ columnId: 'twice', direction: 'desc' }]));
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
        ok(tx.setCell('a', 'age', 1));
        await wait.promise;
        if (fails) throw new Error('no');
      });
      ok(controller.as({ kind: 'user' }).setCell('b', 'age', 2));
      wait.resolve();
      assert.equal((await running).ok, !fails);
      assert.deepEqual(column(controller, 'age'), [fails ? 36 : 1, 2, 41]);
      if (!fails) ok(controller.undo());
      assert.deepEqual(column(controller, 'age'), [36, 2, 41]);
    });
  }

  it('refuses a tx that is used after its batch', async () => {
    const { result: tx } = ok(await grid().batch((inner) => inner));
    refused(tx.setCell('a', 'age', 1), 'conflict');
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

it('does nothing outside the grid in a dry run of a batch, and lists what it would do', async () => {
  const done = [];
  const mail = { name: 'mail', description: 'Send it.', kind: 'write', external: true, run: () => done.push('mail') };
  const controller = grid({ approval: 'never', operations: [mail] });
  connectPorts(controller, {
    writeFile: async () => new File([], 'a.csv'),
    download: () => done.push('download'),
    confirm: async () => done.push('confirm') > 0,
    model: async () => '{}',
  });
  const agent = agentOn(controller);
  const steps = [
    { tool: 'grid_batch', input: { steps: [{ tool: 'grid_mail' }] } },
    { tool: 'grid_export_file' },
    { tool: 'grid_ai_column', input: { prompt: 'Greet', columns: ['name'], into: 'Hello' } },
  ];
  const effectsOf = async (tool, input) =>
    ok(await agent(tool, input, { dryRun: true })).effects.map(({ type }) => type);
  assert.deepEqual(await effectsOf('batch', { steps }), ['grid.add_column', 'grid.action', 'grid.export']);
  assert.deepEqual(await effectsOf('mail', {}), ['grid.action']);
  assert.deepEqual(done, []);
  ok(await agent('batch', { steps }));
  assert.deepEqual(done, ['mail', 'download', 'confirm']);
});
