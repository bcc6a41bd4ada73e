import type { QueryAnswer } from '../operations/analysis/query.js';
import type { QueryInput } from '../query/query-types.js';
import type { SortKey, Where } from '../query/view/view-types.js';
import type { RowId } from '../store/rows/row-ids.js';
import type { ColumnInput } from '../store/workbook.js';
import type { ColumnType, Value } from '../values/scalar.js';

/** A column of a table. Its values are all of one type, and none is computed in the page. */
export interface SourceColumn extends Omit<ColumnInput, 'type' | 'formula' | 'validate'> {
  type: Exclude<ColumnType, 'any'>;
}

export interface TableInfo {
  readonly name: string;
  readonly columns: readonly SourceColumn[];
  /** The ids of the columns whose cells `write` may change. None, for a table that is read-only. */
  readonly writable: readonly string[];
}

export interface SourceRow {
  readonly id: RowId;
  /** In the order of the table's columns. */
  readonly values: readonly Value[];
}

/** Some rows of a table. All the conditions that are given must hold. */
export interface RowSubset {
  /** A view's filter. Unlike `where`, a formula that fails on a row merely leaves the row out. */
  readonly filter?: Where;
  readonly search?: { readonly text: string; readonly columnIds: readonly string[] };
  readonly where?: Where;
  readonly rowIds?: readonly RowId[];
  /** A draft's values, one for each listed column. They stand in for the stored ones, except in what `rows` gives. */
  readonly staged?: { readonly columnIds: readonly string[]; readonly rows: readonly SourceRow[] };
}

/** A window of rows. They are in the order of their groups, then of the sort, then of the table's key. */
export interface RowsRequest extends RowSubset {
  readonly groupBy?: readonly SortKey[];
  readonly sort?: readonly SortKey[];
  readonly offset?: number;
  readonly limit: number;
  /** Counts `offset` back from the last row, which is cheaper near the end. The rows keep their order. */
  readonly isFromEnd?: boolean;
}

export interface QueryRequest extends Omit<RowSubset, 'where'>, QueryInput {
  /** Texts that differ only in case are grouped and counted apart. */
  readonly matchCase?: boolean;
}

export interface RowEdit extends SourceRow {
  /** The new values by column id. `values` is the whole row as the editor last saw it. */
  readonly set: readonly (readonly [columnId: string, value: Value])[];
}

export interface WriteRequest {
  readonly edits: readonly RowEdit[];
  /** The same edits were sent before and got no answer, so a row that has its new values already is no conflict. */
  readonly isRetry?: boolean;
}

/** A table that lives outside the page. Each method rejects with a `Failure` that names the cause. */
export interface TableSource {
  describe(signal?: AbortSignal): Promise<TableInfo>;
  rows(request: RowsRequest, signal?: AbortSignal): Promise<SourceRow[]>;
  query(request: QueryRequest, signal?: AbortSignal): Promise<QueryAnswer>;
  /** Makes all the edits or none, and gives the rows as they are now. A changed row is a `conflict` with `rowIds`. */
  write?(request: WriteRequest): Promise<SourceRow[]>;
}
