import type { FormulaScope } from '../formula/scope.js';
import type { RowIds } from '../store/rows/row-ids.js';
import type { Sheet } from '../store/workbook.js';
import type { QueryInput } from './query-types.js';
import type { QueryTable } from './run-query.js';
import type { ViewRows, ViewSpec } from './view/view-types.js';

/** Answers for a sheet whose rows live in a database, and which itself holds only those that were fetched. */
export interface RemoteTable {
  readonly rowCount: number;
  /** Rows stay put for as long as `application` is the same. */
  viewRows(scope: FormulaScope, spec: ViewSpec, application: object): ViewRows;
  /** Throws `StillLoading` until the answer is here. */
  query(scope: FormulaScope, input: QueryInput): QueryTable;
}

/** By the row ids, which every version of a sheet shares. */
export const remoteTables = new WeakMap<RowIds, RemoteTable>();

/** How many rows a sheet has, wherever they live. */
export function rowCountOf({ rowIds, order }: Sheet): number {
  return remoteTables.get(rowIds)?.rowCount ?? order.count;
}
