import { collatorFor, foldCase, kindRank } from '../values/compare.js';
import { readOperand } from '../values/reading/excel-forms.js';
import { CellError, ERRORS, type Scalar } from '../values/scalar.js';
import { roundTo15Digits } from '../values/text.js';
import { runtime } from './runtime.js';

/** The number, date or time that text spells in the workbook's locale: "1e3", "$5", "50%", "2024-01-31", "1:30 PM". */
export function numberFromText(text: string): number | undefined {
  return readOperand(text, runtime.locale, runtime.epoch);
}

/** A value as arithmetic reads it. Blank is 0, TRUE is 1, and text that spells no number is #VALUE!. */
export function toNumber(value: Scalar): number | CellError {
  if (typeof value === 'number') return value;
  if (typeof value === 'string') return numberFromText(value) ?? ERRORS.value;
  return value instanceof CellError ? value : Number(value);
}

/** A number as `&` writes it: 15 digits, with an exponent only where it would take over 20 characters without. */
export function numberToText(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e15) return String(value);
  const [mantissa, power] = Math.abs(roundTo15Digits(value)).toExponential().split('e');
  const [digits, exponent, sign] = [mantissa.replace('.', ''), +power, value < 0 ? '-' : ''];
  if (exponent >= 20 || digits.length - exponent >= 20) {
    return `${sign}${mantissa}E${power[0]}${power.slice(1).padStart(2, '0')}`;
  }
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${digits}`;
  const fraction = digits.slice(exponent + 1);
  return sign + digits.slice(0, exponent + 1).padEnd(exponent + 1, '0') + (fraction && `.${fraction}`);
}

/** A value as text functions read it. Blank is empty text. */
export function toText(value: Scalar): string | CellError {
  if (typeof value === 'string' || value instanceof CellError) return value;
  if (typeof value === 'number') return numberToText(value);
  return value === null ? '' : value ? 'TRUE' : 'FALSE';
}

/** The boolean that text spells, in any case. */
export function booleanFromText(text: string): boolean | undefined {
  return /^(?:true|false)$/i.test(text) ? text.length === 4 : undefined;
}

/** A value as a condition. Of all text only "TRUE" and "FALSE" count. */
export function toBoolean(value: Scalar): boolean | CellError {
  if (typeof value === 'boolean' || value instanceof CellError) return value;
  return typeof value === 'string' ? (booleanFromText(value) ?? ERRORS.value) : Boolean(value);
}

/** Orders two numbers at 15 significant digits, so that 0.1 + 0.2 equals 0.3. */
export function compareNumbers(a: number, b: number): number {
  const difference = a - b;
  if (difference === 0 || Math.abs(difference) > Math.abs(a) * 2e-14) return difference;
  return roundTo15Digits(a) - roundTo15Digits(b);
}

/** Orders two texts, ignoring case. */
function compareTexts(a: string, b: string): number {
  const [left, right] = [foldCase(a), foldCase(b)];
  return left === right ? 0 : collatorFor(runtime.locale).compare(left, right) || (left < right ? -1 : 1);
}

const blankAs = (other: Scalar): Scalar => (typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0);

/** Orders two values as `<` does: numbers, then text, then booleans. A blank is 0, "" or FALSE, to suit the other. */
export function compareValues(left: Scalar, right: Scalar): number {
  const a = left ?? blankAs(right);
  const b = right ?? blankAs(left);
  if (typeof a === 'number' && typeof b === 'number') return compareNumbers(a, b);
  if (typeof a === 'string' && typeof b === 'string') return compareTexts(a, b);
  return kindRank(a) - kindRank(b) || (typeof a === 'boolean' ? Number(a) - Number(b) : 0);
}
