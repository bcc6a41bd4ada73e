// Text that is typed or pasted, as the cells that it lands in read it.

import { numberFormatAt, type Conventions } from '../../store/cell-style.js';
import type { Slot } from '../../store/rows/slots.js';
import { readingsOfBlock, type ColumnReading } from '../../values/reading/column.js';
import { orderShownBy, readEntry, readTyped, type EntryValue } from '../../values/reading/entry.js';
import { isDateType } from '../../values/scalar.js';
import type { Notation } from '../../values/text.js';
import { entryNotation, type CellRules } from './cell-rules.js';

/** A column has few distinct dates or amounts with a unit, and looking one up is many times as quick as reading it. */
const TEXTS_REMEMBERED = 5000;

/** What the text in a row of a column is in a cell. */
export type ColumnReader = (row: number, to: CellRules, slot: Slot) => EntryValue;

/** Outside a declared table nothing but its format says that a cell holds a date, whatever the column's type. */
function textNotation(rules: CellRules, slot: Slot, conventions: Conventions): Notation {
  const notation = entryNotation(rules, slot, conventions);
  return !rules.isTyped && isDateType(notation.type) ? { ...notation, type: 'any' } : notation;
}

/**
 * Reads a block of texts as it would be pasted: a column at a time, each with one decimal mark and one date order. It gives
 * the reader of each column. A number comes as `Formatted` where its cell has no format that shows it as it was spelled.
 */
export function blockReader(
  rows: readonly (readonly string[])[],
  conventions: Conventions,
): (column: number) => ColumnReader {
  const readingAt = readingsOfBlock(rows, conventions.locale);
  return (column) => {
    let run: { to: CellRules; notation: Notation; reading: ColumnReading; known: Map<string, EntryValue> } | undefined;
    return (row, to, slot) => {
      if (run?.to !== to || run.notation.format !== numberFormatAt(to.column, slot)) {
        const notation = textNotation(to, slot, conventions);
        const reading = run?.reading ?? readingAt(column, orderShownBy(notation.format));
        run = { to, notation, reading, known: new Map() };
      }
      const text = rows[row].at(column) ?? '';
      let value = run.known.get(text);
      if (value !== undefined) return value;
      value = readEntry(text, run.notation, run.reading);
      if (run.known.size < TEXTS_REMEMBERED) run.known.set(text, value);
      return value;
    };
  };
}

/** Reads one typed text for each of the cells that it is entered in. `formatAbove` is that of the cell over the first. */
export function typedReader(
  text: string,
  conventions: Conventions,
  formatAbove?: string,
): (to: CellRules, slot: Slot) => EntryValue {
  let last: { to: CellRules; format?: string; value: EntryValue } | undefined;
  return (to, slot) => {
    const format = numberFormatAt(to.column, slot);
    if (last?.to !== to || last.format !== format)
      last = { to, format, value: readTyped(text, textNotation(to, slot, conventions), formatAbove) };
    return last.value;
  };
}
