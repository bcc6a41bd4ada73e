import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { buildAgentContext, createGridController } from '../../src/entries/core.js';
import { agentOn, column, grid, ok, refused } from './support.js';

const brief = ({ type, rowId, columnId, before, after }) =>
  type === 'cell.changed' ? `${rowId}.${columnId}: ${before} > ${after}` : `${type} ${rowId}`;

/** A grid whose server answers only when the test does. */
function desk(options = {}) {
  const calls = [];
  const save = (changes, { idempotencyKey }) =>
    new Promise((resolve, reject) =>
      calls.push({ changes, sent: changes.map(brief), idempotencyKey, resolve, reject }),
    );
  const controller = grid({ save, ...options });
  const answer = async (result = undefined) => {
    await tick();
    calls.at(-1)[result instanceof Error ? 'reject' : 'resolve'](result);
    await tick();
  };
  return {
    controller,
    person: controller.as({ kind: 'user' }),
    calls,
    answer,
    sent: () => calls.map(({ sent }) => sent),
  };
}

const no = (rowId, columnId = undefined) => ({ rejected: [{ rowId, columnId, reason: 'No.' }] });

describe('save', () => {
  it('gets each step in order, one at a time, and neither drafts, formats nor the host’s data', async () => {
    const { controller, person, answer, sent } = desk();
    ok(person.setCell('a', 'age', 1));
    ok(person.deleteRow('b'));
    ok(person.undo());
    ok(person.setFormat({ range: 'A2', bold: true }));
    ok(controller.feed([{ rowId: 'c', columnId: 'age', value: 2 }]));
    ok(await agentOn(controller)('set_cell', { rowId: 'c', columnId: 'name', value: 'X' }));
    await tick();
    assert.deepEqual([sent(), controller.saveStatus.pending], [[['a.age: 36 > 1']], 3]);
    ok(controller.draft.accept());
    for (let step = 0; step < 4; step++) await answer();
    assert.deepEqual(sent().slice(1), [['row.deleted b'], ['row.added b'], ['c.name: Cy > X']]);
    assert.deepEqual(controller.saveStatus, { pending: 0, rejected: [] });
  });

  it('undoes a step that is refused, so that redo tries it again and undo goes on', async () => {
    const { controller, person, answer, sent } = desk();
    const heard = [];
    controller.on('save.rejected', ({ rejected }) => heard.push(...rejected));
    ok(person.setCell('a', 'age', 1));
    await answer();
    ok(person.setCell('a', 'age', 2));
    await answer(no('a', 'age'));
    assert.deepEqual(
      [column(controller, 'age')[0], heard, controller.saveStatus.rejected],
      [1, no('a', 'age').rejected, heard],
    );
    ok(person.redo());
    assert.deepEqual(controller.saveStatus.rejected, []);
    await answer(no('a'));
    ok(person.undo());
    await answer();
    assert.deepEqual(sent().flat(), ['a.age: 36 > 1', 'a.age: 1 > 2', 'a.age: 1 > 2', 'a.age: 1 > 36']);
  });

  it('takes back only what was refused, and spares a later entry', async () => {
    const { controller, person, answer, sent } = desk();
    ok(person.updateRows({ set: [{ column: 'age', value: 0 }] }));
    ok(person.setCell('b', 'age', 5));
    ok(person.deleteRow('a'));
    await answer({ rejected: [...no('b', 'age').rejected, ...no('c', 'age').rejected] });
    assert.deepEqual([column(controller, 'age'), sent()[1]], [[5, 41], ['b.age: 25 > 5']]);
    ok(person.setCell('c', 'name', 'X'));
    await answer(no('b'));
    await answer(no('a'));
    assert.deepEqual(column(controller, 'age'), [0, 25, 41]);
  });

  it('repeats a failed attempt with the same key, and keeps what waits over older data', async () => {
    const { controller, person, calls, answer } = desk();
    const stale = structuredClone(controller.rows);
    ok(person.setCell('a', 'age', 1));
    await answer(new Error('Offline'));
    ok(person.addRow({ name: 'Di' }));
    ok(person.deleteRow('b'));
    ok(controller.setData({ rows: stale.with(0, { ...stale[0], age: 50, name: 'Al' }) }));
    assert.deepEqual(controller.saveStatus, { pending: 3, problem: 'Offline', rejected: [] });
    assert.deepEqual(
      [column(controller, 'name'), column(controller, 'age')],
      [
        ['Al', 'Cy', 'Di'],
        [1, 41, null],
      ],
    );
    const flushed = controller.flush();
    await answer(no('a', 'age'));
    await answer(new Response('', { status: 503 }));
    assert.match((await flushed).problem, /503/);
    assert.deepEqual([calls[1].changes, calls[1].idempotencyKey], [calls[0].changes, calls[0].idempotencyKey]);
    assert.notEqual(calls[2].idempotencyKey, calls[0].idempotencyKey);
    assert.equal(column(controller, 'age')[0], 50);
  });

  it('tries again by itself', async (test) => {
    test.mock.timers.enable({ apis: ['setTimeout'] });
    const { controller, person, calls, answer } = desk();
    ok(person.setCell('a', 'age', 1));
    await answer(new Error('Offline'));
    test.mock.timers.tick(1000);
    await answer();
    assert.deepEqual([calls.length, controller.saveStatus.pending], [2, 0]);
  });

  it('keeps the value that the host feeds while it saves a cell', async () => {
    const { controller, person, answer } = desk();
    ok(person.setCell('a', 'name', 'al'));
    await tick();
    ok(controller.feed([{ rowId: 'a', values: { name: 'Ada' } }]));
    assert.equal(column(controller, 'name')[0], 'al');
    ok(controller.feed([{ rowId: 'a', values: { name: 'Al' } }]));
    await answer();
    assert.equal(column(controller, 'name')[0], 'Al');
  });

  it('swaps in the server’s ids, for what waits, the selection, a draft and undo', async () => {
    const { controller, person, answer, sent } = desk();
    ok(controller.addColumn({ id: 'id' }));
    const { rowId } = ok(person.addRow({ name: 'Di' }));
    ok(person.select({ rowId, columnId: 'age' }));
    ok(person.setCell(rowId, 'age', 7));
    ok(await agentOn(controller)('set_cell', { rowId, columnId: 'team', value: 'web' }));
    const told = [];
    controller.on('selection.changed', () => told.push(controller.getSelection().rowId));
    assert.equal(controller.rows[3].id, rowId);
    await answer({ ids: { [rowId]: 90 } });
    assert.deepEqual([told, controller.rows[3].id, controller.draft.changes()[0].rowId], [[90], 90, 90]);
    ok(controller.draft.reject());
    for (const move of ['undo', 'undo', 'redo']) ok(person[move]());
    for (let step = 0; step < 3; step++) await answer();
    await answer({ ids: { 90: 91 } });
    assert.deepEqual(sent().flat().slice(1), [
      '90.age: null > 7',
      '90.age: 7 > null',
      'row.deleted 90',
      'row.added 90',
    ]);
    assert.deepEqual(ok(controller.readRange('E5')).values, [[91]]);
  });

  it('makes one row of a new one and the copy that a feed brought first', async () => {
    const { controller, person, answer } = desk();
    const { rowId } = ok(person.addRow({ name: 'Di' }));
    ok(controller.feed([{ rowId: 90, values: { name: 'Di', team: 'web' } }]));
    await answer({ ids: { [rowId]: 90 } });
    ok(controller.feed([{ rowId: 90, columnId: 'age', value: 3 }]));
    assert.deepEqual(controller.rows.slice(3), [{ id: 90, name: 'Di', team: 'web', age: 3, hired: null }]);
  });

  it('offers a refused new row again with its next edit, and removes it when none is left', async () => {
    const { controller, person, calls, answer } = desk();
    const { rowId } = ok(person.addRow({ name: 'Di' }));
    ok(person.setCell(rowId, 'age', 7));
    await answer(no(rowId, 'age'));
    assert.deepEqual(calls[1].changes[0].values, { name: 'Di', team: null, age: 7, hired: null });
    await answer(no(rowId));
    assert.deepEqual([controller.rows.length, controller.saveStatus.rejected.length], [3, 1]);
  });

  it('tells an agent of a refusal, with its write or else with its next call', async () => {
    const save = async ([{ rowId }]) => no(rowId, 'age');
    const write = { rowId: 'a', columnId: 'age', value: 1 };
    const trusted = agentOn(grid({ save, approval: 'never' }));
    assert.match(ok(await trusted('set_cell', write)).notSaved[0], /"age" of row "a".*No\./);
    const controller = grid({ save });
    const agent = agentOn(controller);
    ok(await agent('set_cell', write, { turn: 't' }));
    ok(controller.draft.accept());
    await controller.flush();
    assert.equal(controller.turnStatus('t'), 'reverted');
    assert.match(buildAgentContext(controller).view.notSaved[0], /No\./);
    assert.equal(ok(await agent('get_data')).notSaved.length, 1);
    assert.equal(ok(await agent('get_data')).notSaved, undefined);
  });

  it('sends an option’s value, and goes back to it after its label has changed', async () => {
    const { controller, person, answer, sent } = desk();
    const teams = (core) => [
      {
        id: 'team',
        options: [
          { value: 'core', label: core },
          { value: 'web', label: 'Web' },
        ],
      },
    ];
    ok(controller.setData({ columns: teams('Core'), rows: [{ id: 'a', team: 'core' }] }));
    ok(person.setCell('a', 'team', 'web'));
    ok(person.setFormat({ range: 'A2', bold: true }));
    ok(controller.setData({ columns: teams('Kernel') }));
    await answer(no('a'));
    assert.deepEqual(
      [sent(), ok(controller.getCell('a', 'team'))],
      [[['a.team: core > web']], { value: 'core', text: 'Kernel' }],
    );
  });

  it('keeps the table that is saved', async () => {
    const { person } = desk();
    ok(person.addSheet({ name: 'Notes' }));
    refused(person.deleteSheet('Sheet1'), 'denied', /saves/);
  });

  it('ends with what the server holds, whatever it refuses and whenever it fails', async () => {
    const action = fc.tuple(
      fc.constantFrom('set', 'set', 'add', 'delete', 'undo', 'redo', 'poll', 'take', 'take', 'refuse', 'fail'),
      fc.nat(9),
    );
    const property = fc.asyncProperty(fc.array(action, { minLength: 10, maxLength: 30 }), async (actions) => {
      const server = new Map([1, 2, 3].map((id) => [id, { id, x: id, y: id }]));
      let [waiting, nextId] = [undefined, 100];
      const save = (changes) => new Promise((resolve, reject) => (waiting = { changes, resolve, reject }));
      const controller = createGridController({ rows: structuredClone([...server.values()]), save });
      const take = ({ changes, resolve }) => {
        const ids = {};
        for (const { type, rowId, columnId, before, after, values } of changes) {
          if (type === 'row.added') server.set((ids[rowId] = ++nextId), { ...values, id: nextId });
          else if (type === 'row.deleted') assert.ok(server.delete(rowId));
          else {
            assert.equal(server.get(rowId)[columnId], before);
            server.get(rowId)[columnId] = after;
          }
        }
        resolve({ ids });
      };
      const answers = {
        take,
        refuse: ({ changes, resolve }) => resolve({ rejected: changes.map(({ rowId }) => ({ rowId, reason: 'No.' })) }),
        fail: ({ reject }) => reject(new Error('Offline')),
      };
      const answer = async (kind) => {
        void controller.flush();
        await tick();
        const call = waiting;
        waiting = undefined;
        if (call) answers[kind](call);
        await tick();
      };
      for (const [kind, n] of actions) {
        const { id } = controller.rows[n % controller.rows.length] ?? {};
        if (kind in answers) await answer(kind);
        else if (kind === 'set') controller.setCell(id, n % 2 ? 'x' : 'y', n);
        else if (kind === 'add') controller.addRow({ x: n });
        else if (kind === 'delete') controller.deleteRow(id);
        else if (kind === 'poll')
          ok(controller.feed([...server.values()].map((row) => ({ rowId: row.id, values: { ...row } }))));
        else controller[kind]();
      }
      while (controller.saveStatus.pending > 0) await answer('take');
      assert.deepEqual(new Map(controller.rows.map((row) => [row.id, row])), server);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 60) });
  });
});
