// Tables that no sheet knows of: what a call means by a range, or by a sheet that has none.

import { isDateFormat } from 'numfmt';
import { randomId } from '../../base/random-id.js';
import { areaAddress, cellCountOf, type Area } from '../../values/address.js';
import { prevailingType } from '../../values/convert.js';
import { isDateType, isError, type ColumnType } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import { numberFormatAt } from '../cell-style.js';
import { usedArea } from '../filled-cells.js';
import type { RowOrder } from '../rows/row-order.js';
import type { Slot } from '../rows/slots.js';
import type { Field, Sheet, SheetColumn, TableDef, Workbook, WorkbookSettings } from '../workbook.js';
import { nameColumns } from './column-names.js';
import { boundsAt, letterField, tableOf, tablesOf, type Column, type Table } from './table.js';

const CELLS_SAMPLED = 1000;

function typeOfCell(column: SheetColumn, slot: Slot): ColumnType | undefined {
  const value = column.values.get(slot);
  if (value === null || value === '' || isError(value)) return undefined;
  if (typeof value !== 'number') return typeof value === 'string' ? 'text' : 'boolean';
  const format = numberFormatAt(column, slot);
  // A time of day or a duration is a number like any other.
  if (!format || !/[dy]/i.test(format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '')) || !isDateFormat(format)) return 'number';
  return Number.isInteger(value) ? 'date' : 'datetime';
}

/** The type that cells have as they stand: that of most of them, where the rest are stray text, else `any`. */
export function typeOfCells(column: SheetColumn, order: RowOrder): ColumnType {
  const count = Math.min(order.count, CELLS_SAMPLED);
  const slotAt = (i: number): Slot => order.slotAt(Math.floor((i * order.count) / count));
  return prevailingType(Array.from({ length: count }, (_, i) => typeOfCell(column, slotAt(i))));
}

/** {@link typeOfCells} for a table's column. ISO text is made from serial numbers that count from 1900. */
export function describedType(column: SheetColumn, order: RowOrder, { isDate1904 }: WorkbookSettings): ColumnType {
  const type = typeOfCells(column, order);
  return isDate1904 && isDateType(type) ? 'number' : type;
}

/** The text of a header cell, as the name of its column. */
export function headerText(column: SheetColumn, slot: Slot, locale: string): string {
  const format = numberFormatAt(column, slot);
  return displayText(column.values.get(slot), { type: 'any', format, locale });
}

/** What a range's table is read with. */
export type RangeScope = Pick<Workbook, 'locale' | 'settings'>;

/** The table over an area whose first row is its header. Its names and types are read from the cells. */
export function tableOver(sheet: Sheet, area: Area, { locale, settings }: RangeScope, def?: Partial<TableDef>): Table {
  const { order, columns } = sheet;
  const [top, bottom] = [
    Math.min(area.top + 1, order.count),
    Math.min(area.bottom - Number(def?.hasTotals ?? 0), order.count),
  ];
  const inside = area.top < order.count ? columns.slice(area.left, area.right) : [];
  const records = order.slice(top, Math.max(top, bottom));
  const names = nameColumns(
    inside.map((column) => headerText(column, order.slotAt(area.top), locale)),
    area.left,
  );
  const fields = inside.map((column, i): Field => ({ ...names[i], type: describedType(column, records, settings) }));
  const id = `table-${randomId()}`;
  return tableOf(
    sheet,
    { id, name: areaAddress(area), origin: 'found', hasHeader: true, ...boundsAt(order, top, bottom), ...def },
    (_, index) => fields[index - area.left],
  );
}

const usedCellsOfSheets = new WeakMap<Sheet, Table>();

/** A sheet's used cells as a table with no header, whose columns are named by letter. It has the sheet's id. */
export function usedCellsOf(sheet: Sheet): Table {
  let table = usedCellsOfSheets.get(sheet);
  if (table) return table;
  const { top, left, bottom, right } = usedArea(sheet) ?? { top: 0, left: 0, bottom: 0, right: 0 };
  const def: TableDef = { id: sheet.id, origin: 'found', hasHeader: false, ...boundsAt(sheet.order, top, bottom) };
  table = tableOf(sheet, def, (_, index) => (index >= left && index < right ? letterField(index) : undefined));
  usedCellsOfSheets.set(sheet, table);
  return table;
}

/** A sheet's tables or, if it has none, its used cells. */
export function tablesOrUsedCells(sheet: Sheet): readonly Table[] {
  return sheet.tables.length > 0 ? tablesOf(sheet) : [usedCellsOf(sheet)];
}

/** The table that a call means if it names none: the declared one, else the largest, else the sheet's used cells. */
export function mainTableOf(sheet: Sheet): Table {
  const tables = tablesOf(sheet);
  if (tables.length === 0) return usedCellsOf(sheet);
  const declared = tables.find(({ def }) => def.origin === 'declared');
  return (
    declared ??
    tables.reduce((largest, table) => (cellCountOf(table.area) > cellCountOf(largest.area) ? table : largest))
  );
}

/** Whether a table is one of its sheet's own, and not just a range that a call named. */
export function isDefined({ sheet, id }: Table): boolean {
  return sheet.tables.some((def) => def.id === id);
}

/** Whether a table is just the used cells of a sheet that has none. */
export function isUsedCells(table: Table): boolean {
  return table.id === table.sheet.id && !isDefined(table);
}

/** A table as another version of its sheet has it. */
export function tableIn(sheet: Sheet, table: Table): Table {
  if (sheet === table.sheet) return table;
  const defined = tablesOf(sheet).find(({ id }) => id === table.id);
  if (defined) return defined;
  const fields = new Map(table.columns.map((column) => [column.key, fieldOf(column)]));
  return tableOf(sheet, table.def, ({ key }) => fields.get(key));
}

/** A table's column without what belongs to the sheet's. */
export function fieldOf(column: Column): Field {
  const { key, fields, input, values, formulas, styles, width, style, isHidden, outlineLevel, isCollapsed, ...field } =
    column;
  return Object.fromEntries(Object.entries(field).filter(([, value]) => value !== undefined)) as unknown as Field;
}
