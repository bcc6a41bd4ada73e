import { DuckDBInstance } from '@duckdb/node-api';
import { PGlite } from '@electric-sql/pglite';
import { after } from 'node:test';
import { duckdb, pglite } from '../../src/entries/sql.js';
import { testAgreement } from './agreement.js';

const database = new PGlite();
const connection = await (await DuckDBInstance.create()).connect();
after(() => Promise.all([database.close(), connection.closeSync()]));

testAgreement('PGlite', () => ({ engine: pglite(database), exec: (sql) => database.exec(sql) }), 250);
testAgreement('DuckDB', () => ({ engine: duckdb(connection), exec: (sql) => connection.run(sql) }), 250);
