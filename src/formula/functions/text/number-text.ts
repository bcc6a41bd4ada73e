import { getLocale, type FormatOptions } from 'numfmt';
import { formatValue } from '../../../values/number-format.js';
import { ERRORS, type CellError, type Scalar } from '../../../values/scalar.js';
import { numberFromText, toText } from '../../coerce.js';
import { reserveText, runtime, spend } from '../../runtime.js';
import { GIVES_TEXT, boolean, define, integer, number, optional, scalar, strictNumber, text } from '../define.js';
import type { Family } from '../family.js';
import { roundHalfAway } from '../math/rounding.js';
import { scannedText } from './characters.js';
import { inEnglishCodes } from './date-codes.js';

const LONGEST_FORMAT = 255;
const MOST_DECIMALS = 127;
const STEPS_TO_FORMAT = 150;
const RESULTS_KEPT = 20_000;
/** What numfmt is told to write where it can't apply a format. No format writes it, as U+FFFF is not a character. */
const UNFORMATTABLE = '\uffff';
const AS_EXCEL: Partial<FormatOptions> = {
  throws: false,
  dateErrorNumber: false,
  dateSpanLarge: false,
  invalid: UNFORMATTABLE,
  overflow: UNFORMATTABLE,
};

/** Formatting takes microseconds, and a column of dates repeats its values, so the last format's results are kept. */
let recent = { pattern: '', english: '', epoch: 0, options: AS_EXCEL, results: new Map<number | string, string>() };

function formatted(value: number | string, pattern: string): string | CellError {
  const { locale, epoch } = runtime;
  if (
    recent.pattern !== pattern ||
    recent.options.locale !== locale ||
    recent.epoch !== epoch ||
    recent.results.size >= RESULTS_KEPT
  ) {
    const english = inEnglishCodes(pattern, locale);
    recent = { pattern, english, epoch, options: { ...AS_EXCEL, locale }, results: new Map() };
  }
  spend(STEPS_TO_FORMAT + pattern.length);
  let result = recent.results.get(value);
  if (result === undefined) {
    result = formatValue(recent.english, value, recent.options, epoch);
    if (typeof value === 'number') recent.results.set(value, result);
  }
  reserveText(result.length);
  return result === UNFORMATTABLE ? ERRORS.value : result;
}

function toFormat(value: Exclude<Scalar, CellError>, pattern: string): Scalar {
  if (pattern.length > LONGEST_FORMAT) return ERRORS.value;
  if (typeof value === 'boolean') return toText(value);
  const read = typeof value === 'string' ? (numberFromText(value) ?? value) : (value ?? 0);
  if (pattern !== '') return formatted(read, pattern);
  return typeof read === 'string' ? read : '';
}

/** Rounds a number and writes it in the format that `patternFor` builds around the digits after the point. */
export function withDecimals(value: number, decimals: number, patternFor: (fraction: string) => string): Scalar {
  if (decimals > MOST_DECIMALS) return ERRORS.value;
  return formatted(roundHalfAway(value, decimals), patternFor(decimals > 0 ? `.${'0'.repeat(decimals)}` : ''));
}

const PLAIN_NUMBER = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)(%*)$/i;

function readWithMarks(source: string, decimalMark?: string, groupMark?: string): Scalar {
  if (decimalMark === '' || groupMark === '' || (decimalMark && decimalMark[0] === groupMark?.[0])) return ERRORS.value;
  const { decimal: ownDecimal = '.', group: ownGroup = ',' } = getLocale(runtime.locale) ?? {};
  const [decimal, group] = [decimalMark?.[0] ?? ownDecimal, groupMark?.[0] ?? ownGroup];
  const [whole, ...fractions] = source.replace(/\s/g, '').split(decimal, 3);
  if (whole === '' && fractions.length === 0) return 0;
  const digits = whole.replaceAll(group, '');
  const match = digits.includes('.') ? null : PLAIN_NUMBER.exec([digits, ...fractions].join('.'));
  if (match) return +match[1] / 100 ** match[2].length;
  return (decimal === ownDecimal && group === ownGroup ? numberFromText(source) : undefined) ?? ERRORS.value;
}

/** Numbers as text, and text as numbers. */
export const numberText: Family = {
  category: 'Text',
  functions: [
    define('TEXT', 'A number or date in a number format.', [scalar('value'), text('format')], toFormat, GIVES_TEXT),
    define(
      'FIXED',
      'A number as text with a fixed count of decimals.',
      [number('number'), optional(integer('decimals'), 2), optional(boolean('no_commas'), false)],
      (value, decimals, isPlain) => withDecimals(value, decimals, (fraction) => (isPlain ? '0' : '#,##0') + fraction),
      GIVES_TEXT,
    ),
    define('VALUE', 'The number, date or time that text spells.', [strictNumber('text')], (value) => value),
    define(
      'NUMBERVALUE',
      'The number that text spells with the given separators.',
      [scannedText('text'), optional(text('decimal_separator')), optional(text('group_separator'))],
      readWithMarks,
    ),
  ],
};
