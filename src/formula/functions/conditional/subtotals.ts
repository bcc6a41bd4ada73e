import { countLeading } from '../../../base/search-sorted.js';
import { ERRORS, isError, type Scalar } from '../../../values/scalar.js';
import { callWith } from '../../evaluate/call.js';
import type { FormulaRows, Frame, Result } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import { ArrayGrid, toGrid, type Grid, type Operand } from '../../grid.js';
import { define, integer, operand, repeated, type FormulaFunction } from '../define.js';
import type { Family } from '../family.js';
import { math } from '../math/everyday.js';
import { sums } from '../math/sum.js';
import { caller } from '../params.js';
import { summaries } from '../statistics/everyday.js';
import { statistics } from '../statistics/family.js';
import { counterOf } from '../statistics/totals.js';

/** By the numbers that Excel gives them. From LARGE on they take a second argument. */
const NAMES = `AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV.S STDEV.P SUM VAR.S VAR.P MEDIAN MODE.SNGL
  LARGE SMALL PERCENTILE.INC QUARTILE.INC PERCENTILE.EXC QUARTILE.EXC`.split(/\s+/);
const AVAILABLE = [math, sums, summaries, statistics].flatMap(({ functions }) => functions);
const BY_NUMBER = NAMES.map((wanted) => AVAILABLE.find(({ name }) => name === wanted) as FormulaFunction);
const [LAST_OF_SUBTOTAL, FIRST_WITH_RANK] = [11, 14];

const SUBTOTAL_CALL = /\b(?:SUBTOTAL|AGGREGATE)\s*\(/i;
const subtotalRuns = new WeakMap<readonly FormulaRows[], FormulaRows[]>();

const countErrors = counterOf(isError);

/** Whether any of these rows of a column holds a subtotal. */
function holdsSubtotal({ formulas }: Frame, sheet: number, column: number, top: number, bottom: number): boolean {
  const all = formulas.runsIn(sheet, column);
  let runs = subtotalRuns.get(all);
  if (!runs) subtotalRuns.set(all, (runs = all.filter(({ source }) => SUBTOTAL_CALL.test(source.text))));
  return runs[countLeading(runs, (run) => run.bottom <= top)]?.top < bottom;
}

/** A range with nothing to leave out is handed on as it is, so that a running subtotal is as quick as a running sum. */
function kept(frame: Frame, operand: Operand, skipsSubtotals: boolean, skipsErrors: boolean): Grid {
  const isSubtotal = (column: number, top: number, bottom: number): boolean =>
    operand instanceof Range &&
    holdsSubtotal(frame, operand.sheetIndex, operand.left + column, operand.top + top, operand.top + bottom);
  const { usedWidth, height } = toGrid(operand);
  const hasSubtotals =
    skipsSubtotals && Array.from({ length: usedWidth }, (_, x) => isSubtotal(x, 0, height)).includes(true);
  const isKept = (value: Scalar): boolean => !(skipsErrors && isError(value));
  const grid = toGrid(operand).withoutRepeats(isKept);
  if (!hasSubtotals && !(skipsErrors && countErrors(grid) > 0)) return grid;
  const values: Scalar[] = [null];
  grid.forEach((value, row, column) => {
    if (isKept(value) && !(hasSubtotals && isSubtotal(column, row, row + 1))) values.push(value);
  });
  return new ArrayGrid(values.length, 1, values);
}

function aggregate(frame: Frame, which: number, options: number, operands: Operand[]): Result {
  const hasRank = which >= FIRST_WITH_RANK;
  if (!BY_NUMBER[which - 1] || options < 0 || options > 7 || (hasRank && operands.length !== 2)) return ERRORS.value;
  const args = operands.map((item, i) =>
    hasRank && i > 0 ? item : kept(frame, item, options < 4, (options & 2) !== 0),
  );
  return callWith(BY_NUMBER[which - 1], frame, args);
}

const ranges = repeated(operand('range'));

export const subtotals: Family = {
  category: 'Conditional',
  functions: [
    define(
      'SUBTOTAL',
      'A sum, count or other summary that leaves out other subtotals. Rows that a view hides still count.',
      [caller, integer('function'), ranges],
      (frame, code, operands) => {
        const which = code > 100 ? code - 100 : code;
        return which > LAST_OF_SUBTOTAL ? ERRORS.value : aggregate(frame, which, 1, operands);
      },
      { runsPerReference: true },
    ),
    define(
      'AGGREGATE',
      'A summary that can leave out errors and subtotals.',
      [caller, integer('function'), integer('options'), ranges],
      aggregate,
      { runsPerReference: true },
    ),
  ],
};
