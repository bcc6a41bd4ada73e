/**
 * Poisson and binomial terms in Loader's saddle-point form. Powers and factorials would overflow, and the difference
 * of their logarithms loses a digit for every digit of the count. Counts need not be whole.
 */
import { stirlingError } from './gamma.js';

/** count × ln(count / mean) + mean − count, without cancellation where the two are close. */
function deviance(count: number, mean: number): number {
  const ratio = (count - mean) / (count + mean);
  if (!(Math.abs(ratio) < 0.1)) return count * Math.log(count / mean) + mean - count;
  let series = 0;
  for (let odd = 19; odd > 1; odd -= 2) series = (series + 1 / odd) * ratio * ratio;
  return ratio * (count - mean + 2 * count * series);
}

/** mean^count × e^−mean / count!. */
export function poissonTerm(count: number, mean: number): number {
  if (count === 0) return Math.exp(-mean);
  if (mean === Infinity) return 0;
  return Math.exp(-stirlingError(count) - deviance(count, mean)) / Math.sqrt(2 * Math.PI * count);
}

/** The chance of so many successes and failures in any order, where one success has the chance p = 1 − q. */
export function binomialTerm(successes: number, failures: number, p: number, q = 1 - p): number {
  if (successes === 0) return failures === 0 ? 1 : Math.exp(failures * (p < q ? Math.log1p(-p) : Math.log(q)));
  if (failures === 0) return binomialTerm(0, successes, q, p);
  const trials = successes + failures;
  const correction = stirlingError(trials) - stirlingError(successes) - stirlingError(failures);
  const distance = deviance(successes, trials * p) + deviance(failures, trials * q);
  return Math.exp(correction - distance) * Math.sqrt(trials / successes / failures / (2 * Math.PI));
}
