import { LIMITS } from '../../base/limits.js';
import { formulaEvaluator } from '../../formula/evaluate-at.js';
import { usedArea } from '../../store/filled-cells.js';
import { toValue } from '../../values/convert.js';
import { isError, type Value } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import { notationOf } from '../../store/cell-style.js';
import type { Context } from '../define.js';

export interface Evaluation {
  /** An array's is a list of rows. */
  readonly value: Value | Value[][];
  /** A number as a cell would show it, where the formula implies a format such as a date's. */
  readonly text?: string;
  /** Why it is an error. */
  readonly reason?: string;
  /** How many rows an array has, if only its first are given. */
  readonly totalRows?: number;
}

const MOST_VALUES = 2000;

export function runEvaluate(text: string, { workbook, sheet, byAgent }: Context): Evaluation {
  const column = Math.min(usedArea(sheet)?.right ?? 0, LIMITS.columnsInSheet - 1);
  const formula = formulaEvaluator(
    text,
    { workbook, sheet, byAgent },
    { top: 0, left: column, bottom: 1, right: column + 1 },
  );
  const { rows, height } = formula.arrayAt(0, column, MOST_VALUES);
  if (height > 1 || rows[0].length > 1) {
    const value = rows.map((row) => row.map((item) => toValue(item, 'any')));
    return { value, ...(rows.length < height && { totalRows: height }) };
  }
  const [[result]] = rows;
  const format = typeof result === 'number' ? formula.formatAt(0, column) : undefined;
  return {
    value: toValue(result, 'any'),
    ...(format && { text: displayText(result, notationOf({ type: 'any', format }, workbook)) }),
    ...(isError(result) && result.reason && { reason: result.reason }),
  };
}
