import { PGlite } from '@electric-sql/pglite';
import { test } from 'node:test';
import { pglite } from '../../src/entries/sql.js';
import { ordersSql } from '../sources/orders.js';
import { workThroughOutages } from '../sources/outage.js';

test('a grid with a source scrolls and saves, and loses no edit while its server is away', async (t) => {
  const database = new PGlite();
  t.after(() => database.close());
  await database.exec(ordersSql(5000));
  await workThroughOutages({
    engine: pglite(database),
    exec: async (sql) => (await database.query(sql)).rows,
    stop: (gate) => (gate.isDown = true),
    start: (gate) => (gate.isDown = false),
  });
});
