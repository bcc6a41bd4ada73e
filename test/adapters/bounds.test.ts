import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Bounds } from '../../src/adapters/bridge/call-limits.js';
import { toClientName } from '../../src/adapters/bridge/protocol.js';
import { SharedGrid } from '../../src/adapters/bridge/shared-grid.js';
import { createGridController } from '../../src/entries/core.js';

it('limits each client by itself, and admits it again at the time that it names', () => {
  let now = 0;
  const bounds = new Bounds(() => now);
  for (let call = 0; call < 120; call++) bounds.admit('a');
  assert.throws(() => bounds.admit('a'), { code: 'rate_limited', details: { retryAfterMs: 50 } });
  bounds.admit('b');
  now = 50;
  bounds.admit('a');
  assert.throws(() => bounds.admit('a'), { code: 'rate_limited' });
});

it('keeps the lease during a write and for ten seconds after one that wrote', () => {
  let now = 0;
  const bounds = new Bounds(() => now);
  bounds.beginWrite('b')(false);
  const end = bounds.beginWrite('a');
  now = 60_000;
  assert.throws(() => bounds.beginWrite('b'), { code: 'conflict' });
  end(true);
  now += 4000;
  assert.throws(() => bounds.beginWrite('b'), { details: { retryAfterMs: 6000 } });
  now += 6000;
  bounds.beginWrite('b')(true);
  bounds.release('b');
  bounds.beginWrite('a');
});

const call = (id, tool, input, expiresAt = Infinity) => ({ type: 'call', id, tool, input, expiresAt });

it('takes no lease for a preview, and runs no call that nobody waits for', async () => {
  const controller = createGridController({ rows: [{ qty: 1 }], approval: 'never' });
  const shared = SharedGrid.of(controller);
  const input = { rows: [{ qty: 2 }] };
  assert.equal((await shared.answer('a', call('1', 'grid_add_rows', { ...input, dryRun: true }), {})).ok, true);
  assert.equal((await shared.answer('a', call('2', 'grid_add_rows', input, 0), {})).code, 'cancelled');
  assert.equal((await shared.answer('b', call('3', 'grid_add_rows', input), {})).ok, true);
  assert.equal(controller.rows.length, 2);
});

it('gives a write that is sent again its first answer, even past the rate limit', async () => {
  const controller = createGridController({ rows: [{ qty: 1 }], approval: 'never' });
  const shared = SharedGrid.of(controller);
  const adding = call('1', 'grid_add_rows', { rows: [{ qty: 2 }] });
  const first = await shared.answer('a', adding, {});
  assert.throws(() => {
    for (;;) shared.bounds.admit('a');
  }, /calls a second/);
  assert.deepEqual(await shared.answer('a', adding, {}), first);
  assert.equal(controller.rows.length, 2);
});

it('asks before an action outside the grid, even for a client whose edits are trusted', async () => {
  const sent = [];
  const operations = [
    { name: 'email', description: 'Send it.', kind: 'write', external: true, run: () => sent.push(1) },
  ];
  const shared = SharedGrid.of(createGridController({ rows: [{ qty: 1 }], operations }));
  assert.equal((await shared.answer('a', call('1', 'grid_email', {}), { approval: 'never' })).code, 'denied');
  assert.deepEqual(sent, []);
});

it("shows a client's name as one short line", () => {
  assert.equal(toClientName(' Desk\u202E\nagent\u001B '), 'Desk agent');
  assert.equal(toClientName('x'.repeat(500)).length, 60);
  assert.equal(toClientName('\u200B'), 'MCP client');
});

it('runs any write once that is sent again, and takes the lease for writes alone', async () => {
  const controller = createGridController({ rows: [{ kind: 'a' }], approval: 'never' });
  const shared = SharedGrid.of(controller);
  const pivoting = call('1', 'grid_pivot', { rows: ['kind'] });
  assert.deepEqual(await shared.answer('a', pivoting, {}), await shared.answer('a', pivoting, {}));
  assert.equal(controller.getWorkbook().value.sheets.length, 2);
  assert.equal((await shared.answer('b', call('2', 'grid_pivot', { rows: ['kind'] }), {})).code, 'conflict');
  assert.equal((await shared.answer('b', call('3', 'grid_execute', { name: 'grid_list_visuals' }), {})).ok, true);
});
