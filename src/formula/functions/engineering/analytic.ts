import bessel from 'bessel';
import { ERRORS } from '../../../values/scalar.js';
import { spend } from '../../runtime.js';
import { alias, define, optional, strictNumber, type FormulaFunction } from '../define.js';
import { erf, erfc } from '../special/normal.js';

const HIGHEST_ORDER = 1_000_000;

/** The package uses the same polynomials as Excel, and like Excel is right to about seven digits. */
function besselFunction(name: string, kind: string, compute: (x: number, order: number) => number): FormulaFunction {
  return define(name, `The ${kind}, of order n.`, [strictNumber('x'), strictNumber('n')], (x, order) => {
    if (order < 0 || order > HIGHEST_ORDER) return ERRORS.num;
    spend(order);
    return compute(x, Math.trunc(order));
  });
}

/** The package's I₀ and I₁ are wrong far left of zero, so that side comes from symmetry. */
function besselI(x: number, order: number): number {
  return (x < 0 && order % 2 === 1 ? -1 : 1) * bessel.besseli(Math.abs(x), order);
}

function erfBetween(from: number, to: number | undefined): number {
  if (to === undefined) return erf(from);
  return Math.min(from, to) > 1 ? erfc(from) - erfc(to) : erf(to) - erf(from);
}

const complement = define('ERFC', 'The complementary error function.', [strictNumber('x')], erfc);

export const analyticFunctions: FormulaFunction[] = [
  besselFunction('BESSELI', 'modified Bessel function of the first kind', besselI),
  besselFunction('BESSELJ', 'Bessel function of the first kind', bessel.besselj),
  besselFunction('BESSELK', 'modified Bessel function of the second kind', bessel.besselk),
  besselFunction('BESSELY', 'Bessel function of the second kind', bessel.bessely),
  define(
    'ERF',
    'The error function from 0 to a limit, or between two limits.',
    [strictNumber('lower_limit'), optional(strictNumber('upper_limit'))],
    erfBetween,
  ),
  define('ERF.PRECISE', 'The error function.', [strictNumber('x')], erf),
  complement,
  alias('ERFC.PRECISE', complement),
  define(
    'DELTA',
    '1 if two numbers are equal, else 0.',
    [strictNumber('number1'), optional(strictNumber('number2'), 0)],
    (a, b) => Number(a === b),
  ),
  define(
    'GESTEP',
    '1 if a number reaches a step, else 0.',
    [strictNumber('number'), optional(strictNumber('step'), 0)],
    (value, step) => Number(value >= step),
  ),
];
