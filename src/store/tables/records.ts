// Adding, removing and reordering a table's records. With other cells beside the table, only its own cells shift.

import { fail } from '../../base/failure.js';
import { areaAddress, overlaps, type Area } from '../../values/address.js';
import { toScalar } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import type { Edit } from '../edit.js';
import { allocateSlots, eraseCells, insertRows, placeRows, removeRows, setValues } from '../edits.js';
import { filledArea, hasFilledCells, type Filling } from '../filled-cells.js';
import { columnById } from '../lookup.js';
import { insertionOf } from '../patches/apply-rows.js';
import { checkSheetSize } from '../patches/apply.js';
import type { ShiftBand } from '../patches/patch.js';
import { differencesOf, differingStretch } from '../rows/order-differences.js';
import type { RowId } from '../rows/row-ids.js';
import type { RowOrder } from '../rows/row-order.js';
import { SlotSet, except, type Slot, type Slots } from '../rows/slots.js';
import { buildCells, repeatCell } from '../vectors/cells.js';
import type { Sheet, SheetColumn } from '../workbook.js';
import { isDefined } from './range-table.js';
import { ID_COLUMN, tablesOf, type Table } from './table.js';

const sidesOf = ({ left, right }: Area, top: number, bottom: number): Area[] => [
  { top, bottom, left: 0, right: left },
  { top, bottom, left: right, right: Infinity },
];

/** Whether anything but the table itself is in an area: a cell, a format or another table. */
export function isTaken({ sheet, id }: Table, area: Area, filling: Filling = 'content or style'): boolean {
  return (
    tablesOf(sheet).some((other) => other.id !== id && overlaps(other.area, area)) ||
    hasFilledCells(sheet, area, filling)
  );
}

/** The first row of whatever lies under a table. */
function nextTakenRow(table: Table): number | undefined {
  const under = { ...table.area, top: table.area.bottom, bottom: Infinity };
  const tops = tablesOf(table.sheet).flatMap(({ id, area }) =>
    id !== table.id && overlaps(area, under) ? area.top : [],
  );
  const top = Math.min(filledArea(table.sheet, under)?.top ?? Infinity, ...tops);
  return top === Infinity ? undefined : top;
}

/** The band that shifts when records from the sheet's row `top` on come or go. None if whole rows can. */
function bandFrom(table: Table, top: number): ShiftBand | undefined {
  const { area, columns, sheet } = table;
  if (columns.length === sheet.columns.length) return undefined;
  if (!isDefined(table)) checkSplitsNoTable(sheet, area, 'down');
  const bottom = nextTakenRow(table);
  const isBeside = sidesOf(area, top, bottom ?? Infinity).some((side) => isTaken(table, side));
  return isBeside ? { columnKeys: columns.map(({ key }) => key), bottom } : undefined;
}

/** The band for new records, once there are blank rows enough between the table and what lies under it. */
function bandWithRoom(edit: Edit, table: Table, top: number, count: number): ShiftBand | undefined {
  const band = bandFrom(table, top);
  if (band?.bottom === undefined) return band;
  const { sheet, area } = table;
  const { bottom } = band;
  // One blank row stays between the two, if there was one.
  const missing = count - Math.max(0, bottom - area.bottom - 1);
  if (missing <= 0) return band;
  const isCrossed = tablesOf(sheet).some((other) => other.area.top < bottom && other.area.bottom > bottom);
  if (!isCrossed) {
    insertRows(edit, sheet.id, bottom, missing);
    return { ...band, bottom: bottom + missing };
  }
  checkSplitsNoTable(sheet, { ...area, top, bottom: Infinity }, 'down');
  return { columnKeys: band.columnKeys };
}

/** Refuses to shift an area that takes in some of a table's columns (or, sideways, its rows) and not the others. */
export function checkSplitsNoTable(sheet: Sheet, shifted: Area, direction: 'down' | 'sideways'): void {
  const [from, to] = direction === 'down' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  const split = tablesOf(sheet).find(
    ({ area }) => overlaps(area, shifted) && (area[from] < shifted[from] || area[to] > shifted[to]),
  );
  if (!split) return;
  const lines = direction === 'down' ? 'rows' : 'columns';
  fail(
    'conflict',
    `That would shift only some cells of the table at ${areaAddress(split.area)}. Use whole ${lines}, or unmake that table.`,
  );
}

function claimSlots({ rowIds, sheet }: Table, ids: readonly (RowId | undefined)[]): Slots {
  checkSheetSize(sheet.order.count + ids.length, 0);
  const taken = new SlotSet();
  const slots = new Uint32Array(ids.length);
  // Given ids go first, so that none of them turns out to be one that was just made up.
  ids.forEach((id, i) => {
    if (id === undefined) return;
    const slot = (slots[i] = rowIds.claim(id));
    if (sheet.order.has(slot) || taken.has(slot)) {
      fail('conflict', `A row with the id ${quote(id)} exists already. Use another id, or leave the id out.`);
    }
    taken.add(slot);
  });
  ids.forEach((id, i) => {
    if (id === undefined) slots[i] = rowIds.allocate(1);
  });
  return slots;
}

/** Fills the column that shows row ids, if the table has one, for records that are new to it. */
export function showRowIds(edit: Edit, table: Table, slots: Slots): void {
  const column = columnById(table, ID_COLUMN);
  if (!column) return;
  const ids = buildCells(slots.length, (i) => toScalar(table.rowIds.idOf(slots[i]), column.type));
  setValues(edit, { sheetId: table.sheet.id, columnKey: column.key, slots }, ids);
}

/** Inserts blank records, given as a count or by their ids (`undefined` makes one up), and gives their slots. */
export function insertRecords(
  edit: Edit,
  given: Table,
  at: number,
  rows: number | readonly (RowId | undefined)[],
): Slots {
  const table = edit.table(given);
  const { sheet } = table;
  const slots = typeof rows === 'number' ? allocateSlots(sheet, rows) : claimSlots(table, rows);
  if (slots.length === 0) return slots;
  const top = table.records.top + at;
  const band = bandWithRoom(edit, table, top, slots.length);
  // An id that comes back gets its old slot, which still holds the cells of the row that was removed.
  const erase = (columns: readonly SheetColumn[]): void => {
    if (typeof rows === 'number') return;
    for (const { key } of columns) eraseCells(edit, { sheetId: sheet.id, columnKey: key, slots });
  };
  erase(sheet.columns.filter(({ key }) => !table.columns.some((column) => column.key === key)));
  placeRows(edit, sheet.id, top, slots, { within: band });
  erase(table.columns.filter(({ id }) => id !== ID_COLUMN));
  showRowIds(edit, table, slots);
  return slots;
}

export function removeRecords(edit: Edit, given: Table, slots: Slots): void {
  const table = edit.table(given);
  const present = table.order.present(slots);
  if (present.length === 0) return;
  const isAlone = table.columns.length === table.sheet.columns.length;
  removeRows(
    edit,
    table.sheet.id,
    present,
    isAlone ? undefined : bandFrom(table, table.sheet.order.rowsOf(present)[0]),
  );
}

/** Whether other cells share the rows of a table's records, so that reordering whole rows would take them along. */
export function hasCellsBeside(table: Table): boolean {
  return sidesOf(table.area, table.records.top, table.records.bottom).some((side) => isTaken(table, side));
}

/** Gives the listed records, in this sequence, the positions that they hold between them. */
export function orderRecords(edit: Edit, given: Table, slots: Slots, isMove: boolean): void {
  const table = edit.table(given);
  if (!isDefined(table)) checkSplitsNoTable(table.sheet, table.area, 'down');
  const within = hasCellsBeside(table) ? { columnKeys: table.columns.map(({ key }) => key) } : undefined;
  edit.apply({ kind: 'orderRows', sheetId: table.sheet.id, slots, isMove, ...(within && { within }) });
}

/** Removes, reorders and inserts records until the table has exactly the wanted ones. Slots keep the cells that they hold. */
export function transformRecords(edit: Edit, given: Table, wanted: RowOrder): void {
  const { removed, added, isReordered } = differencesOf(edit.table(given).order, wanted);
  removeRecords(edit, given, removed);
  if (isReordered) {
    const kept = except(wanted.slots, added);
    const { start, newEnd } = differingStretch(edit.table(given).order.slots, kept);
    if (start < newEnd) orderRecords(edit, given, kept.slice(start, newEnd), false);
  }
  if (added.length === 0) return;
  const table = edit.table(given);
  const { top } = table.records;
  const patch = insertionOf(table.sheet.id, wanted, wanted.rowsOf(added));
  const within = bandWithRoom(edit, table, top + patch.rows[0], added.length);
  const previous = patch.previous.map((slot) => (slot < 0 ? (table.def.above ?? -1) : slot));
  edit.apply({ ...patch, rows: patch.rows.map((row) => row + top), previous, ...(within && { within }) });
}

/** Makes a row the table's totals row. It is no record, so it shows no row id. */
export function setTotalsRow(edit: Edit, table: Table, slot: Slot): void {
  const sheetId = table.sheet.id;
  const ids = columnById(table, ID_COLUMN);
  if (ids && table.order.has(slot))
    setValues(edit, { sheetId, columnKey: ids.key, slots: Uint32Array.of(slot) }, repeatCell(null, 1));
  edit.apply({ kind: 'updateTable', sheetId, tableId: table.id, changes: { below: slot, hasTotals: true } });
}
