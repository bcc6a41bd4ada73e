import { isDateSerial, isoFromSerial, serialFromDate, serialFromIso } from './dates.js';
import { isOption, type Labels } from './labels.js';
import { CellError, ERRORS, isDateType, type ColumnType, type Scalar, type Value } from './scalar.js';
import { onClockOf } from './zones.js';

const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** Leading zeros or more digits than a number holds: reading it as a number would damage it. */
const IDENTIFIER = /^\s*[+-]?(?:0\d+|\d{16,})\s*$/;

/** Whether text such as `00420` or a 20-digit id has to stay text. */
export function isIdentifier(text: string): boolean {
  return IDENTIFIER.test(text);
}

function fromText(text: string, type: ColumnType): Scalar {
  if (isDateType(type)) return serialFromIso(text) ?? text;
  if (type === 'number' && PLAIN_NUMBER.test(text) && !isIdentifier(text) && Number.isFinite(+text)) return +text;
  if (type === 'boolean' && /^(?:true|false)$/i.test(text)) return text.length === 4;
  return text;
}

function fromObject(value: object, type: ColumnType): Scalar {
  if (value instanceof CellError) return value;
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) return ERRORS.value;
    return isDateType(type) ? serialFromDate(value) : isoFromSerial(serialFromDate(value));
  }
  if ('error' in value && typeof value.error === 'string') return CellError.of(value.error);
  return JSON.stringify(value);
}

/** A host's or an agent's value as a column of this type stores it. Text is never read as a formula. */
export function toScalar(given: unknown, type: ColumnType, zone?: string): Scalar {
  const value = type === 'datetime' ? onClockOf(zone, given) : given;
  switch (typeof value) {
    case 'number':
      return Number.isFinite(value) ? value + 0 : ERRORS.num;
    case 'string':
      return type === 'text' || type === 'any' ? value : fromText(value, type);
    case 'boolean':
      return value;
    case 'bigint':
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    case 'object':
      return value && fromObject(value, type);
    default:
      return null;
  }
}

/** What says how a column's cells are given at the API. */
export interface Coding {
  readonly type: ColumnType;
  readonly zone?: string;
  readonly labels?: Labels;
}

/** {@link toScalar} in a column whose options may have labels. `seesLabels` is of the caller, and takes labels first. */
export function scalarIn({ type, zone, labels }: Coding, given: unknown, seesLabels = false): Scalar {
  if (labels && (typeof given === 'string' || Number.isFinite(given)))
    return labels[seesLabels ? 'entryOf' : 'labelOf'](given as string | number);
  return labels && !seesLabels && isOption(given) ? labels.labelOf(given) : toScalar(given, type, zone);
}

/** {@link toValue} as the host gets it: for a label, its option's value. */
export function valueIn({ type, zone, labels }: Coding, cell: Scalar): Value {
  return labels?.optionOf(cell)?.value ?? toValue(cell, type, zone);
}

const DAYS_REMEMBERED = 20_000;

/** {@link scalarIn} for the many values of one column. */
export function converterFor(type: ColumnType, zone?: string, labels?: Labels): (value: unknown) => Scalar {
  if (labels) return (value) => scalarIn({ type, zone, labels }, value);
  if (type !== 'date') return (value) => toScalar(value, type, zone);
  // A column has few days and many rows, and looking a day up is several times as quick as parsing it.
  const days = new Map<unknown, Scalar>();
  return (given) => {
    let value = days.get(given);
    if (value !== undefined) return value;
    value = toScalar(given, type);
    if (typeof given === 'string' && days.size < DAYS_REMEMBERED) days.set(given, value);
    return value;
  };
}

/** A stored value as the API gives it. */
export function toValue(value: Scalar, type: ColumnType, zone = ''): Value {
  if (typeof value === 'number') {
    if (!isDateType(type) || !isDateSerial(value)) return value + 0;
    return type === 'date' ? isoFromSerial(value) : isoFromSerial(value, true) + zone;
  }
  return value instanceof CellError ? { error: value.code } : value;
}

function typeOf(value: unknown): ColumnType | undefined {
  if (value === null || value === undefined || value === '') return undefined;
  if (typeof value === 'number' || typeof value === 'bigint') return 'number';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value !== 'string' && !(value instanceof Date)) return undefined;
  const serial = typeof value === 'string' ? serialFromIso(value) : serialFromDate(value);
  if (serial === undefined) return 'text';
  return Number.isInteger(serial) && (typeof value !== 'string' || value.length === 10) ? 'date' : 'datetime';
}

/** The type of a column of JavaScript values: that of most of them, where the rest are stray text, else `any`. */
export function inferType(values: Iterable<unknown>): ColumnType {
  return prevailingType(Array.from(values, typeOf));
}

/** {@link inferType} for cells whose types are known. A blank has none. */
export function prevailingType(types: readonly (ColumnType | undefined)[]): ColumnType {
  const counts = new Map<ColumnType, number>();
  for (const type of types) if (type) counts.set(type, (counts.get(type) ?? 0) + 1);
  const texts = counts.get('text') ?? 0;
  counts.delete('text');
  const typed = [...counts.values()].reduce((sum, count) => sum + count, 0);
  if (counts.has('datetime')) counts.delete('date');
  const [type] = counts.keys();
  if (counts.size === 0) return texts > 0 ? 'text' : 'any';
  if (counts.size > 1) return 'any';
  if (typed >= texts) return type;
  return isDateType(type) ? 'text' : 'any';
}
