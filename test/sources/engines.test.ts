import { DuckDBInstance } from '@duckdb/node-api';
import { PGlite } from '@electric-sql/pglite';
import { after } from 'node:test';
import { duckdb, pglite } from '../../src/entries/sql.js';
import { testAgreement } from './agreement.js';
import { testEndlessDates, testFourByteNumbers } from './exact-values.js';
import { testScans } from './scans.js';

const database = new PGlite();
const connection = await (await DuckDBInstance.create()).connect();
after(() => Promise.all([database.close(), connection.closeSync()]));

for (const [name, engine, exec] of [
  ['PGlite', pglite(database), (sql) => database.exec(sql)],
  ['DuckDB', duckdb(connection), (sql) => connection.run(sql)],
]) {
  testAgreement(name, () => ({ engine, exec }), 250);
  testFourByteNumbers(name, () => ({ engine, exec }));
  testEndlessDates(name, () => ({ engine, exec }));
  testScans(name, () => ({ engine, exec }));
}
