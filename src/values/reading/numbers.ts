import { isIdentifier } from '../convert.js';
import type { DecimalMark } from '../locale.js';

/** A number, and what its spelling says about how to show it. */
export interface SpelledNumber {
  readonly value: number;
  readonly decimals: number;
  readonly isGrouped: boolean;
  /** A currency or `%`, with the space that separates it from the digits. */
  readonly prefix: string;
  readonly suffix: string;
}

const CODES = 'USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|RUB|TRY|KRW|SGD|HKD';
const CURRENCY = `[A-Z]{0,2}\\p{Sc}|${CODES}|kr\\.?|zł|Kč|Ft|Rs\\.?|Fr\\.|TL|lei|руб\\.?|円|元|원`;
/** A sign, a unit, a sign, digits, an exponent, a bracket, a unit and a sign. Named groups would take twice as long. */
const AMOUNT = new RegExp(
  `^([-+(]?) ?((?:${CURRENCY}) ?|[A-Z]{3} )? *([-(]?)([.,]?\\d[\\d.,'’ ]*?)` +
    `([eE][-+]?\\d+)?(\\)?)( ?(?:%|${CURRENCY})| [A-Z]{3})?([-)]?)$`,
  'u',
);
/** No unit has so many small letters. */
const TOO_WORDY = /[a-z]{4}/;
/** The rarer codes of currencies count only beside a space, and those that are also words only beside cents. */
const RARE_CODE = new RegExp(`^(?!${CODES})[A-Z]{3}$`);
const WORDS = /ALL|AMD|BAD|BAM|BOB|COP|CUP|CVE|DOP|GEL|MAD|MOP|PEN|PHP|RON|SIT|SOS|TOP/;
/** Bank statements mark money that leaves as a debit, and money that comes in as a credit. */
export const DEBIT_OR_CREDIT = /(?<=\d) ?(?:(DR|Dr)|CR|Cr)\.?$/;
/** How Excel's accounting format shows, and so saves, a zero: `$ -` or `- €`. */
export const ACCOUNTING_ZERO = /^(?:\p{Sc} *-|- +\p{Sc})$/u;
/** The dash of `12,-` stands for no cents, and isn't a minus. */
const NO_CENTS = /(?<=\d)([.,])--?(?!\d)/;
/** Thousands come in threes, or in twos before the last three as in India. */
const digitsWith = (group: string, mark: string): RegExp =>
  new RegExp(`^(\\d*|[1-9]\\d{0,2}([${group}'’ ])(?:(?:\\d{3}\\2)*|(?:\\d\\d\\2)+)\\d{3})(?:[${mark}](\\d*))?$`);
const DIGITS = { '.': digitsWith(',', '.'), ',': digitsWith('.', ',') };
/** As many as a format of Excel's can have. */
const MOST_DECIMALS = 30;
const SIGNS = new Map([...['', '+'].map((sign) => [sign, 1] as const), ['-', -1], ['()', -1]]);
/** Digits that only look like a number: `00.11`, a telephone number, or a code such as `2310009E13`. */
const CODE = /^(?:[-+]?0\d+[.,]\d+|\+\d[\d ]{7,}|0\d[\d ]+|\d{2,}[eE]\d+)$/;

/** Whether reading the text as a number would damage it. */
export function isCode(text: string): boolean {
  return isIdentifier(text) || CODE.test(text);
}

let currencies: Set<string> | undefined;

function isUnit(unit: string, decimals: number): boolean {
  if (!RARE_CODE.test(unit)) return true;
  return (
    (currencies ??= new Set(Intl.supportedValuesOf('currency'))).has(unit) && (decimals === 2 || !WORDS.test(unit))
  );
}

/** Up to 15 digits and these powers of ten are exact in a double, and so their quotient is rounded only once. */
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/** The number in text such as "-12.5", which {@link readNumber} takes many times as long to find. */
export function plainDecimal(text: string, mark: DecimalMark): number | undefined {
  const first = text.startsWith('-') ? 1 : 0;
  let digits = 0;
  let point = text.length;
  for (let at = first; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (text[at] === mark && point === text.length && at < point - 1) point = at;
    else return undefined;
  }
  if (point === first || point - first > 15 || (text[first] === '0' && point > first + 1)) return undefined;
  if (text.length - first > 16) return +text.replace(',', '.') + 0;
  return (first ? 0 - digits : digits) / POWERS_OF_TEN[Math.max(0, text.length - point - 1)];
}

/** An amount with a plain sign, and with zeros for a dash. */
function plainAmount(text: string): string {
  if (!/[-−–Rr]/.test(text)) return text;
  if (ACCOUNTING_ZERO.test(text)) return text.replace('-', '0');
  const side = DEBIT_OR_CREDIT.exec(text);
  const signed = (side ? (side[1] ? '-' : '+') + text.slice(0, side.index) : text).replace(/[−–]/g, '-');
  return signed.replace(NO_CENTS, (_, point: string) => `${point}00`);
}

/** The parts of an amount, which are the same under either decimal mark. */
function amountIn(text: string): RegExpExecArray | undefined {
  const parts = TOO_WORDY.test(text) ? null : AMOUNT.exec(plainAmount(text));
  return parts && !isCode(text) ? parts : undefined;
}

/** Reads `1,234.5`, `(12)`, `-$3`, `4,50 €`, `5.00 DR`, `7%` or `1e-3`. Codes aren't numbers. */
export function readNumber(text: string, mark: DecimalMark): SpelledNumber | undefined {
  const parts = amountIn(text);
  return parts && numberOf(parts, mark);
}

/** {@link readNumber} with a decimal point and with a decimal comma. */
export function readNumberBothWays(text: string): [SpelledNumber?, SpelledNumber?] {
  const parts = amountIn(text);
  return parts ? [numberOf(parts, '.'), numberOf(parts, ',')] : [];
}

function numberOf(parts: RegExpExecArray, mark: DecimalMark): SpelledNumber | undefined {
  const [, before, prefix = '', inside, digits, exponent = '', close, suffix = '', after] = parts;
  const match = DIGITS[mark].exec(digits);
  if (!match) return undefined;
  const [, whole, groupMark, fraction = ''] = match;
  const sign = SIGNS.get(before + inside + close + after);
  if (sign === undefined || (prefix && suffix)) return undefined;
  const integer = groupMark ? whole.replaceAll(groupMark, '') : whole;
  if (integer.length > 15 || !isUnit((prefix + suffix).trim(), fraction.length)) return undefined;
  // Moving the point in the text keeps 7.3% exactly 0.073, which dividing doesn't.
  const power = Number(exponent.slice(1)) - (suffix.endsWith('%') ? 2 : 0);
  const value = sign * Number(`${integer || 0}.${fraction}e${power}`) + 0;
  const decimals = exponent ? NaN : fraction.length;
  return Number.isFinite(value) ? { value, decimals, isGrouped: groupMark !== undefined, prefix, suffix } : undefined;
}

/** The Excel number format that shows a number much as it was spelled. */
export function formatLike({ decimals, isGrouped, prefix, suffix }: Omit<SpelledNumber, 'value'>): string {
  const literal = (unit: string): string => (unit === '' || unit.endsWith('%') ? unit.trim() : `"${unit}"`);
  const fraction = decimals > 0 ? `.${'0'.repeat(Math.min(decimals, MOST_DECIMALS))}` : '';
  return `${literal(prefix)}${isGrouped ? '#,##0' : '0'}${fraction}${literal(suffix)}`;
}
