// Text that is typed or pasted, as the cells that it lands in read it.

import { numberFormatAt, type Conventions } from '../../store/cell-style.js';
import { isFilled } from '../../store/filled-cells.js';
import type { Slot } from '../../store/rows/slots.js';
import { isStrict } from '../../store/workbook.js';
import { TEXTS_REMEMBERED, readingsOfBlock, type ColumnReading } from '../../values/reading/column.js';
import { bareValue, orderShownBy, readEntry, readTyped, type EntryValue } from '../../values/reading/entry.js';
import { Formatted } from '../../values/reading/formatted.js';
import { isDateType } from '../../values/scalar.js';
import type { Notation } from '../../values/text.js';
import type { WriteContext } from '../define.js';
import { entryNotation, type CellRules } from './cell-rules.js';
import { mayFormat } from './number-formats.js';

/** What the text in a row of a column is in a cell. */
export type ColumnReader = (row: number, to: CellRules, slot: Slot) => EntryValue;

/** Outside a declared table nothing but its format says that a cell holds a date, whatever the column's type. */
function textNotation(rules: CellRules, slot: Slot, conventions: Conventions): Notation {
  const notation = entryNotation(rules, slot, conventions);
  return !rules.isTyped && isDateType(notation.type) ? { ...notation, type: 'any' } : notation;
}

/** Reads texts for the cells that share their rules and their format, each distinct text once. */
function readerFor(
  to: CellRules,
  context: WriteContext,
  read: (text: string) => EntryValue,
): (text: string) => EntryValue {
  const known = new Map<string, EntryValue>();
  let takesFormat: boolean | undefined;
  let found = 0;
  const wantsDates = isDateType(to.column.type) && isStrict(to.column);
  return (text) => {
    // Where the first texts hardly repeated, looking up the rest would only cost time.
    let value = known.size < TEXTS_REMEMBERED || found > TEXTS_REMEMBERED / 10 ? known.get(text) : undefined;
    if (value !== undefined) {
      found++;
      return value;
    }
    value = read(text);
    // A bare number would pass for a count of days. As text, it is refused.
    if (wantsDates && bareValue(value, text) === Number(text.replace(',', '.'))) value = text;
    if (
      value instanceof Formatted &&
      !(takesFormat ??= mayFormat(context, to.table?.sheet ?? context.sheet, to.column, 1))
    )
      value = bareValue(value, text);
    if (known.size < TEXTS_REMEMBERED) known.set(text, value);
    return value;
  };
}

/** Reads texts for the cells of one column, with what `readerIn` gives for each way in which they are written. */
function cellReader(
  context: WriteContext,
  readerIn: (notation: Notation) => (text: string) => EntryValue,
): (text: string, to: CellRules, slot: Slot) => EntryValue {
  let rules: CellRules | undefined;
  const [forFilled, forBlank] = [0, 1].map(() => new Map<string | undefined, (text: string) => EntryValue>());
  return (text, to, slot) => {
    if (to !== rules) for (const readers of [forFilled, forBlank]) readers.clear();
    rules = to;
    const format = numberFormatAt(to.column, slot);
    const isBlank = format !== undefined && !isFilled(to.column, slot);
    const readers = isBlank ? forBlank : forFilled;
    let read = readers.get(format);
    if (!read) {
      read = readerFor(to, context, readerIn({ ...textNotation(to, slot, context.workbook), isBlank }));
      readers.set(format, read);
    }
    return read(text);
  };
}

/**
 * Reads a block of texts as it would be pasted: a column at a time, each with one decimal mark and one date order. It gives
 * the reader of each column. A number comes as `Formatted` where its cell has no format that shows it as it was spelled.
 */
export function blockReader(
  rows: readonly (readonly string[])[],
  context: WriteContext,
): (column: number) => ColumnReader {
  const readingAt = readingsOfBlock(rows, context.workbook.locale);
  return (column) => {
    let settled: ColumnReading | undefined;
    const read = cellReader(context, (notation) => {
      const reading = (settled ??= readingAt(column, orderShownBy(notation.format)));
      return (text) => readEntry(text, notation, reading);
    });
    return (row, to, slot) => read(rows[row].at(column) ?? '', to, slot);
  };
}

/** Reads one typed text for each of the cells that it is entered in. `formatAbove` is that of the cell over the first. */
export function typedReader(
  text: string,
  context: WriteContext,
  formatAbove?: string,
): (to: CellRules, slot: Slot) => EntryValue {
  const read = cellReader(context, (notation) => () => readTyped(text, notation, formatAbove));
  return (to, slot) => read(text, to, slot);
}
