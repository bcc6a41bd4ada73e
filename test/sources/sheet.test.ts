import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Screen } from '../../src/controller/view/screen.js';
import { describeGridTools } from '../../src/entries/core.js';
import { createSqlHandler, pglite } from '../../src/entries/sql.js';
import { toOpError } from '../../src/base/failure.js';
import { selectCell } from '../../src/operations/view/selection.js';
import { viewAggregate } from '../../src/query/view/view-aggregate.js';
import { activityOf } from '../../src/sources/sheet/connect.js';
import { ORDER_COLUMNS, localOrders, ordersSql, remoteOrders } from './orders.js';
import { testExactValues } from './exact-values.js';
import { testRowWrites } from './row-writes.js';
import { toolNameOf } from '../../src/controller/tool-names.js';
import { OPERATIONS } from '../../src/operations/catalog.js';
import { until } from './support.js';
import { testWrites } from './writes.js';

const database = new PGlite();
const engine = pglite(database);
const exec = async (sql) => (await database.exec(sql)).at(-1).rows;
after(() => database.close());

async function start(count, options) {
  await exec(ordersSql(count));
  const remote = await remoteOrders(engine, options);
  return { ...remote, screen: new Screen(remote.grid) };
}

/** What a display row shows once it has arrived: a row's id, or a group's key and size. */
async function lineAt(screen, row) {
  await until(() => screen.rows.entryAt(row).kind !== 'pending');
  const entry = screen.rows.entryAt(row);
  return entry.kind === 'data' ? screen.sheet.rowIds.idOf(entry.slot) : [entry.key, entry.size ?? entry.slots.length];
}

test('tools answer as they do on a local sheet', async () => {
  const { grid } = await start(300);
  const local = localOrders(300);
  const where = { column: 'Sales region', op: 'eq', value: 'north' };
  const pivot = {
    rows: ['region'],
    columns: [{ column: 'day', bucket: 'month' }],
    values: [{ fn: 'avg', column: 'price' }],
  };
  for (const [tool, input] of [
    ['grid_get_data', { where, range: { fromRow: 5, toRow: 9 } }],
    ['grid_get_data', { rowIds: [9, 4, 8], where, columnIds: ['price'] }],
    ['grid_get_cell', { rowId: 77, columnId: 'day' }],
    ['grid_query_rows', { where: '=[@price]=49' }],
    ['grid_list_values', { column: 'region' }],
    ['grid_list_values', { column: 'price', search: '4', order: 'count', limit: 3 }],
    ['grid_profile', { columns: ['price', 'region', 'day'] }],
    ['grid_set_view', { filter: where, search: '2', sort: [{ columnId: 'price', direction: 'desc' }] }],
    ['grid_query', { scope: 'view', select: ['id'], limit: 7 }],
    ['grid_get_data', { scope: 'view', range: { toRow: 4 } }],
    ['grid_select', { rowIds: [3, 5] }],
    ['grid_query', { scope: 'selection', aggregate: [{ fn: 'sum', column: 'price' }] }],
    ['grid_pivot', pivot],
    ['grid_get_data', { sheet: 'Pivot' }],
    ['grid_add_chart', { type: 'bar', x: 'region', y: 'price', where: '=[@price]>10' }],
    ['grid_add_chart', { type: 'histogram', x: 'price' }],
    ['grid_add_chart', { type: 'scatter', x: 'price', y: 'id' }],
  ]) {
    const [actual, expected] = [await grid.execute(tool, input), await local.execute(tool, input)];
    assert.ok(actual.ok, `${tool}: ${actual.message}`);
    // A chart's id is random.
    assert.deepEqual({ tool, ...actual.value, id: 0, sample: 0 }, { tool, ...expected.value, id: 0, sample: 0 });
  }
  assert.deepEqual([grid.getSchema().rowCount, grid.getSchema().viewRowCount], [300, local.getSchema().viewRowCount]);
});

test('views show the lines of a local sheet: sorted, grouped, collapsed and paged', async () => {
  const { grid, screen } = await start(900);
  const local = localOrders(900);
  const localScreen = new Screen(local);
  for (const view of [
    { sort: [{ columnId: 'day', direction: 'desc' }], filter: '=[@price]*3<100' },
    { groupBy: ['region', 'price'], aggregations: { price: 'sum' }, totals: true },
    { collapsed: { all: false, except: ['["east"]'] }, page: { index: 1, size: 250 } },
  ]) {
    assert.deepEqual((await grid.execute('grid_set_view', view)).value, local.setView(view).value);
    assert.equal(screen.rows.count, localScreen.rows.count);
    for (let row = 0; row < screen.rows.count; row += 3)
      assert.deepEqual(await lineAt(screen, row), await lineAt(localScreen, row));
  }
  await grid.execute('grid_set_view', { page: null });
  local.setView({ page: null });
  for (const rowsIn of [({ rows }) => rows, ({ rows }) => rows.entryAt(0)]) {
    const sumIn = (shown) => viewAggregate(shown.table.columns[2], 'sum', rowsIn(shown));
    await until(() => sumIn(screen) !== null);
    assert.equal(sumIn(screen), sumIn(localScreen));
  }
});

test('scrolling keeps a bounded number of rows, and among them the active one and those that undo needs', async () => {
  const { grid, screen } = await start(60_000);
  await grid.execute('grid_set_cell', { rowId: 1, columnId: 'price', value: 99 });
  assert.equal(await lineAt(screen, 250), 251);
  screen.select(selectCell({ row: 250, column: 1 }));
  for (let row = 500; row < 60_000; row += 1400) assert.equal(await lineAt(screen, row), row + 1);
  assert.equal(await lineAt(screen, 59_999), 60_000);
  assert.equal(screen.rows.entryAt(250).kind, 'data');
  assert.ok(screen.sheet.rowIds.size < 5500, `${screen.sheet.rowIds.size} rows are kept`);
  assert.ok((await grid.execute('grid_undo')).ok);
  assert.deepEqual(await exec('select id from orders where price <> id % 50'), []);
});

test('a request for rows that the screen has left is cancelled', async () => {
  const { screen, link } = await start(5000);
  link.send = (request) => new Promise((_, reject) => request.signal.addEventListener('abort', reject));
  screen.rows.entryAt(1000);
  await until(() => link.calls.at(-1).method === 'rows');
  const stale = link.calls.at(-1);
  link.send = link.handler;
  assert.equal(await lineAt(screen, 4000), 4001);
  assert.ok(stale.signal.aborted);
});

test('missing rows say why and arrive after a retry, and applying the view again finds new rows', async () => {
  const { grid, screen, link } = await start(500);
  link.send = () => Promise.resolve(new Response('Bad gateway', { status: 502 }));
  screen.rows.entryAt(300);
  await until(() => activityOf(grid).problem);
  assert.match(activityOf(grid).problem, /HTTP 502/);
  link.send = link.handler;
  activityOf(grid).retry();
  assert.equal(await lineAt(screen, 300), 301);
  await exec('insert into orders (id) values (0)');
  await grid.execute('grid_set_view', { reapply: true });
  await until(() => screen.rows.count === 501);
  assert.deepEqual([await lineAt(screen, 0), grid.getSchema().rowCount], [0, 501]);
});

test('an edit of a selection loads the rows that are not on screen, or is refused whole', async () => {
  const { screen } = await start(9000);
  const clear = (bottom) => {
    screen.select({ active: { row: 0, column: 1 }, ranges: [{ top: 0, left: 1, bottom, right: 2 }] });
    return screen.controller.execute('grid_enter_text', { text: 'West' });
  };
  assert.equal((await clear(Infinity)).code, 'limit_exceeded');
  assert.ok((await clear(210)).ok);
  assert.deepEqual(await exec("select count(*)::int, max(id) from orders where region = 'West'"), [
    { count: 210, max: 210 },
  ]);
});

test('an agent learns nothing of a private column, nor of one that authorize refuses it', async () => {
  const authorize = ({ source, columnIds }) => source.kind !== 'agent' || !columnIds.includes('day') || 'No dates.';
  const { grid, agent } = await start(30, { authorize });
  for (const column of ['secret', 'day']) {
    for (const [tool, input] of [
      ['grid_query', { select: [column] }],
      ['grid_query', { select: ['id'], where: `=LEN([@${column}])>2` }],
      ['grid_query', { select: ['id'], orderBy: [column] }],
      ['grid_get_data', { where: { column, op: 'is_null' } }],
      ['grid_list_values', { column }],
      ['grid_profile', { columns: [column] }],
      ['grid_pivot', { rows: [column] }],
      ['grid_add_chart', { type: 'bar', x: column }],
      ['grid_update_rows', { set: [{ column: 'region', formula: `=[@${column}]` }] }],
    ])
      assert.equal((await agent.execute(tool, input)).code, 'denied', `${tool} ${JSON.stringify(input)}`);
  }
  assert.deepEqual((await agent.execute('grid_query', { limit: 1 })).value.columns, ['id', 'region', 'price']);
  assert.ok((await grid.execute('grid_pivot', { columns: ['secret'], name: 'Secrets' })).ok);
  for (const tool of ['grid_get_workbook', 'grid_describe', 'grid_get_data', 'grid_query'])
    assert.doesNotMatch(JSON.stringify(await agent.execute(tool, { sheet: 'Secrets' })), /s7/, tool);
  await grid.execute('grid_activate_sheet', { sheet: 'orders' });
  await grid.execute('grid_set_filter', { where: { column: 'secret', op: 'eq', value: 's7' } });
  assert.equal((await agent.execute('grid_query', { scope: 'view' })).value.total, 30);
  const changing = { scope: 'view', set: [{ column: 'price', value: 1 }] };
  assert.match((await agent.execute('grid_update_rows', changing)).message, /filtered by a private column/);
  assert.equal((await agent.execute('grid_set_view', { filter: null, search: 's7' })).value.rowCount, 0);
});

test('only what the table supports is offered, and the rest says so', async () => {
  const { grid } = await start(5, { writable: false });
  const tools = describeGridTools(grid).map(({ name }) => name);
  assert.ok(tools.includes('grid_query') && tools.includes('grid_pivot'));
  for (const tool of ['grid_update_rows', 'grid_delete_rows', 'grid_add_column', 'grid_read_range'])
    assert.ok(!tools.includes(tool), tool);
  assert.equal(grid.deleteRow(1).code, 'unsupported');
  assert.ok(!grid.setData({ rows: [{ id: 1, price: 3 }] }).ok);
  const refused = await grid.execute('grid_set_filter', { where: '=PROPER([@region])="North"' });
  assert.deepEqual([refused.code, grid.getSchema().view], ['unsupported', {}]);
  assert.match(refused.message, /^The function PROPER/);
});

test('the sheet is one table, whose fetched rows are no range', async () => {
  const { grid } = await start(5);
  const { sheet, tables, firstRecord } = grid.getSchema();
  assert.deepEqual([tables, firstRecord], [[{ name: sheet }], undefined]);
  await grid.execute('grid_get_cell', { rowId: 1, columnId: 'price' });
  await grid.execute('grid_get_cell', { rowId: 2, columnId: 'price' });
  const refused = await grid.execute('grid_query', { table: 'A1:B2' });
  assert.deepEqual([refused.code, /no A1 addresses/.test(refused.message)], ['unsupported', true]);
});

test('the handler serves only what the host lists and allows, within its limits', async () => {
  const codeOf = (call) =>
    call.then(
      () => 'ok',
      (thrown) => toOpError(thrown).code,
    );
  const tables = { orders: { key: 'id', columns: ORDER_COLUMNS } };
  assert.throws(() => createSqlHandler({ engine, tables }), /authorize/);
  assert.throws(
    () => createSqlHandler({ engine, tables: { orders: { ...tables.orders, key: 'nope' } }, authorize: () => true }),
    /nope/,
  );

  let allowed = ['read'];
  const { source, link } = await start(30, {
    writable: ['price'],
    handler: { maxRows: 10, authorize: (_, { action }) => allowed.includes(action) },
  });
  const [row] = await source.rows({ limit: 1 });
  const write = (columnId) => codeOf(source.write({ edits: [{ ...row, set: [[columnId, '1']] }] }));
  assert.deepEqual([await write('price'), (await source.describe()).writable], ['denied', []]);
  allowed = ['read', 'write'];
  assert.deepEqual([await write('region'), await write('unlisted')], ['read_only', 'read_only']);
  assert.equal(await codeOf(source.query({ select: ['unlisted'] })), 'not_found');
  assert.equal(await codeOf(source.rows({ limit: 1, sort: [{ columnId: 'unlisted' }] })), 'not_found');
  assert.equal(await codeOf(source.query({ sql: 'select 1' })), 'invalid_argument');
  assert.equal(await codeOf(source.rows({ limit: 11 })), 'limit_exceeded');
  const cut = await source.query({});
  assert.deepEqual([cut.rows.length, cut.total, cut.truncated], [10, 30, true]);
  const nested = `=${'ROUND('.repeat(40)}[@price]${',1)'.repeat(40)}>0`;
  assert.equal(await codeOf(source.query({ where: nested })), 'limit_exceeded');
  const post = (type, table) =>
    link.handler(
      new Request('http://127.0.0.1/', {
        method: 'POST',
        headers: { 'content-type': type },
        body: JSON.stringify({ table, method: 'describe' }),
      }),
    );
  assert.deepEqual(
    [(await post('text/plain', 'orders')).status, (await post('application/json', 'pg_user')).status],
    [400, 404],
  );
  await exec('alter table orders rename to private_name');
  assert.doesNotMatch((await source.query({}).catch(toOpError)).message, /orders|relation/);
  assert.equal(link.errors.length, 1);
  allowed = [];
  assert.equal(await codeOf(source.describe()), 'denied');
});

test('every operation that is not offered is refused in words, whatever it is given', async () => {
  const { grid, link } = await start(5, { writableRows: true });
  const offered = describeGridTools(grid).map(({ name }) => name);
  for (const tool of ['grid_insert_cells', 'grid_insert_rows', 'grid_move_rows', 'grid_copy_sheet', 'grid_sort_range'])
    assert.ok(!offered.includes(tool), tool);
  for (const operation of OPERATIONS.filter(({ needs }) => !needs)) {
    const tool = toolNameOf(operation.name);
    if (!offered.includes(tool)) assert.match((await grid.execute(tool, {})).message, /in a database/, tool);
  }
  assert.equal((await grid.execute('grid_delete_sheet', { sheet: 'orders' })).ok, false);
  assert.ok(link.calls.every(({ method }) => method !== 'write'));
});

const SUM_BY_REGION = { rows: ['region'], values: [{ fn: 'sum', column: 'price' }] };
const pivotTotal = async (reader) =>
  (await reader.execute('grid_query', { sheet: 'Pivot' })).value.rows.reduce((sum, row) => sum + row[1], 0);

test('a pivot follows edits, new and deleted rows, undo and a draft', async () => {
  const { grid, agent } = await start(10, { writableRows: true });
  const sheet = 'orders';
  await grid.execute('grid_pivot', SUM_BY_REGION);
  await grid.execute('grid_set_cell', { sheet, rowId: 1, columnId: 'price', value: 101 });
  assert.equal(await pivotTotal(grid), 155);
  await grid.execute('grid_delete_row', { sheet, rowId: 10 });
  assert.equal(await pivotTotal(grid), 145);
  await grid.execute('grid_undo');
  await agent.execute('grid_add_rows', { sheet, rows: [{ id: 11, region: 'West', price: 1000 }] });
  assert.deepEqual([await pivotTotal(agent), await pivotTotal(grid)], [1155, 155]);
  assert.ok((await grid.draft.acceptAsync()).ok);
  assert.deepEqual([await pivotTotal(grid), grid.draft], [1155, null]);
  await grid.execute('grid_pivot', { ...SUM_BY_REGION, sheet, name: 'Pivot', values: [{ fn: 'count' }] });
  assert.equal(await pivotTotal(grid), 11);
});

test("a pivot that comes into view shows other people's changes, and never answers from old figures", async () => {
  const { grid, screen, link } = await start(10);
  await grid.execute('grid_pivot', SUM_BY_REGION);
  await grid.execute('grid_activate_sheet', { sheet: 'orders' });
  await exec('update orders set price = 1');
  await grid.execute('grid_activate_sheet', { sheet: 'Pivot' });
  await until(() => screen.sheet.columns[1].values.get(screen.sheet.order.slots.at(-1)) === 10);
  await grid.execute('grid_set_cell', { sheet: 'orders', rowId: 1, columnId: 'price', value: 2 });
  link.send = () => Promise.reject(new TypeError('fetch failed'));
  for (const sheet of ['orders', 'Pivot']) await grid.execute('grid_activate_sheet', { sheet });
  assert.equal((await grid.execute('grid_query', { sheet: 'Pivot' })).code, 'internal');
  link.send = link.handler;
  assert.equal(await pivotTotal(grid), 11);
});

testWrites('PGlite', () => ({ engine, exec }));
testRowWrites('PGlite', () => ({ engine, exec }));
testExactValues('PGlite', () => ({ engine, exec }));
