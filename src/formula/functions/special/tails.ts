/** The regularized incomplete gamma and beta functions, from which nearly every distribution follows. */
import { spend } from '../../runtime.js';
import { binomialTerm, poissonTerm } from './terms.js';

/** The chances of falling below and above a point. Both are given because 1 − p loses a small tail's digits. */
export interface Tails {
  lower: number;
  upper: number;
}

/** Enough for shapes up to 10¹⁰, the most degrees of freedom that Excel takes. Past it the result is NaN. */
const MOST_TERMS = 1_000_000;
const NEARLY_ZERO = 1e-300;

const fromLower = (lower: number): Tails => ({ lower, upper: 1 - lower });
const fromUpper = (upper: number): Tails => ({ lower: 1 - upper, upper });

/** first + a(1) / (b(1) + a(2) / (b(2) + …)), by Lentz's method. */
function continuedFraction(first: number, a: (n: number) => number, b: (n: number) => number): number {
  let value = first || NEARLY_ZERO;
  let above = value;
  let below = 0;
  for (let n = 1; n <= MOST_TERMS && Number.isFinite(value); n++) {
    spend(2);
    const numerator = a(n);
    const denominator = b(n);
    if (Number.isNaN(numerator + denominator)) break;
    above = denominator + numerator / above || NEARLY_ZERO;
    below = 1 / (denominator + numerator * below || NEARLY_ZERO);
    value *= above * below;
    if (Math.abs(above * below - 1) <= 2 * Number.EPSILON) return value;
  }
  return NaN;
}

function gammaSeries(shape: number, x: number): number {
  let sum = 1;
  for (let n = 1, term = 1; n <= MOST_TERMS; n++) {
    spend(1);
    term *= x / (shape + n);
    if (sum + term === sum) return sum;
    sum += term;
  }
  return NaN;
}

/** P(shape, x) and Q(shape, x), for x ≥ 0. */
export function gammaTails(shape: number, x: number): Tails {
  const front = poissonTerm(shape, x);
  if (front === 0) return fromLower(x < shape ? 0 : 1);
  if (x < shape + 1) return fromLower(Math.min(1, front * gammaSeries(shape, x)));
  const fraction = continuedFraction(
    x - shape + 1,
    (n) => n * (shape - n),
    (n) => x - shape + 1 + 2 * n,
  );
  return fromUpper((front * shape) / fraction);
}

/** xᵃ yᵇ / B(a, b), where y = 1 − x. */
export function betaKernel(a: number, b: number, x: number, y: number): number {
  return binomialTerm(a, b, x, y) * a * (b / (a + b));
}

/** DiDonato and Morris's fraction, which stays exact when one shape is huge. */
function betaLowerTail(a: number, b: number, x: number, y: number): number {
  const front = betaKernel(a, b, x, y);
  if (front === 0) return 0;
  const gap = a * y - b * x + 1;
  const fraction = continuedFraction(
    (a * gap) / (a + 1),
    (n) => (a + (n - 1)) * (a + b + (n - 1)) * n * (b - n) * (x / (a + 2 * n - 1)) ** 2,
    (n) => n + (n * (b - n) * x) / (a + 2 * n - 1) + ((a + n) * (gap + n * (1 + y))) / (a + 2 * n + 1),
  );
  return Math.min(1, front / fraction);
}

/** Iₓ(a, b) and its complement. The point is given as the odds x / (1 − x), which are exact near both ends. */
export function betaTails(a: number, b: number, odds: number): Tails {
  const x = 1 / (1 + 1 / odds);
  const y = 1 / (1 + odds);
  return odds < (a + 1) / (b + 1) ? fromLower(betaLowerTail(a, b, x, y)) : fromUpper(betaLowerTail(b, a, y, x));
}

/** The point from zero up at which one tail has the given chance; NaN if the tails can't be computed on the way. */
export function invertTails(tailsAt: (x: number) => Tails, side: keyof Tails, chance: number): number {
  if (chance > 0.5) return invertTails(tailsAt, side === 'lower' ? 'upper' : 'lower', 1 - chance);
  if (chance === 0) return side === 'lower' ? 0 : Infinity;
  const [least, most] = [1e-307, 1e307];
  let [low, high] = [least, most];
  // Halving the logarithm narrows the whole range of numbers to neighbours in about 64 steps.
  for (let middle = 1; low < middle && middle < high; middle = Math.sqrt(low) * Math.sqrt(high)) {
    const found = tailsAt(middle)[side];
    if (Number.isNaN(found)) return NaN;
    if (found === chance) return middle;
    if (found < chance === (side === 'lower')) low = middle;
    else high = middle;
  }
  if (low === least) return 0;
  return high === most ? Infinity : (low + high) / 2;
}
