import { ERRORS } from '../../../values/scalar.js';
import { alias, define, number, type FormulaFunction } from '../define.js';
import { fallingFactorial, gamma, logGamma } from '../special/gamma.js';
import { erf, normalDensity } from '../special/normal.js';

const X = [number('x')] as const;
const CHOICE = [number('number'), number('number_chosen')] as const;

const gammaLn = define('GAMMALN', 'The natural logarithm of the gamma function.', X, (x) =>
  x > 0 ? logGamma(x) : ERRORS.num,
);

/** The plain functions of numbers that Excel lists under statistics. */
export const transformFunctions: FormulaFunction[] = [
  define('GAMMA', 'The gamma function.', X, gamma),
  gammaLn,
  alias('GAMMALN.PRECISE', gammaLn),
  define('GAUSS', 'The chance that a standard normal value lies between 0 and x.', X, (x) => erf(x * Math.SQRT1_2) / 2),
  define('PHI', 'The density of the standard normal distribution.', X, normalDensity),
  define('FISHER', 'The Fisher transformation of a correlation.', X, Math.atanh),
  define('FISHERINV', 'The inverse of the Fisher transformation.', X, Math.tanh),
  define(
    'STANDARDIZE',
    'How many standard deviations x lies from the mean.',
    [...X, number('mean'), number('standard_dev')],
    (x, mean, deviation) => (deviation > 0 ? (x - mean) / deviation : ERRORS.num),
  ),
  define('PERMUT', 'The ways to choose items in order.', CHOICE, (items, chosen) =>
    chosen >= 0 && items >= Math.trunc(chosen) ? fallingFactorial(Math.trunc(items), Math.trunc(chosen)) : ERRORS.num,
  ),
  define('PERMUTATIONA', 'The ways to choose items in order, with repeats.', CHOICE, (items, chosen) =>
    Math.min(items, chosen) >= 0 ? Math.trunc(items) ** Math.trunc(chosen) : ERRORS.num,
  ),
];
