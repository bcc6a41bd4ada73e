import type { Dialect } from '../sql/dialect.js';

export interface Statement {
  readonly sql: string;
  readonly parameters: (string | null)[];
}

/** Runs a statement, and gives each row as a list of its cells. */
export type RunStatement = (statement: Statement) => Promise<unknown[][]>;

/** Lends a connection to some work. The signal stops whatever the database is doing for it. */
export type Session = <T>(work: (run: RunStatement) => Promise<T>, signal: AbortSignal) => Promise<T>;

/** Runs a statement whose result may be of any length. The next batch isn't read until `take` is done with this one. */
export type Scan = (
  statement: Statement,
  take: (rows: unknown[][]) => Promise<void>,
  signal: AbortSignal,
) => Promise<void>;

/** A database, through the client that the host supplies. */
export interface Engine {
  /** @internal Its type is made of Kysely's, which a host needn't have installed. */
  readonly dialect: Dialect;
  readonly read: Session;
  readonly scan: Scan;
  /** In one transaction, which is rolled back if the work rejects. */
  readonly write?: Session;
}

/** Does some work, and calls `stop` if the signal aborts meanwhile. */
export async function stoppable<T>(signal: AbortSignal, stop: () => void, work: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  signal.addEventListener('abort', stop);
  try {
    return await work();
  } finally {
    signal.removeEventListener('abort', stop);
  }
}
