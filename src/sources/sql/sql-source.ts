import { Failure, fail } from '../../base/failure.js';
import type { Engine, RunStatement } from '../engines/engine.js';
import type { SourceColumn, TableSource } from '../source.js';
import { FORMULA_FAILED, type Sql } from './operand.js';
import { compileQuery } from './query.js';
import { rowsStatement, toSourceRow } from './rows.js';
import { toStatement } from './statement.js';
import { defineTable, type TableColumn, type TableDefinition } from './table.js';
import { writeRows } from './write.js';

export interface SqlOptions {
  /** What `postgres`, `pglite`, `duckdb` or `trino` gives. */
  readonly engine: Engine;
  /** The most rows that one request reads or writes. The default is 10,000. */
  readonly maxRows?: number;
  /** How long the database may work on one request. The default is 30 seconds. */
  readonly timeoutMs?: number;
}

export interface SqlSourceOptions extends SqlOptions {
  /** What the sheet is called. */
  readonly name: string;
  readonly table: TableDefinition;
}

type RunSql = (query: Sql) => Promise<unknown[][]>;

const DEFAULT_MAX_ROWS = 10_000;
const DEFAULT_TIMEOUT_MS = 30_000;

const published = ({ column: _, ...column }: TableColumn): SourceColumn => column;

/** A table of a database that this process is connected to. Every request is checked against the definition. */
export function createSqlSource(options: SqlSourceOptions): TableSource {
  const { engine, name, maxRows = DEFAULT_MAX_ROWS, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { dialect, read, write } = engine;
  const table = defineTable(name, options.table, dialect);
  if (table.writable.length > 0 && !write) fail('unsupported', 'Only tables in PostgreSQL can be writable.');

  function checkRowCount(count: number): void {
    if (count > maxRows)
      fail('limit_exceeded', `The server reads or writes at most ${maxRows} rows at a time, not ${count}.`, {
        max: maxRows,
      });
  }

  async function within<T>(
    session: Engine['read'],
    left: AbortSignal | undefined,
    work: (run: RunSql) => Promise<T>,
  ): Promise<T> {
    const late = AbortSignal.timeout(timeoutMs);
    const signal = AbortSignal.any([late, ...(left ? [left] : [])]);
    const compiling =
      (run: RunStatement): RunSql =>
      (query) => (signal.throwIfAborted(), run(toStatement(query, dialect)));
    try {
      return await session((run) => work(compiling(run)), signal);
    } catch (thrown) {
      if (left?.aborted) fail('cancelled', 'The call was cancelled.');
      if (late.aborted && !(thrown instanceof Failure))
        fail('limit_exceeded', `The database took longer than the limit of ${timeoutMs} ms. Ask for less.`);
      if (String(thrown).includes(FORMULA_FAILED))
        fail('invalid_argument', 'A formula gives an error, such as #DIV/0!, in some row. Guard it with IFERROR.');
      throw thrown;
    }
  }

  return {
    describe: () =>
      Promise.resolve({ name, columns: table.columns.map(published), writable: table.writable.map(({ id }) => id) }),

    async rows(request, signal) {
      checkRowCount(request.limit);
      const query = rowsStatement(table, { ...request, limit: Math.max(request.limit, 1) });
      const found = (await within(read, signal, (run) => run(query)))
        .slice(0, request.limit)
        .map((row) => toSourceRow(table, row));
      return request.isFromEnd ? found.reverse() : found;
    },

    async query(request, signal) {
      const { columns, select, count, toValues } = compileQuery(table, request);
      const { offset = 0 } = request;
      const limit = Math.min(request.limit ?? maxRows, maxRows);
      return within(read, signal, async (run) => {
        // One row more than was asked for shows whether the result ends here, which spares counting it.
        const found = await run(select(offset, limit + 1));
        const isEndSeen = found.length <= limit && (found.length > 0 || offset === 0);
        const total = isEndSeen ? offset + found.length : Number((await run(count))[0][0]);
        return { columns, rows: found.slice(0, limit).map(toValues), total, truncated: found.length > limit };
      });
    },

    ...(write &&
      table.writable.length > 0 && {
        async write(request) {
          checkRowCount(request.edits.length);
          return within(write, undefined, (run) => writeRows(table, request, run));
        },
      }),
  };
}
