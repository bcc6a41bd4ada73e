// Implicit intersection: how Excel computes a formula that lacks the array flag.

import { ERRORS } from '../../values/scalar.js';
import type { Param } from '../functions/define.js';
import { Grid } from '../grid.js';
import { ROW, expression, toOperand, type Expression, type Frame, type ReadExtent, type Result } from './frame.js';
import { Range } from './range.js';

/** What a place in such a formula does with a range. */
export type Use =
  /** Takes one cell of it, wherever the place is. */
  | 'value'
  /** Takes one cell of it, unless the place is inside an `array`. */
  | 'item'
  /** Takes it whole. */
  | 'range'
  /** Takes it whole, but operators in the argument take one cell even inside an `array`. */
  | 'reference'
  /** Takes it whole, and so does everything in the argument. */
  | 'array';

function usedAs(uses: readonly Use[], names: string): [string, typeof uses][] {
  return names.split(/\s+/).map((name) => [name, uses]);
}

/** The functions whose parameters aren't just `item` for a value and `range` for a range. The last use repeats. */
const USES = new Map([
  ...usedAs(['value', 'reference'], 'IF CHOOSE IFERROR IFNA'),
  ...usedAs(['value', 'range', 'value'], 'VLOOKUP HLOOKUP'),
  ...usedAs(['array', 'value'], 'INDEX'),
  ...usedAs(['value'], 'TRANSPOSE'),
  ...usedAs(['item', 'array'], 'LOOKUP FORECAST FORECAST.LINEAR XNPV XLOOKUP XMATCH'),
  ...usedAs(['item', 'item', 'array'], 'AGGREGATE'),
  ...usedAs(['array', 'item'], 'IRR MIRR'),
  ...usedAs(['array', 'array', 'item'], 'PROB TTEST T.TEST XIRR LINEST LOGEST'),
  ...usedAs(['array', 'array', 'array', 'item'], 'TREND GROWTH'),
  ...usedAs(
    ['array'],
    `SUMPRODUCT MMULT MINVERSE MDETERM FREQUENCY MODE MODE.SNGL MODE.MULT SUMX2MY2 SUMX2PY2 SUMXMY2 CORREL PEARSON RSQ
    COVAR COVARIANCE.P COVARIANCE.S SLOPE INTERCEPT STEYX FTEST F.TEST CHITEST CHISQ.TEST FILTER SORT SORTBY UNIQUE TAKE
    DROP CHOOSEROWS CHOOSECOLS VSTACK HSTACK TOCOL TOROW WRAPROWS WRAPCOLS EXPAND GROUPBY PIVOTBY MAP REDUCE SCAN BYROW
    BYCOL MAKEARRAY`,
  ),
]);

/** How a function uses the argument at `index`. */
export function useOf(name: string, index: number, param: Param<unknown> | undefined): Use {
  const uses = USES.get(name);
  return uses?.[Math.min(index, uses.length - 1)] ?? (param?.passing === 'scalar' ? 'item' : 'range');
}

/** `@A1:A9`: the cell in the formula's own row or column, or the first item of an array. */
export function intersectWithCell(result: Result, { row, column }: Frame): Result {
  if (!(result instanceof Range)) return result instanceof Grid ? result.get(0, 0) : toOperand(result);
  const [y, x] = [result.height === 1 ? 0 : row - result.top, result.width === 1 ? 0 : column - result.left];
  return y >= 0 && y < result.height && x >= 0 && x < result.width ? result.slice(y, x, 1, 1) : ERRORS.value;
}

export function isOneCell({ left, right, top, bottom }: ReadExtent): boolean {
  return right - left === 1 && top.index === bottom.index && top.isAbsolute === bottom.isAbsolute;
}

/** One cell of any range that `inner` gives. Unlike `@`, it leaves an array whole, as `SUM(COUNTIF(A:A,{1,2}))` needs. */
export function intersected(inner: Expression): Expression {
  const evaluate = (frame: Frame): Result => {
    const result = inner.evaluate(frame);
    return result instanceof Range ? intersectWithCell(result, frame) : result;
  };
  // A kernel gives up on meeting a range, so the inner one still serves.
  return expression(evaluate, { variesWith: ROW, reach: inner.reach, kernel: inner.kernel });
}

/** ROW and COLUMN give an array only where one is asked for. Elsewhere they see the first cell of their range. */
export function firstCellOf(inner: Expression): Expression {
  const evaluate = (frame: Frame): Result => {
    const result = inner.evaluate(frame);
    return result instanceof Range ? result.slice(0, 0, 1, 1) : result;
  };
  return expression(evaluate, { variesWith: inner.variesWith, reach: inner.reach });
}
