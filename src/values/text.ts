import { getLocale, isDateFormat, parseBool, parseNumber, parseTime, parseValue } from 'numfmt';
import { isIdentifier } from './convert.js';
import { isDateSerial, isoFromSerial, serialFromIso } from './dates.js';
import { formatValue } from './number-format.js';
import { isDateType, type ColumnType, type Scalar } from './scalar.js';

/** How a cell's value is written and read as text. */
export interface Notation {
  type: ColumnType;
  /** An Excel number format. */
  format?: string;
  locale: string;
  /** As `epochOf` gives it. A column of a date type always counts from 1900. */
  epoch?: number;
}

/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** A number at Excel's 15 significant digits, which hides binary residue such as that of 0.1 + 0.2. */
export function roundTo15Digits(value: number): number {
  if (hasFewDigits(value)) return value;
  const size = Math.abs(value);
  const scale = POWERS_OF_TEN.at(Math.max(0, 14 - Math.floor(Math.log10(size)))) ?? NaN;
  const digits = Math.round(size * scale);
  // The product is off by a sixteenth at most, so unless it is that near a tie, it rounds as the exact one does.
  const isCertain = digits > 1e14 && digits < 1e15 && Math.abs(size * scale - digits) < 0.43;
  return isCertain ? (Math.sign(value) * digits) / scale : +value.toPrecision(15);
}

/** True of most numbers that people enter, and only of those with at most 15 digits. */
function hasFewDigits(value: number): boolean {
  const size = Math.abs(value);
  return Number.isInteger(value) ? size < 1e15 : size < 1e10 && Math.round(size * 1e4) / 1e4 === size;
}

/** The shortest text of {@link roundTo15Digits}, without reading it back as a number where that can be spared. */
function roundedDigits(value: number): string {
  if (Number.isSafeInteger(value) || hasFewDigits(value)) return String(value);
  const text = value.toPrecision(15);
  if (text.includes('e') || !text.includes('.')) return String(+text);
  let end = text.length;
  while (text[end - 1] === '0') end--;
  return text.slice(0, text[end - 1] === '.' ? end - 1 : end);
}

const decimalMarks = new Map<string, string>();

function decimalMark(locale: string): string {
  let mark = decimalMarks.get(locale);
  if (!mark) decimalMarks.set(locale, (mark = getLocale(locale)?.decimal ?? '.'));
  return mark;
}

function plainNumber(digits: string, locale: string): string {
  const mark = decimalMark(locale);
  return mark === '.' ? digits : digits.replace('.', mark);
}

/**
 * The number in text such as "-12.5", with the locale's decimal mark. As in Excel, significant digits after the fifteenth
 * are dropped. The full parser takes many times as long, and counts leading zeros among the fifteen.
 */
export function plainDecimal(text: string, locale: string): number | undefined {
  if (!/^-?\d{1,15}(?:[.,]\d+)?$/.test(text)) return undefined;
  const mark = text.search(/[.,]/);
  if (mark < 0) return +text + 0;
  if (text[mark] !== decimalMark(locale)) return undefined;
  const first = text.length > 15 ? text.search(/[1-9]/) : 0;
  return +text.slice(0, first + (mark > first ? 16 : 15)).replace(',', '.') + 0;
}

const daysBefore = ({ type, epoch = 0 }: Notation): number => (isDateType(type) ? 0 : epoch);

function plainText(value: Scalar, { type, locale }: Notation): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value !== 'number') return value === null ? '' : String(value);
  if (isDateType(type) && isDateSerial(value)) return isoFromSerial(value, type === 'datetime').replace('T', ' ');
  return plainNumber(roundedDigits(value), locale);
}

/** The text that a cell shows. */
export function displayText(value: Scalar, notation: Notation): string {
  const { format: pattern, locale } = notation;
  if (!pattern || pattern === 'General' || typeof value !== 'number') return plainText(value, notation);
  const epoch = daysBefore(notation);
  if (value < 0 && !epoch && isDateFormat(pattern)) {
    return formatValue(pattern, value + 1, { locale, throws: false, leap1900: false });
  }
  return formatValue(pattern, value, { locale, throws: false }, epoch);
}

/** The text that an editor starts from. {@link parseEntry} reads it back as the same value. */
export function editText(value: Scalar, notation: Notation): string {
  if (typeof value === 'string') {
    const readsBack = !value.startsWith('=') && parseEntry(value, notation) === value;
    return readsBack ? value : `'${value}`;
  }
  if (typeof value !== 'number') return plainText(value, notation);
  const showsDate = notation.format ? isDateFormat(notation.format) : isDateType(notation.type);
  return showsDate
    ? plainText(value + daysBefore(notation), { ...notation, type: 'date' })
    : plainNumber(String(value), notation.locale);
}

/**
 * What typed or pasted text means in a column, read in the locale. A leading apostrophe keeps it text, and so
 * does anything that isn't of the column's type.
 */
export function parseEntry(text: string, notation: Notation): Scalar {
  const { type, format: pattern, locale } = notation;
  if (text === '') return null;
  if (text.startsWith("'") && (type !== 'text' || /^'(?:['=]|$)/.test(text))) return text.slice(1);
  if (type === 'text' || type === 'select' || isIdentifier(text)) return text;
  const plain = type === 'boolean' ? undefined : plainDecimal(text, locale);
  if (plain !== undefined) return plain;
  const trimmed = text.trim().replace(/(?<=\d)\s(?=\d{3}(?!\d))(?!.*[a-z:/])/gi, '');
  if (/^(?:true|false)$/i.test(trimmed)) return type === 'any' || type === 'boolean' ? trimmed.length === 4 : text;
  // The parser knows only a few currency signs.
  const amount = /\p{Sc}/u.test(trimmed) && parseNumber(trimmed.replace(/\s?\p{Sc}\s?/u, ''), { locale });
  if (amount && type !== 'boolean') return amount.value;
  const iso = serialFromIso(trimmed);
  const mayBeNumber = iso === undefined && type !== 'boolean' && /\d/.test(trimmed);
  const number = mayBeNumber ? parseNumber(trimmed, { locale }) : undefined;
  if (number) return number.value;
  // Trying every form of date is slow, so it is done only where a date or a boolean would be taken.
  const takesDates = type !== 'boolean' && (isDateType(type) || (pattern !== undefined && isDateFormat(pattern)));
  if (takesDates) {
    const value = iso ?? parseValue(trimmed, { locale })?.value;
    const isTime = iso === undefined && parseTime(trimmed, { locale });
    if (typeof value === 'number') return isTime ? value : value - daysBefore(notation);
  }
  return (type === 'any' || type === 'boolean' ? parseBool(trimmed, { locale })?.value : undefined) ?? text;
}
