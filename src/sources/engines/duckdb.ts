import { DUCKDB } from '../sql/dialect.js';
import { stoppable, type Engine, type RunStatement } from './engine.js';

/** What is used of a `DuckDBConnection` from the `@duckdb/node-api` package. */
export interface DuckDbConnection {
  runAndReadAll(sql: string, values: (string | null)[]): Promise<{ getRows(): unknown[][] }>;
  interrupt(): void;
}

/** DuckDB, read-only. Give it a connection of its own, since a request that is cancelled interrupts it. */
export function duckdb(connection: DuckDbConnection): Engine {
  const run: RunStatement = async ({ sql, parameters }) => (await connection.runAndReadAll(sql, parameters)).getRows();
  let turn: Promise<unknown> = Promise.resolve();
  return {
    dialect: DUCKDB,
    read(work, signal) {
      // Requests take turns, so that an interrupt reaches only the one that it is meant for.
      const result = turn.then(() =>
        stoppable(
          signal,
          () => connection.interrupt(),
          () => work(run),
        ),
      );
      turn = result.catch(() => undefined);
      return result;
    },
  };
}
