import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { OPERATORS } from '../../evaluate/operators.js';
import { COUNTS, collectCounts, factorial, greatestCommonDivisor, leastCommonMultiple } from './combinatorics.js';
import { define, grid, number, operand, optional, repeated, strictNumber, type FormulaFunction } from '../define.js';
import type { Family } from '../family.js';
import { runningOverNumbers } from '../remember.js';
import { sumOfProducts } from './sum-product.js';

/** A function of one number. */
export function unary(name: string, summary: string, run: (value: number) => Scalar): FormulaFunction {
  return define(name, summary, [number('number')], run);
}

/** A function of an angle in radians. Excel refuses angles so large that few of their digits are left in one turn. */
export function circular(name: string, summary: string, run: (angle: number) => Scalar): FormulaFunction {
  return unary(name, summary, (angle) => (Math.abs(angle) < 2 ** 27 ? run(angle) : ERRORS.num));
}

/** Excel takes quarter turns off an angle with a π of 64 bits, which is too large by twice this. It shows next to 0. */
const EXCESS_OF_QUARTER_TURN = 2.508278806334166e-20;
const drift = (angle: number): number => Math.round(angle / (Math.PI / 2)) * EXCESS_OF_QUARTER_TURN;

export const sine = (angle: number): number => Math.sin(angle) - Math.cos(angle) * drift(angle);
export const cosine = (angle: number): number => Math.cos(angle) + Math.sin(angle) * drift(angle);

export function tangent(angle: number): number {
  const plain = Math.tan(angle);
  return (plain - drift(angle)) / (1 + plain * drift(angle));
}

function modulo(dividend: number, divisor: number): Scalar {
  if (divisor === 0) return ERRORS.div0;
  const remainder = dividend % divisor;
  return remainder !== 0 && remainder < 0 !== divisor < 0 ? remainder + divisor : remainder;
}

function logarithm(value: number, base: number): Scalar {
  if (value <= 0 || base <= 0) return ERRORS.num;
  if (base === 1) return ERRORS.div0;
  return base === 2 ? Math.log2(value) : Math.log10(value) / Math.log10(base);
}

function randomBetween(bottom: number, top: number): Scalar {
  if (bottom > top) return ERRORS.num;
  const lowest = Math.ceil(bottom);
  return lowest + Math.floor(Math.random() * (Math.floor(top) - lowest + 1));
}

const productOf = runningOverNumbers<number | undefined>(undefined, (soFar, factors) =>
  factors.length === 0 ? soFar : factors.reduce((product, factor) => product * factor, soFar ?? 1),
);
const sumOfSquares = runningOverNumbers(0, (soFar, terms) => terms.reduce((sum, term) => sum + term * term, soFar));

const numbers = [repeated(operand('number'))] as const;

export const math: Family = {
  category: 'Math',
  functions: [
    unary('ABS', 'A number without its sign.', Math.abs),
    unary('SIGN', '1 for a positive number, -1 for a negative one, else 0.', Math.sign),
    unary('SQRT', 'The square root.', Math.sqrt),
    unary('EXP', 'e raised to a power.', Math.exp),
    unary('LN', 'The natural logarithm.', Math.log),
    unary('LOG10', 'The logarithm to base 10.', Math.log10),
    define('LOG', 'The logarithm to a base.', [number('number'), optional(number('base'), 10, 0)], logarithm),
    define('POWER', 'A number raised to a power.', [number('number'), number('power')], OPERATORS['^']),
    define('MOD', 'The remainder, with the sign of the divisor.', [number('number'), number('divisor')], modulo),
    define('QUOTIENT', 'The whole part of a division.', [strictNumber('number'), strictNumber('divisor')], (a, b) =>
      b === 0 ? ERRORS.div0 : Math.trunc(a / b),
    ),
    unary('FACT', 'The factorial.', factorial),
    define('GCD', 'The greatest common divisor.', COUNTS, (...args) =>
      collectCounts(args).reduce(greatestCommonDivisor),
    ),
    define('LCM', 'The least common multiple.', COUNTS, (...args) => collectCounts(args).reduce(leastCommonMultiple)),
    define('PRODUCT', 'Multiplies numbers.', numbers, (args) => productOf(args) ?? 0),
    define('SUMSQ', 'The sum of squares.', numbers, sumOfSquares),
    define('SUMPRODUCT', 'Multiplies arrays item by item and adds up.', [repeated(grid('array'))], sumOfProducts),
    define('PI', 'The number π.', [], () => Math.PI),
    circular('SIN', 'The sine of an angle in radians.', sine),
    circular('COS', 'The cosine of an angle in radians.', cosine),
    circular('TAN', 'The tangent of an angle in radians.', tangent),
    unary('DEGREES', 'Radians as degrees.', (angle) => (angle / Math.PI) * 180),
    unary('RADIANS', 'Degrees as radians.', (angle) => (angle / 180) * Math.PI),
    define('RAND', 'A random number from 0 up to 1.', [], Math.random, { isVolatile: true }),
    define('RANDBETWEEN', 'A random whole number.', [strictNumber('bottom'), strictNumber('top')], randomBetween, {
      isVolatile: true,
    }),
  ],
};
