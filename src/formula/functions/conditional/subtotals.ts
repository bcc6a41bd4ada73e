import { ERRORS, isError, type Scalar } from '../../../values/scalar.js';
import { countLeading } from '../../../base/search-sorted.js';
import { callWith } from '../../evaluate/call.js';
import type { Frame, Result } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import { stretchesOf, type FormulaStretch } from '../../graph/stretches.js';
import { ArrayGrid, toGrid, type Grid, type Operand } from '../../grid.js';
import { define, integer, operand, repeated, type FormulaFunction } from '../define.js';
import type { Family } from '../family.js';
import { caller } from '../params.js';
import { math } from '../math/everyday.js';
import { sums } from '../math/sum.js';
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
const subtotalStretches = new WeakMap<readonly FormulaStretch[], FormulaStretch[]>();

const countErrors = counterOf(isError);

function isSubtotal(grid: Grid, row: number, column: number): boolean {
  if (!(grid instanceof Range)) return false;
  const { columns, order } = grid.sheet;
  const { formula, formulas } = columns[grid.left + column];
  return SUBTOTAL_CALL.test(formula ?? formulas.get(order.slotAt(grid.top + row))?.template ?? '');
}

function holdsSubtotal(operand: Operand): boolean {
  if (!(operand instanceof Range)) return false;
  const { columns, order } = operand.sheet;
  return columns.slice(operand.left, operand.right).some((column) => {
    if (column.formula !== undefined) return SUBTOTAL_CALL.test(column.formula);
    const all = stretchesOf(column.formulas, order);
    const found = subtotalStretches.get(all) ?? all.filter(({ formula }) => SUBTOTAL_CALL.test(formula.template));
    subtotalStretches.set(all, found);
    return found[countLeading(found, ({ bottom }) => bottom <= operand.top)]?.top < operand.bottom;
  });
}

/** A range with nothing to leave out is handed on as it is, so that a running subtotal is as quick as a running sum. */
function kept(operand: Operand, skipsSubtotals: boolean, skipsErrors: boolean): Grid {
  const hasSubtotals = skipsSubtotals && holdsSubtotal(operand);
  const isKept = (value: Scalar): boolean => !(skipsErrors && isError(value));
  const grid = toGrid(operand).withoutRepeats(isKept);
  if (!hasSubtotals && !(skipsErrors && countErrors(grid) > 0)) return grid;
  const values: Scalar[] = [null];
  grid.forEach((value, row, column) => {
    if (isKept(value) && !(hasSubtotals && isSubtotal(grid, row, column))) values.push(value);
  });
  return new ArrayGrid(values.length, 1, values);
}

function aggregate(frame: Frame, which: number, options: number, operands: Operand[]): Result {
  const hasRank = which >= FIRST_WITH_RANK;
  if (!BY_NUMBER[which - 1] || options < 0 || options > 7 || (hasRank && operands.length !== 2)) return ERRORS.value;
  const args = operands.map((item, i) => (hasRank && i > 0 ? item : kept(item, options < 4, (options & 2) !== 0)));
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
