// Stand-ins that hold the engines to rules which PGlite and DuckDB don't have.
import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { postgres, trino } from '../../src/entries/sql.js';
import { ordersSql, remoteOrders } from './orders.js';
import { until } from './support.js';

/** A cluster whose query has two pages, behind a gateway that first gives each request the listed refusals. */
async function cluster(t, refusals, headers = {}) {
  const requests = [];
  const server = createServer(({ method, url }, response) => {
    const tries = requests.filter((other) => other.url === url && other.method === method).length;
    requests.push({ method, url, at: performance.now() });
    const refusal = refusals(url)[tries];
    if (refusal && method !== 'DELETE') return response.writeHead(refusal, headers).end('The gateway says no.');
    const page = url === '/v1/statement' ? 0 : +url.slice(1);
    response.end(
      JSON.stringify({ data: page ? [[page]] : undefined, nextUri: page < 2 ? `${base}/${page + 1}` : undefined }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const base = `http://127.0.0.1:${server.address().port}`;
  const select = (signal = new AbortController().signal) =>
    trino({ url: base, user: 'test' }).read((run) => run({ sql: 'select 1', parameters: [] }), signal);
  return { select, requests };
}

test('Trino: 502, 503 and 504 are tried again after a pause, and no page is lost or doubled', async (t) => {
  const { select, requests } = await cluster(t, (url) => (url === '/2' ? [502, 504] : [503]));
  assert.deepEqual(await select(), [[1], [2]]);
  assert.deepEqual(
    requests.map(({ method }) => method),
    ['POST', 'POST', 'GET', 'GET', 'GET', 'GET', 'GET'],
  );
  assert.ok(requests[1].at - requests[0].at >= 45);
});

test('Trino: a 429 is tried again when Retry-After says', async (t) => {
  const { select, requests } = await cluster(t, (url) => (url === '/v1/statement' ? [429] : []), {
    'retry-after': '1',
  });
  assert.deepEqual(await select(), [[1], [2]]);
  assert.ok(requests[1].at - requests[0].at >= 950);
});

test('Trino: any other status fails the query, and so does cancelling during a pause', async (t) => {
  const failing = await cluster(t, (url) => (url === '/1' ? [500] : []));
  await assert.rejects(failing.select(), /HTTP 500: The gateway says no/);
  const busy = await cluster(t, (url) => (url === '/1' ? [503] : []), { 'retry-after': '3600' });
  const stop = new AbortController();
  const selecting = busy.select(stop.signal);
  await until(() => busy.requests.length === 2);
  stop.abort();
  await assert.rejects(selecting, { name: 'AbortError' });
  for (const { requests } of [failing, busy]) await until(() => requests.at(-1).method === 'DELETE');
});

test("PostgreSQL on Windows, which can't watch for closed connections, is asked to only once", async (t) => {
  const database = new PGlite();
  t.after(() => database.close());
  await database.exec(ordersSql(5));
  let refusals = 0;
  const client = {
    on() {},
    off() {},
    release() {},
    async query({ text, values, rowMode }) {
      if (!/client_connection_check_interval = [1-9]/.test(text))
        return values ? database.query(text, values, { rowMode }) : database.exec(text);
      refusals++;
      // A value that is out of range everywhere gets the code that Windows gives, and spoils the transaction alike.
      return database.exec(text.replace(/interval = \d+/, 'interval = -5'));
    },
  };
  const { grid } = await remoteOrders(postgres({ connect: async () => client }));
  assert.ok((await grid.execute('grid_set_cell', { rowId: 1, columnId: 'price', value: 11 })).ok);
  assert.deepEqual((await grid.execute('grid_query', { aggregate: [{ fn: 'sum', column: 'price' }] })).value.rows, [
    [25],
  ]);
  assert.equal(refusals, 1);
});
