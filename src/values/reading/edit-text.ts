import { isDateFormat, isPercentFormat } from 'numfmt';
import { showsDay } from '../number-format.js';
import { isDateType, type Scalar } from '../scalar.js';
import { clockText, daysBefore, plainNumber, plainText, type Notation } from '../text.js';
import { isSignedFormula, readTyped } from './entry.js';

/** Moving the point in the text keeps 0.073 exactly 7.3, which multiplying doesn't. */
function percentage(value: number): number {
  const [digits, power] = value.toExponential().split('e');
  return Number(`${digits}e${+power + 2}`);
}

function numberText(value: number, notation: Notation): string {
  const { type, format, locale } = notation;
  if (format && isPercentFormat(format)) return `${plainNumber(String(percentage(value)), locale)}%`;
  if (!(format ? isDateFormat(format) : isDateType(type))) return plainNumber(String(value), locale);
  const isClock = format && !showsDay(format) && Math.abs(value) < (format.includes('[') ? 400 : 1);
  return isClock ? clockText(value, '[h]') : plainText(value + daysBefore(notation), { ...notation, type: 'date' });
}

/** The text that an editor starts from. Typing it gives the same value. */
export function editText(value: Scalar, notation: Notation): string {
  if (typeof value === 'number') return numberText(value, notation);
  if (typeof value !== 'string') return plainText(value, notation);
  const isFormula = value.startsWith('=') || isSignedFormula(value, notation);
  return !isFormula && readTyped(value, notation) === value ? value : `'${value}`;
}
