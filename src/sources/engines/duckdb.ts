import { DUCKDB } from '../sql/dialect.js';
import { stoppable, type Engine, type RunStatement, type Scan, type Session } from './engine.js';

/** What is used of a `DuckDBConnection` from the `@duckdb/node-api` package. */
export interface DuckDbConnection {
  runAndReadAll(sql: string, values: (string | null)[]): Promise<{ getRows(): unknown[][] }>;
  stream(sql: string, values: (string | null)[]): Promise<{ fetchChunk(): Promise<{ getRows(): unknown[][] } | null> }>;
  interrupt(): void;
}

/** DuckDB, read-only. Give it a connection of its own, since a request that is cancelled interrupts it. */
export function duckdb(connection: DuckDbConnection): Engine {
  const run: RunStatement = async ({ sql, parameters }) => (await connection.runAndReadAll(sql, parameters)).getRows();
  let turn: Promise<unknown> = Promise.resolve();
  const read: Session = (work, signal) => {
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
  };
  const scan: Scan = ({ sql, parameters }, take, signal) =>
    read(async () => {
      const result = await connection.stream(sql, parameters);
      const readOn = async (use: typeof take): Promise<void> => {
        for (let rows; (rows = (await result.fetchChunk())?.getRows())?.length;) await use(rows);
      };
      await readOn(take).catch(async (thrown: unknown) => {
        // The connection takes no other statement until this result has been read to its end.
        connection.interrupt();
        await readOn(() => Promise.resolve()).catch(() => undefined);
        throw thrown;
      });
      // An interrupted result just ends.
      signal.throwIfAborted();
    }, signal);
  return { dialect: DUCKDB, read, scan };
}
