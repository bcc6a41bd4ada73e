import type { AnchoredObject } from './sheet-object.js';

/** A row or a column of a pivot's values. */
export interface PivotLine {
  /** How many of its items are those of the line before. Its own labels give the rest. */
  readonly repeated: number;
  /** For how many of the axis' fields it has an item. A grand total has none, and a blank line -1. */
  readonly depth: number;
  /** Which of the `values` it shows, if the axis tells them apart. */
  readonly value: number;
}

export interface PivotAxis {
  /**
   * Outermost first, each with the column (of a row field) or the row that holds its labels, counted from the pivot's
   * corner. The field that lists the `values` has no name.
   */
  readonly fields: readonly { readonly name?: string; readonly labelsAt: number }[];
  /** They end with the pivot's range. */
  readonly lines: readonly PivotLine[];
}

/** How the cells of a file's pivot table are laid out, which is all that `GETPIVOTDATA` needs. It holds none of their values. */
export interface FilePivot extends AnchoredObject {
  readonly kind: 'filePivot';
  /** Each by its caption and by the name of the field that it sums up. */
  readonly values: readonly (readonly string[])[];
  readonly rows: PivotAxis;
  readonly columns: PivotAxis;
  /** How many filters stand above it. */
  readonly filterCount: number;
}
