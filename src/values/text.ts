import { getLocale, isDateFormat } from 'numfmt';
import { MS_PER_DAY, isDateSerial, isoFromSerial } from './dates.js';
import { ISO_DATE_FORMAT, customsOf } from './locale.js';
import { formatValue, showsDay } from './number-format.js';
import { isDateType, type ColumnType, type Scalar } from './scalar.js';

/** How a cell's value is written and read as text. */
export interface Notation {
  type: ColumnType;
  /** An Excel number format. */
  format?: string;
  locale: string;
  /** As `epochOf` gives it. A column of a date type always counts from 1900. */
  epoch?: number;
  /** The offset from UTC on whose clock a column of times is. */
  zone?: string;
  /** The cell is empty, so its format may only have come from the rows around it. */
  isBlank?: boolean;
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

/** Digits with the locale's decimal mark. */
export function plainNumber(digits: string, locale: string): string {
  const mark = decimalMark(locale);
  return mark === '.' ? digits : digits.replace('.', mark);
}

/** What to add to a cell's serial number so that it counts from 1900. */
export const daysBefore = ({ type, epoch = 0 }: Notation): number => (isDateType(type) ? 0 : epoch);

/** A value's text in no format. Dates are ISO. */
export function plainText(value: Scalar, { type, locale }: Notation): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value !== 'number') return value === null ? '' : String(value);
  if (isDateType(type) && isDateSerial(value)) return isoFromSerial(value, type === 'datetime').replace('T', ' ');
  return plainNumber(roundedDigits(value), locale);
}

/** The format in which a locale shows the dates of a column that has none. ISO dates need no format. */
function impliedFormat(value: number, { type, locale }: Notation): string | undefined {
  if (!isDateType(type) || !isDateSerial(value)) return undefined;
  const { dateFormat } = customsOf(locale);
  if (dateFormat === ISO_DATE_FORMAT) return undefined;
  return type === 'date' && Number.isInteger(value) ? dateFormat : `${dateFormat} hh:mm:ss`;
}

/** The text that a cell shows. */
export function displayText(value: Scalar, notation: Notation): string {
  if (typeof value !== 'number') return plainText(value, notation);
  const { format, locale } = notation;
  const pattern = format && format !== 'General' ? format : impliedFormat(value, notation);
  if (!pattern) return plainText(value, notation);
  const epoch = daysBefore(notation);
  if (value < 0 && !epoch && isDateFormat(pattern)) {
    if (showsDay(pattern)) return formatValue(pattern, value + 1, { locale, throws: false, leap1900: false });
    if (!pattern.includes(';')) return `-${displayText(-value, notation)}`;
  }
  return formatValue(pattern, value, { locale, throws: false, grouping: customsOf(locale).grouping }, epoch);
}

/** A time of day or a duration, to the millisecond and with no more places than it needs. */
export function clockText(value: number, hours: '[h]' | '[hh]'): string {
  const milliseconds = Math.round(Math.abs(value) * MS_PER_DAY);
  const seconds = milliseconds % 60_000 === 0 ? '' : milliseconds % 1000 === 0 ? ':ss' : ':ss.000';
  return (value < 0 ? '-' : '') + formatValue(`${hours}:mm${seconds}`, Math.abs(value), {});
}

/** How many digits of a computed number to show a person: cents of a large one, six digits of a small one. */
export function readableDigits(value: number): Intl.NumberFormatOptions {
  return Math.abs(value) < 100 ? { maximumSignificantDigits: 6 } : { maximumFractionDigits: 2 };
}
