// A call whose formulas take long runs in slices. The clock is made to race, so that each pause ends a slice.
import assert from 'node:assert/strict';
import { beforeEach, mock, test } from 'node:test';
import { nextTask } from '../../src/base/slices.js';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController, type GridController } from '../../src/entries/core.js';

let time = 0;
beforeEach(() => void mock.method(performance, 'now', () => (time += 100)));

const ROWS = 500;

/** `above` counts the rows whose amount is over the row's own plus the margin in D2. It has no fast path. */
function slowGrid() {
  return createGridController({
    columns: [
      { id: 'amount', type: 'number' },
      { id: 'above', formula: '=SUMPRODUCT(--([amount]>[@amount]+$D$2))' },
      { id: 'note', type: 'any' },
      { id: 'margin', type: 'number' },
    ],
    rows: Array.from({ length: ROWS }, (_, row) => [row, null, null, 0]),
  });
}

function read(grid: GridController, range: string) {
  const result = grid.readRange({ range });
  return result.ok ? result.value.values.flat() : result;
}

const write = (grid: GridController, cell: string, value: unknown, options = {}) =>
  grid.execute('grid_write_cells', { cells: [{ cell, value }] }, options);

test('a long write tells its progress, and changes nothing until it is done', async () => {
  const grid = slowGrid();
  const fractions: number[] = [];
  const call = write(grid, 'D2', 10, { onProgress: (fraction: number) => fractions.push(fraction) });
  await nextTask();
  assert.deepEqual(read(grid, 'B2:D2'), [ROWS - 1, null, 0]);
  assert.equal((await call).ok, true);
  assert.deepEqual(read(grid, 'B2:D2'), [ROWS - 11, null, 10]);
  assert.ok(
    fractions.length > 1 && fractions.every((fraction, i) => fraction < 1 && fraction > (fractions[i - 1] ?? 0)),
  );
});

test('a cancelled one leaves no trace, and the next goes on', async () => {
  const grid = slowGrid();
  const stop = new AbortController();
  const calls = [write(grid, 'D2', 10, { signal: stop.signal }), write(grid, 'C2', 'kept')];
  stop.abort();
  const [first, second] = await Promise.all(calls);
  assert.deepEqual([first.ok || first.code, second.ok], ['cancelled', true]);
  assert.deepEqual([read(grid, 'B2:D2'), grid.history.length], [[ROWS - 1, 'kept', 0], 1]);
});

test("a caller's calls keep their order", async () => {
  const grid = slowGrid();
  void write(grid, 'D2', 10);
  void write(grid, 'D2', 20);
  void write(grid, 'C2', 'undone');
  void grid.execute('grid_undo');
  const answer = await grid.execute<{ values: unknown }>('grid_read_range', { range: 'B2:D2' });
  assert.deepEqual(answer.ok && answer.value.values, [[ROWS - 21, null, 20]]);
});

test('changes that others make meanwhile are kept and counted, however many they are', async () => {
  const grid = slowGrid();
  let isDone = false;
  const call = write(grid.as({ kind: 'user' }), 'D2', 10).finally(() => (isDone = true));
  let added = 0;
  for (; !isDone; await nextTask()) if (!isDone) grid.addRows([{ amount: 1000 + added++ }]);
  assert.equal((await call).ok, true);
  assert.deepEqual(read(grid, 'B2:D2'), [ROWS - 11 + added, null, 10]);
});

test('an entry that waits its turn goes where the person was', async () => {
  const grid = slowGrid();
  const screen = new Screen(grid);
  const enter = (range: string, text: string) => {
    screen.controller.select({ range });
    return screen.controller.execute('grid_enter_text', { text, activeCellOnly: true });
  };
  const entries = [enter('D2', '10'), enter(`A${ROWS + 2}`, '900'), enter(`C${ROWS + 2}`, 'new'), enter('C3', 'x')];
  screen.controller.select({ range: 'A9' });
  assert.equal(screen.isBusy, true);
  assert.ok((await Promise.all(entries)).every(({ ok }) => ok));
  assert.deepEqual(read(grid, `A${ROWS + 2}:C${ROWS + 2}`), [900, 0, 'new']);
  assert.deepEqual([read(grid, 'B3:C3'), screen.selection.active], [[ROWS - 11, 'x'], { row: 7, column: 0 }]);
});
