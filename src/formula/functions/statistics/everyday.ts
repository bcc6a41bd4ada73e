import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { toNumber } from '../../coerce.js';
import { countLeading } from '../../../base/search-sorted.js';
import { Grid, type Operand } from '../../grid.js';
import { collectNumbers, collectPairs, isNumber } from '../collect.js';
import { boolean, define, grid, number, operand, operandKind, optional, repeated } from '../define.js';
import type { FormulaFunction } from '../define.js';
import { correlation, modes, percentile } from './descriptive.js';
import type { Family } from '../family.js';
import { sum } from '../math/sum.js';
import { withOldName } from '../old-names.js';
import { ascendingOf, varianceOf } from './running.js';
import { counterOf, extremeOf } from './totals.js';

const countNumbers = counterOf(isNumber);
const countValues = counterOf((value) => value !== null);
const countFilled = counterOf((value) => value !== null && value !== '');

const NUMBERS = [repeated(operand('number'))] as const;
const VALUES = [repeated(operand('value'))] as const;

const sumOver = (args: Operand[], termOf: (arg: Operand) => number): number =>
  args.reduce<number>((total, arg) => total + termOf(arg), 0);

function count(args: Operand[]): number {
  return sumOver(args, (arg) => (arg instanceof Grid ? countNumbers(arg) : Number(typeof toNumber(arg) === 'number')));
}

function average(args: Operand[]): Scalar {
  const [total, terms] = [sum(args), count(args)];
  return terms === 0 ? ERRORS.div0 : total / terms;
}

function measure(name: string, summary: string, of: (args: Operand[]) => Scalar): FormulaFunction {
  return define(name, summary, NUMBERS, of);
}

function mode(args: Operand[]): Scalar {
  if (args.some((arg) => typeof arg === 'string' || typeof arg === 'boolean')) return ERRORS.value;
  return modes(collectNumbers(args))[0] ?? ERRORS.na;
}

/** The numbers of a range in ascending order. A column of ranks shares one sorted list, so don't write to it. */
export const ascendingNumbers = operandKind((values) => ascendingOf([values]));

function rank(value: number, ascending: Float64Array, fromSmallest: boolean): Scalar {
  const smaller = countLeading(ascending, (other) => other < value);
  if (ascending[smaller] !== value) return ERRORS.na;
  return 1 + (fromSmallest ? smaller : ascending.length - countLeading(ascending, (other) => other <= value));
}

const withK = [ascendingNumbers('array'), number('k')] as const;

/** Each with the name that older Excel gave it. */
const renamed = {
  VAR: measure('VAR.S', 'The variance of a sample.', (args) => varianceOf(args, 'sample')),
  STDEV: measure('STDEV.S', 'The standard deviation of a sample.', (args) => Math.sqrt(varianceOf(args, 'sample'))),
  MODE: define('MODE.SNGL', 'The most frequent number.', NUMBERS, mode),
  PERCENTILE: define('PERCENTILE.INC', 'The percentile k, from 0 to 1.', withK, percentile),
  QUARTILE: define('QUARTILE.INC', 'The quartile k, from 0 to 4.', withK, (list, k) =>
    percentile(list, Math.floor(k) / 4),
  ),
  RANK: define(
    'RANK.EQ',
    'The rank of a number in a list, largest first.',
    [number('number'), ascendingNumbers('list'), optional(boolean('ascending'), false)],
    rank,
  ),
};

/** The statistics of everyday sheets. */
export const summaries: Family = {
  category: 'Statistics',
  functions: [
    define('COUNT', 'Counts numbers.', VALUES, count),
    define('COUNTA', 'Counts values that are not blank.', VALUES, (args) =>
      sumOver(args, (arg) => (arg instanceof Grid ? countValues(arg) : 1)),
    ),
    define(
      'COUNTBLANK',
      'Counts blank cells and empty texts.',
      [grid('range')],
      (range) => range.size - countFilled(range),
      { runsPerReference: true },
    ),
    define('AVERAGE', 'The arithmetic mean.', NUMBERS, average),
    define('MAX', 'The largest number.', NUMBERS, extremeOf(1)),
    define('MIN', 'The smallest number.', NUMBERS, extremeOf(-1)),
    measure('MEDIAN', 'The middle number.', (args) => percentile(ascendingOf(args), 0.5)),
    measure('VAR.P', 'The variance of a population.', (args) => varianceOf(args, 'population')),
    measure('STDEV.P', 'The standard deviation of a population.', (args) => Math.sqrt(varianceOf(args, 'population'))),
    define('LARGE', 'The k-th largest number.', withK, (list, k) =>
      k < 1 ? ERRORS.num : (list[Math.floor(list.length - k)] ?? ERRORS.num),
    ),
    define('SMALL', 'The k-th smallest number.', withK, (list, k) => list[Math.floor(k) - 1] ?? ERRORS.num),
    define('CORREL', 'The correlation of two lists.', [grid('array1'), grid('array2')], (xs, ys) =>
      correlation(...collectPairs(xs, ys, ERRORS.na)),
    ),
    ...Object.entries(renamed).flatMap(([oldName, current]) => withOldName(oldName, current)),
  ],
};
