import { Failure, fail } from '../../base/failure.js';
import { untilAborted } from '../../base/until-aborted.js';
import { quote } from '../../values/names.js';
import type { Engine, Session } from '../engines/engine.js';
import type { SourceColumn, TableSource } from '../source.js';
import { FORMULA_FAILED } from './operand.js';
import { compileQuery } from './query.js';
import { rowsStatement, toSourceRow } from './rows.js';
import { toStatement, type RunSql } from './statement.js';
import { withStoredTypes } from './stored-types.js';
import { defineTable, isWritable, type SqlTable } from './table.js';
import type { TableColumn, TableDefinition } from './table-definition.js';
import { createSeal } from './write/seal.js';
import { WholeRows } from './write/whole-rows.js';
import { writeRows } from './write/write.js';

export interface SqlOptions {
  /** What `postgres`, `pglite`, `duckdb` or `trino` gives. */
  readonly engine: Engine;
  /** The most rows that one request reads or writes. The default is 10,000. */
  readonly maxRows?: number;
  /** How long the database may work on one request. The default is 30 seconds. */
  readonly timeoutMs?: number;
  /** For `writableRows`: at least 32 random characters, the same on every server. It seals the copies that undo keeps. */
  readonly secret?: string;
}

export interface SqlSourceOptions extends SqlOptions {
  /** What the sheet is called. */
  readonly name: string;
  readonly table: TableDefinition;
}

const DEFAULT_MAX_ROWS = 10_000;
const DEFAULT_TIMEOUT_MS = 30_000;
const SHORTEST_SECRET = 32;

const published = ({ column: _, ...column }: TableColumn): SourceColumn => column;

/** A table of a database that this process is connected to. Every request is checked against the definition. */
export function createSqlSource(options: SqlSourceOptions): TableSource {
  const { engine, name, maxRows = DEFAULT_MAX_ROWS, timeoutMs = DEFAULT_TIMEOUT_MS, secret = '' } = options;
  const { dialect, read, write } = engine;
  const defined = defineTable(name, options.table, dialect);
  const { writableRows } = defined;
  if (isWritable(defined) && !write) fail('unsupported', 'Only tables in PostgreSQL can be writable.');
  if (writableRows && secret.length < SHORTEST_SECRET)
    fail(
      'invalid_argument',
      `Table ${quote(name)}: writableRows needs a secret of at least ${SHORTEST_SECRET} characters.`,
    );
  const seal = writableRows ? createSeal(secret, JSON.stringify([name, defined.path])) : undefined;
  let typed: SqlTable | undefined;

  function checkRowCount(count: number): void {
    if (count > maxRows)
      fail('limit_exceeded', `The server reads or writes at most ${maxRows} rows at a time, not ${count}.`, {
        max: maxRows,
      });
  }

  /** Runs work under the time limit, which `extend` starts anew, and says why it was stopped. */
  async function timed<T>(
    left: AbortSignal | undefined,
    work: (signal: AbortSignal, extend: () => void) => Promise<T>,
  ): Promise<T> {
    const late = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const extend = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => late.abort(), timeoutMs);
    };
    try {
      extend();
      return await work(AbortSignal.any([late.signal, ...(left ? [left] : [])]), extend);
    } catch (thrown) {
      if (left?.aborted) fail('cancelled', 'The call was cancelled.');
      if (late.signal.aborted && !(thrown instanceof Failure && thrown.code !== 'cancelled'))
        fail('limit_exceeded', `The database took longer than the limit of ${timeoutMs} ms. Ask for less.`);
      if (String(thrown).includes(FORMULA_FAILED))
        fail('invalid_argument', 'A formula gives an error, such as #DIV/0!, in some row. Guard it with IFERROR.');
      throw thrown;
    } finally {
      clearTimeout(timer);
    }
  }

  function within<T>(
    session: Session,
    left: AbortSignal | undefined,
    work: (table: SqlTable, run: RunSql) => Promise<T>,
  ): Promise<T> {
    return timed(left, (signal) =>
      session(async (runStatement) => {
        const run: RunSql = (query) => (signal.throwIfAborted(), runStatement(toStatement(query, dialect)));
        return work((typed ??= await withStoredTypes(defined, run)), run);
      }, signal),
    );
  }

  const wholeRows = (table: SqlTable, run: RunSql): WholeRows =>
    new WholeRows(table, seal ?? fail('read_only', "Rows can't be added to this table, or deleted from it."), run);

  const reads: TableSource = {
    describe: () =>
      Promise.resolve({
        name,
        columns: defined.columns.map(published),
        writable: defined.writable.map(({ id }) => id),
        ...(writableRows && { writableRows: { key: defined.keys.map(({ id }) => id) } }),
      }),

    async rows(request, signal) {
      checkRowCount(request.limit);
      return within(read, signal, async (table, run) => {
        const found = await run(rowsStatement(table, { ...request, limit: Math.max(request.limit, 1) }));
        const rows = found.slice(0, request.limit).map((row) => toSourceRow(table, row));
        return request.isFromEnd ? rows.reverse() : rows;
      });
    },

    query: (request, signal) =>
      within(read, signal, async (table, run) => {
        const { columns, select, count, toValues } = compileQuery(table, request);
        const { offset = 0 } = request;
        const limit = Math.min(request.limit ?? maxRows, maxRows);
        // One row more than was asked for shows whether the result ends here, which spares counting it.
        const found = await run(select(offset, limit + 1));
        const isEndSeen = found.length <= limit && (found.length > 0 || offset === 0);
        const total = isEndSeen ? offset + found.length : Number((await run(count))[0][0]);
        return { columns, rows: found.slice(0, limit).map(toValues), total, truncated: found.length > limit };
      }),

    async scan(request, take, left) {
      const known = typed ?? (await within(read, left, (table) => Promise.resolve(table)));
      // Nothing is written back from a scan, so it needs none of the database's own texts.
      const table = { ...known, writable: [], writableRows: false };
      const statement = toStatement(rowsStatement(table, request), dialect);
      await timed(left, (signal, extend) => {
        const takeBatch = async (rows: unknown[][]): Promise<void> => {
          extend();
          await untilAborted(take(rows.map((row) => toSourceRow(table, row).values)), signal);
          extend();
        };
        return engine.scan(statement, takeBatch, signal);
      });
    },
  };
  if (!write || !isWritable(defined)) return reads;

  return {
    ...reads,
    async write(request) {
      checkRowCount(request.edits.length + (request.inserts?.length ?? 0) + (request.deletes?.length ?? 0));
      return within(write, undefined, (table, run) => writeRows(table, request, run, () => wholeRows(table, run)));
    },
    async reserve({ keys }) {
      checkRowCount(keys.length);
      return within(write, undefined, (table, run) => wholeRows(table, run).reserve(keys));
    },
    async copy({ rowIds }) {
      checkRowCount(rowIds.length);
      return within(read, undefined, (table, run) => wholeRows(table, run).copy(rowIds));
    },
  };
}
