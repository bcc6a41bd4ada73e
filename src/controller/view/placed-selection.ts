import { isSameList } from '../../base/same.js';
import {
  beyondEdge,
  selectCell,
  type CellBlock,
  type ScreenCell,
  type ScreenRange,
  type Selection,
} from '../../operations/view/selection.js';
import { SlotSet, slotRange, type DisplayRow, type Slot, type Slots } from '../../store/rows/slots.js';
import { tablesOf } from '../../store/tables/table.js';
import { bodyRowCount } from './arrange-rows.js';
import type { Shown } from './sheet-views.js';
import { followTrail, hasShifted } from './shift-trail.js';
import { rangeShownOf, tableShownAt } from './shown-tables.js';

/** Cells that an operation asked to select, whether or not the screen shows them. */
export interface Requested extends CellBlock {
  readonly sheetId: string;
}

/** A selection, with the screen that its positions refer to. */
export interface PlacedSelection {
  readonly selection: Selection;
  readonly shown: Shown;
  /** Callers that don't see the screen get this back, so that selecting tells nothing of a private order or filter. */
  readonly requested?: Requested;
}

const MOST_RANGES = 256;

function runsOf(ascending: Iterable<number>): [from: number, to: number][] {
  const runs: [number, number][] = [];
  for (const position of ascending) {
    const last = runs.at(-1);
    if (last && position <= last[1]) last[1] = position + 1;
    else if (position >= 0 && runs.push([position, position + 1]) > MOST_RANGES) return runs.slice(0, -1);
  }
  return runs;
}

function rowRuns(slots: Slots, { rows, sheet }: Shown): [from: number, to: number][] {
  const isEveryRow =
    slots.length === sheet.order.count ||
    (slots.length === bodyRowCount(sheet) && !slots.includes(sheet.order.slotAt(0)));
  const isWholeView = isEveryRow && rows.count === rows.total && rows.total <= slots.length;
  if (isWholeView && rows.count > 0) return [[0, rows.count]];
  const shownRows = new SlotSet();
  for (let i = 0; i < slots.length; i++) {
    const row: number = rows.rowOf(slots[i]);
    if (row >= 0) shownRows.add(row);
  }
  return runsOf(shownRows.toSlots());
}

/** Some runs, and after them one that lies `from` and `to` so far past the `edge`. */
function withRunBeyond(runs: [number, number][], edge: number, from: number, to: number): [number, number][] {
  if (to <= from) return runs;
  const last = runs.at(-1);
  return last?.[1] === edge + from ? runs.with(-1, [last[0], edge + to]) : [...runs, [edge + from, edge + to]];
}

/** The selection that shows as much of the requested cells as is on screen. */
export function placeRequested(requested: Requested, shown: Shown): PlacedSelection {
  const { beyond, isWholeColumns, isWholeRows } = requested;
  const positions = Int32Array.from(requested.columns, (column) =>
    shown.columns.findIndex(({ key }) => key === column.key),
  );
  const rows = isWholeColumns
    ? [[0, Infinity]]
    : withRunBeyond(rowRuns(requested.slots, shown), shown.rows.count, beyond.top, beyond.bottom);
  const columns = isWholeRows
    ? [[0, Infinity]]
    : withRunBeyond(runsOf(positions.sort()), shown.columns.length, beyond.left, beyond.right);
  const ranges = rows
    .flatMap(([top, bottom]) => columns.map(([left, right]) => ({ top, left, bottom, right })))
    .reverse();
  const first = ranges.at(-1);
  const selection = selectCell({ row: first?.top ?? 0, column: columns.at(0)?.[0] ?? 0 });
  return { selection: first ? { ...selection, ranges } : selection, shown, requested };
}

/** The row that the person is in, or -1. */
export function activeSlotOf({ selection: { active }, shown: { rows } }: PlacedSelection): Slot {
  const entry = active.row < rows.count ? rows.entryAt(active.row) : undefined;
  return entry?.kind === 'data' ? entry.slot : -1;
}

export function holdsRow({ selection, shown }: PlacedSelection, slot: Slot): boolean {
  const row = shown.rows.rowOf(slot);
  return selection.ranges.some(({ top, bottom }) => row >= top && row < bottom);
}

function followCell({ row, column }: ScreenCell, from: Shown, to: Shown): Partial<ScreenCell> {
  const entry = row < from.rows.count ? from.rows.entryAt(row) : undefined;
  const was = { key: from.columns.at(column)?.key ?? '', slot: entry?.kind === 'data' ? entry.slot : -1 };
  const { key, slot } = followTrail(was, from.trail, to.trail) ?? { ...was, slot: -1 };
  const movedRow = slot < 0 || (from.rows === to.rows && slot === was.slot) ? row : to.rows.rowOf(slot);
  const movedColumn = key === '' ? column : to.columns.findIndex((other) => other.key === key);
  return { row: movedRow < 0 ? undefined : movedRow, column: movedColumn < 0 ? undefined : movedColumn };
}

/** Whether the active cell of a selection is on a screen that has changed since. */
export function isStillShown({ selection, shown }: PlacedSelection, to: Shown): boolean {
  const { row, column } = followCell(selection.active, shown, to);
  return row !== undefined && column !== undefined;
}

function followRange(range: ScreenRange, from: Shown, to: Shown): ScreenRange | undefined {
  const first = followCell({ row: range.top, column: range.left }, from, to);
  const last = followCell({ row: range.bottom - 1, column: range.right - 1 }, from, to);
  const [top, bottom] = range.bottom === Infinity ? [range.top, Infinity] : [first.row ?? NaN, (last.row ?? NaN) + 1];
  const [left, right] =
    range.right === Infinity ? [range.left, Infinity] : [first.column ?? NaN, (last.column ?? NaN) + 1];
  const holdsSameRows = isSameList(from.applications, to.applications) || bottom - top === range.bottom - range.top;
  return top < bottom && left < right && holdsSameRows ? { top, left, bottom, right } : undefined;
}

/** A range among rows that have changed places one by one: a range for each run of its own, with the active one's last. */
function followRows(range: ScreenRange, from: Shown, to: Shown, active: ScreenCell): ScreenRange[] {
  const across = followRange({ ...range, top: 0, bottom: Infinity }, from, to);
  const runs = rowRuns(from.rows.slotsBetween(range.top, range.bottom), to);
  const isActive = ([top, bottom]: [number, number]): number => Number(active.row >= top && active.row < bottom);
  return across
    ? runs.sort((a, b) => isActive(a) - isActive(b)).map(([top, bottom]) => ({ ...across, top, bottom }))
    : [];
}

/** Where a cell goes whose row is no longer shown. It stays in its table, which a search box or a menu is working on. */
function nearestRow(cell: ScreenCell, from: Shown, to: Shown): DisplayRow {
  const id = tableShownAt(from, cell)?.id;
  const table = tablesOf(to.sheet).find((other) => other.id === id);
  const { top, bottom } = (table && rangeShownOf(to, table, table.area)) ?? { top: 0, bottom: to.rows.count };
  return Math.max(top, Math.min(cell.row, bottom - 1));
}

/** Requested cells after a shift. They go with their first column, so that what the screen hides makes no difference. */
function followRequested(requested: Requested, from: Shown, to: Shown): Requested {
  const key = requested.columns.at(0)?.key ?? '';
  const slots = Array.from(requested.slots).flatMap(
    (slot) => followTrail({ key, slot }, from.trail, to.trail)?.slot ?? [],
  );
  return { ...requested, slots: Uint32Array.from(slots) };
}

/** The selection on a screen that has changed. It follows its cells; what can't be followed shrinks to the active cell. */
export function followSelection(placed: PlacedSelection, to: Shown): PlacedSelection {
  const { selection, shown: from } = placed;
  const isSameColumns = isSameList(from.columns, to.columns, (a, b) => a.key === b.key);
  const isShifted = hasShifted(from.trail, to.trail);
  if (from.rows === to.rows && isSameColumns && !isShifted) return { ...placed, shown: to };
  const followed = followCell(selection.active, from, to);
  const active = {
    row: followed.row ?? nearestRow(selection.active, from, to),
    column: followed.column ?? Math.max(0, Math.min(selection.active.column, to.columns.length - 1)),
  };
  const isScattered = (range: ScreenRange): boolean =>
    from.arrivals !== to.arrivals && !isShifted && range.bottom <= from.rows.count;
  const followedRanges = selection.ranges.map((range) =>
    isScattered(range) ? followRows(range, from, to, active) : [followRange(range, from, to) ?? []].flat(),
  );
  const ranges = followedRanges.flat();
  const last = ranges.at(-1);
  const isWhole =
    followedRanges.every(({ length }) => length > 0) &&
    last &&
    active.column >= last.left &&
    active.column < last.right;
  const holdsActive = isWhole && active.row >= last.top && active.row < last.bottom;
  // What was requested is a list of slots, which a shift gives to other cells.
  const requested = isShifted && placed.requested ? followRequested(placed.requested, from, to) : placed.requested;
  // Once a selected row is gone, only the screen says where typing goes.
  const isGone = !isShifted && requested?.slots.some((slot) => !to.sheet.order.has(slot) && holdsRow(placed, slot));
  return {
    requested: isGone ? undefined : requested,
    shown: to,
    selection: holdsActive ? { active, ranges } : selectCell(active),
  };
}

/** The cells of a range on screen. */
export function blockOf(range: ScreenRange, { sheet, rows, columns }: Shown): CellBlock {
  const { top, left, bottom, right } = range;
  const isAllRows = top === 0 && bottom === Infinity;
  const slots = isAllRows
    ? rows.slots
    : top < rows.count
      ? rows.slotsBetween(top, Math.min(bottom, rows.count))
      : slotRange(0, 0);
  return {
    slots,
    columns: columns.slice(left, right),
    isPartial: isAllRows ? slots.length < rows.total : !rows.isLoaded(top, bottom),
    isWholeColumns: isAllRows && slots.length === bodyRowCount(sheet),
    isFullHeight: isAllRows,
    isWholeRows: left === 0 && right === Infinity,
    beyond: beyondEdge(range, rows.count, columns.length),
  };
}
