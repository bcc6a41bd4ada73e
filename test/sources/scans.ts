import assert from 'node:assert/strict';
import { test } from 'node:test';
import { served, tableSql } from './support.js';

/** Tests of reading a whole view. `database` gives `{ engine, exec }`. */
export function testScans(name, database) {
  let made;
  async function makeTable() {
    const { engine, exec } = await database();
    const digits = Array.from({ length: 100 }, (_, id) => ({ id }));
    for (const statement of tableSql('hundred', [{ id: 'id', type: 'number' }], digits)) await exec(statement);
    await exec('drop table if exists many');
    await exec('create table many as select a.id * 100 + b.id as id from hundred as a cross join hundred as b');
    return served(engine, 'many', { key: 'id', columns: [{ id: 'id', type: 'number' }] }, { maxRows: 100 }).source;
  }

  test(`${name}: a scan gives every row of a view in order, however few one request may read`, async () => {
    const source = await (made ??= makeTable());
    const ids = [];
    const view = { filter: '=[@id]>=1000', sort: [{ columnId: 'id', direction: 'desc' }] };
    await source.scan(view, async (rows) => void ids.push(...rows.flat()));
    assert.deepEqual(
      ids,
      Array.from({ length: 9000 }, (_, i) => 9999 - i),
    );
  });

  test(`${name}: a scan that its reader gives up frees the connection`, async () => {
    const source = await (made ??= makeTable());
    await assert.rejects(
      source.scan({}, () => Promise.reject(new Error('The disk is full.'))),
      /disk is full/,
    );
    assert.equal((await source.rows({ limit: 1 })).length, 1);
  });
}
