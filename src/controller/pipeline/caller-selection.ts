import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { INSIDE, selectCell, type CellBlock } from '../../operations/view/selection.js';
import { except, filterSlots, pickSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf } from '../../store/tables/table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import type { SheetChanges } from '../changes/sheet-changes.js';
import { bodyRowCount } from '../view/arrange-rows.js';
import { blockOf, type PlacedSelection } from '../view/placed-selection.js';
import { beforeShifts, type Shifts, type StoredCell } from '../view/shift-trail.js';

/** How a caller's version of the sheet relates to what the screen shows. */
export interface Standpoint {
  /** The selected sheet, in the version that the caller works on. */
  readonly sheet: Sheet;
  readonly isOnScreen: boolean;
  /** The screen's order may come from a column that the caller can't read. */
  readonly isRedacted: boolean;
  /** A write must not quietly skip selected cells that exist only in the draft. */
  readonly mustReachAll: boolean;
  /** What a draft does to the sheet, if the screen shows it and the caller's version doesn't have it. */
  readonly unseen?: SheetChanges;
}

/** The columns in which none of these cells is private. */
function readableColumnsAt(sheet: Sheet, slots: Slots): SheetColumn[] {
  const reached = tablesOf(sheet).filter(({ order }) => slots.length === 0 || slots.some((slot) => order.has(slot)));
  return sheet.columns.filter(({ fields }) => !reached.some(({ id }) => id in fields && fields[id].isForbidden));
}

/** The blank rows and columns that a draft has appended are, without it, just cells past the edge. */
function withoutAppended(
  block: CellBlock,
  { before, addressed, appendedRows, appendedColumns }: SheetChanges,
): CellBlock {
  if (addressed === before) return block;
  const [slots, columns] = [
    filterSlots(block.slots, (slot) => !appendedRows.has(slot)),
    block.columns.filter(({ key }) => !appendedColumns.has(key)),
  ];
  const span = (offsets: ArrayLike<number>, appended: number, from: number, to: number): [number, number] => {
    const end = to > from ? to + appended : offsets.length > 0 ? offsets[offsets.length - 1] + 1 : 0;
    return [offsets.length > 0 ? offsets[0] : to > from ? from + appended : 0, end];
  };
  const rows = addressed.order.rowsOf(except(block.slots, slots)).map((row) => row - before.order.count);
  const across = block.columns.flatMap((column) =>
    appendedColumns.has(column.key) ? sheetIndexOfColumn(addressed, column) - before.columns.length : [],
  );
  const [top, bottom] = block.isWholeColumns
    ? [0, 0]
    : span(rows, appendedRows.size, block.beyond.top, block.beyond.bottom);
  const [left, right] = span(across, appendedColumns.size, block.beyond.left, block.beyond.right);
  return { ...block, slots, columns, beyond: { top, left, bottom, right } };
}

/** A block of the screen as it is stored without the draft's shifts. All of its cells must have moved alike. */
function withoutShifts(block: CellBlock, shifts: Shifts): CellBlock {
  const { slots, columns } = block;
  if (shifts.length === 0 || slots.length * columns.length === 0) return block;
  const refuse = (): never =>
    fail('conflict', 'The proposal shifts some of the selected cells. Accept or reject it first.');
  const stored = (key: string, slot: Slot): StoredCell => beforeShifts({ key, slot }, shifts) ?? refuse();
  const wasIn = slots.map((slot) => stored(columns[0].key, slot).slot);
  const keys = columns.map(({ key }) => stored(key, slots[0]).key);
  columns.forEach((column, at) =>
    slots.forEach((slot, i) => {
      const was = stored(column.key, slot);
      if (was.slot !== wasIn[i] || was.key !== keys[at]) refuse();
    }),
  );
  return { ...block, slots: wasIn, columns: columns.map((column, at) => ({ ...column, key: keys[at] })) };
}

function forCaller(
  shown: CellBlock,
  { sheet, isRedacted, mustReachAll, unseen }: Standpoint,
  shifts: Shifts = [],
): CellBlock {
  const block = unseen ? withoutShifts(withoutAppended(shown, unseen), shifts) : shown;
  const readable = new Map(
    (isRedacted ? readableColumnsAt(sheet, block.slots) : sheet.columns).map((column) => [column.key, column]),
  );
  const columns = block.columns.flatMap(({ key }) => readable.get(key) ?? []);
  const slots = isRedacted
    ? pickSlots(sheet.order.slots, sheet.order.rowsOf(block.slots))
    : sheet.order.present(block.slots);
  if (mustReachAll && (slots.length < block.slots.length || columns.length < block.columns.length)) {
    fail('conflict', 'The selection includes rows or columns that are only proposed. Accept or reject them first.');
  }
  return { ...block, slots, columns, isWholeColumns: block.isWholeColumns && slots.length === bodyRowCount(sheet) };
}

function firstCellOf(block: CellBlock): CellBlock {
  const [slots, columns, { top, left }] = [block.slots.subarray(0, 1), block.columns.slice(0, 1), block.beyond];
  const beyond = { top, left, bottom: top + 1 - slots.length, right: left + 1 - columns.length };
  return { ...block, slots, columns, beyond };
}

/** The selected ranges, or only the active cell, as a caller's own version of the sheet has them. */
export function selectedBlocks(
  placed: PlacedSelection | undefined,
  which: 'ranges' | 'active',
  standpoint: Standpoint,
): CellBlock[] {
  if (placed?.shown.sheet.id !== standpoint.sheet.id) return [];
  const { selection, shown, requested } = placed;
  if (requested && !standpoint.isOnScreen && (standpoint.isRedacted || isSameData(requested.beyond, INSIDE))) {
    const { slots, columns, beyond } = which === 'active' ? firstCellOf(requested) : requested;
    return [forCaller({ slots, columns, isWholeColumns: false, beyond }, standpoint)];
  }
  const { ranges } = which === 'active' ? selectCell(selection.active) : selection;
  return ranges.map((range) => {
    shown.rows.waitFor(range.top, range.bottom);
    const block = blockOf(range, shown);
    if (block.isPartial) fail('unsupported', 'The selection reaches rows that are not shown. Select a range of rows.');
    return forCaller(block, standpoint, shown.trail.drafted);
  });
}
