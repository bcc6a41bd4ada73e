import { countLeading } from '../../../base/search-sorted.js';
import { SlotSet, filterSlots, type Slot } from '../../../store/rows/slots.js';
import type { Sheet } from '../../../store/workbook.js';
import { ERRORS, isError, type Scalar } from '../../../values/scalar.js';
import { callWith } from '../../evaluate/call.js';
import type { FormulaRows, Frame, Result } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import { ArrayGrid, toGrid, type Grid, type Operand } from '../../grid.js';
import { STEPS_PER_VALUE, spend } from '../../runtime.js';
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

/** What a summary leaves out. Rows that are `hidden` take in those that are `filtered`. */
interface Skips {
  readonly subtotals: boolean;
  readonly errors: boolean;
  readonly rows?: 'filtered' | 'hidden';
}

const skippedRowsOfSheets = new WeakMap<Sheet, Partial<Record<'filtered' | 'hidden', Uint32Array>>>();

/** The rows of a range that are left out, ascending. */
function skippedRows({ reader, sheet, sheetIndex, top, bottom }: Range, kind: 'filtered' | 'hidden'): Uint32Array {
  reader.hooks.beforeFilter?.(sheetIndex);
  const { order, rowFormats, filteredOut } = sheet;
  const known = skippedRowsOfSheets.get(sheet) ?? {};
  skippedRowsOfSheets.set(sheet, known);
  const isSkipped = (slot: Slot): boolean =>
    Boolean(rowFormats.get(slot)?.isFiltered || (kind === 'hidden' && rowFormats.get(slot)?.isHidden));
  const rows = (known[kind] ??= order.rowsOf(
    SlotSet.of(filterSlots(rowFormats.slots(), isSkipped), filteredOut?.slots() ?? new Uint32Array(0)).toSlots(),
  ));
  return rows.subarray(
    countLeading(rows, (row) => row < top),
    countLeading(rows, (row) => row < bottom),
  );
}

/** A range with nothing to leave out is handed on as it is, so that a running subtotal is as quick as a running sum. */
function kept(frame: Frame, operand: Operand, skips: Skips): Grid {
  const range = operand instanceof Range ? operand : undefined;
  const isSubtotal = (column: number, top: number, bottom: number): boolean =>
    range !== undefined &&
    holdsSubtotal(frame, range.sheetIndex, range.left + column, range.top + top, range.top + bottom);
  const isKept = (value: Scalar): boolean => !(skips.errors && isError(value));
  const grid = toGrid(operand).condensed(isKept);
  const columns = Array.from({ length: grid.usedWidth }, (_, column) => column);
  const hasSubtotals = skips.subtotals && columns.some((column) => isSubtotal(column, 0, grid.height));
  const skipped = range && skips.rows ? skippedRows(range, skips.rows) : [];
  if (!hasSubtotals && skipped.length === 0 && !(skips.errors && countErrors(grid) > 0)) return grid;
  const values: Scalar[] = [null];
  spend(grid.usedHeight * columns.length * STEPS_PER_VALUE);
  for (let row = 0, next = 0; row < grid.usedHeight; row++) {
    if (range && skipped[next] === range.top + row) next++;
    else
      for (const column of columns) {
        if (hasSubtotals && isSubtotal(column, row, row + 1)) continue;
        const value = grid.get(row, column);
        if (isKept(value)) values.push(value);
      }
  }
  return new ArrayGrid(values.length, 1, values);
}

function summarize(frame: Frame, which: number, skips: Skips, operands: Operand[]): Result {
  const hasRank = which >= FIRST_WITH_RANK;
  if (!BY_NUMBER[which - 1] || (hasRank && operands.length !== 2)) return ERRORS.value;
  const args = operands.map((item, i) => (hasRank && i > 0 ? item : kept(frame, item, skips)));
  return callWith(BY_NUMBER[which - 1], frame, args);
}

function subtotal(frame: Frame, code: number, operands: Operand[]): Result {
  const [which, rows] = code > 100 ? [code - 100, 'hidden' as const] : [code, 'filtered' as const];
  return which > LAST_OF_SUBTOTAL
    ? ERRORS.value
    : summarize(frame, which, { subtotals: true, errors: false, rows }, operands);
}

function aggregate(frame: Frame, which: number, options: number, operands: Operand[]): Result {
  if (options < 0 || options > 7) return ERRORS.value;
  const rows = options % 2 === 1 ? 'hidden' : undefined;
  return summarize(frame, which, { subtotals: options < 4, errors: (options & 2) !== 0, rows }, operands);
}

const ranges = repeated(operand('range'));

export const subtotals: Family = {
  category: 'Conditional',
  functions: [
    define(
      'SUBTOTAL',
      'A sum, count or other summary that leaves out other subtotals and filtered rows, and from 101 on all hidden rows.',
      [caller, integer('function'), ranges],
      subtotal,
      { runsPerReference: true, skipsHiddenRows: true },
    ),
    define(
      'AGGREGATE',
      'A summary that can leave out errors, subtotals and hidden rows.',
      [caller, integer('function'), integer('options'), ranges],
      aggregate,
      { runsPerReference: true, skipsHiddenRows: true },
    ),
  ],
};
