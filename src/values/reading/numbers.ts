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
const AMOUNT = new RegExp(
  `^(?<before>[-+(]?) ?(?<prefix>(?:${CURRENCY}) ?|[A-Z]{3} )? *(?<inside>[-(]?)(?<digits>[.,]?\\d[\\d.,'’ ]*?)` +
    `(?<exponent>[eE][-+]?\\d+)?(?<close>\\)?)(?<suffix> ?(?:%|${CURRENCY})| [A-Z]{3})?(?<after>[-)]?)$`,
  'u',
);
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

/** The number in text such as "-12.5", which {@link readNumber} takes many times as long to find. */
export function plainDecimal(text: string, mark: DecimalMark): number | undefined {
  if (!/^-?(?:0|[1-9]\d{0,14})(?:[.,]\d+)?$/.test(text) || text.includes(mark === '.' ? ',' : '.')) return undefined;
  return +(mark === '.' ? text : text.replace(',', '.')) + 0;
}

function withPlainSign(text: string): string {
  if (ACCOUNTING_ZERO.test(text)) return text.replace('-', '0');
  const side = DEBIT_OR_CREDIT.exec(text);
  return (side ? (side[1] ? '-' : '+') + text.slice(0, side.index) : text).replace(/[−–]/g, '-');
}

/** Reads `1,234.5`, `(12)`, `-$3`, `4,50 €`, `5.00 DR`, `7%` or `1e-3`. Codes aren't numbers. */
export function readNumber(text: string, mark: DecimalMark): SpelledNumber | undefined {
  const groups = AMOUNT.exec(withPlainSign(text).replace(NO_CENTS, (_, point: string) => `${point}00`))?.groups;
  if (!groups || isCode(text)) return undefined;
  const { before, prefix = '', inside, digits, exponent = 'e0', close, suffix = '', after } = groups;
  const [, whole, groupMark, fraction = ''] = DIGITS[mark].exec(digits) ?? [];
  const sign = SIGNS.get(before + inside + close + after);
  if (whole === undefined || sign === undefined || (prefix && suffix)) return undefined;
  const integer = groupMark ? whole.replaceAll(groupMark, '') : whole;
  if (integer.length > 15 || !isUnit((prefix + suffix).trim(), fraction.length)) return undefined;
  // Moving the point in the text keeps 7.3% exactly 0.073, which dividing doesn't.
  const power = Number(exponent.slice(1)) - (suffix.endsWith('%') ? 2 : 0);
  const value = sign * Number(`${integer || 0}.${fraction}e${power}`) + 0;
  const decimals = groups.exponent ? NaN : fraction.length;
  return Number.isFinite(value) ? { value, decimals, isGrouped: groupMark !== undefined, prefix, suffix } : undefined;
}

/** The Excel number format that shows a number much as it was spelled. */
export function formatLike({ decimals, isGrouped, prefix, suffix }: Omit<SpelledNumber, 'value'>): string {
  const literal = (unit: string): string => (unit === '' || unit.endsWith('%') ? unit.trim() : `"${unit}"`);
  const fraction = decimals > 0 ? `.${'0'.repeat(Math.min(decimals, MOST_DECIMALS))}` : '';
  return `${literal(prefix)}${isGrouped ? '#,##0' : '0'}${fraction}${literal(suffix)}`;
}
