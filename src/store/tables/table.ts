import { cellAddress, columnLetters, holdsCell, type Area } from '../../values/address.js';
import type { RowOrder } from '../rows/row-order.js';
import { indexesWhere, pickSlots, type Slot, type Slots, type StoredRow } from '../rows/slots.js';
import { indexOfKey, type Field, type Sheet, type SheetColumn, type TableDef } from '../workbook.js';
import { recordIdsOf, type RecordIds } from './record-ids.js';

/** The id of the column that shows row ids. */
export const ID_COLUMN = 'id';

/** A column of a table: the sheet's column with the table's field laid over it. Its cells are those of the records. */
export interface Column extends SheetColumn, Field {}

/** A table as one version of its sheet has it. It holds nothing of its own, so all changes go through the sheet. */
export interface Table {
  readonly id: string;
  readonly name: string;
  readonly def: TableDef;
  readonly sheet: Sheet;
  readonly columns: readonly Column[];
  /** The records, without the header and the totals. */
  readonly order: RowOrder;
  readonly rowIds: RecordIds;
  /** Where the records are on the sheet. */
  readonly records: Area;
  /** The same with the header and the totals. */
  readonly area: Area;
}

const laidOver = new WeakMap<SheetColumn, WeakMap<Field, Column>>();

/** The same object for as long as both stay the same, so that what is cached by column lasts. */
export function columnOf(sheetColumn: SheetColumn, field: Field): Column {
  let known = laidOver.get(sheetColumn);
  if (!known) laidOver.set(sheetColumn, (known = new WeakMap()));
  let column = known.get(field);
  if (!column) known.set(field, (column = { ...sheetColumn, ...field, format: field.format ?? sheetColumn.format }));
  return column;
}

/** The rows of a table's records. */
export function recordRows({ above, below }: TableDef, order: RowOrder): { top: StoredRow; bottom: StoredRow } {
  const top = above === undefined ? 0 : order.rowOf(above) + 1;
  const end: number = below === undefined ? -1 : order.rowOf(below);
  return { top, bottom: Math.max(top, end < 0 ? order.count : end) };
}

/** The `above` and `below` of records that lie in these rows. */
export function boundsAt(order: RowOrder, top: number, bottom: number): Pick<TableDef, 'above' | 'below'> {
  return {
    above: top > 0 && top <= order.count ? order.slotAt(top - 1) : undefined,
    below: bottom < order.count ? order.slotAt(bottom) : undefined,
  };
}

/** A definition applied to a sheet. `fieldOf` serves a table that the sheet doesn't know of. */
export function tableOf(
  sheet: Sheet,
  def: TableDef,
  fieldOf = (column: SheetColumn, _index: number): Field | undefined => column.fields[def.id],
): Table {
  const columns: Column[] = [];
  let [left, right] = [0, 0];
  sheet.columns.forEach((column, index) => {
    const field = fieldOf(column, index);
    if (!field) return;
    if (columns.push(columnOf(column, field)) === 1) left = index;
    right = index + 1;
  });
  const { top, bottom } = recordRows(def, sheet.order);
  const [headers, totals] = [def.hasHeader && top > 0, def.hasTotals && bottom < sheet.order.count];
  return {
    id: def.id,
    name: def.name ?? sheet.name,
    def,
    sheet,
    columns,
    order: sheet.order.slice(top, bottom),
    rowIds: recordIdsOf(sheet.rowIds, def.idSlots),
    records: { top, left, bottom, right },
    area: { top: headers ? top - 1 : top, left, bottom: totals ? bottom + 1 : bottom, right },
  };
}

const tablesOfSheets = new WeakMap<Sheet, readonly Table[]>();

export function tablesOf(sheet: Sheet): readonly Table[] {
  let tables = tablesOfSheets.get(sheet);
  if (!tables) tablesOfSheets.set(sheet, (tables = sheet.tables.map((def) => tableOf(sheet, def))));
  return tables;
}

/** The table that takes in a cell, as a header, a record or a total. */
export function tableAt(sheet: Sheet, row: number, column: number): Table | undefined {
  return tablesOf(sheet).find(({ area }) => holdsCell(area, row, column));
}

const letterFields: Field[] = [];

/** The field of cells that are no table's records: named by letter, and of any type. */
export function letterField(index: number): Field {
  return (letterFields[index] ??= { id: columnLetters(index), header: columnLetters(index), type: 'any' });
}

/** The table of which a cell belongs to a record. */
export function recordTableAt(sheet: Sheet, column: SheetColumn, slot: Slot): Table | undefined {
  return tablesOf(sheet).find(({ id, order }) => id in column.fields && order.has(slot));
}

/** What says how the cell of a sheet's column is typed, checked and shown: its table's column, or a plain one. */
export function columnAt(sheet: Sheet, index: number, slot: Slot): Column {
  const column = sheet.columns[index];
  const table = recordTableAt(sheet, column, slot);
  return columnOf(column, table ? column.fields[table.id] : letterField(index));
}

/** Some cells of one column, of which all or none belong to a table's records. */
export interface ColumnRun {
  readonly table?: Table;
  readonly column: Column;
  readonly slots: Slots;
  /** Where each of them stands among the slots that were split. None if they are all of those. */
  readonly indexes?: Uint32Array;
}

/** Splits cells of a sheet's column by the table that they belong to, so that each run has one {@link columnAt}. */
export function splitByTable(sheet: Sheet, index: number, slots: Slots): ColumnRun[] {
  const sheetColumn = sheet.columns[index];
  const tables = tablesOver(sheet, sheetColumn);
  const runOf = (table?: Table): ColumnRun => ({
    table,
    column: columnOf(sheetColumn, table ? sheetColumn.fields[table.id] : letterField(index)),
    slots,
  });
  const sole = tables.find(({ order }) => order.present(slots) === slots);
  if (sole || tables.length === 0) return [runOf(sole)];
  return [...tables, undefined].flatMap((table) => {
    const indexes = indexesWhere(slots, (slot) => tables.find(({ order }) => order.has(slot)) === table);
    return indexes.length === 0 ? [] : { ...runOf(table), slots: pickSlots(slots, indexes), indexes };
  });
}

/** The tables that have a field on a column. Most columns of a wide sheet have none, and then no table is worked out. */
export function tablesOver(sheet: Sheet, { fields }: SheetColumn): Table[] {
  return Object.keys(fields).length === 0 ? [] : tablesOf(sheet).filter(({ id }) => id in fields);
}

/** Where a table's column is on the sheet. */
export function sheetIndexOfColumn({ columns }: Sheet, { key }: Pick<SheetColumn, 'key'>): number {
  return indexOfKey(columns, key);
}

/** Where a record's cell is on the sheet, in A1 notation. */
export function addressOfCell(sheet: Sheet, column: SheetColumn, slot: Slot): string {
  return cellAddress(sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, column));
}

/** Whether the column's cells hold entered values, as opposed to row ids or the results of one formula. */
export function holdsEntries({ id, formula }: Field): boolean {
  return id !== ID_COLUMN && formula === undefined;
}
