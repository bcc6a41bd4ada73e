import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { internalsOf } from '../../src/controller/controller.js';
import { createGridController } from '../../src/entries/core.js';
import { exportFile, importFile } from '../../src/entries/files.js';
import { pglite } from '../../src/entries/sql.js';
import { localOrders, ordersSql, remoteOrders } from './orders.js';

const ROWS = 12_000;
const VIEW = { filter: '=[@price]>4', sort: [{ columnId: 'day', direction: 'desc' }], hidden: ['region'] };
const database = new PGlite();
const engine = pglite(database);
await database.exec(ordersSql(ROWS));
after(() => database.close());

async function textOf(controller, options) {
  const { value, message } = await exportFile(controller, options);
  assert.equal(message, undefined);
  return value.text();
}

test('an export has the bytes of a local sheet, for the person and for an agent, and keeps no rows', async () => {
  const [{ grid }, local] = [await remoteOrders(engine), localOrders(ROWS)];
  for (const controller of [grid, local]) {
    await controller.execute('grid_set_view', VIEW);
    await controller.execute('grid_select', { rowIds: [5, 6] });
  }
  for (const [kind, options] of [
    ['user', { format: 'csv' }],
    ['user', { format: 'json', scope: 'view' }],
    ['agent', { format: 'tsv', scope: 'view' }],
    ['system', { format: 'csv', scope: 'selection' }],
  ])
    assert.equal(await textOf(grid.as({ kind }), options), await textOf(local.as({ kind }), options));
  assert.ok(internalsOf(grid).state.committed.workbook.sheets[0].rowIds.size < 1000);
});

test('an export as XLSX opens with the rows of the view', async () => {
  const [{ grid }, local, opened] = [await remoteOrders(engine), localOrders(ROWS), createGridController()];
  for (const controller of [grid, local]) await controller.execute('grid_set_view', VIEW);
  const { value: file, message } = await exportFile(grid, { format: 'xlsx', scope: 'view' });
  assert.equal(message, undefined);
  assert.ok((await importFile(opened, file)).ok);
  const select = ['price', 'day', 'secret'];
  assert.deepEqual(opened.query({ select }).value.rows, local.query({ select, scope: 'view' }).value.rows);
});

test('the database is read only as fast as the file is written, and a cancelled export stops it', async () => {
  let batches = 0;
  const scan = (statement, take, signal) => engine.scan(statement, (rows) => (batches++, take(rows)), signal);
  const { grid } = await remoteOrders({ ...engine, scan });
  const stop = new AbortController();
  assert.equal((await exportFile(grid, { signal: stop.signal, onProgress: () => stop.abort() })).code, 'cancelled');
  assert.ok((await grid.execute('grid_query', { limit: 1 })).ok);
  assert.ok(batches < 6, `all ${batches} batches were read`);
});

test('an export that breaks off gives an error, never a shorter file', async () => {
  const scan = (statement, take, signal) =>
    engine.scan(statement, (rows) => take(rows).then(() => Promise.reject(new Error('lost'))), signal);
  assert.match((await exportFile((await remoteOrders({ ...engine, scan })).grid)).message, /database is down/);

  const { grid, link } = await remoteOrders(engine);
  link.send = async (request) => {
    const text = await (await link.handler(request)).text();
    return new Response(text.startsWith('[') ? text.slice(0, text.indexOf('\n') + 1) : text);
  };
  assert.match((await exportFile(grid)).message, /broke off/);
});
