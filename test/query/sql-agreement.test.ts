import { PGlite } from '@electric-sql/pglite';
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { COLUMNS, randomQueries, randomRows } from '../support/random-queries.js';
import { querySql, tableSql } from './as-sql.js';

const database = new PGlite();
after(() => database.close());

const isClose = (a, b) =>
  typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(b));

// The larger table passes the sizes at which sorting, reading and grouping change their method.
for (const [rowCount, queryCount, seed] of [
  [60, 350, 1],
  [900, 150, 2],
]) {
  test(`${queryCount} random queries over ${rowCount} rows agree with PostgreSQL`, async () => {
    const rows = randomRows(rowCount, seed);
    const grid = createGridController({ columns: COLUMNS, rows });
    await database.exec(`drop table if exists cells; ${tableSql(rows)}`);
    let answered = 0;
    for (const query of randomQueries(queryCount, seed)) {
      const all = (await database.query(querySql(query))).rows.map(({ cells }) => cells);
      const { offset = 0, limit = Infinity } = query;
      const expected = all.slice(offset, offset + limit);
      const result = grid.query(query);
      assert.ok(result.ok, `${result.message} ${JSON.stringify(query)}`);
      const actual = result.value.rows.map((row, r) =>
        row.map((value, c) =>
          value?.error === '#DIV/0!' ? null : isClose(value, expected[r]?.[c]) ? expected[r][c] : value,
        ),
      );
      assert.deepEqual(
        { query, rows: actual, total: result.value.total },
        { query, rows: expected, total: all.length },
      );
      if (expected.length > 0) answered++;
    }
    assert.ok(answered > queryCount / 2, `only ${answered} queries had rows to compare`);
  });
}
