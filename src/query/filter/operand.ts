import type { Coded } from '../../store/vectors/dictionary.js';
import { serialFromDate, serialFromIso, serialFromParts } from '../../values/dates.js';
import { CellError, isDateType, type ColumnType } from '../../values/scalar.js';
import type { Span } from './condition.js';

/** What a value in a condition stands for in a column: a span of numbers, values of other kinds, or both. */
export interface ValueMatch {
  readonly span?: Span;
  readonly values: readonly Coded[];
  /** False if it isn't of the column's type, so that only a stray cell could equal it. */
  readonly fits: boolean;
}

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const YEAR_OR_PART = /^(\d{4})(?:-(0[1-9]|1[0-2])|-?Q([1-4]))?$/i;
/** Times are kept to the millisecond, so two serial numbers this close are the same moment. */
export const HALF_MILLISECOND = 0.5 / 86_400_000;
/** Binary residue, such as that of 0.1 + 0.2, is this small a share of a number. */
const RESIDUE = 2 ** -51;

function nextAbove(value: number): number {
  if (value === 0) return Number.MIN_VALUE;
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  bits[0] += value > 0 ? 1n : -1n;
  return new Float64Array(bits.buffer)[0];
}

function numberSpan(value: number): Span {
  const margin = Math.abs(value) < 1e14 ? Math.abs(value) * RESIDUE : 0;
  return { from: value - margin, to: nextAbove(value + margin) };
}

function momentSpan(serial: number, isWholeDay: boolean): Span {
  return { from: serial - HALF_MILLISECOND, to: serial + (isWholeDay ? 1 - HALF_MILLISECOND : HALF_MILLISECOND) };
}

/** All of the year, quarter, month, day or moment that ISO text names. */
function periodSpan(text: string): Span | undefined {
  const serial = serialFromIso(text);
  if (serial !== undefined) return momentSpan(serial, text.length === 10);
  const [, year, month, quarter] = YEAR_OR_PART.exec(text) ?? [];
  if (!year) return undefined;
  const [first, length] = month ? [+month, 1] : quarter ? [+quarter * 3 - 2, 3] : [1, 12];
  const startOf = (index: number): number => serialFromParts(+year, index, 1) - HALF_MILLISECOND;
  return { from: startOf(first), to: startOf(first + length) };
}

function textOperand(text: string, type: ColumnType): ValueMatch {
  const trimmed = text.trim();
  if (type === 'text' || type === 'select') {
    return {
      span: String(+text) === text && NUMBER.test(text) ? numberSpan(+text) : undefined,
      values: [text],
      fits: true,
    };
  }
  if (isDateType(type)) {
    const span = periodSpan(trimmed);
    return { span, values: [text], fits: span !== undefined };
  }
  if (type !== 'number' && /^(?:true|false)$/i.test(trimmed))
    return { values: [text, trimmed.length === 4], fits: true };
  const span = NUMBER.test(trimmed) && Number.isFinite(+trimmed) ? numberSpan(+trimmed) : undefined;
  return { span, values: [text], fits: type === 'any' || (type === 'number' && span !== undefined) };
}

/** Reads a condition's value for a column of this type; `undefined` if no cell could hold such a thing. */
export function operandOf(value: unknown, type: ColumnType): ValueMatch | undefined {
  const takesAnyKind = type === 'any' || type === 'text' || type === 'select';
  if (value === null) return { values: [null], fits: true };
  if (typeof value === 'string') return textOperand(value, type);
  if (typeof value === 'boolean') return { values: [value, String(value)], fits: takesAnyKind || type === 'boolean' };
  if (typeof value === 'number' && Number.isFinite(value)) {
    return { span: numberSpan(value), values: [String(value)], fits: takesAnyKind || type === 'number' };
  }
  if (value instanceof Date && !Number.isNaN(value.getTime())) {
    const serial = serialFromDate(value);
    return { span: momentSpan(serial, Number.isInteger(serial)), values: [], fits: isDateType(type) };
  }
  if (typeof value === 'object' && 'error' in value && typeof value.error === 'string') {
    return { values: [CellError.of(value.error)], fits: true };
  }
  return undefined;
}
