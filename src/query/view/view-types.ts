import type { RowId } from '../../store/rows/row-ids.js';
import type { DisplayRow, Slot, Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { Scalar } from '../../values/scalar.js';

export const OPS = [
  'eq',
  'neq',
  'lt',
  'lte',
  'gt',
  'gte',
  'between',
  'contains',
  'starts_with',
  'ends_with',
  'in',
  'not_in',
  'is_null',
  'is_not_null',
] as const;
export type Op = (typeof OPS)[number];

export interface Comparison {
  column: string;
  op: Op;
  value?: unknown;
}

/** A condition on rows. Text is a formula, such as `=[@price]<[@cost]`. */
export type Where = Comparison | { and: Where[] } | { or: Where[] } | { not: Where } | string;

export interface SortKey {
  columnId: string;
  direction: 'asc' | 'desc';
}

export const VIEW_AGGREGATES = ['sum', 'avg', 'min', 'max', 'count', 'count_distinct', 'median'] as const;
export type ViewAggregate = (typeof VIEW_AGGREGATES)[number];

/** How a table is shown. Columns are named by id; a field that names a missing column has no effect. */
export interface ViewSpec {
  readonly sort: readonly SortKey[];
  readonly filter: Where | null;
  readonly search: string;
  /** Outermost first. */
  readonly groupBy: readonly string[];
  /** Groups are all open or all closed, except for those whose paths are listed. */
  readonly collapsed: { readonly all: boolean; readonly except: readonly string[] };
  /** What group rows and the totals row show, by column id. */
  readonly aggregations: Readonly<Record<string, ViewAggregate>>;
  readonly totals: boolean;
  readonly hidden: readonly string[];
  readonly pinnedColumns: { readonly start: readonly string[]; readonly end: readonly string[] };
  /** They come first, whatever the sort, filter and page. */
  readonly pinnedRows: readonly RowId[];
  /** Listed columns come first, in this order. */
  readonly order: readonly string[];
  /** `index` counts from 0. */
  readonly page: { readonly index: number; readonly size: number } | null;
  /** Pixel widths that override the columns' own. */
  readonly widths: Readonly<Record<string, number>>;
}

export const PLAIN_VIEW: ViewSpec = {
  sort: [],
  filter: null,
  search: '',
  groupBy: [],
  collapsed: { all: false, except: [] },
  aggregations: {},
  totals: false,
  hidden: [],
  pinnedColumns: { start: [], end: [] },
  pinnedRows: [],
  order: [],
  page: null,
  widths: {},
};

/** Rows that a view summarises: those of a group, or all that pass. */
export interface SummarizedRows {
  readonly slots: Slots;
  /** Asks the database, where the rows live in one and `slots` doesn't list them all. */
  readonly remoteAggregate?: (column: Column, fn: ViewAggregate) => Scalar;
}

export interface GroupEntry extends SummarizedRows {
  readonly kind: 'group';
  /** Names the group in {@link ViewSpec.collapsed}. */
  readonly path: string;
  /** 0 is outermost. */
  readonly level: number;
  readonly columnId: string;
  readonly key: Scalar;
  /** How many rows it has, where they live in a database and `slots` doesn't list them. */
  readonly size?: number;
  readonly isCollapsed: boolean;
}

/** What a display row holds. A pending row is still being fetched from a database. */
export type ViewEntry = { readonly kind: 'data'; readonly slot: Slot } | GroupEntry | { readonly kind: 'pending' };

/** The rows of a view: an index over stored rows, through which painting and tools find them. */
export interface ViewRows extends SummarizedRows {
  /** Display rows: pinned rows, then the current page's group headers and the data rows of its open groups. */
  readonly count: number;
  /** How many of the first display rows are pinned. */
  readonly pinnedCount: number;
  /** The page that is shown, which is the last if the view asks for one past it. Without paging, page 0 of 1. */
  readonly page: { readonly index: number; readonly count: number };
  /** Every data row that passes, in order, on all pages and in closed groups too. This is `scope: 'view'`. */
  readonly slots: Slots;
  /** How many data rows pass. Of those in a database, `slots` and `slotsBetween` give only what has been fetched. */
  readonly total: number;
  /** Whether none of the display rows `from` to `to` is pending. */
  isLoaded(from: DisplayRow, to: DisplayRow): boolean;
  /** Throws `StillLoading` until `total` is known and these display rows are loaded. */
  waitFor(from: DisplayRow, to: DisplayRow): void;
  entryAt(row: DisplayRow): ViewEntry;
  /** Where a slot is shown, or -1. */
  rowOf(slot: Slot): DisplayRow;
  /** The data rows among the display rows `from` to `to`, end left out. */
  slotsBetween(from: DisplayRow, to: DisplayRow): Slots;
}
