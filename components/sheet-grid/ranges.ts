import type { Screen } from '../../src/controller/view/screen.js';
import type { ScreenCell, ScreenRange, Selection } from '../../src/operations/view/selection.js';
import type { Slot } from '../../src/store/rows/slots.js';
import type { Column } from '../../src/store/tables/table.js';
import type { Sheet, SheetColumn } from '../../src/store/workbook.js';
import { columnLetters } from '../../src/values/address.js';

export function rangeBetween(a: ScreenCell, b: ScreenCell): ScreenRange {
  return {
    top: Math.min(a.row, b.row),
    left: Math.min(a.column, b.column),
    bottom: Math.max(a.row, b.row) + 1,
    right: Math.max(a.column, b.column) + 1,
  };
}

export function contains({ top, left, bottom, right }: ScreenRange, { row, column }: ScreenCell): boolean {
  return row >= top && row < bottom && column >= left && column < right;
}

export function isSameCell(a: ScreenCell, b: ScreenCell): boolean {
  return a.row === b.row && a.column === b.column;
}

export function isOneCell({ top, left, bottom, right }: ScreenRange): boolean {
  return bottom - top === 1 && right - left === 1;
}

/** The range that holds the active cell. */
export function currentRange({ ranges }: Selection): ScreenRange {
  return ranges[ranges.length - 1];
}

export function withCurrentRange({ active, ranges }: Selection, range: ScreenRange): Selection {
  return { active, ranges: ranges.with(-1, range) };
}

/** The range with whole rows and columns ending where the sheet does. */
export function bounded(screen: Screen, range: ScreenRange): ScreenRange {
  const { top, left, bottom, right } = range;
  return {
    ...range,
    bottom: bottom === Infinity ? Math.max(screen.rows.count, top + 1) : bottom,
    right: right === Infinity ? Math.max(screen.columns.length, left + 1) : right,
  };
}

/** The slot of a display row that holds data. */
export function slotAt({ rows }: Screen, row: number): Slot | undefined {
  const entry = row >= 0 && row < rows.count ? rows.entryAt(row) : undefined;
  return entry?.kind === 'data' ? entry.slot : undefined;
}

/** Where a display row is on the shown sheet, past its edge too. None for a row that holds no data, such as a group's. */
export function sheetRowAt(screen: Screen, row: number): number | undefined {
  const { sheet, rows } = screen;
  if (row >= rows.count) return sheet.order.count + row - rows.count;
  const slot = slotAt(screen, row);
  return slot === undefined ? undefined : sheet.order.rowOf(slot);
}

export function shownColumnAt({ columns }: Screen, index: number): SheetColumn | undefined {
  return index >= 0 ? columns.at(index) : undefined;
}

/** A cell that the sheet has, with the column that says how it is typed and shown. */
export function dataCellAt(screen: Screen, cell: ScreenCell): { slot: Slot; column: Column } | undefined {
  const [slot, shown] = [slotAt(screen, cell.row), shownColumnAt(screen, cell.column)];
  return slot === undefined || !shown ? undefined : { slot, column: screen.columnAt(slot, shown) };
}

export function hasDraft({ workbook, committed }: Screen): boolean {
  return workbook !== committed;
}

/** The version of the shown sheet that addresses on screen refer to: what exists only in the draft has none yet. */
export function addressed({ changes, sheet }: Screen): Sheet {
  return changes?.addressed ?? sheet;
}

/** The number in a row's header or, given a column, in the address of its cell there. Ghost rows count on from the sheet's last. */
export function rowLabel(screen: Screen, row: number, column = -1): string {
  // A row in a database has no address, so it shows its place in the view, under the header's row.
  if (screen.sheet.remote) return String(row + 2);
  if (row >= screen.rows.count) return String(addressed(screen).order.count + row - screen.rows.count + 1);
  const slot = slotAt(screen, row);
  return slot === undefined ? '' : String(screen.storedRowOf(slot, shownColumnAt(screen, column)) + 1 || '');
}

/** The letters in a column's header. */
export function columnLabel(screen: Screen, index: number): string {
  const column = shownColumnAt(screen, index);
  if (!column) return columnLetters(addressed(screen).columns.length + index - screen.columns.length);
  const stored = screen.storedColumnOf(column);
  return stored < 0 ? '' : columnLetters(stored);
}

/** {@link columnLabel}, where the header shows it. */
export function shownLetters(screen: Screen, index: number): string {
  return screen.isTableMode ? '' : columnLabel(screen, index);
}

export function addressOf(screen: Screen, { row, column }: ScreenCell): string {
  return columnLabel(screen, column) + rowLabel(screen, row, column);
}
