import type { Coded } from '../../../store/dictionary.js';
import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { toNumber } from '../../coerce.js';
import { Grid, type Operand } from '../../grid.js';
import { spend } from '../../runtime.js';
import { collectNumbers, collectPairs } from '../collect.js';
import { boolean, define, grid, number, operand, operandKind, optional, repeated } from '../define.js';
import type { FormulaFunction } from '../define.js';
import { correlation, countLeading, mean, modes, percentile, sorted, variance } from './descriptive.js';
import type { Family } from '../family.js';
import { withOldName } from '../old-names.js';
import { oncePerRange } from '../remember.js';

/** Counts the numbers in a grid, and the other values that pass a test. Blanks must not pass it. */
function countIn(values: Grid, alsoCounts?: (value: Coded) => boolean): number {
  spend(values.usedHeight * values.usedWidth);
  let count = 0;
  for (let column = 0; column < values.usedWidth; column++) {
    const { length, numbers, codes, dictionary } = values.cells(column);
    if (numbers) for (let row = 0; row < length; row++) if (!Number.isNaN(numbers[row])) count++;
    if (codes && alsoCounts)
      for (let row = 0; row < length; row++) if (alsoCounts(dictionary.values[codes[row]])) count++;
  }
  return count;
}

function counter(name: string, summary: string, countOf: (value: Operand) => number): FormulaFunction {
  return define(name, summary, [repeated(operand('value'))], (args) =>
    args.reduce<number>((sum, arg) => sum + countOf(arg), 0),
  );
}

function measure(name: string, summary: string, of: (numbers: Float64Array) => Scalar): FormulaFunction {
  return define(name, summary, [repeated(operand('number'))], (args) => of(collectNumbers(args)));
}

/** The largest number, or with a sign of -1 the smallest. 0 if there are none. */
export function extreme(numbers: ArrayLike<number>, sign: 1 | -1): number {
  let best = numbers[0] ?? 0;
  for (let i = 1; i < numbers.length; i++) if (numbers[i] * sign > best * sign) best = numbers[i];
  return best;
}

function mode(args: Operand[]): Scalar {
  if (args.some((arg) => typeof arg === 'string' || typeof arg === 'boolean')) return ERRORS.value;
  return modes(collectNumbers(args))[0] ?? ERRORS.na;
}

/** The numbers of a range in ascending order. A column of ranks shares one sorted list, so don't write to it. */
export const ascendingNumbers = operandKind(oncePerRange((values) => sorted(collectNumbers([values]))));

function rank(value: number, ascending: Float64Array, fromSmallest: boolean): Scalar {
  const smaller = countLeading(ascending, (other) => other < value);
  if (ascending[smaller] !== value) return ERRORS.na;
  return 1 + (fromSmallest ? smaller : ascending.length - countLeading(ascending, (other) => other <= value));
}

const withK = [ascendingNumbers('array'), number('k')] as const;

/** Each with the name that older Excel gave it. */
const renamed = {
  VAR: measure('VAR.S', 'The variance of a sample.', (numbers) => variance(numbers, 'sample')),
  STDEV: measure('STDEV.S', 'The standard deviation of a sample.', (numbers) => Math.sqrt(variance(numbers, 'sample'))),
  MODE: define('MODE.SNGL', 'The most frequent number.', [repeated(operand('number'))], mode),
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
    counter('COUNT', 'Counts numbers.', (arg) =>
      arg instanceof Grid ? countIn(arg) : Number(typeof toNumber(arg) === 'number'),
    ),
    counter('COUNTA', 'Counts values that are not blank.', (arg) =>
      arg instanceof Grid ? countIn(arg, (value) => value !== null) : 1,
    ),
    define(
      'COUNTBLANK',
      'Counts blank cells and empty texts.',
      [grid('range')],
      (range) => range.size - countIn(range, (value) => value !== null && value !== ''),
    ),
    measure('AVERAGE', 'The arithmetic mean.', mean),
    measure('MAX', 'The largest number.', (numbers) => extreme(numbers, 1)),
    measure('MIN', 'The smallest number.', (numbers) => extreme(numbers, -1)),
    measure('MEDIAN', 'The middle number.', (numbers) => percentile(sorted(numbers), 0.5)),
    measure('VAR.P', 'The variance of a population.', (numbers) => variance(numbers, 'population')),
    measure('STDEV.P', 'The standard deviation of a population.', (numbers) =>
      Math.sqrt(variance(numbers, 'population')),
    ),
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
