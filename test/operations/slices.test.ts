// Heavy operations run in slices. The clock is made to race, so that each pause ends a slice.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, mock, test } from 'node:test';
import { nextTask } from '../../src/base/slices.js';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController, type GridController } from '../../src/entries/core.js';

let [time, tick] = [0, 100];
beforeEach(() => void mock.method(performance, 'now', () => (time += tick)));
afterEach(() => mock.restoreAll());

const ROWS = 4500;
const nameOf = (row: number) => `${['Straße', 'strasse', 'Äpfel', 'zebra'][row % 4]} ${(row * 7919) % 3001}`;

function people() {
  return createGridController({
    columns: [
      { id: 'name', type: 'text' },
      { id: 'price', type: 'text' },
      { id: 'qty', type: 'number' },
    ],
    rows: Array.from({ length: ROWS }, (_, row) => [row % 50 ? nameOf(row % 4000) : null, `$${row}.50`, row % 7]),
  });
}

function shown(grid: GridController) {
  const result = grid.query({ scope: 'view' });
  assert.ok(result.ok);
  return result.value.rows;
}

const BY_NAME = [{ columnId: 'name', direction: 'asc' }] as const;
const CALLS = {
  convert_column: { column: 'price', type: 'number' },
  update_column: { columnId: 'price', patch: { type: 'number' } },
  split_column: { column: 'name', separator: ' ' },
  replace_text: { find: 'a', replace: 'oo' },
  map_values: { column: 'name', mappings: [{ from: [nameOf(1)], to: 'x' }] },
  fill_blanks: { columns: ['name'], method: 'down' },
  delete_rows: { duplicatesBy: ['name'] },
  update_rows: { set: [{ column: 'name', formula: '=UPPER([@name])' }], where: '=LEN([@name])+[@qty]>0' },
  enter_text: { range: 'qty', text: '5' },
  fill_range: { range: `C2:C${ROWS}`, sourceCount: 2 },
  apply_sort: { sort: BY_NAME },
  profile: {},
  list_values: { column: 'name', search: '1' },
  find: { text: '77' },
  query: { groupBy: ['name'], aggregate: [{ fn: 'sum', formula: '=[@qty]/3' }], orderBy: BY_NAME },
  set_view: { sort: BY_NAME, search: '2', groupBy: ['qty'] },
};

for (const [name, input] of Object.entries(CALLS)) {
  test(`${name} gives the page turns, can be cancelled, and ends as it does in one go`, async () => {
    const [grid, whole] = [people(), people()];
    const before = shown(people());
    tick = 0;
    const expected = await whole.execute(`grid_${name}`, input);
    tick = 100;
    assert.equal(expected.ok, true);

    const stop = new AbortController();
    const cancelled = grid.execute(`grid_${name}`, input, { signal: stop.signal });
    await nextTask();
    stop.abort();
    assert.equal(((await cancelled) as { code?: string }).code, 'cancelled');
    assert.deepEqual([shown(grid), grid.canUndo()], [before, false]);

    assert.deepEqual(await grid.execute(`grid_${name}`, input), expected);
    assert.deepEqual(shown(grid), shown(whole));
  });
}

test("a host's new type for a column converts the values that it holds", () => {
  const grid = createGridController({ columns: [{ id: 'qty', type: 'text' }] });
  grid.addRows([{ qty: '12' }]);
  grid.setData({ columns: [{ id: 'qty', type: 'number' }] });
  assert.deepEqual(shown(grid), [[12]]);
});

test('a dry run in slices tells what the call then does', async () => {
  const grid = people();
  const dry = await grid.execute<object>('grid_replace_text', CALLS.replace_text, { dryRun: true });
  const real = await grid.execute<object>('grid_replace_text', CALLS.replace_text);
  assert.ok(dry.ok && real.ok);
  assert.deepEqual({ ...dry.value, status: 'applied', effects: undefined }, { ...real.value, effects: undefined });
});

test('a formula gives each row its own result, also where rows share the text that it reads', () => {
  const names = shown(people()).map(([name]) => String(name ?? ''));
  const results = (formula: string) => {
    const result = people().query({ select: [{ as: 'x', formula }] });
    return result.ok && result.value.rows.flat();
  };
  assert.deepEqual(
    results('=LEN([@name])'),
    names.map(({ length }) => length),
  );
  assert.deepEqual(
    results('=[@name]&ROW()'),
    names.map((name, row) => name + (row + 2)),
  );
  assert.deepEqual(
    results('=[@name]&ROW([@name])'),
    names.map((name, row) => name + (row + 2)),
  );
  assert.deepEqual(
    results('=A2&A3'),
    names.map((name, row) => name + (names[row + 1] ?? '')),
  );
  assert.ok(new Set(results('=LEN([@name])+RAND()') || []).size > ROWS - 10);
});

test('an edit during a long write is neither lost nor passed over', async () => {
  const grid = people();
  await grid.execute('grid_list_views');
  const call = grid.as({ kind: 'user' }).execute('grid_replace_text', { find: 'zebra', replace: 'horse' });
  await nextTask();
  grid.writeCells({
    cells: [
      { cell: 'A3', value: 'a zebra' },
      { cell: 'A5', value: 'typed' },
    ],
  });
  assert.equal((await call).ok, true);
  const names = shown(grid).map(([name]) => name);
  assert.deepEqual([names[1], names[3], names[7]], ['a horse', 'typed', nameOf(7).replace('zebra', 'horse')]);
});

test('a read tells the revision that it read', async () => {
  const grid = people();
  await grid.execute('grid_list_views');
  const { revision } = grid;
  const call = grid.as({ kind: 'user' }).execute('grid_profile');
  await nextTask();
  grid.writeCells({ cells: [{ cell: 'A3', value: 'later' }] });
  const result = await call;
  assert.equal(result.ok && result.revision, revision);
});

test("the person types while a view is worked out, their last view wins, and another's change to it stays", async () => {
  const grid = people();
  const { controller } = new Screen(grid);
  await grid.execute('grid_list_views');
  const views = [{ search: '1' }, { search: '12' }].map((view) =>
    controller.execute<{ view: object }>('grid_set_view', view),
  );
  controller.select({ range: 'C3' });
  void controller.execute('grid_enter_text', { text: '99' });
  assert.equal(shown(grid)[1][2], 99);
  grid.setView({ hidden: ['price'] });
  const [, last] = await Promise.all(views);
  assert.deepEqual(last.ok && last.value.view, { search: '12', hidden: ['price'] });
});

test('rows that are fed while a view is worked out obey it', async () => {
  const grid = people();
  await grid.execute('grid_list_views');
  const view = {
    filter: { column: 'price', op: 'contains', value: '77' },
    sort: [{ columnId: 'qty', direction: 'desc' }],
  } as const;
  const call = grid.execute('grid_set_view', view);
  const [first] = grid.rows as { id: number }[];
  grid.feed([
    { rowId: first.id, columnId: 'price', value: '77' },
    { rowId: first.id, columnId: 'qty', value: 100 },
  ]);
  assert.equal((await call).ok, true);
  const rows = shown(grid);
  grid.setView({ reapply: true });
  assert.deepEqual([rows, rows[0][2]], [shown(grid), 100]);
});

test('an entry that waits its turn is refused if its row has left the screen', async () => {
  const grid = people();
  const { controller } = new Screen(grid);
  await grid.execute('grid_list_views');
  const long = controller.execute('grid_replace_text', CALLS.replace_text);
  controller.select({ range: 'C3' });
  const entry = controller.execute('grid_enter_text', { text: '99' });
  grid.setFilter({ column: 'qty', op: 'eq', value: 5 });
  assert.deepEqual([(await long).ok, (await entry).ok], [true, false]);
  grid.setFilter(null);
  assert.ok(shown(grid).every(([, , qty]) => qty !== 99));
});
