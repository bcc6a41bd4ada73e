import { Failure } from '../../base/failure.js';
import { POSTGRES } from '../sql/dialect.js';
import { FORMULA_FAILED } from '../sql/operand.js';
import { stoppable, type Engine, type Scan, type Session } from './engine.js';

export interface Rows {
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

type PostgresClient = Awaited<ReturnType<PostgresPool['connect']>>;

/** A lost connection fails its query as well. Unheard, its event would end the process. */
const ignore = (): void => undefined;

/** The classes of SQLSTATE that are about the values: bad data, a broken constraint, a trigger's refusal. */
const REFUSED_VALUE = /^(?:22|23|P0001)/;

/** A write that the database refused is the person's to mend, so they get its reason. */
function explainRefusal(thrown: unknown): never {
  const { code, message } = thrown as { code?: unknown; message: string };
  const isRefusal = typeof code === 'string' && REFUSED_VALUE.test(code) && !message.includes(FORMULA_FAILED);
  throw isRefusal ? new Failure('validation_failed', `The database refused a value: ${message}.`) : thrown;
}

/** A server's own settings could round numbers as it prints them, or print dates that don't read back the same. */
const EXACT_TEXT = "select set_config('extra_float_digits', '3', true), set_config('datestyle', 'ISO', true)";
/** Has the server look for a closed connection while it works. On Windows it can't, and refuses the setting. */
const WATCH_CONNECTION = 'set local client_connection_check_interval = 500';
const INVALID_PARAMETER_VALUE = '22023';
const ROWS_PER_FETCH = 2000;

/** A cursor reads one snapshot, and costs the same for each batch however far in it lies. */
function scanIn(session: Session): Scan {
  return ({ sql, parameters }, take, signal) =>
    session(async (run) => {
      await run({ sql: `declare scan no scroll cursor for ${sql}`, parameters });
      const fetch = { sql: `fetch ${ROWS_PER_FETCH} from scan`, parameters: [] };
      for (let rows = await run(fetch); rows.length > 0; rows = await run(fetch)) await take(rows);
    }, signal);
}

/** PostgreSQL 14 or later, through a pool of the `pg` package. */
export function postgres(pool: PostgresPool): Engine {
  let watchesConnection = true;

  /** Starts a transaction, and gives the id of the server's process for it. */
  async function begin(client: PostgresClient, mode: string): Promise<unknown> {
    const watch = watchesConnection ? `${WATCH_CONNECTION};` : '';
    try {
      const results = await client.query({ text: `begin ${mode}; ${watch} ${EXACT_TEXT}, pg_backend_pid() as pid` });
      return ([results].flat().at(-1)?.rows[0] as { pid: unknown }).pid;
    } catch (thrown) {
      if (!watch || (thrown as { code?: unknown }).code !== INVALID_PARAMETER_VALUE) throw thrown;
      watchesConnection = false;
      await client.query({ text: 'rollback' });
      return begin(client, mode);
    }
  }

  async function cancel(pid: unknown): Promise<void> {
    const client = await pool.connect();
    client.on('error', ignore);
    await client.query({ text: 'select pg_cancel_backend($1)', values: [pid] }).finally(() => client.release(true));
  }

  const session =
    (mode: 'read only' | 'read write'): Session =>
    async (work, signal) => {
      const client = await pool.connect();
      client.on('error', ignore);
      let pid: unknown;
      let isReleased = false;
      const release = (destroy: boolean): void => {
        if (!isReleased) client.release(destroy);
        isReleased = true;
      };
      // Closing the connection is what stops the work and rolls it back, once the server looks.
      const stop = (): void => {
        release(true);
        if (!watchesConnection && pid !== undefined) cancel(pid).catch(ignore);
      };
      try {
        const result = await stoppable(signal, stop, async () => {
          pid = await begin(client, mode);
          return work(
            async ({ sql, parameters }) =>
              (await client.query({ text: sql, values: parameters, rowMode: 'array' })).rows as unknown[][],
          );
        });
        await client.query({ text: 'commit' });
        client.off('error', ignore);
        release(false);
        return result;
      } catch (thrown) {
        release(true);
        return explainRefusal(thrown);
      }
    };
  const read = session('read only');
  return { dialect: POSTGRES, read, scan: scanIn(read), write: session('read write') };
}

/** PostgreSQL inside this process. A statement that has started can't be stopped. */
export function pglite(database: PgliteDatabase): Engine {
  const session: Session = (work) =>
    database
      .transaction(async (tx) => {
        await tx.query(EXACT_TEXT, [], {});
        return work(
          async ({ sql, parameters }) => (await tx.query(sql, parameters, { rowMode: 'array' })).rows as unknown[][],
        );
      })
      .catch(explainRefusal);
  return { dialect: POSTGRES, read: session, scan: scanIn(session), write: session };
}
