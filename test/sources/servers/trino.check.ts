import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { trino } from '../../../src/entries/sql.js';
import { testAgreement } from '../agreement.js';
import { testFourByteNumbers } from '../exact-values.js';
import { testScans } from '../scans.js';
import { openTable } from '../page.js';
import { served, until } from '../support.js';
import { startTrino } from './trino.js';

const server = await startTrino();
after(() => server.close());
const engine = trino({
  url: server.url,
  user: 'test',
  headers: { 'x-trino-catalog': 'memory', 'x-trino-schema': 'default' },
});
const exec = (sql) => engine.read((run) => run({ sql, parameters: [] }), new AbortController().signal);

const typed = (type, ids) => ids.split(' ').map((id) => ({ id, type }));
const LINEITEM = {
  from: ['tpch', 'sf1', 'lineitem'],
  key: ['orderkey', 'linenumber'],
  columns: [
    ...typed('number', 'orderkey linenumber partkey suppkey quantity extendedprice discount tax'),
    ...typed('text', 'returnflag linestatus'),
    ...typed('date', 'shipdate commitdate receiptdate'),
    ...typed('text', 'shipinstruct shipmode comment'),
  ],
};

const TPCH_QUERY_1 = {
  where: '=[@shipdate]<=DATE(1998,12,1)-90',
  groupBy: ['returnflag', 'linestatus'],
  aggregate: [
    { fn: 'sum', column: 'quantity', as: 'sum_qty' },
    { fn: 'sum', column: 'extendedprice', as: 'sum_base_price' },
    { fn: 'sum', formula: '=[@extendedprice]*(1-[@discount])', as: 'sum_disc_price' },
    { fn: 'sum', formula: '=[@extendedprice]*(1-[@discount])*(1+[@tax])', as: 'sum_charge' },
    { fn: 'avg', column: 'quantity', as: 'avg_qty' },
    { fn: 'avg', column: 'extendedprice', as: 'avg_price' },
    { fn: 'avg', column: 'discount', as: 'avg_disc' },
    { fn: 'count', as: 'count_order' },
  ],
};

/** The answer that the TPC publishes for scale factor 1, which is rounded to hundredths. */
const PUBLISHED = [
  ['A', 'F', 37734107, 56586554400.73, 53758257134.87, 55909065222.83, 25.52, 38273.13, 0.05, 1478493],
  ['N', 'F', 991417, 1487504710.38, 1413082168.05, 1469649223.19, 25.52, 38284.47, 0.05, 38854],
  ['N', 'O', 74476040, 111701729697.74, 106118230307.61, 110367043872.5, 25.5, 38249.12, 0.05, 2920374],
  ['R', 'F', 37719753, 56568041380.9, 53741292684.6, 55889619119.83, 25.51, 38250.85, 0.05, 1478870],
];

test('Trino: the grid scrolls, sorts and filters 6 million rows in flat memory, and answers TPC-H query 1', async (t) => {
  const table = await openTable('lineitem', LINEITEM, { engine, timeoutMs: 240_000 });
  t.after(() => table.close());
  const keyAt = async (row) => (await table.textsAt(row)).slice(0, 2).map(Number);
  const firstKey = async (rest) =>
    (await exec(`select orderkey, linenumber from tpch.sf1.lineitem ${rest} limit 1`))[0];
  assert.deepEqual(await keyAt(0), [1, 1]);
  assert.equal(await table.page.evaluate(() => grid.controller.getSchema().rowCount), 6_001_215);
  const bytes = [await table.bytesInUse()];

  await table.scrollTo(2_500_000);
  assert.deepEqual(await keyAt(2_500_000), await firstKey('order by 1, 2 offset 2500000'));
  await table.scrollTo(6_001_214);
  assert.deepEqual(await keyAt(6_001_214), [6_000_000, 2]);
  bytes.push(await table.bytesInUse());

  const filter = {
    and: [
      { column: 'shipmode', op: 'eq', value: 'air' },
      { column: 'shipdate', op: 'eq', value: '1995' },
    ],
  };
  const shown = await table.run('grid_set_view', { filter, sort: [{ columnId: 'extendedprice', direction: 'desc' }] });
  const where = "where shipmode = 'AIR' and year(shipdate) = 1995";
  assert.deepEqual([[shown.value.rowCount]], await exec(`select count(*) from tpch.sf1.lineitem ${where}`));
  assert.deepEqual(await keyAt(0), await firstKey(`${where} order by extendedprice desc, 1, 2`));
  bytes.push(await table.bytesInUse());

  const { value, message } = await table.run('grid_query', TPCH_QUERY_1);
  assert.ok(value, message);
  for (const row of [value.columns, ...value.rows]) t.diagnostic(row.join(' | '));
  // Trino's table holds doubles, so the last digit of a sum of millions depends on their order.
  const isNear = (cell, published) =>
    typeof cell === 'number' && Math.abs(cell - published) <= 0.005 + published * 1e-12;
  assert.deepEqual(
    value.rows.map((row, r) => row.map((cell, c) => (isNear(cell, PUBLISHED[r][c]) ? PUBLISHED[r][c] : cell))),
    PUBLISHED,
  );

  t.diagnostic(`memory in the page, MB: ${bytes.map((size) => (size / 1e6).toFixed(1)).join(', ')}`);
  assert.ok(Math.max(...bytes) - bytes[0] < 5e6, 'four bytes for each row of the table would be 24 MB');
  assert.deepEqual(table.problems(), []);
});

test('Trino: a request past the time limit is cancelled in the cluster', async () => {
  const { source } = served(
    engine,
    'lineitem',
    { ...LINEITEM, from: ['tpch', 'sf1000', 'lineitem'] },
    { timeoutMs: 3000 },
  );
  await assert.rejects(source.query({ aggregate: [{ fn: 'sum', column: 'tax' }] }), { code: 'limit_exceeded' });
  const state = "select error_code from system.runtime.queries where query like '%su' || 'm(%sf1000%'";
  await until(async () => (await exec(state))[0][0] === 'USER_CANCELED');
});

testAgreement('Trino', () => ({ engine, exec }), 250);
testFourByteNumbers('Trino', () => ({ engine, exec }));
testScans('Trino', () => ({ engine, exec }));
