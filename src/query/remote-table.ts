import type { FormulaScope } from '../formula/scope.js';
import type { Column, Table } from '../store/tables/table.js';
import type { RemoteSource, Sheet } from '../store/workbook.js';
import type { Scalar } from '../values/scalar.js';
import type { PivotSpec, PivotTable } from './group/pivot.js';
import type { QueryInput } from './query-types.js';
import type { QueryTable } from './run-query.js';
import type { ViewRows, ViewSpec } from './view/view-types.js';

/** Records that are read from a database as they are written to a file. */
export interface RemoteRecords {
  count(signal?: AbortSignal): Promise<number>;
  read(take: (rows: Scalar[][]) => Promise<void>, signal?: AbortSignal): Promise<void>;
}

/** Answers for a sheet whose rows live in a database, and which itself holds only those that were fetched. */
export interface RemoteTable extends RemoteSource {
  /** The ids of the columns that may be edited. */
  readonly writable: readonly string[];
  /** The ids of the columns that make a new row's id. */
  readonly key: readonly string[];
  /** With the rows that this version of the table adds and deletes. */
  rowCountIn(table: Table): number;
  /** Rows stay put for as long as `application` is the same. */
  viewRows(scope: FormulaScope, spec: ViewSpec, application: object): ViewRows;
  /** Throws `StillLoading` until the answer is here. */
  query(scope: FormulaScope, input: QueryInput): QueryTable;
  /** Throws `StillLoading` until the result is here. */
  pivot(scope: FormulaScope, spec: PivotSpec): PivotTable;
  /** Throws `StillLoading` until the sheets that are pivots of the table are up to date. */
  waitForPivots(): void;
  /** The records of a view or, with none, all. */
  records(table: Table, columns: readonly Column[], spec: ViewSpec | undefined): RemoteRecords;
}

/** The table that a sheet's rows come from, if they live in a database. */
export function remoteTableOf({ remote }: Sheet): RemoteTable | undefined {
  return remote as RemoteTable | undefined;
}

/** How many records a table has, wherever they live. */
export function rowCountOf(table: Table): number {
  return remoteTableOf(table.sheet)?.rowCountIn(table) ?? table.order.count;
}
