// In a declared table, a column's type says what its cells are. In any other, each cell has to say so itself.

import { isDateFormat } from 'numfmt';
import { atOnce, type Sliced } from '../../base/slices.js';
import { numberFormatAt } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import type { CellStyle } from '../../store/looks/style.js';
import { columnById, requireColumn } from '../../store/lookup.js';
import { SlotList, filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import type { Cells } from '../../store/vectors/cells.js';
import { isDateType, type ColumnType, type Scalar } from '../../values/scalar.js';
import { plainDateFormat } from '../cells/cell-rules.js';
import { CellWrites, writingValues } from '../cells/write-values.js';

const isDeclared = ({ def }: Table): boolean => def.origin === 'declared';

/** The type that a value for a record is read as. Only a declared text column turns a number into text. */
export function entryType(table: Table, { type }: Column): ColumnType {
  return type === 'text' && !isDeclared(table) ? 'any' : type;
}

/** The table with each column of its {@link entryType}. */
export function withEntryTypes(table: Table): Table {
  if (isDeclared(table)) return table;
  return { ...table, columns: table.columns.map((column) => ({ ...column, type: entryType(table, column) })) };
}

/** Sets the number format of some cells or, with none, leaves it to their column. */
function setNumberFormats(edit: Edit, { sheet }: Table, column: Column, slots: Slots, format?: string): void {
  const restyled = new Map<CellStyle | undefined, CellStyle | undefined>();
  const restyle = (old: CellStyle | undefined): CellStyle | undefined => {
    const { numberFormat: _, ...rest } = old ?? {};
    const style = format === undefined ? rest : { ...rest, numberFormat: format };
    return Object.keys(style).length > 0 ? style : undefined;
  };
  const styles = Array.from(slots, (slot) => {
    const old = column.styles.get(slot);
    return restyled.has(old) ? restyled.get(old) : restyled.set(old, restyle(old)).get(old);
  });
  edit.apply({ kind: 'styles', sheetId: sheet.id, columnKey: column.key, slots, styles });
}

/** Takes the number formats that pass a test off a column's records. */
export function dropNumberFormats(edit: Edit, given: Table, id: string, test: (format: string) => boolean): void {
  const table = edit.table(given);
  const column = requireColumn(table, id);
  if (column.styles.size === 0) return;
  const slots = filterSlots(table.order.slots, (slot) => {
    const format = column.styles.get(slot)?.numberFormat;
    return format !== undefined && test(format);
  });
  setNumberFormats(edit, table, column, slots);
}

/** The date format of the record nearest above a slot that has one, or else below it. */
function dateFormatNear({ order }: Table, column: Column, slot: Slot): string | undefined {
  const [{ slots }, row] = [order, order.rowOf(slot)];
  const hasDateFormat = (other: Slot): boolean => isDateFormat(numberFormatAt(column, other) ?? '');
  const found = slots.subarray(0, row).findLast(hasDateFormat) ?? slots.subarray(row).find(hasDateFormat);
  return found === undefined ? undefined : numberFormatAt(column, found);
}

/** Gives the dates that were written to some records, if they would show as numbers, the format of the dates beside them. */
export function formatDates(edit: Edit, given: Table, columnId: string, slots: Slots): void {
  if (isDeclared(given)) return;
  const table = edit.table(given);
  const column = columnById(table, columnId);
  if (column?.type !== 'date' && column?.type !== 'datetime') return;
  const plain = filterSlots(
    slots,
    (slot) => typeof column.input.get(slot) === 'number' && !isDateFormat(numberFormatAt(column, slot) ?? ''),
  );
  if (plain.length === 0) return;
  const format = dateFormatNear(table, column, plain[0]) ?? plainDateFormat(column.type === 'datetime');
  setNumberFormats(edit, table, column, plain, format);
}

/** {@link writingValues} for records. */
export function* writingRecords(edit: Edit, table: Table, column: Column, slots: Slots, cells: Cells): Sliced<number> {
  edit.entered.push({ sheetId: table.sheet.id, columnKey: column.key, slots });
  const changed = yield* writingValues(edit, table.sheet.id, column, slots, cells);
  formatDates(edit, table, column.id, slots);
  return changed;
}

export const writeRecords = atOnce(writingRecords);

/** Collects values for single cells of a table's records, and applies them a column at a time. */
export class RecordWrites {
  readonly #cells = new CellWrites();
  readonly #dates = new Map<string, SlotList>();

  set({ id, key, type }: Column, slot: Slot, value: Scalar): void {
    this.#cells.setValue(key, slot, value);
    if (isDateType(type)) (this.#dates.get(id) ?? this.#dates.set(id, new SlotList()).get(id))?.push(slot);
  }

  applyTo(edit: Edit, table: Table): void {
    this.#cells.applyTo(edit, table.sheet.id);
    for (const [id, slots] of this.#dates) formatDates(edit, table, id, slots.finish());
  }
}
