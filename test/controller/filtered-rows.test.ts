import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unwrap } from '../../src/base/failure.js';
import { createGridController } from '../../src/entries/core.js';

function gridWithTotal() {
  const grid = createGridController({
    columns: [{ id: 'team' }, { id: 'hours' }, { id: 'pay', agentReadable: false }],
    rows: [
      { id: 'a', team: 'red', hours: 1, pay: 5 },
      { id: 'b', team: 'blue', hours: 20, pay: 6 },
      { id: 'c', team: 'red', hours: 300, pay: 7 },
    ],
  });
  grid.writeCells({ cells: [{ cell: 'G1', formula: '=SUBTOTAL(9,[hours])' }] });
  return grid;
}

type Grid = ReturnType<typeof gridWithTotal>;

const AGENT = { kind: 'agent', name: 'Analyst' } as const;
const valueOf = (grid: Grid, range: string) => unwrap(grid.readRange(range)).values[0][0];

async function asAgent(grid: Grid, tool: string, input: object) {
  const result = await grid.as(AGENT).execute(tool, input);
  return result.ok ? (result.value as { values: unknown[][] }).values?.[0][0] : result.code;
}

test("a subtotal follows a view's filter, and the data under it", () => {
  const grid = gridWithTotal();
  grid.setFilter({ column: 'team', op: 'eq', value: 'red' });
  assert.equal(valueOf(grid, 'G1'), 301);
  grid.writeCells({
    cells: [
      { cell: 'B2', value: 2 },
      { cell: 'H1', formula: '=SUBTOTAL(3,[team])' },
    ],
  });
  assert.deepEqual([valueOf(grid, 'G1'), valueOf(grid, 'H1')], [302, 2]);
  grid.undo();
  assert.equal(valueOf(grid, 'G1'), 301);
  grid.setFilter(null);
  assert.equal(valueOf(grid, 'G1'), 321);
});

test('a filter on a private column tells an agent nothing through a subtotal', async () => {
  for (const filter of [{ column: 'pay', op: 'gt', value: 5 } as const, '=[@pay]>5', '=C2>5']) {
    const grid = gridWithTotal();
    await asAgent(grid, 'grid_write_cells', { cells: [{ cell: 'H1', formula: '=SUBTOTAL(9,INDIRECT("B2:B4"))' }] });
    grid.setFilter({ column: 'team', op: 'eq', value: 'red' });
    for (const range of ['G1', 'H1']) assert.equal(await asAgent(grid, 'grid_read_range', { range }), 301);
    grid.setFilter(filter);
    assert.equal(valueOf(grid, 'G1'), 320);
    for (const range of ['G1', 'H1'])
      assert.match(JSON.stringify(await asAgent(grid, 'grid_read_range', { range })), /DENIED/);
    const asked = await grid
      .as(AGENT)
      .execute('grid_query', { select: [{ as: 's', formula: '=SUBTOTAL(9,[hours])' }] });
    assert.doesNotMatch(JSON.stringify(asked), /320/);
  }
});
