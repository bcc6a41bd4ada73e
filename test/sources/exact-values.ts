// Values that a database holds and a cell doesn't. Each `database` gives `{ engine, exec }`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSourceController } from '../../src/entries/sql.js';
import { served } from './support.js';

const typed = (types) => Object.entries(types).map(([id, type]) => ({ id, type }));
const idsWhere = async (source, where) => (await source.query({ select: ['id'], where })).rows.flat();

export function testFourByteNumbers(name, database) {
  test(`${name}: a real reads, filters and sums as the database prints it`, async () => {
    const { engine, exec } = await database();
    await exec('drop table if exists reals');
    await exec('create table reals (id integer, price real)');
    await exec("insert into reals values (1, real '19.99'), (2, real '1234.567'), (3, real '1.2345e15'), (4, null)");
    const { source } = served(engine, 'reals', { key: 'id', columns: typed({ id: 'number', price: 'number' }) });
    const prices = (await source.rows({ limit: 4 })).map(({ values }) => values[1]);
    assert.deepEqual(prices, [19.99, 1234.567, 1.2345e15, null]);
    for (const [i, value] of prices.slice(0, 3).entries())
      assert.deepEqual(await idsWhere(source, { column: 'price', op: 'eq', value }), [i + 1]);
    const sum = { where: '=[@id]<3', aggregate: [{ fn: 'sum', column: 'price' }] };
    assert.deepEqual((await source.query(sum)).rows, [[1254.557]]);
  });
}

export function testEndlessDates(name, database) {
  test(`${name}: an infinite date is #NUM! in its own row or group, and spoils no other`, async () => {
    const { engine, exec } = await database();
    await exec('drop table if exists terms');
    await exec('create table terms (id integer, day date, moment timestamp)');
    await exec(`insert into terms values (1, '2025-03-05', '2025-03-05 10:00:00'), (2, 'infinity', 'infinity'),
      (3, '-infinity', '-infinity'), (4, null, null)`);
    const columns = typed({ id: 'number', day: 'date', moment: 'datetime' });
    const { source } = served(engine, 'terms', { key: 'id', columns });
    const error = { error: '#NUM!' };
    const periods = { day: '2025-03-05', week: '2025-03-03', month: '2025-03', quarter: '2025-Q1', year: '2025' };
    for (const column of ['day', 'moment']) {
      for (const [bucket, period] of Object.entries(periods)) {
        const orderBy = [{ columnId: 'n', direction: 'asc' }];
        const { rows } = await source.query({
          groupBy: [{ column, bucket }],
          aggregate: [{ fn: 'sum', column: 'id', as: 'n' }],
          orderBy,
        });
        assert.deepEqual(rows, [
          [period, 1],
          [null, 4],
          [error, 5],
        ]);
      }
      const years = await source.query({
        select: [column, { as: 'y', formula: `=IFERROR(YEAR([@${column}]),-1)` }],
        offset: 1,
      });
      assert.deepEqual(years.rows, [
        [error, -1],
        [error, -1],
        [null, 1900],
      ]);
      assert.deepEqual(await idsWhere(source, { column, op: 'gt', value: '2025-01-01' }), [1, 2]);
      const found = await source.rows({ search: { text: '2025', columnIds: [column] }, limit: 9 });
      assert.deepEqual(
        found.map(({ id }) => id),
        [1],
      );
    }
  });
}

/** For PostgreSQL, whose `exec` gives the rows of its last statement. */
export function testExactValues(name, database) {
  const TYPES = { id: 'number', at: 'datetime', zoned: 'datetime', big: 'number', cash: 'number', due: 'date' };
  const OTHERS = { at: '2030-01-01T00:00:00', zoned: '2030-01-01T00:00:00', big: 1, cash: 2.5, due: '2030-01-01' };

  async function start() {
    const { engine, exec } = await database();
    await exec(`drop table if exists exact; drop domain if exists amount; create domain amount as money;
      create table exact (id integer primary key, at timestamp, zoned timestamptz, big numeric, cash amount, due date);
      insert into exact values (1, '2024-01-02 03:04:05.123456', '2024-11-03 01:30-04', 1234567890123456.1234, 1234.56, 'infinity')`);
    const inNewYork = (work, signal) => (session) =>
      session(
        async (run) => (await run({ sql: "set local timezone = 'America/New_York'", parameters: [] }), work(run)),
        signal,
      );
    const zoned = {
      ...engine,
      read: (...args) => inNewYork(...args)(engine.read),
      write: (...args) => inNewYork(...args)(engine.write),
    };
    const { source } = served(zoned, 'exact', { key: 'id', columns: typed(TYPES), writable: true });
    const grid = await createSourceController(source);
    const stored = async () => (await exec('select exact::text as text from exact'))[0].text;
    return { grid, source, exec, stored, original: await stored() };
  }

  test(`${name}: money is a number to read, filter, sum and edit`, async () => {
    const { grid, source, exec } = await start();
    assert.deepEqual(await idsWhere(source, { column: 'cash', op: 'eq', value: 1234.56 }), [1]);
    assert.ok((await grid.execute('grid_set_cell', { rowId: 1, columnId: 'cash', value: -7.25 })).ok);
    assert.deepEqual((await source.query({ aggregate: [{ fn: 'sum', column: 'cash' }] })).rows, [[-7.25]]);
    assert.deepEqual(await exec('select cash::numeric::text from exact'), [{ cash: '-7.25' }]);
  });

  test(`${name}: undo puts back exactly what was stored, also after redo`, async () => {
    const { grid, stored, original } = await start();
    assert.ok((await grid.execute('grid_update_row', { rowId: 1, patch: OTHERS })).ok);
    const edited = await stored();
    assert.notEqual(edited, original);
    for (const [tool, expected] of [
      ['grid_undo', original],
      ['grid_redo', edited],
      ['grid_undo', original],
    ]) {
      const { message } = await grid.execute(tool);
      assert.deepEqual([message, await stored()], [undefined, expected]);
    }
  });

  test(`${name}: an agent's undo, which goes by way of a draft, is exact too`, async () => {
    const { grid, stored, original } = await start();
    const agent = grid.as({ kind: 'agent' });
    for (const patch of [OTHERS, { big: 2 }]) {
      await agent.execute('grid_update_row', { rowId: 1, patch });
      assert.ok((await grid.draft.acceptAsync()).ok);
    }
    await agent.execute('grid_undo');
    await agent.execute('grid_undo');
    assert.equal((await grid.draft.acceptAsync()).message, undefined);
    assert.equal(await stored(), original);
  });

  test(`${name}: someone else's change is a conflict even if a cell can't show it`, async () => {
    for (const change of [
      "at = at + interval '1 microsecond'",
      "zoned = zoned + interval '1 hour'",
      'big = big + 0.0001',
    ]) {
      const { grid, exec } = await start();
      await grid.execute('grid_get_data', {});
      await exec(`update exact set ${change}`);
      const edit = () => grid.execute('grid_update_row', { rowId: 1, patch: OTHERS });
      assert.deepEqual([(await edit()).code, (await edit()).ok], ['conflict', true], change);
    }
  });
}
