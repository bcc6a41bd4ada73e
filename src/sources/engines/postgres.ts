import { Failure } from '../../base/failure.js';
import { POSTGRES } from '../sql/dialect.js';
import { FORMULA_FAILED } from '../sql/operand.js';
import { stoppable, type Engine, type Session } from './engine.js';

interface Rows {
  readonly rows: unknown[];
}

/** What is used of a `Pool` from the `pg` package. */
export interface PostgresPool {
  connect(): Promise<{
    query(query: { text: string; values?: unknown[]; rowMode?: 'array' }): Promise<Rows>;
    on(event: 'error', listener: () => void): unknown;
    off(event: 'error', listener: () => void): unknown;
    release(destroy?: boolean): void;
  }>;
}

/** What is used of a `PGlite`. */
export interface PgliteDatabase {
  transaction<T>(
    work: (tx: { query(text: string, values: unknown[], options: object): Promise<Rows> }) => Promise<T>,
  ): Promise<T>;
}

/** The classes of SQLSTATE that are about the values: bad data, a broken constraint, a trigger's refusal. */
const REFUSED_VALUE = /^(?:22|23|P0001)/;

/** A write that the database refused is the person's to mend, so they get its reason. */
function explainRefusal(thrown: unknown): never {
  const { code, message } = thrown as { code?: unknown; message: string };
  const isRefusal = typeof code === 'string' && REFUSED_VALUE.test(code) && !message.includes(FORMULA_FAILED);
  throw isRefusal ? new Failure('validation_failed', `The database refused a value: ${message}.`) : thrown;
}

/** PostgreSQL 14 or later, through a pool of the `pg` package. */
export function postgres(pool: PostgresPool): Engine {
  const session =
    (mode: 'read only' | 'read write'): Session =>
    async (work, signal) => {
      const client = await pool.connect();
      // A lost connection fails the query as well. Unheard, its event would end the process.
      const ignore = (): void => undefined;
      client.on('error', ignore);
      let isReleased = false;
      const release = (destroy: boolean): void => {
        if (!isReleased) client.release(destroy);
        isReleased = true;
      };
      try {
        // Closing the connection is what stops the work and rolls it back, once the server looks.
        const result = await stoppable(
          signal,
          () => release(true),
          async () => {
            await client.query({ text: `begin ${mode}; set local client_connection_check_interval = 500` });
            return work(
              async ({ sql, parameters }) =>
                (await client.query({ text: sql, values: parameters, rowMode: 'array' })).rows as unknown[][],
            );
          },
        );
        await client.query({ text: 'commit' });
        client.off('error', ignore);
        release(false);
        return result;
      } catch (thrown) {
        release(true);
        return explainRefusal(thrown);
      }
    };
  return { dialect: POSTGRES, read: session('read only'), write: session('read write') };
}

/** PostgreSQL inside this process. A statement that has started can't be stopped. */
export function pglite(database: PgliteDatabase): Engine {
  const session: Session = (work) =>
    database
      .transaction((tx) =>
        work(
          async ({ sql, parameters }) => (await tx.query(sql, parameters, { rowMode: 'array' })).rows as unknown[][],
        ),
      )
      .catch(explainRefusal);
  return { dialect: POSTGRES, read: session, write: session };
}
