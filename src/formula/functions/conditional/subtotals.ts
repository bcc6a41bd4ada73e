import { CellError, ERRORS, type Scalar } from '../../../values/scalar.js';
import { callWith } from '../../evaluate/call.js';
import type { Frame, Result } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import { ArrayGrid, toGrid, type Grid, type Operand } from '../../grid.js';
import { define, integer, operand, repeated, type FormulaFunction } from '../define.js';
import type { Family } from '../family.js';
import { caller } from '../lookup/params.js';
import { math } from '../math/everyday.js';
import { sums } from '../math/sum.js';
import { summaries } from '../statistics/everyday.js';
import { statistics } from '../statistics/family.js';

/** By the numbers that Excel gives them. From LARGE on they take a second argument. */
const NAMES = `AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV.S STDEV.P SUM VAR.S VAR.P MEDIAN MODE.SNGL
  LARGE SMALL PERCENTILE.INC QUARTILE.INC PERCENTILE.EXC QUARTILE.EXC`.split(/\s+/);
const AVAILABLE = [math, sums, summaries, statistics].flatMap(({ functions }) => functions);
const BY_NUMBER = NAMES.map((wanted) => AVAILABLE.find(({ name }) => name === wanted) as FormulaFunction);
const [LAST_OF_SUBTOTAL, FIRST_WITH_RANK] = [11, 14];

function isSubtotal(grid: Grid, row: number, column: number): boolean {
  if (!(grid instanceof Range)) return false;
  const { columns, order } = grid.sheet;
  const { formula, formulas } = columns[grid.left + column];
  return /\b(?:SUBTOTAL|AGGREGATE)\s*\(/i.test(formula ?? formulas.get(order.slotAt(grid.top + row))?.template ?? '');
}

function kept(operands: readonly Operand[], skipsSubtotals: boolean, skipsErrors: boolean): Grid {
  const values: Scalar[] = [null];
  for (const grid of operands.map(toGrid)) {
    grid.forEach((value, row, column) => {
      if (!(skipsErrors && value instanceof CellError) && !(skipsSubtotals && isSubtotal(grid, row, column)))
        values.push(value);
    });
  }
  return new ArrayGrid(values.length, 1, values);
}

function aggregate(frame: Frame, which: number, options: number, operands: Operand[]): Result {
  const hasRank = which >= FIRST_WITH_RANK;
  if (!BY_NUMBER[which - 1] || options < 0 || options > 7 || (hasRank && operands.length !== 2)) return ERRORS.value;
  const values = kept(hasRank ? operands.slice(0, 1) : operands, options < 4, (options & 2) !== 0);
  return callWith(BY_NUMBER[which - 1], frame, hasRank ? [values, operands[1]] : [values]);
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
    ),
    define(
      'AGGREGATE',
      'A summary that can leave out errors and subtotals.',
      [caller, integer('function'), integer('options'), ranges],
      aggregate,
    ),
  ],
};
