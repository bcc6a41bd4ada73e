import type { Conventions } from '../../store/cell-style.js';
import type { Slot } from '../../store/rows/slots.js';
import type { WorkbookSettings } from '../../store/workbook.js';
import { serialFromIso } from '../../values/dates.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { parseEntry, type Notation } from '../../values/text.js';
import { DateEntry, dateEntryOf, entryNotation, type CellRules } from './cell-rules.js';

export type InputReader = (text: string, rules: CellRules, slot: Slot) => Scalar | DateEntry;

const WHOLE_NUMBER = /^(?:0|-?[1-9]\d{0,14})$/;
const POINTED_NUMBER = /^(?:0|-?[1-9]\d{0,8})\.\d{1,6}$/;

/** Outside a declared table nothing but its format says that a cell holds a date. */
function parseUntyped(text: string, notation: Notation, settings: WorkbookSettings): Scalar | DateEntry {
  const date = dateEntryOf(text.trim(), settings);
  if (date) return date;
  const value = parseEntry(text, notation);
  const isDate = typeof value === 'number' && isDateType(notation.type) && !notation.format;
  return isDate && parseEntry(text, { ...notation, type: 'any' }) !== value ? new DateEntry(value) : value;
}

/**
 * {@link parseEntry} for the many cells of one column. Plain numbers and ISO dates skip the general parser, and any
 * other text is parsed once for each format.
 */
export function inputReader(conventions: Conventions): InputReader {
  const { locale, settings } = conventions;
  const hasDecimalPoint = parseEntry('1.234', { type: 'number', locale }) === 1.234;
  let known = new Map<string | undefined, Map<string, Scalar | DateEntry>>();
  let knownFor: CellRules | undefined;
  return (text, rules, slot) => {
    const notation = entryNotation(rules, slot, conventions);
    const { type, format } = notation;
    if (type === 'text' || type === 'select') return parseEntry(text, notation);
    const isPlainNumber = WHOLE_NUMBER.test(text) || (hasDecimalPoint && POINTED_NUMBER.test(text));
    if (isPlainNumber && type !== 'boolean') return Number(text);
    if (rules !== knownFor) [known, knownFor] = [new Map(), rules];
    const values = known.get(format) ?? new Map<string, Scalar | DateEntry>();
    known.set(format, values);
    const value =
      values.get(text) ??
      (rules.isTyped
        ? ((isDateType(type) ? serialFromIso(text) : undefined) ?? parseEntry(text, notation))
        : parseUntyped(text, notation, settings));
    values.set(text, value);
    return value;
  };
}
