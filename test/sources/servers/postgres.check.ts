import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { postgres } from '../../../src/entries/sql.js';
import { testAgreement } from '../agreement.js';
import { ORDER_COLUMNS, ordersSql, remoteOrders } from '../orders.js';
import { workThroughOutages } from '../outage.js';
import { openTable } from '../page.js';
import { until } from '../support.js';
import { testEndlessDates, testExactValues, testFourByteNumbers } from '../exact-values.js';
import { testRowWrites } from '../row-writes.js';
import { testScans } from '../scans.js';
import { testWrites } from '../writes.js';
import { startPostgres } from './postgres.js';

const server = await startPostgres();
after(() => server.close());
const engine = postgres(server.pool);
const exec = async (sql) => [await server.pool.query(sql)].flat().at(-1).rows;
const waiting = async () => (await exec("select from pg_stat_activity where wait_event_type = 'Lock'")).length;

/** Takes a lock on a connection of its own, and gives the function that lets go of it. */
async function holding(statement) {
  const client = await server.pool.connect();
  client.on('error', () => undefined);
  await client.query(`begin; ${statement}`);
  return () => client.release(true);
}

testAgreement('PostgreSQL', () => ({ engine, exec }), 250);
for (const define of [testWrites, testRowWrites, testExactValues, testFourByteNumbers, testEndlessDates, testScans])
  define('PostgreSQL', () => ({ engine, exec }));

test("PostgreSQL: where it can't watch connections, as on Windows, requests work and can still be stopped", async (t) => {
  await exec(ordersSql(10));
  // The real server refuses this value with the code that one on Windows gives for any but 0.
  const refusing = (text) => text.replace(/(client_connection_check_interval = )\d+/, '$1-5');
  const pool = {
    async connect() {
      const client = await server.pool.connect();
      const [on, off, release] = ['on', 'off', 'release'].map((method) => client[method].bind(client));
      return { on, off, release, query: (query) => client.query({ ...query, text: refusing(query.text) }) };
    },
  };
  const { grid } = await remoteOrders(postgres(pool), { handler: { timeoutMs: 3000 } });
  t.after(await holding('lock table orders'));
  assert.equal((await grid.execute('grid_query', {})).code, 'limit_exceeded');
  await until(async () => (await waiting()) === 0);
});

test('PostgreSQL: a request past the time limit is refused, and stops in the database too', async (t) => {
  await exec(ordersSql(10));
  const { grid } = await remoteOrders(engine, { handler: { timeoutMs: 3000 } });
  t.after(await holding('lock table orders'));
  assert.equal((await grid.execute('grid_query', {})).code, 'limit_exceeded');
  await until(async () => (await waiting()) === 0);
});

test('PostgreSQL: a crash in the middle of a transaction saves none of a draft, and loses none', async () => {
  await exec(`${ordersSql(10)};
    create function wait_at_3() returns trigger language plpgsql as $$ begin perform pg_advisory_xact_lock(new.id); return new; end $$;
    create trigger waits before update on orders for each row execute function wait_at_3()`);
  const { grid, agent } = await remoteOrders(engine);
  const sum = async () => +(await exec('select sum(price) from orders'))[0].sum;
  await agent.execute('grid_update_rows', { set: [{ column: 'price', formula: '=[@price]*2' }] });
  const release = await holding('select pg_advisory_xact_lock(3)');
  const accepting = grid.draft.acceptAsync();
  await until(waiting);
  await server.stop();
  release();
  assert.match((await accepting).message, /isn't confirmed as saved. The database is down/);
  await server.start();
  assert.deepEqual([await sum(), grid.draft.changes().length], [55, 10]);
  assert.ok((await grid.draft.acceptAsync()).ok);
  assert.equal(await sum(), 110);
});

test('PostgreSQL: the grid says when the server is stopped, keeps the edit, and recovers', async () => {
  await exec(ordersSql(5000));
  await workThroughOutages({ engine, exec, stop: server.stop, start: server.start });
});

test('PostgreSQL: memory in the page stays level while it scrolls through many times what it keeps', async (t) => {
  await exec(`${ordersSql(40_000)}; update orders set secret = repeat(md5(id::text), 8)`);
  const table = await openTable('orders', { key: 'id', columns: ORDER_COLUMNS }, { engine });
  t.after(() => table.close());
  const bytes = [];
  await table.textsAt(0);
  // Each stop lies across two pages.
  for (let row = 400; row < 40_000; row += 400) {
    await table.scrollTo(row - 2);
    await Promise.all([table.textsAt(row - 1), table.textsAt(row)]);
    if (row % 8000 === 7600) bytes.push(await table.bytesInUse());
  }
  t.diagnostic(`memory in the page, MB: ${bytes.map((size) => (size / 1e6).toFixed(1)).join(', ')}`);
  assert.ok(bytes.at(-1) - bytes[0] < 4e6, 'the text of the rows in between alone is 8 MB');
});
