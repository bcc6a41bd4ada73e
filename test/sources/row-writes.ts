import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Screen } from '../../src/controller/view/screen.js';
import { createSourceController, createSqlHandler } from '../../src/entries/sql.js';
import { ORDER_COLUMNS, SECRET, ordersSql, remoteOrders } from './orders.js';
import { served, until } from './support.js';

async function ok(call) {
  const { value, message } = await call;
  assert.equal(message, undefined);
  return value;
}

/** The ids of the first rows on screen, once they have arrived. */
async function shownIds(grid) {
  const screen = new Screen(grid);
  const entries = () => Array.from({ length: screen.rows.count }, (_, row) => screen.rows.entryAt(row));
  await until(() => entries().every(({ kind }) => kind === 'data'));
  return entries().map(({ slot }) => screen.sheet.rowIds.idOf(slot));
}

/** Tests of adding and deleting rows. `database` gives `{ engine, exec }`, and `exec` the rows of its last statement. */
export function testRowWrites(name, database) {
  async function start(count = 3) {
    const { engine, exec } = await database();
    await exec(`drop table if exists lines; ${ordersSql(count)};
      alter table orders alter id add generated always as identity (start with 9001), alter day set default '2030-01-01',
        add seen timestamp default clock_timestamp(), add doc json default '{"a":  null}', add code char(5) default 'xy',
        add twice numeric generated always as (price * 2) stored`);
    const dump = async () =>
      (await exec('select orders::text as text from orders order by id')).map(({ text }) => text);
    const ids = async () => (await exec('select id from orders order by id')).map(({ id }) => id);
    const remote = await remoteOrders(engine, { writable: ['region', 'price'], writableRows: true });
    return { ...remote, engine, exec, dump, ids };
  }

  test(`${name}: a new row gets its key and defaults from the database, and keeps them through undo and redo`, async () => {
    const { grid, dump, ids } = await start();
    assert.equal((await grid.execute('grid_add_rows', { rows: [{}], dryRun: true })).value.status, 'preview');
    const { rowIds } = await ok(grid.execute('grid_add_rows', { rows: [{ region: "it's", price: 1.005 }, {}] }));
    assert.deepEqual([rowIds, grid.getSchema().rowCount], [[9001, 9002], 5]);
    assert.deepEqual(await shownIds(grid), [1, 2, 3, 9001, 9002]);
    assert.deepEqual((await grid.execute('grid_query', { where: '=[@id]=9001' })).value.rows, [
      [9001, "it's", 1.01, '2030-01-01', null],
    ]);
    const added = await dump();
    await ok(grid.execute('grid_undo'));
    assert.deepEqual(
      [await ids(), await shownIds(grid)],
      [
        [1, 2, 3],
        [1, 2, 3],
      ],
    );
    await ok(grid.execute('grid_redo'));
    assert.deepEqual(await dump(), added);
    await ok(grid.execute('grid_set_cell', { rowId: 9002, columnId: 'price', value: 4 }));
  });

  test(`${name}: undoing a deletion restores every column, and the page never sees the unlisted ones`, async () => {
    const { grid, link, dump } = await start(700);
    const original = await dump();
    await ok(grid.execute('grid_delete_rows', { where: '=[@id]>2' }));
    assert.deepEqual([(await dump()).length, await shownIds(grid)], [2, [1, 2]]);
    for (const tool of ['grid_undo', 'grid_redo', 'grid_undo']) await ok(grid.execute(tool));
    assert.deepEqual([await dump(), grid.getSchema().rowCount], [original, 700]);
    const [{ copy }] = link.calls.find(({ method }) => method === 'write').request.deletes;
    assert.doesNotMatch(JSON.stringify(link.calls) + atob(copy), /hidden/);
  });

  test(`${name}: an agent sees the rows that its draft adds and deletes, and the database doesn't until then`, async () => {
    const { grid, agent, ids, dump } = await start();
    const original = await dump();
    const { rowIds, status } = await ok(agent.execute('grid_add_rows', { rows: [{ price: 10 }, { price: 20 }] }));
    await ok(agent.execute('grid_delete_rows', { where: '=[@price]=2' }));
    await ok(agent.execute('grid_update_rows', { where: '=[@price]=20', set: [{ column: 'price', value: 30 }] }));
    await ok(agent.execute('grid_set_cell', { rowId: 1, columnId: 'price', value: 5 }));
    const prices = async (reader) => (await ok(reader.execute('grid_query', { select: ['price'] }))).rows.flat();
    assert.deepEqual([status, rowIds, await ids()], ['staged', [9001, 9002], [1, 2, 3]]);
    assert.deepEqual(
      [await prices(agent), await prices(grid)],
      [
        [5, 3, 10, 30],
        [1, 2, 3],
      ],
    );
    assert.deepEqual(
      (await ok(agent.execute('grid_get_data', {}))).rows.map(({ id }) => id),
      [1, 3, 9001, 9002],
    );
    assert.equal((await agent.execute('grid_get_cell', { rowId: 2, columnId: 'price' })).code, 'not_found');
    assert.deepEqual([await shownIds(grid), agent.getSchema().rowCount], [[9001, 9002, 1, 2, 3], 4]);
    await ok(grid.draft.acceptAsync({ rowIds: [9002] }));
    assert.deepEqual(
      [await ids(), await shownIds(grid)],
      [
        [1, 2, 3, 9002],
        [9001, 1, 2, 3, 9002],
      ],
    );
    await ok(grid.draft.acceptAsync());
    assert.deepEqual(
      [await prices(grid), await shownIds(grid), grid.draft],
      [[5, 3, 10, 30], [1, 3, 9001, 9002], null],
    );
    await ok(grid.execute('grid_undo'));
    await ok(grid.execute('grid_undo'));
    assert.deepEqual(await dump(), original);
  });

  test(`${name}: a rejected draft leaves no row behind, and takes none`, async () => {
    const { grid, agent, ids } = await start();
    await ok(agent.execute('grid_add_row', { values: { price: 1 } }));
    await ok(agent.execute('grid_delete_row', { rowId: 1 }));
    grid.draft.reject();
    assert.deepEqual(
      [await ids(), await shownIds(grid)],
      [
        [1, 2, 3],
        [1, 2, 3],
      ],
    );
  });

  test(`${name}: a row that someone else changed isn't deleted unseen, nor by undo`, async () => {
    const { grid, exec, ids } = await start();
    await shownIds(grid);
    await exec('update orders set price = 9 where id = 1');
    assert.equal((await grid.execute('grid_delete_rows', { rowIds: [1, 2] })).code, 'conflict');
    await ok(grid.execute('grid_add_row', {}));
    await exec('update orders set price = 9 where id = 9001');
    for (const attempt of [1, 2]) assert.equal((await grid.execute('grid_undo')).code, 'conflict', attempt);
    assert.deepEqual(await ids(), [1, 2, 3, 9001]);
  });

  test(`${name}: rows that someone else deleted or added again are a conflict, and then show as they are`, async () => {
    const { grid, exec } = await start();
    await ok(grid.execute('grid_delete_row', { rowId: 3 }));
    await shownIds(grid);
    await exec(
      'delete from orders where id = 1; insert into orders (id, price) overriding system value values (3, 33)',
    );
    assert.equal((await grid.execute('grid_set_cell', { rowId: 1, columnId: 'price', value: 7 })).code, 'conflict');
    assert.equal((await grid.execute('grid_undo')).code, 'conflict');
    assert.deepEqual(await shownIds(grid), [2, 3]);
    assert.equal((await ok(grid.execute('grid_get_cell', { rowId: 3, columnId: 'price' }))).value, 33);
  });

  test(`${name}: an addition or a deletion whose answer was lost can be repeated, and undone`, async () => {
    const { grid, link, ids, dump } = await start();
    const original = await dump();
    for (const [tool, input] of [
      ['grid_add_row', { values: { price: 4 } }],
      ['grid_delete_rows', { rowIds: [2] }],
    ]) {
      link.send = async (request) => {
        const [{ method }, response] = [await request.clone().json(), await link.handler(request)];
        return method === 'write' ? Promise.reject(new TypeError('fetch failed')) : response;
      };
      assert.match((await grid.execute(tool, input)).message, /isn't confirmed/);
      link.send = link.handler;
      await ok(grid.execute(tool, input));
    }
    assert.deepEqual(await ids(), [1, 3, 9001]);
    await ok(grid.execute('grid_undo'));
    await ok(grid.execute('grid_undo'));
    assert.deepEqual(await dump(), original);
  });

  test(`${name}: a deletion that would take other rows along is refused`, async () => {
    const { grid, exec, ids } = await start();
    await exec(
      'create table lines (order_id integer references orders on delete cascade); insert into lines values (1)',
    );
    assert.match((await grid.execute('grid_delete_row', { rowId: 1 })).message, /Other rows/);
    await ok(grid.execute('grid_delete_row', { rowId: 2 }));
    assert.deepEqual([await ids(), await exec('select * from lines')], [[1, 3], [{ order_id: 1 }]]);
    await exec('drop table lines');
  });

  test(`${name}: keys may be given, of several columns and of any type`, async () => {
    const { engine, exec } = await database();
    await exec(`drop table if exists stock;
      create table stock (shop text, item uuid default gen_random_uuid(), n integer not null, primary key (shop, item))`);
    const columns = [
      { id: 'shop', type: 'text' },
      { id: 'item', type: 'text' },
      { id: 'n', type: 'number' },
    ];
    const table = { key: ['shop', 'item'], columns, writable: true, writableRows: true };
    const grid = await createSourceController(served(engine, 'stock', table, { secret: SECRET }).source);
    const add = (values, by = grid) => by.execute('grid_add_row', { values });
    const item = 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11';
    assert.match((await add({ n: 1 })).message, /needs a value in "shop"/);
    assert.match((await add({ shop: 'x' })).message, /not-null/);
    const { rowId } = await ok(add({ shop: 'a,b', item, n: 1 }));
    assert.equal(rowId, `a%2Cb,${item.toLowerCase()}`);
    assert.equal((await add({ shop: 'a,b', item, n: 2 })).code, 'conflict');
    await ok(grid.execute('grid_delete_row', { rowId }));
    await ok(add({ shop: 'a,b', item, n: 2 }));
    await ok(add({ shop: 'z', n: 3 }, grid.as({ kind: 'agent' })));
    await ok(grid.draft.acceptAsync());
    const counts = async () => (await exec('select n from stock order by n')).map(({ n }) => n);
    assert.deepEqual(await counts(), [2, 3]);
    for (let i = 0; i < 3; i++) await ok(grid.execute('grid_undo'));
    assert.deepEqual(await counts(), [1]);
  });

  test(`${name}: rows are added and deleted only as the host allows`, async () => {
    const { grid, source, engine, ids } = await start();
    const tables = { orders: { key: 'id', columns: ORDER_COLUMNS, writableRows: true } };
    assert.throws(() => createSqlHandler({ engine, tables, authorize: () => true }), /secret/);
    assert.equal((await grid.execute('grid_add_row', { values: { day: '2025-01-01' } })).code, 'read_only');
    assert.match((await grid.execute('grid_add_row', { values: { id: 7 } })).message, /database chooses/);
    const [[row], [copy]] = [await source.rows({ limit: 1 }), await source.copy({ rowIds: [1] })];
    const write = (by, request) => by.write({ edits: [], ...request });
    await assert.rejects(write(source, { inserts: [{ id: 7, set: [['day', '2025-01-01']] }] }), { code: 'read_only' });
    for (const insert of [
      { ...copy, id: 7 },
      { id: 7, copy: btoa('[7, {"id": "7", "unlisted": "mine"}]') },
    ])
      await assert.rejects(write(source, { inserts: [{ ...insert, set: [] }] }), { code: 'invalid_argument' });
    const cellsOnly = await remoteOrders(engine);
    await assert.rejects(write(cellsOnly.source, { deletes: [{ ...row, ...copy }] }), { code: 'read_only' });
    const authorize = (_, { action }) => action === 'read';
    const reader = await remoteOrders(engine, { writableRows: true, handler: { authorize } });
    await assert.rejects(reader.source.copy({ rowIds: [1] }), { code: 'denied' });
    for (const { grid: other } of [cellsOnly, reader])
      assert.equal((await other.execute('grid_delete_row', { rowId: 1 })).code, 'unsupported');
    assert.deepEqual(await ids(), [1, 2, 3]);
  });
}
