import { createGridController } from '../../src/entries/core.js';
import { createSourceController } from '../../src/entries/sql.js';
import { served } from './support.js';

export const ORDER_COLUMNS = [
  { id: 'id', type: 'number' },
  { id: 'region', header: 'Sales region', type: 'text' },
  { id: 'price', type: 'number' },
  { id: 'day', type: 'date' },
  { id: 'secret', type: 'text', agentReadable: false },
];

/** A PostgreSQL table whose every value follows from its row's id. `unlisted` is served to nobody. */
export function ordersSql(count) {
  return `drop table if exists orders;
    create table orders (id integer primary key, region text, price numeric(10, 2) check (price >= 0), day date, secret text, unlisted text);
    insert into orders select n, (array['North', 'south', 'East', null])[n % 4 + 1], n % 50, date '2025-01-01' + n % 90, 's' || n, 'hidden'
    from generate_series(1, ${count}) as n`;
}

/** The same rows in a local sheet. */
export function localOrders(count) {
  const rows = Array.from({ length: count }, (_, i) => i + 1).map((id) => ({
    id,
    region: ['North', 'south', 'East', null][id % 4],
    price: id % 50,
    day: new Date(Date.UTC(2025, 0, 1 + (id % 90))).toISOString().slice(0, 10),
    secret: `s${id}`,
  }));
  return createGridController({ columns: ORDER_COLUMNS, rows });
}

export const SECRET = 'a secret that is long enough to be taken';

/** A controller on the table `orders`, by way of a handler. */
export async function remoteOrders(engine, { writable = true, writableRows, handler = {}, ...options } = {}) {
  const table = { key: 'id', columns: ORDER_COLUMNS, writable, writableRows };
  const { source, link } = served(engine, 'orders', table, { secret: SECRET, ...handler });
  const grid = await createSourceController(source, options);
  return { grid, agent: grid.as({ kind: 'agent' }), source, link };
}
