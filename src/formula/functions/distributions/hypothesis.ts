/** Significance tests and confidence intervals. */
import { ERRORS, type Scalar } from '../../../values/scalar.js';
import type { Grid } from '../../grid.js';
import { raise } from '../../runtime.js';
import { collectNumbers, collectPairs, sumOf } from '../collect.js';
import { define, grid, integer, number, optional, type FormulaFunction } from '../define.js';
import { mean, variance as varianceOf } from '../statistics/descriptive.js';
import { withOldName } from '../old-names.js';
import { normalBelow, normalQuantile } from '../special/normal.js';
import { absoluteT, chiSquared, fisherF, type Distribution } from './models.js';

interface Sample {
  size: number;
  mean: number;
  variance: number;
}

/** A difference of means, the square of its standard error, and the degrees of freedom of their ratio. */
interface Difference {
  size: number;
  variance: number;
  freedom: number;
}

function sampleOf(numbers: ArrayLike<number>): Sample {
  return { size: numbers.length, mean: mean(numbers), variance: varianceOf(numbers, 'sample') };
}

const samplesOf = (...ranges: Grid[]): Sample[] => ranges.map((range) => sampleOf(collectNumbers([range])));

const chanceAbove = (x: number, distribution?: Distribution): number => distribution?.tails(x).upper ?? NaN;

function paired(first: Grid, second: Grid): Difference {
  const [xs, ys] = collectPairs(first, second, ERRORS.na);
  const changes = sampleOf(xs.map((x, i) => x - ys[i]));
  return { size: changes.mean, variance: changes.variance / changes.size, freedom: changes.size - 1 };
}

function pooled(first: Grid, second: Grid): Difference {
  const [a, b] = samplesOf(first, second);
  const freedom = a.size + b.size - 2;
  const common = ((a.size - 1) * a.variance + (b.size - 1) * b.variance) / freedom;
  return { size: a.mean - b.mean, variance: common * (1 / a.size + 1 / b.size), freedom };
}

function welch(first: Grid, second: Grid): Difference {
  const [a, b] = samplesOf(first, second);
  const variance = a.variance / a.size + b.variance / b.size;
  const weight = (sample: Sample): number => (sample.variance / sample.size / variance) ** 2 / (sample.size - 1);
  return { size: a.mean - b.mean, variance, freedom: Math.max(1, 1 / (weight(a) + weight(b))) };
}

function tTest(first: Grid, second: Grid, tails: number, type: number): Scalar {
  if (tails < 1 || tails > 2 || type < 1 || type > 3) return ERRORS.num;
  const { size, variance, freedom } = [paired, pooled, welch][type - 1](first, second);
  if (variance === 0) return ERRORS.div0;
  return (chanceAbove(Math.abs(size) / Math.sqrt(variance), absoluteT(freedom)) * tails) / 2;
}

function fTest(first: Grid, second: Grid): Scalar {
  const [a, b] = samplesOf(first, second);
  if (a.variance === 0 || b.variance === 0) return ERRORS.div0;
  const tails = fisherF(a.size - 1, b.size - 1)?.tails(a.variance / b.variance);
  return tails ? 2 * Math.min(tails.lower, tails.upper) : ERRORS.num;
}

function zTest(range: Grid, supposedMean: number, deviation: number | undefined): Scalar {
  const numbers = collectNumbers([range]);
  if (numbers.length === 0) return ERRORS.na;
  if (deviation !== undefined && deviation <= 0) return ERRORS.num;
  const error = (deviation ?? Math.sqrt(sampleOf(numbers).variance)) / Math.sqrt(numbers.length);
  return error === 0 ? ERRORS.div0 : normalBelow((supposedMean - mean(numbers)) / error);
}

function chiSquaredTest(actual: Grid, expected: Grid): Scalar {
  const [found, due] = collectPairs(actual, expected, ERRORS.na);
  if (actual.size === 1) return ERRORS.na;
  if (due.length === 0 || due.includes(0)) return ERRORS.div0;
  const statistic = sumOf(due.map((count, i) => (found[i] - count) ** 2 / count));
  const freedom = (actual.height - 1) * (actual.width - 1) || actual.size - 1;
  return statistic < 0 ? ERRORS.num : chanceAbove(statistic, chiSquared(freedom));
}

function confidence(name: string, title: string, reach: (alpha: number, size: number) => number): FormulaFunction {
  return define(
    name,
    `Half the width of the confidence interval for a mean, by the ${title} distribution.`,
    [number('alpha'), number('standard_dev'), integer('size')],
    (alpha, deviation, size) =>
      alpha > 0 && alpha < 1 && deviation > 0 && size >= 1
        ? (reach(alpha, size) * deviation) / Math.sqrt(size)
        : ERRORS.num,
  );
}

const ARRAYS = [grid('array1'), grid('array2')] as const;

export const hypothesisFunctions: FormulaFunction[] = [
  ...withOldName(
    'TTEST',
    define(
      'T.TEST',
      'The p-value of a t-test. Type 1 is paired, 2 has equal variances and 3 unequal ones.',
      [...ARRAYS, integer('tails'), integer('type')],
      tTest,
    ),
  ),
  ...withOldName('FTEST', define('F.TEST', 'The two-tailed p-value of a test for equal variances.', ARRAYS, fTest)),
  ...withOldName(
    'ZTEST',
    define(
      'Z.TEST',
      'The one-tailed p-value of a z-test.',
      [grid('array'), number('x'), optional(number('sigma'))],
      zTest,
    ),
  ),
  ...withOldName(
    'CHITEST',
    define(
      'CHISQ.TEST',
      'The p-value of a chi-squared test.',
      [grid('actual_range'), grid('expected_range')],
      chiSquaredTest,
    ),
  ),
  ...withOldName(
    'CONFIDENCE',
    confidence('CONFIDENCE.NORM', 'normal', (alpha) => -normalQuantile(alpha / 2)),
  ),
  confidence('CONFIDENCE.T', "Student's t", (alpha, size) =>
    size === 1 ? raise(ERRORS.div0) : (absoluteT(size - 1)?.quantile(alpha, 'upper') ?? NaN),
  ),
];
