// The spellings that Excel itself takes for a number. They are fewer than people write, but include some short ones,
// such as `1/15` for a day of this year, which only someone typing can be taken to mean.

import { parseDate, parseNumber, parseTime } from 'numfmt';
import { serialFromIso } from '../dates.js';
import { customsOf } from '../locale.js';
import { Formatted } from './formatted.js';
import { plainDecimal, readNumber } from './numbers.js';

const WHOLE_NUMBER = /^[+-]?\d+$/;
const LONG_NUMBER = /^([^1-9]*(?=[1-9])(?:\d[.,]?){15})(\d+)/;
const LONGEST_NUMBER_TEXT = 255;
/** A month's name with its day and year, which Excel lets anything or nothing set apart. */
const NAMED_MONTH = /^(?:(\d{1,2})[-/ .]*(\p{L}{3,})[-/ .,]*|(\p{L}{3,})[-/ .]*(\d{1,2}) *, *)(\d{4}|\d\d?)(?= |$)/u;
const MIXED_FRACTION = /^-?\d{1,15} \d{1,3}\/(\d{1,3})$/;
const SHORT_DATE = /^(?:\d\d?\/(?:\d\d?|\d{4})|\d\d?\.\d\d?\.|\d\d?\.?[- ]\p{L}{3,}|\p{L}{3,}[- ]\d\d?)$/u;

function excelDate(text: string, locale: string): number | undefined {
  const iso = serialFromIso(text);
  if (iso !== undefined || parseNumber(text, { locale })) return iso;
  const parsed = parseDate(text, { locale }) ?? parseDate(text.replace(NAMED_MONTH, '$1$4-$2$3-$5'), { locale });
  return parsed?.value ?? serialFromIso(`${text}-01`);
}

/** The library says whether Excel takes the text, but counts leading zeros among the fifteen digits that it keeps. */
function excelNumber(text: string, locale: string): number | undefined {
  const parsed = parseNumber(text, { locale });
  return parsed && (readNumber(withExcelDigits(text), customsOf(locale).mark) ?? parsed).value;
}

/** Excel turns the significant digits after the fifteenth into zeros. */
function withExcelDigits(text: string): string {
  if (text.length <= 15) return text;
  return text.replace(LONG_NUMBER, (_, kept: string, rest: string) => kept + '0'.repeat(rest.length));
}

/** The number, date or time that text stands for in a formula: "1e3", "$5", "50%", "2024-01-31", "1:30 PM". */
export function readOperand(text: string, locale: string, epoch: number): number | undefined {
  if (text.length > LONGEST_NUMBER_TEXT) return undefined;
  const plain = plainDecimal(withExcelDigits(text), customsOf(locale).mark);
  if (plain !== undefined || !/\d/.test(text)) return plain;
  const trimmed = text.replace(/^ +| +$/g, '');
  if (WHOLE_NUMBER.test(trimmed)) return +trimmed;
  // Excel lets spaces lead a number or a time, but not a date.
  const date = text.startsWith(' ') ? undefined : excelDate(trimmed, locale);
  if (date !== undefined) return epoch > 0 && date < epoch ? undefined : date - epoch;
  const number = excelNumber(trimmed, locale) ?? parseTime(trimmed, { locale })?.value;
  return number !== undefined && Number.isFinite(number) ? number : undefined;
}

/** Reads `1 1/2`. */
export function readFraction(plain: string): Formatted | undefined {
  const places = MIXED_FRACTION.exec(plain)?.[1].replace(/\d/g, '?');
  const value = places === undefined ? undefined : parseNumber(plain)?.value;
  return value === undefined || !Number.isFinite(value) ? undefined : new Formatted(value, `# ${places}/${places}`);
}

/** Reads a date that lacks its year or its day: `1/15`, `Jan 15` or `3/2025`. */
export function readShortDate(plain: string, locale: string): Formatted | undefined {
  const value = SHORT_DATE.test(plain) ? excelDate(plain.replace(/^(\d+)\.(\d+)\.$/, '$1/$2'), locale) : undefined;
  return value === undefined
    ? undefined
    : new Formatted(value, /\d{4}|\p{L}.(?:3[2-9]|[4-9]\d)/u.test(plain) ? 'mmm yyyy' : 'd-mmm');
}
