import { fail } from '../../base/failure.js';
import { toScalar, toValue } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import { fitsType, type Value } from '../../values/scalar.js';
import type { TableColumn } from './table-definition.js';

/** A value as the text that a database reads for the column's type. Refuses one of another type. */
export function storedText({ id, type, options }: TableColumn, given: Value): string | null {
  const value = toScalar(given, type);
  const shown = toValue(value, type);
  if (shown === null) return null;
  const isFit = (type === 'text' || fitsType(value, type)) && (type !== 'date' || Number.isInteger(value));
  if (typeof shown === 'object' || !isFit || options?.includes(String(shown)) === false)
    fail('validation_failed', `The ${type} column ${quote(id)} can't hold ${JSON.stringify(shown)}.`);
  return String(shown);
}
