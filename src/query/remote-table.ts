import type { FormulaScope } from '../formula/scope.js';
import type { Table } from '../store/tables/table.js';
import type { RemoteSource, Sheet } from '../store/workbook.js';
import type { QueryInput } from './query-types.js';
import type { QueryTable } from './run-query.js';
import type { ViewRows, ViewSpec } from './view/view-types.js';

/** Answers for a sheet whose rows live in a database, and which itself holds only those that were fetched. */
export interface RemoteTable extends RemoteSource {
  /** Rows stay put for as long as `application` is the same. */
  viewRows(scope: FormulaScope, spec: ViewSpec, application: object): ViewRows;
  /** Throws `StillLoading` until the answer is here. */
  query(scope: FormulaScope, input: QueryInput): QueryTable;
}

/** The table that a sheet's rows come from, if they live in a database. */
export function remoteTableOf({ remote }: Sheet): RemoteTable | undefined {
  return remote as RemoteTable | undefined;
}

/** How many records a table has, wherever they live. */
export function rowCountOf({ sheet: { remote }, order }: Table): number {
  return remote?.rowCount ?? order.count;
}
