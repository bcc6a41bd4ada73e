import { serialFromIso } from '../../values/dates.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { parseEntry, type Notation } from '../../values/text.js';

export type InputReader = (text: string, notation: Notation) => Scalar;

const WHOLE_NUMBER = /^(?:0|-?[1-9]\d{0,14})$/;
const POINTED_NUMBER = /^(?:0|-?[1-9]\d{0,8})\.\d{1,6}$/;

/**
 * {@link parseEntry} for the many cells of one column. Plain numbers and ISO dates skip the general parser, and any
 * other text is parsed once for each format.
 */
export function inputReader(locale: string): InputReader {
  const hasDecimalPoint = parseEntry('1.234', { type: 'number', locale }) === 1.234;
  const known = new Map<string | undefined, Map<string, Scalar>>();
  return (text, notation) => {
    const { type, format } = notation;
    if (type === 'text' || type === 'select') return parseEntry(text, notation);
    const isPlainNumber = WHOLE_NUMBER.test(text) || (hasDecimalPoint && POINTED_NUMBER.test(text));
    if (isPlainNumber && type !== 'boolean') return Number(text);
    const values = known.get(format) ?? new Map<string, Scalar>();
    known.set(format, values);
    const value =
      values.get(text) ?? (isDateType(type) ? serialFromIso(text) : undefined) ?? parseEntry(text, notation);
    values.set(text, value);
    return value;
  };
}
