import { toScalar, toValue } from '../../values/convert.js';
import type { ColumnType, Value } from '../../values/scalar.js';
import { operandKindOf } from './operand.js';

/** A result's cell as the API gives it. Statements give only doubles, text and booleans, which all drivers agree on. */
export function decodeValue(cell: unknown, type: ColumnType): Value {
  if (cell === null) return null;
  // JSON has no NaN or Infinity, so Trino sends their names.
  return toValue(toScalar(operandKindOf(type) === 'number' ? Number(cell) : cell, 'any'), type);
}
