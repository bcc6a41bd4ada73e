// What a text that is entered in a cell means there.

import { isDateFormat, isPercentFormat, parseBool } from 'numfmt';
import { customsOf } from '../locale.js';
import { showsDay } from '../number-format.js';
import { isDateType, type Scalar } from '../scalar.js';
import { daysBefore, type Notation } from '../text.js';
import { onClockOf } from '../zones.js';
import { readingOf, surveyTexts, type ColumnReading } from './column.js';
import { dateFormatLike, readDate, readMonth, withTwoDigitParts } from './dates.js';
import { readFraction, readShortDate } from './excel-forms.js';
import { Formatted } from './formatted.js';
import { formatLike, isCode, plainDecimal, readNumber, type SpelledNumber } from './numbers.js';
import { mayBeFigures, plainForm, readBoolean } from './spelling.js';
import { clockFormat, readClock } from './times.js';

/** A value, with a format if the cell needs one to show it as it was spelled. */
export type EntryValue = Scalar | Formatted;

/** What a code can look like, unlike `$5` or `4 March 2025`. */
const CODE_SHAPE = /^(?!.*\d{4}[-/.]\d+[-/.]|.*[-/.]\d+[-/.]\d{4})\+?\d[\d .:/-]*$/;
const TELEPHONE = /^\+[\d ().-]+$/;

const hasDateFormat = ({ format }: Notation): boolean => format !== undefined && isDateFormat(format);
const hasFormat = ({ format }: Notation): boolean => Boolean(format) && format !== 'General';

/** Whether a cell would show an amount or a percentage as another: `£5` as `$5` or, if it is empty, `7.5%` as `8%`. */
function misstates({ format = '', isBlank }: Notation, number: SpelledNumber): boolean {
  const unit = (number.prefix + number.suffix).trim();
  // The dollar sign of `[$€-407]` only introduces the currency.
  const shown = format.replaceAll('[$', '');
  if (unit === '%' ? !isPercentFormat(format) : !shown.includes(unit))
    return unit === '%' || /[\p{Sc}%]|[A-Z]{3}/u.test(shown) || isDateFormat(format);
  const decimals = /\.(0+)/.exec(format)?.[1].length ?? 0;
  const isPlain = format.replace('#,##', '') === formatLike({ ...number, decimals, isGrouped: false });
  return isBlank === true && unit !== '' && isPlain && number.decimals > decimals;
}

function numberIn(plain: string, notation: Notation, { mark }: ColumnReading): EntryValue | undefined {
  const number = readNumber(plain, mark);
  if (!number) return undefined;
  const { value, decimals, prefix, suffix, isGrouped } = number;
  const hasLook = Boolean(prefix || suffix) || (isGrouped && notation.type === 'any');
  const takesLook =
    hasLook &&
    !isDateType(notation.type) &&
    (!hasFormat(notation) || (notation.type === 'any' && misstates(notation, number)));
  return takesLook && !Number.isNaN(decimals) ? new Formatted(value, formatLike(number)) : value;
}

function timeIn(plain: string, notation: Notation, mayBeShort: boolean): EntryValue | undefined {
  const { type, format = '' } = notation;
  const isShown = isDateType(type) || (/[hs]/i.test(format) && hasDateFormat(notation));
  // `5:30 p` is a time anywhere, but `9 a` may be a seat or a current.
  const isShort = mayBeShort && /\d ?[ap]$/i.test(plain) && (isShown || plain.includes(':'));
  const time = readClock(isShort ? `${plain}m` : plain);
  if (!time) return undefined;
  // A format for times of day would show 30 hours as 6:00.
  return isShown && (!time.isElapsed || format.includes('['))
    ? time.value
    : new Formatted(time.value, clockFormat(time));
}

/** Whether a text has the dots of a locale's dates, or the slashes of one that puts the year first. */
function isLocalShape(plain: string, locale: string): boolean {
  const { dateFormat, order } = customsOf(locale);
  return dateFormat.includes('.') ? plain.includes('.') : order === 'year-first' && plain.includes('/');
}

function dateIn(
  plain: string,
  notation: Notation,
  { order }: ColumnReading,
  mayBeShort: boolean,
): EntryValue | undefined {
  const isShown = isDateType(notation.type) || (notation.format !== undefined && showsDay(notation.format));
  if (notation.type === 'number' && !isShown) return undefined;
  const { locale, zone } = notation;
  const expectsDate = isShown || (mayBeShort && isLocalShape(plain, locale));
  const spelled = expectsDate ? withTwoDigitParts(plain) : plain;
  const full = readDate(onClockOf(zone, spelled), order);
  const date = full
    ? new Formatted(full.value, isShown ? '' : dateFormatLike(spelled, order))
    : (readMonth(plain) ?? (mayBeShort || isShown ? readShortDate(plain, locale) : undefined));
  if (!date) return undefined;
  const value = date.value - daysBefore(notation);
  return isShown ? value : new Formatted(value, date.format);
}

function booleanIn(plain: string, { type, locale }: Notation, { hasBooleans }: ColumnReading): boolean | undefined {
  if (type === 'boolean' || (type === 'any' && (hasBooleans || /^(?:true|false)$/i.test(plain))))
    return readBoolean(plain) ?? parseBool(plain, { locale })?.value;
  return type === 'any' && plain.length < 12 ? parseBool(plain, { locale })?.value : undefined;
}

/**
 * What a text means in a cell, under the reading of its column. A leading apostrophe keeps it text, and so does anything
 * that isn't of the cell's type. `isTyped` also takes the short forms that only someone typing can be taken to mean.
 */
export function readEntry(text: string, notation: Notation, reading: ColumnReading, isTyped = false): EntryValue {
  const { type } = notation;
  if (text === '') return null;
  if (text.startsWith("'") && (type !== 'text' || /^'(?:['=]|$)/.test(text))) return text.slice(1);
  if (type === 'text' || type === 'select') return text;
  const isAmongCodes = reading.hasCodes && type === 'any';
  const quick = type === 'boolean' || isAmongCodes ? undefined : plainDecimal(text, reading.mark);
  if (quick !== undefined) return quick;
  const plain = plainForm(text);
  if (type === 'boolean' || !mayBeFigures(plain)) return booleanIn(plain, notation, reading) ?? text;
  if (isAmongCodes && CODE_SHAPE.test(plain)) return text;
  return (
    numberIn(plain, notation, reading) ??
    timeIn(plain, notation, isTyped) ??
    dateIn(plain, notation, reading, isTyped) ??
    (isTyped && !isDateType(type) ? readFraction(plain) : undefined) ??
    text
  );
}

/** The order of a format such as `dd/mm/yyyy`. A date is typed as the cells around it show theirs. */
export function orderShownBy(format = ''): 'day-first' | 'month-first' | undefined {
  const first = /^(?:\[[^\]]*\])?(?:(d)d?\\?[-/.]mm?|mm?\\?[-/.]dd?)\\?[-/.]y/i.exec(format);
  return first ? (first[1] ? 'day-first' : 'month-first') : undefined;
}

/** What a person means by typing a text in a cell. As in Excel, a bare number in a cell of percentages is one. */
export function readTyped(text: string, notation: Notation, formatAbove?: string): EntryValue {
  const { format = '', locale } = notation;
  const reading = readingOf(surveyTexts([text]), locale, { hint: orderShownBy(format || formatAbove) });
  const value = readEntry(text, notation, reading, true);
  const isBare = typeof value === 'number' && /^[-−+\d.,'’ ]+$/.test(text);
  return isBare && format.includes('%') && isPercentFormat(format) ? readEntry(`${text}%`, notation, reading) : value;
}

/** Whether typed text may be a formula that starts as on a calculator: `+B4+1`. It is one if it also compiles. */
export function isSignedFormula(text: string, notation: Notation): boolean {
  if (!/^[-+][^\s+-]/.test(text) || TELEPHONE.test(text) || isCode(text)) return false;
  return notation.type !== 'text' && notation.type !== 'select' && readTyped(text, notation) === text;
}

/** The value of an entry where no format can be given. A date or a time would show as a number, so it stays text. */
export function bareValue(entry: EntryValue, text: string): Scalar {
  if (!(entry instanceof Formatted)) return entry;
  return isDateFormat(entry.format) ? text : entry.value;
}

/** The value of one text with no column around it. */
export function parseEntry(text: string, notation: Notation): Scalar {
  const reading = readingOf(surveyTexts([text]), notation.locale, { hint: orderShownBy(notation.format) });
  return bareValue(readEntry(text, notation, reading), text);
}

/** {@link parseEntry} for a form's field that stands for a cell, so that `20` among percentages is 20%. */
export function parseTyped(text: string, notation: Notation): Scalar {
  return bareValue(readTyped(text, notation), text);
}
