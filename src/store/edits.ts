// Edits of a sheet's cells, rows and columns. Those of a table's records and columns are in tables/.

import { columnLetters } from '../values/address.js';
import { unusedName } from '../values/names.js';
import type { Edit } from './edit.js';
import { isFilled } from './filled-cells.js';
import { columnIn } from './lookup.js';
import { additionOf } from './patches/apply-columns.js';
import { isInBand, rowsPinned } from './patches/apply-shifts.js';
import { checkSheetSize } from './patches/apply.js';
import type { InsertRowsPatch, ShiftBand } from './patches/patch.js';
import { filterSlots, slotRange, type Slot, type Slots, type StoredRow } from './rows/slots.js';
import { tablesOf } from './tables/table.js';
import { repeatCell, type Cells } from './vectors/cells.js';
import { createSheetColumn, newColumnKey, type CellFormula, type Sheet, type SheetColumn } from './workbook.js';

/** Some cells of one column. */
export interface ColumnCells {
  readonly sheetId: string;
  readonly columnKey: string;
  readonly slots: Slots;
}

export function setValues(edit: Edit, { sheetId, columnKey, slots }: ColumnCells, cells: Cells): void {
  edit.apply({ kind: 'values', sheetId, columnKey, slots, cells });
}

/** Puts formulas in place of whatever the cells held. */
export function setFormulas(edit: Edit, target: ColumnCells, formulas: readonly CellFormula[]): void {
  const { sheetId, columnKey, slots } = target;
  const input = columnIn(edit.workbook, target)?.input;
  const filled = filterSlots(slots, (slot) => input?.get(slot) !== null);
  setValues(edit, { sheetId, columnKey, slots: filled }, repeatCell(null, filled.length));
  edit.apply({ kind: 'formulas', sheetId, columnKey, slots, formulas });
}

/** Removes the values, formulas and styles of cells. */
export function eraseCells(edit: Edit, target: ColumnCells): void {
  const column = columnIn(edit.workbook, target);
  if (!column || column.input.capacity + column.formulas.size + column.styles.size === 0) return;
  const { sheetId, columnKey, slots } = target;
  const filled = filterSlots(
    slots,
    (slot) => column.input.get(slot) !== null || column.formulas.get(slot) !== undefined,
  );
  setValues(edit, { sheetId, columnKey, slots: filled }, repeatCell(null, filled.length));
  const styled = filterSlots(slots, (slot) => column.styles.get(slot) !== undefined);
  edit.apply({ kind: 'styles', sheetId, columnKey, slots: styled, styles: [] });
}

/** Keeps the same rows, or columns, frozen. `countBefore` tells how many came, or went if negative, before an edge. */
function keepFrozen(
  edit: Edit,
  sheetId: string,
  side: 'rows' | 'columns',
  countBefore: (edge: number) => number,
): void {
  const { frozen } = edit.sheet(sheetId).settings;
  const count = frozen ? countBefore(frozen[side]) : 0;
  if (frozen && count !== 0)
    edit.apply({ kind: 'sheetSettings', sheetId, changes: { frozen: { ...frozen, [side]: frozen[side] + count } } });
}

type Placing = Pick<InsertRowsPatch, 'within' | 'isAppended'>;

/** Puts slots that aren't in a sheet into it, as neighbouring rows. */
export function placeRows(edit: Edit, sheetId: string, at: StoredRow, slots: Slots, how: Placing): void {
  if (slots.length === 0) return;
  const previous = new Int32Array(slots.length);
  previous.set(slots.subarray(0, -1), 1);
  previous[0] = at === 0 ? -1 : edit.sheet(sheetId).order.slotAt(at - 1);
  const rows = slotRange(at as number, at + slots.length);
  edit.apply({ kind: 'insertRows', sheetId, slots, rows, previous, ...how });
  if (!how.within && !how.isAppended) keepFrozen(edit, sheetId, 'rows', (edge) => (at < edge ? slots.length : 0));
}

/** New slots for rows of a sheet. */
export function allocateSlots({ order, rowIds }: Sheet, count: number): Slots {
  checkSheetSize(order.count + count, 0);
  const first = rowIds.allocate(count);
  return slotRange(first, first + count);
}

/** Inserts blank rows and gives their slots. They join a table only if they land between its header and its last row. */
export function insertRows(edit: Edit, sheetId: string, at: StoredRow, count: number, within?: ShiftBand): Slots {
  const sheet = edit.sheet(sheetId);
  const slots = allocateSlots(sheet, count);
  placeRows(edit, sheetId, at, slots, { within });
  for (const { id: tableId, area, def } of tablesOf(sheet).filter(
    (table) => count > 0 && (!within || isInBand(table, within)),
  )) {
    if (at === area.bottom && !def.hasTotals)
      edit.apply({ kind: 'resizeTable', sheetId, tableId, slots, isGrowing: false });
    else if (at === area.top && !def.hasHeader)
      edit.apply({ kind: 'updateTable', sheetId, tableId, changes: { above: slots[count - 1] } });
  }
  return slots;
}

/** Removes rows. Within a band, the sheet first gets the rows that the cells outside it need to stay where they are. */
export function removeRows(edit: Edit, sheetId: string, slots: Slots, within?: ShiftBand): void {
  if (within) growTo(edit, sheetId, rowsPinned(edit.sheet(sheetId), within) + slots.length, 0);
  const { order } = edit.sheet(sheetId);
  edit.apply({ kind: 'removeRows', sheetId, slots, ...(within && { within }) });
  if (!within) keepFrozen(edit, sheetId, 'rows', (edge) => -order.rowsOf(slots).filter((row) => row < edge).length);
}

export function insertColumns(edit: Edit, sheetId: string, index: number, columns: readonly SheetColumn[]): void {
  const added = new Set(columns);
  edit.applyAll(
    additionOf(sheetId, edit.sheet(sheetId).columns.toSpliced(index, 0, ...columns), (column) => added.has(column)),
  );
  keepFrozen(edit, sheetId, 'columns', (edge) => (index < edge ? columns.length : 0));
}

export function removeColumns(edit: Edit, sheetId: string, columnKeys: readonly string[]): void {
  const { columns } = edit.sheet(sheetId);
  edit.apply({ kind: 'removeColumns', sheetId, columnKeys });
  const countBefore = (edge: number): number =>
    columns.slice(0, edge).filter(({ key }) => columnKeys.includes(key)).length;
  keepFrozen(edit, sheetId, 'columns', (edge) => -countBefore(edge));
}

/** Blank columns to insert in a sheet. */
export function blankColumns({ columns }: Sheet, count: number): SheetColumn[] {
  checkSheetSize(0, columns.length + count);
  return Array.from({ length: count }, () => createSheetColumn(newColumnKey()));
}

/** Two versions that append a column in the same place mean the same column, and give it the same key. */
function appendColumns(edit: Edit, { id, columns, settings }: Sheet, count: number): void {
  checkSheetSize(0, columns.length + count);
  const taken = new Set(columns.map(({ key }) => key));
  const keyAt = (index: number): string => unusedName(columnLetters(index), (key) => taken.has(key));
  const { format, end = 0 } = settings.furtherColumns ?? {};
  const columnAt = (index: number): SheetColumn => ({ ...createSheetColumn(keyAt(index)), ...(index < end && format) });
  const added = Array.from({ length: count }, (_, i) => columnAt(columns.length + i));
  edit.apply({ kind: 'addColumns', sheetId: id, columns: added, places: [], isAppended: true });
}

/** Likewise for rows, so that a draft and the person who both write past the edge write to the same cells. */
function appendRows(edit: Edit, sheet: Sheet, count: number): void {
  const { order, rowIds, columns, rowFormats } = sheet;
  checkSheetSize(order.count + count, 0);
  const used = columns.filter(({ input, formulas, styles }) => !input.isEmpty || formulas.size + styles.size > 0);
  const isFree = (slot: Slot): boolean =>
    !order.has(slot) && !rowFormats.get(slot) && !used.some((column) => isFilled(column, slot, 'content or style'));
  const last = order.count === 0 ? -1 : order.slotAt(order.count - 1);
  placeRows(edit, sheet.id, order.count, rowIds.slotsAfter(last, count, isFree), { isAppended: true });
}

/** Appends blank rows and columns until the sheet is at least this large. No reference moves, and no table grows. */
export function growTo(edit: Edit, sheetId: string, rowCount: number, columnCount: number): void {
  const { columns, order } = edit.sheet(sheetId);
  if (columnCount > columns.length) appendColumns(edit, edit.sheet(sheetId), columnCount - columns.length);
  if (rowCount > order.count) appendRows(edit, edit.sheet(sheetId), rowCount - order.count);
}
