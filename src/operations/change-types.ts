import type { RowId } from '../store/rows/row-ids.js';
import type { Value } from '../values/scalar.js';

interface InSheet {
  /** The sheet's name. */
  readonly sheet: string;
  /** The table's name, on a sheet that has several. */
  readonly table?: string;
}

export interface CellChange extends InSheet {
  readonly type: 'cell.changed';
  readonly rowId: RowId;
  readonly columnId: string;
  /** The address of a cell that is no record's. Its `columnId` is then its letters. */
  readonly cell?: string;
  readonly before: Value;
  readonly after: Value;
  /** Present where the cell's formula changed: the new one, or `null` if it was removed. */
  readonly formula?: string | null;
}

export interface RowChange extends InSheet {
  readonly type: 'row.added' | 'row.deleted';
  readonly rowId: RowId;
  readonly values: Readonly<Record<string, Value>>;
}

export interface RowsMoved extends InSheet {
  readonly type: 'row.moved';
  readonly rowCount: number;
}

export interface ColumnChange extends InSheet {
  readonly type: 'column.added' | 'column.deleted' | 'column.updated' | 'column.moved' | 'format.changed';
  readonly columnId: string;
}

export interface SheetChange extends InSheet {
  readonly type: 'sheet.added' | 'sheet.deleted' | 'sheet.renamed' | 'sheet.updated';
}

/** Rows, columns or cells that are no table's records or columns came or went. */
export interface RangeChange extends InSheet {
  readonly type: 'range.inserted' | 'range.deleted';
  readonly range: string;
}

/** A chart, a rule, a table's definition, a named range or the title changed. */
export interface ObjectChange {
  readonly type: 'object.changed';
  readonly kind: string;
  readonly id: string;
  /** For a conditional format, a validation, a link or a note: the cells that it is or was on. */
  readonly on?: { readonly sheet: string; readonly range: string };
}

/** One thing that was entered or removed. Results of formulas follow from these and aren't listed. */
export type Change = CellChange | RowChange | RowsMoved | ColumnChange | RangeChange | SheetChange | ObjectChange;

export interface ChangeSummary {
  /** Cells of rows and columns that were there before and still are. */
  readonly cellsChanged: number;
  readonly rowsChanged: number;
  readonly rowsAdded: number;
  readonly rowsDeleted: number;
  readonly columnsAdded: number;
  readonly columnsDeleted: number;
  readonly columnsChanged: number;
  readonly sheetsAdded: number;
  readonly sheetsDeleted: number;
  /** Moves, formats, renamed sheets, charts, rules and names. */
  readonly otherChanges: number;
}
