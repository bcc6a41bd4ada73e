/** Where values stand among others. */
import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { roundTo15Digits } from '../../../values/text.js';
import { countLeading } from '../../../base/search-sorted.js';
import { ArrayGrid, type Grid } from '../../grid.js';
import { collectNumbers, collectPairs, sumOf } from '../collect.js';
import { boolean, define, grid, integer, number, optional, type FormulaFunction } from '../define.js';
import { percentile, sorted } from './descriptive.js';
import { withOldName } from '../old-names.js';
import { ascendingNumbers } from './everyday.js';

/** How far the probabilities of PROB may miss a total of 1. */
const TOTAL_TOLERANCE = 1e-7;

const LIST = ascendingNumbers('array');

function exclusivePercentile(ascending: Float64Array, k: number): Scalar {
  const position = roundTo15Digits(k * (ascending.length + 1));
  if (position < 1 || position > ascending.length) return ERRORS.num;
  const below = Math.floor(position);
  return percentile(ascending.subarray(below - 1, below + 1), position - below);
}

/** `margin` is the number of places imagined beyond each end of the list. */
function percentRank(name: string, ends: string, margin: number): FormulaFunction {
  return define(
    name,
    `Where a value stands in a list, as a share from 0 to 1 ${ends}.`,
    [LIST, number('x'), optional(integer('significance'), 3)],
    (ascending, x, digits) => {
      if (digits < 1) return ERRORS.num;
      if (!(x >= ascending[0] && x <= ascending[ascending.length - 1])) return ERRORS.na;
      if (ascending.length === 1) return 1;
      const smaller = countLeading(ascending, (value) => value < x);
      const next = ascending[smaller];
      const position = next === x ? smaller : smaller - (next - x) / (next - ascending[smaller - 1]);
      const scale = 10 ** Math.min(digits, 16);
      return Math.floor(roundTo15Digits(((position + margin) / (ascending.length - 1 + 2 * margin)) * scale)) / scale;
    },
  );
}

function averageRank(x: number, ascending: Float64Array, isAscending: boolean): Scalar {
  const smaller = countLeading(ascending, (value) => value < x);
  const notLarger = countLeading(ascending, (value) => value <= x);
  if (smaller === notLarger) return ERRORS.na;
  const rank = (smaller + 1 + notLarger) / 2;
  return isAscending ? rank : ascending.length + 1 - rank;
}

function frequency(ascending: Float64Array, bins: Grid): Grid {
  const given = collectNumbers([bins]);
  const limits = given.length === 0 ? [0] : Array.from(given);
  const counts = new Map<number, number>();
  let counted = 0;
  for (const limit of new Set(sorted(limits))) {
    const upToLimit = countLeading(ascending, (value) => value <= limit);
    counts.set(limit, upToLimit - counted);
    counted = upToLimit;
  }
  const column = limits.map((limit) => {
    const count = counts.get(limit) ?? 0;
    // A limit that is listed again gets nothing.
    counts.delete(limit);
    return count;
  });
  return new ArrayGrid(column.length + 1, 1, [...column, ascending.length - counted]);
}

function probability(values: Grid, chances: Grid, lowest: number, highest = lowest): Scalar {
  const [xs, weights] = collectPairs(values, chances, ERRORS.na);
  if (xs.length === 0) return ERRORS.div0;
  if (weights.some((weight) => weight < 0) || Math.abs(sumOf(weights) - 1) > TOTAL_TOLERANCE) return ERRORS.num;
  return sumOf(weights.filter((_, i) => xs[i] >= lowest && xs[i] <= highest));
}

export const positionFunctions: FormulaFunction[] = [
  define(
    'PERCENTILE.EXC',
    'The value at a share k of a list, 0 and 1 excluded.',
    [LIST, number('k')],
    exclusivePercentile,
  ),
  define(
    'QUARTILE.EXC',
    'Quartile 1, 2 or 3 of a list, by the rule of PERCENTILE.EXC.',
    [LIST, integer('quart')],
    (values, quarter) => exclusivePercentile(values, quarter / 4),
  ),
  ...withOldName('PERCENTRANK', percentRank('PERCENTRANK.INC', 'inclusive', 0)),
  percentRank('PERCENTRANK.EXC', 'exclusive', 1),
  define(
    'RANK.AVG',
    'The rank of a number in a list, where ties share their mean rank.',
    [number('number'), ascendingNumbers('ref'), optional(boolean('order'), false)],
    averageRank,
  ),
  define(
    'FREQUENCY',
    'How many values fall up to each limit, and above the last, as a column.',
    [ascendingNumbers('data_array'), grid('bins_array')],
    frequency,
  ),
  define(
    'PROB',
    'The total probability of the values between two limits.',
    [grid('x_range'), grid('prob_range'), number('lower_limit'), optional(number('upper_limit'))],
    probability,
  ),
];
