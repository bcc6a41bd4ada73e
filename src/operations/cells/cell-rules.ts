// How what is entered in a cell is read. A declared table's column says; any other cell takes what it is given.

import { isDateFormat } from 'numfmt';
import { numberFormatAt, type Conventions } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import type { ColumnCells } from '../../store/edits.js';
import { filterSlots, type Slot } from '../../store/rows/slots.js';
import {
  columnOf,
  letterField,
  sheetIndexOfColumn,
  tablesOver,
  type Column,
  type Table,
} from '../../store/tables/table.js';
import type { Sheet, SheetColumn, WorkbookSettings } from '../../store/workbook.js';
import { scalarIn, toScalar } from '../../values/convert.js';
import { epochOf, serialFromIso } from '../../values/dates.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import type { Notation } from '../../values/text.js';
import type { Context } from '../define.js';

/** What holds for a cell, as `columnAt` gives it. Neighbours with the same rules share one object. */
export interface CellRules {
  readonly column: Column;
  /** The table of which it is a record's cell. */
  readonly table?: Table;
  /** The column's type binds what is entered. Elsewhere a type only describes the cells. */
  readonly isTyped: boolean;
}

/** The rules of each cell of a sheet's column, by slot. */
export function rulesOf(sheet: Sheet, { key }: Pick<SheetColumn, 'key'>): (slot: Slot) => CellRules {
  const index = sheetIndexOfColumn(sheet, { key });
  const column = sheet.columns[index];
  const loose = { column: columnOf(column, letterField(index)), isTyped: false };
  const inTables = tablesOver(sheet, column).map((table) => ({
    table,
    column: columnOf(column, column.fields[table.id]),
    isTyped: table.def.origin === 'declared',
  }));
  return (slot) => {
    for (let i = 0; i < inTables.length; i++) if (inTables[i].table.order.has(slot)) return inTables[i];
    return loose;
  };
}

/** {@link rulesOf} for scattered cells, by their column's position. */
export function rulesIn(sheet: Sheet): (index: number, slot: Slot) => CellRules {
  const known: ((slot: Slot) => CellRules)[] = [];
  return (index, slot) => (known[index] ??= rulesOf(sheet, sheet.columns[index]))(slot);
}

/** A date for a cell that has no type to say so, and is therefore given a date format. */
export class DateEntry {
  constructor(readonly serial: number) {}
}

/** The format of a date that comes without one. */
export function plainDateFormat(hasTime: boolean): string {
  return hasTime ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd';
}

const TEXT_FORMAT = '@';

/** The date that ISO text spells. */
function dateEntryOf(text: string, settings: WorkbookSettings): DateEntry | undefined {
  const serial = serialFromIso(text);
  return serial === undefined ? undefined : new DateEntry(serial - epochOf(settings));
}

/** How text typed into a cell is read. */
export function entryNotation({ column, isTyped }: CellRules, slot: Slot, { locale, settings }: Conventions): Notation {
  const format = numberFormatAt(column, slot);
  const { type } = column;
  return {
    type: isTyped || isDateType(type) ? type : format === TEXT_FORMAT ? 'text' : 'any',
    format,
    locale,
    epoch: epochOf(settings),
    zone: column.zone,
  };
}

/** What a value from the API is in a cell. ISO text is how the API spells a date, except among cells that are text. */
export function entryOfValue(
  value: unknown,
  rules: CellRules,
  slot: Slot,
  { workbook: { settings }, seesLabels }: Pick<Context, 'workbook' | 'seesLabels'>,
): Scalar | DateEntry {
  const { column, isTyped } = rules;
  if (isTyped || column.labels) return scalarIn(column, value, seesLabels);
  const scalar = toScalar(value, 'any');
  if (typeof scalar !== 'string' || numberFormatAt(column, slot) === TEXT_FORMAT) return scalar;
  const mayBeDate = column.type !== 'text' || value instanceof Date;
  return (mayBeDate ? dateEntryOf(scalar, settings) : undefined) ?? toScalar(scalar, column.type);
}

/** Gives a date format to those of these cells, which hold dates, that have none: that of the cell above, or a plain one. */
export function formatAsDates(edit: Edit, { sheetId, columnKey, slots: given }: ColumnCells): void {
  if (given.length === 0) return;
  const sheet = edit.sheet(sheetId);
  const rulesAt = rulesOf(sheet, { key: columnKey });
  const dateFormatAt = (slot: Slot): string | undefined => {
    const format = numberFormatAt(rulesAt(slot).column, slot);
    return format !== undefined && isDateFormat(format) ? format : undefined;
  };
  const { input, styles: own } = rulesAt(given[0]).column;
  const slots = filterSlots(given, (slot) => typeof input.get(slot) === 'number' && !dateFormatAt(slot));
  if (slots.length === 0) return;
  const row = sheet.order.rowOf(slots[0]);
  const hasTime = slots.some((slot) => !Number.isInteger(input.get(slot)));
  const above = row > 0 && !hasTime ? dateFormatAt(sheet.order.slotAt(row - 1)) : undefined;
  const style = { numberFormat: above && /d/i.test(above) ? above : plainDateFormat(hasTime) };
  const styles = Array.from(slots, (slot) => (own.get(slot) ? { ...own.get(slot), ...style } : style));
  edit.apply({ kind: 'styles', sheetId, columnKey, slots, styles });
}
