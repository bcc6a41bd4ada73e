import type { DisplayRow, Slots } from '../../store/rows/slots.js';
import type { SheetColumn } from '../../store/workbook.js';

/** A place on screen: a display row, and a position among the shown columns. It may lie past the sheet's edge. */
export interface ScreenCell {
  readonly row: DisplayRow;
  readonly column: number;
}

/** A rectangle on screen, ends left out. Whole columns have `bottom: Infinity`, whole rows `right: Infinity`. */
export interface ScreenRange {
  readonly top: DisplayRow;
  readonly left: number;
  readonly bottom: DisplayRow;
  readonly right: number;
}

export interface Selection {
  readonly active: ScreenCell;
  /** At least one. The last holds the active cell. */
  readonly ranges: readonly ScreenRange[];
}

export function selectCell(active: ScreenCell): Selection {
  const { row, column } = active;
  return { active, ranges: [{ top: row, left: column, bottom: row + 1, right: column + 1 }] };
}

/** The cells that a range stands for, in the order in which the caller sees them. */
export interface CellBlock {
  readonly slots: Slots;
  readonly columns: readonly SheetColumn[];
  /** Whether it was given as whole columns, and every stored row is in it. */
  readonly isWholeColumns: boolean;
  /** Whether it was selected as whole columns, though a filter may leave rows out. */
  readonly isFullHeight?: boolean;
  /** Whether it was given as whole rows. */
  readonly isWholeRows?: boolean;
  /** Some of its rows haven't come from their database, and are missing from `slots`. */
  readonly isPartial?: boolean;
  /** How far the range starts or reaches past the sheet's last row and column. A write there grows the sheet. */
  readonly beyond: { readonly top: number; readonly left: number; readonly bottom: number; readonly right: number };
}

/** The `beyond` of a block that lies wholly on its sheet. */
export const INSIDE: CellBlock['beyond'] = { top: 0, left: 0, bottom: 0, right: 0 };

/** A block's `beyond`, for a rectangle among so many rows and columns. Whole rows and columns end where those do. */
export function beyondEdge(
  { top, left, bottom, right }: CellBlock['beyond'],
  rowCount: number,
  columnCount: number,
): CellBlock['beyond'] {
  const past = (edge: number, end: number): number => (edge === Infinity ? 0 : Math.max(0, edge - end));
  return {
    top: past(top, rowCount),
    left: past(left, columnCount),
    bottom: past(bottom, rowCount),
    right: past(right, columnCount),
  };
}
