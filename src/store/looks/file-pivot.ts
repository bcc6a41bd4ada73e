import type { TableLook } from './settings.js';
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

/**
 * A file's pivot table. Its cells are ordinary ones, and this says how they are laid out and computed. Its one formula is
 * its source. The items of its definition are values of cells, so no agent is shown them.
 */
export interface FilePivot extends AnchoredObject {
  readonly kind: 'filePivot';
  readonly name: string;
  /** The paths of its part and of its cache's, in the package that its sheet came from. */
  readonly parts?: { readonly table: string; readonly cache: string };
  readonly definition?: PivotDefinition;
  /** Why it has no definition, in words that follow "as". */
  readonly unsupported?: string;
  /** Its cells are no longer those that its parts describe. */
  readonly isRefreshed?: boolean;
  /** Each by its caption and by the name of the field that it sums up. */
  readonly values: readonly (readonly string[])[];
  readonly rows: PivotAxis;
  readonly columns: PivotAxis;
  /** How many filters stand above it. */
  readonly filterCount: number;
  readonly look?: TableLook;
}

/** One of the values of a field. An error is given by its code, and a month, a quarter or a day by its number in the year. */
export interface PivotItem {
  readonly value: string | number | boolean | null;
  /** Shown in place of the value. */
  readonly name?: string;
  readonly isHidden?: boolean;
  readonly isCollapsed?: boolean;
}

export const PIVOT_PERIODS = ['years', 'quarters', 'months', 'days'] as const;

/** A column of the source that a pivot groups or filters by. */
export interface PivotField {
  /** Its position among the fields of the file's cache. */
  readonly index: number;
  /** The header of its column. */
  readonly column: string;
  readonly period?: (typeof PIVOT_PERIODS)[number];
  /** In the order in which they are shown. New ones follow. */
  readonly items: readonly PivotItem[];
  readonly hidesNewItems?: boolean;
  /** By the items themselves, or by one of the pivot's values. */
  readonly sort?: { readonly isDescending: boolean; readonly value?: number };
  readonly subtotal?: 'top' | 'bottom';
  /** Each item has a line of its own, above those of the next field. */
  readonly isOutline?: boolean;
  readonly hasBlankLines?: boolean;
  readonly repeatsLabels?: boolean;
}

export interface PivotValue {
  readonly name: string;
  readonly column: string;
  readonly fn: 'sum' | 'avg' | 'min' | 'max' | 'count' | 'countNumbers' | 'stdev';
  /** It is shown as a part of this total. */
  readonly shareOf?: 'all' | 'row' | 'column';
}

/** What a file's pivot table computes. On an axis, `null` stands for the field that lists the `values`. */
export interface PivotDefinition {
  readonly rows: readonly (PivotField | null)[];
  readonly columns: readonly (PivotField | null)[];
  readonly filters: readonly PivotField[];
  readonly values: readonly PivotValue[];
  readonly hasTotalRow: boolean;
  readonly hasTotalColumn: boolean;
  readonly totalCaption?: string;
  /** How many rows and columns of labels come before the values. */
  readonly labelRows: number;
  readonly labelColumns: number;
}
