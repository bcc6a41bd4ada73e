import { fail } from '../base/failure.js';
import { columnLetters } from '../values/address.js';
import { toScalar } from '../values/convert.js';
import { quote, unusedName } from '../values/names.js';
import { additionOf } from './patches/apply-columns.js';
import { checkSheetSize } from './patches/apply.js';
import { buildCells, repeatCell, type Cells } from './vectors/cells.js';
import type { Edit } from './edit.js';
import { columnById } from './lookup.js';
import type { RowId } from './rows/row-ids.js';
import { SlotSet, filterSlots, slotRange, type Slots, type StoredRow } from './rows/slots.js';
import { ID_COLUMN, createColumn, type CellFormula, type Column, type Sheet } from './workbook.js';

/** Some cells of one column. */
export interface ColumnCells {
  readonly sheetId: string;
  readonly columnId: string;
  readonly slots: Slots;
}

export function setValues(edit: Edit, { sheetId, columnId, slots }: ColumnCells, cells: Cells): void {
  edit.apply({ kind: 'values', sheetId, columnId, slots, cells });
}

/** Puts formulas in place of whatever the cells held. */
export function setFormulas(edit: Edit, target: ColumnCells, formulas: readonly CellFormula[]): void {
  const { sheetId, columnId, slots } = target;
  const input = columnById(edit.sheet(sheetId), columnId)?.input;
  const filled = filterSlots(slots, (slot) => input?.get(slot) !== null);
  setValues(edit, { sheetId, columnId, slots: filled }, repeatCell(null, filled.length));
  edit.apply({ kind: 'formulas', sheetId, columnId, slots, formulas });
}

function claimSlots(sheet: Sheet, ids: readonly (RowId | undefined)[]): Slots {
  const taken = new SlotSet();
  const slots = new Uint32Array(ids.length);
  // Given ids are registered first, so that no generated id can collide with one of them.
  ids.forEach((id, i) => {
    if (id === undefined) return;
    const slot = (slots[i] = sheet.rowIds.claim(id));
    if (sheet.order.has(slot) || taken.has(slot)) {
      fail('conflict', `A row with the id ${quote(id)} exists already. Use another id, or leave the id out.`);
    }
    taken.add(slot);
  });
  ids.forEach((id, i) => {
    if (id === undefined) slots[i] = sheet.rowIds.allocate(1);
  });
  return slots;
}

/** An id that comes back gets its old slot, which still holds the cells of the row that was removed. */
function clearLeftovers(edit: Edit, sheetId: string, slots: Slots): void {
  for (const { id: columnId, input, formulas, styles } of edit.sheet(sheetId).columns) {
    if (columnId === ID_COLUMN) continue;
    const filled = filterSlots(slots, (slot) => input.get(slot) !== null || formulas.get(slot) !== undefined);
    setValues(edit, { sheetId, columnId, slots: filled }, repeatCell(null, filled.length));
    const styled = filterSlots(slots, (slot) => styles.get(slot) !== undefined);
    edit.apply({ kind: 'styles', sheetId, columnId, slots: styled, styles: [] });
  }
}

/** Inserts blank rows, given as a count or by their ids (`undefined` makes one up), and gives their slots. */
export function insertRows(
  edit: Edit,
  sheetId: string,
  at: StoredRow,
  rows: number | readonly (RowId | undefined)[],
): Slots {
  const sheet = edit.sheet(sheetId);
  const count = typeof rows === 'number' ? rows : rows.length;
  checkSheetSize(sheet.order.count + count, 0, 0);
  const first = typeof rows === 'number' ? sheet.rowIds.allocate(count) : 0;
  const slots = typeof rows === 'number' ? slotRange(first, first + count) : claimSlots(sheet, rows);
  if (count === 0) return slots;
  const previous = new Int32Array(count);
  previous.set(slots.subarray(0, -1), 1);
  previous[0] = at === 0 ? -1 : sheet.order.slotAt(at - 1);
  edit.apply({ kind: 'insertRows', sheetId, slots, rows: slotRange(at as number, at + count), previous });
  if (typeof rows !== 'number') clearLeftovers(edit, sheetId, slots);
  const idColumn = columnById(sheet, ID_COLUMN);
  if (idColumn) {
    const ids = buildCells(count, (i) => toScalar(sheet.rowIds.idOf(slots[i]), idColumn.type));
    setValues(edit, { sheetId, columnId: ID_COLUMN, slots }, ids);
  }
  return slots;
}

export function insertColumns(edit: Edit, sheetId: string, index: number, columns: readonly Column[]): void {
  const added = new Set(columns);
  edit.applyAll(
    additionOf(sheetId, edit.sheet(sheetId).columns.toSpliced(index, 0, ...columns), (column) => added.has(column)),
  );
}

/** Empty `any` columns to stand at `index`, named by their letters. */
export function blankColumns(existing: readonly Column[], index: number, count: number): Column[] {
  checkSheetSize(0, existing.length + count, 0);
  const taken = new Set(existing.flatMap(({ id, header }) => [id, header]));
  return Array.from({ length: count }, (_, i) => {
    const id = unusedName(columnLetters(index + i), (name) => taken.has(name));
    return createColumn({ id, header: id, type: 'any' });
  });
}

/** Appends blank rows and columns until the sheet is at least this large. No reference moves. */
export function growTo(edit: Edit, sheetId: string, rowCount: number, columnCount: number): void {
  const { columns, order } = edit.sheet(sheetId);
  if (columnCount > columns.length) {
    insertColumns(edit, sheetId, columns.length, blankColumns(columns, columns.length, columnCount - columns.length));
  }
  if (rowCount > order.count) insertRows(edit, sheetId, order.count, rowCount - order.count);
}
