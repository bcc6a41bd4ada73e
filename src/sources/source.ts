import type { QueryAnswer } from '../operations/analysis/query.js';
import type { QueryInput } from '../query/query-types.js';
import type { SortKey, Where } from '../query/view/view-types.js';
import type { RowId } from '../store/rows/row-ids.js';
import type { ColumnInput } from '../store/workbook.js';
import type { ColumnType, Value } from '../values/scalar.js';

/** A column of a table. Its values are all of one type, and none is computed in the page. */
export interface SourceColumn extends Omit<
  ColumnInput,
  'options' | 'cell' | 'type' | 'formula' | 'validate' | 'editable'
> {
  readonly options?: readonly string[];
  type: Exclude<ColumnType, 'any'>;
}

export interface TableInfo {
  readonly name: string;
  readonly columns: readonly SourceColumn[];
  /** The ids of the columns whose cells `write` may change. None, for a table that is read-only. */
  readonly writable: readonly string[];
  /** Present if rows may be added and deleted. `key` has the ids of the columns that make a row's id. */
  readonly writableRows?: { readonly key: readonly string[] };
}

export interface SourceRow {
  readonly id: RowId;
  /** In the order of the table's columns. */
  readonly values: readonly Value[];
  /** Beside each number and date, the store's own text for it, which may hold more than a cell can. */
  readonly texts?: readonly (string | null)[];
}

/** What a draft holds that the table doesn't. */
export interface StagedChanges {
  readonly columnIds: readonly string[];
  /** One value for each of `columnIds`. They stand in for the stored ones, except in what `rows` gives. */
  readonly rows: readonly SourceRow[];
  readonly added?: readonly SourceRow[];
  readonly deleted?: readonly RowId[];
}

/** Some rows of a table. All the conditions that are given must hold. */
export interface RowSubset {
  /** A view's filter. Unlike `where`, a formula that fails on a row merely leaves the row out. */
  readonly filter?: Where;
  readonly search?: { readonly text: string; readonly columnIds: readonly string[] };
  readonly where?: Where;
  readonly rowIds?: readonly RowId[];
  readonly staged?: StagedChanges;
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

/** Every row of a view, in its order. */
export type ScanRequest = Pick<RowsRequest, 'filter' | 'search' | 'groupBy' | 'sort'>;

export interface QueryRequest extends Omit<RowSubset, 'where'>, QueryInput {
  /** Texts that differ only in case are grouped and counted apart. */
  readonly matchCase?: boolean;
}

/** A cell's new value. Undo adds the `text` that the row had for it, which is then what is stored. */
export type CellEdit = readonly [columnId: string, value: Value, text?: string];

export interface RowEdit extends SourceRow {
  /** `values` and `texts` are the whole row as the editor last saw it. */
  readonly set: readonly CellEdit[];
}

/** All that a row holds, in a form that only its source can read. */
export interface RowCopy {
  readonly id: RowId;
  readonly copy: string;
}

/** A row with an id from `reserve` or, with a `copy`, one that comes back. Cells that aren't set get their defaults. */
export interface RowInsert extends Partial<RowCopy> {
  readonly id: RowId;
  readonly set: readonly CellEdit[];
}

export interface WriteRequest {
  readonly edits: readonly RowEdit[];
  readonly inserts?: readonly RowInsert[];
  /** Each row as the editor last saw it, with the copy that undo will need. */
  readonly deletes?: readonly (SourceRow & RowCopy)[];
  /** The same edits were sent before and got no answer, so a row that has its new values already is no conflict. */
  readonly isRetry?: boolean;
}

/** A table that lives outside the page. Each method rejects with a `Failure` that names the cause. */
export interface TableSource {
  describe(signal?: AbortSignal): Promise<TableInfo>;
  rows(request: RowsRequest, signal?: AbortSignal): Promise<SourceRow[]>;
  query(request: QueryRequest, signal?: AbortSignal): Promise<QueryAnswer>;
  /** For export: hands over the rows' values a batch at a time, and waits for `take` before it reads on. */
  scan?(request: ScanRequest, take: (rows: (readonly Value[])[]) => Promise<void>, signal?: AbortSignal): Promise<void>;
  /** For `writableRows`: rows that are blank but for their keys, and not stored yet. It fills in what a key lacks. */
  reserve?(request: { readonly keys: readonly (readonly Value[])[] }): Promise<SourceRow[]>;
  /** For `writableRows`: a copy of each of the rows that exists. */
  copy?(request: { readonly rowIds: readonly RowId[] }): Promise<RowCopy[]>;
  /** Makes all the changes or none, and gives the rows as they are now. A changed row is a `conflict` with `rowIds`. */
  write?(request: WriteRequest): Promise<SourceRow[]>;
}
