import { isSameData } from '../base/same.js';
import { valueIn } from '../values/convert.js';
import { epochOf } from '../values/dates.js';
import type { Scalar } from '../values/scalar.js';
import { displayText, type Notation } from '../values/text.js';
import type { RowFormat } from './looks/settings.js';
import { NEUTRAL_STYLE } from './looks/style.js';
import type { Slot } from './rows/slots.js';
import type { Column, Table } from './tables/table.js';
import type { CellStyle, ColumnFormat, SheetColumn, Workbook } from './workbook.js';

/** The style of a cell: its column's style and number format, overridden field by field by its row's and then its own. */
export function resolveStyle(column: ColumnFormat, own?: CellStyle, row?: RowFormat): CellStyle {
  return { numberFormat: column.format, ...column.style, ...row?.style, ...own };
}

export function styleAt(column: SheetColumn, slot: Slot, row?: RowFormat): CellStyle {
  return resolveStyle(column, column.styles.get(slot), row);
}

/** Whether a field of a style says something: it is there, and isn't the value that undoes an inherited one. */
export function isStyleSet(field: string, value: unknown): boolean {
  return value !== undefined && !isSameData(value, NEUTRAL_STYLE[field as keyof typeof NEUTRAL_STYLE]);
}

/** The number format of {@link styleAt}, for loops that can't afford an object for each cell. */
export function numberFormatAt(column: SheetColumn, slot: Slot): string | undefined {
  const own = column.styles.get(slot);
  return (own && 'numberFormat' in own ? own.numberFormat : column.format) || undefined;
}

/** What a workbook says about how values are written. */
export type Conventions = Pick<Workbook, 'locale' | 'settings'>;

/** How values of a type are written in a number format. */
export function notationOf(
  { type, format }: Pick<Column, 'type' | 'format'>,
  { locale, settings }: Conventions,
): Notation {
  return { type, format, locale, epoch: epochOf(settings) };
}

/** How a cell's value is shown, and how text typed into it is read. */
export function notationAt(column: Column, slot: Slot, conventions: Conventions): Notation {
  return notationOf({ type: column.type, format: numberFormatAt(column, slot) }, conventions);
}

/** What a column's cell type reads a value as. If that throws, the cell has its usual text. */
function ownText(column: Column, value: Scalar): string | undefined {
  try {
    return typeof column.cell === 'object' && value !== null ? column.cell.text?.(valueIn(column, value)) : undefined;
  } catch {
    return undefined;
  }
}

/** The text that a cell shows. */
export function cellText(column: Column, slot: Slot, conventions: Conventions): string {
  const value = column.values.get(slot);
  return ownText(column, value) ?? displayText(value, notationAt(column, slot, conventions));
}

/** Splits a style for a whole column into the column's two fields. */
export function columnFormatting({ numberFormat, ...style }: CellStyle = {}): Pick<ColumnFormat, 'format' | 'style'> {
  return { format: numberFormat || undefined, style: Object.keys(style).length > 0 ? style : undefined };
}

/** Whether a change to these fields of a column only formats it. */
export function isFormatting(fields: readonly string[]): boolean {
  return fields.every((field) => field === 'format' || field === 'style');
}

/** The format that goes with a column's values when they are copied: its own, or else that of its first number. */
export function usualFormat(table: Table, column: Column): string | undefined {
  if (table.def.origin === 'declared' || column.styles.size === 0) return column.format;
  const slot = table.order.slots.find((other) => typeof column.values.get(other) === 'number');
  return slot === undefined ? column.format : numberFormatAt(column, slot);
}
