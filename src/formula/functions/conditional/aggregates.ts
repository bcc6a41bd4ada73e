import { overlaps } from '../../../values/address.js';
import { ERRORS, type Scalar } from '../../../values/scalar.js';
import type { Frame } from '../../evaluate/frame.js';
import { Range } from '../../evaluate/range.js';
import { buildGrid, type Grid } from '../../grid.js';
import { raise } from '../../runtime.js';
import { parseCriterion } from '../criteria.js';
import { define, grid, optional, pairs, scalarOrError, type FormulaFunction } from '../define.js';
import type { Family } from '../family.js';
import { caller } from '../params.js';
import type { RangeCriterion } from './matches.js';
import { countInOrder, summarizeMatches, type Summary } from './summary.js';

function conditionsFor(shape: Grid, given: readonly [Grid, Scalar][]): RangeCriterion[] {
  return given.map(([range, criterion]) =>
    range.height === shape.height && range.width === shape.width
      ? { range, written: criterion, ...parseCriterion(criterion) }
      : raise(ERRORS.value),
  );
}

function countMatches(given: [Grid, Scalar][]): number {
  const conditions = conditionsFor(given[0][0], given);
  const height = Math.max(...conditions.map(({ range }) => range.usedHeight));
  const width = Math.max(...conditions.map(({ range }) => range.usedWidth));
  const unused = conditions.every(({ test }) => test(null)) ? given[0][0].size - height * width : 0;
  return countInOrder(conditions) ?? unused + summarizeMatches(conditions, height, width).count;
}

function summaryOf(values: Grid, given: readonly [Grid, Scalar][]): Summary {
  return summarizeMatches(conditionsFor(values, given), values.usedHeight, values.usedWidth, values);
}

const TRAITS = { returns: 'number', runsPerReference: true } as const;
const [range, criterion] = [grid('range'), scalarOrError('criterion')];
const total = ({ sum }: Summary): number => sum;
const mean = ({ sum, count }: Summary): Scalar => (count === 0 ? ERRORS.div0 : sum / count);

/** The values in the shape of what is tested. Where that takes in the formula's own cell, only the matches are read. */
function stretched({ sheet, row, column }: Frame, values: Grid, tested: Grid, wanted: Scalar): Grid {
  if (!(values instanceof Range) || (values.height === tested.height && values.width === tested.width)) return values;
  const cells = values.slice(0, 0, tested.height, tested.width);
  if (cells.sheetIndex !== sheet || !overlaps(cells, { top: row, left: column, bottom: row + 1, right: column + 1 }))
    return cells;
  const { test } = parseCriterion(wanted);
  return buildGrid(
    cells.height,
    cells.width,
    (y, x) => (test(tested.get(y, x)) ? cells.pick(y, x) : null),
    cells.storedHeight,
  );
}

function withOneCondition(name: string, summary: string, finish: (found: Summary) => Scalar): FormulaFunction {
  const run = (frame: Frame, tested: Grid, wanted: Scalar, values = tested): Scalar =>
    finish(summaryOf(stretched(frame, values, tested, wanted), [[tested, wanted]]));
  return define(name, summary, [caller, range, criterion, optional(grid('values'))], run, {
    ...TRAITS,
    stretchesThird: true,
  });
}

function withConditions(name: string, summary: string, finish: (found: Summary) => Scalar): FormulaFunction {
  return define(
    name,
    summary,
    [grid('values'), pairs(range, criterion)],
    (values, given) => finish(summaryOf(values, given)),
    TRAITS,
  );
}

export const conditionalAggregates: Family = {
  category: 'Conditional',
  functions: [
    define(
      'COUNTIF',
      'Counts the cells that meet a criterion.',
      [range, criterion],
      (...given) => countMatches([given]),
      TRAITS,
    ),
    define('COUNTIFS', 'Counts the rows that meet all criteria.', [pairs(range, criterion)], countMatches, TRAITS),
    withOneCondition('SUMIF', 'Adds the values where a criterion is met.', total),
    withOneCondition('AVERAGEIF', 'Averages the values where a criterion is met.', mean),
    withConditions('SUMIFS', 'Adds the values where all criteria are met.', total),
    withConditions('AVERAGEIFS', 'Averages the values where all criteria are met.', mean),
    withConditions('MINIFS', 'The smallest value where all criteria are met.', ({ count, least }) => count && least),
    withConditions('MAXIFS', 'The largest value where all criteria are met.', ({ count, most }) => count && most),
  ],
};
