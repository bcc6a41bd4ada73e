/** The continuous distributions. Each maker gives `undefined` for parameters that Excel refuses. */
import { erfc, normalDensity, normalQuantile } from '../special/normal.js';
import { betaKernel, betaTails, gammaTails, invertTails, type Tails } from '../special/tails.js';
import { poissonTerm } from '../special/terms.js';

export interface Distribution {
  /** Whether it can be asked about this point. */
  covers(x: number): boolean;
  tails(x: number): Tails;
  density(x: number): number;
  /** The point at which one tail has the given chance. Not finite where there is none. */
  quantile(chance: number, side: keyof Tails): number;
}

const MOST_DEGREES_OF_FREEDOM = 1e10;

const isFreedom = (degrees: number): boolean => degrees >= 1 && degrees <= MOST_DEGREES_OF_FREEDOM;

function fromZeroUp(tails: Distribution['tails'], density: Distribution['density']): Distribution {
  return { covers: (x) => x >= 0, tails, density, quantile: (chance, side) => invertTails(tails, side, chance) };
}

/** The density at an end of the range, near which it goes as x^(shape − 1). */
const densityAtEnd = (shape: number, ifLevel: number): number => ifLevel * 0 ** (shape - 1);

/** The tails at x of a distribution that is symmetric about zero, given the chance of falling further out than ±x. */
function symmetricTails(x: number, outside: number): Tails {
  const [near, far] = [outside / 2, 1 - outside / 2];
  return x < 0 ? { lower: near, upper: far } : { lower: far, upper: near };
}

export function normal(mean: number, deviation: number): Distribution | undefined {
  if (deviation <= 0) return undefined;
  return {
    covers: () => true,
    tails: (x) => symmetricTails(x - mean, erfc((Math.abs(x - mean) / deviation) * Math.SQRT1_2)),
    density: (x) => normalDensity((x - mean) / deviation) / deviation,
    quantile: (chance, side) => mean + (side === 'lower' ? deviation : -deviation) * normalQuantile(chance),
  };
}

export function logNormal(mean: number, deviation: number): Distribution | undefined {
  const logarithm = normal(mean, deviation);
  if (!logarithm) return undefined;
  return {
    covers: (x) => x > 0,
    tails: (x) => logarithm.tails(Math.log(x)),
    density: (x) => logarithm.density(Math.log(x)) / x,
    quantile: (chance, side) => Math.exp(logarithm.quantile(chance, side)),
  };
}

export function gammaDistribution(shape: number, scale: number): Distribution | undefined {
  if (shape <= 0 || scale <= 0) return undefined;
  return fromZeroUp(
    (x) => gammaTails(shape, x / scale),
    (x) => (x === 0 ? densityAtEnd(shape, 1 / scale) : (poissonTerm(shape, x / scale) * shape) / x),
  );
}

export function chiSquared(freedom: number): Distribution | undefined {
  return isFreedom(freedom) ? gammaDistribution(freedom / 2, 2) : undefined;
}

export function weibull(shape: number, scale: number): Distribution | undefined {
  if (shape <= 0 || scale <= 0) return undefined;
  const hazard = (x: number): number => (x / scale) ** shape;
  return fromZeroUp(
    (x) => ({ lower: -Math.expm1(-hazard(x)), upper: Math.exp(-hazard(x)) }),
    (x) => (x === 0 ? densityAtEnd(shape, 1 / scale) : (shape / x) * hazard(x) * Math.exp(-hazard(x))),
  );
}

export function exponential(rate: number): Distribution | undefined {
  return rate > 0 ? weibull(1, 1 / rate) : undefined;
}

export function beta(a: number, b: number, low: number, high: number): Distribution | undefined {
  if (a <= 0 || b <= 0 || low >= high) return undefined;
  const width = high - low;
  return {
    covers: (x) => x >= low && x <= high,
    tails: (x) => betaTails(a, b, (x - low) / (high - x)),
    density(x) {
      const [before, after] = [(x - low) / width, (high - x) / width];
      if (before === 0 || after === 0) return (before === 0 ? densityAtEnd(a, b) : densityAtEnd(b, a)) / width;
      return betaKernel(a, b, before, after) / before / after / width;
    },
    quantile(chance, side) {
      if (chance === 0 || chance === 1) return NaN;
      return low + width / (1 + 1 / invertTails((odds) => betaTails(a, b, odds), side, chance));
    },
  };
}

export function fisherF(first: number, second: number): Distribution | undefined {
  if (!isFreedom(first) || !isFreedom(second)) return undefined;
  const [a, b] = [first / 2, second / 2];
  return fromZeroUp(
    (x) => betaTails(a, b, (x * a) / b),
    (x) => (x === 0 ? densityAtEnd(a, 1) : betaKernel(a, b, 1 / (1 + b / (x * a)), 1 / (1 + (x * a) / b)) / x),
  );
}

/** The distribution of Student's t without its sign, whose upper tail is the two-tailed chance. */
export function absoluteT(freedom: number): Distribution | undefined {
  if (!isFreedom(freedom)) return undefined;
  const half = freedom / 2;
  const densityAtOne = 2 * betaKernel(0.5, half, 1 / (freedom + 1), freedom / (freedom + 1));
  return fromZeroUp(
    (t) => betaTails(0.5, half, (t * t) / freedom),
    (t) => densityAtOne * Math.exp((half + 0.5) * (Math.log1p(1 / freedom) - Math.log1p((t * t) / freedom))),
  );
}

export function studentT(freedom: number): Distribution | undefined {
  const size = absoluteT(freedom);
  if (!size) return undefined;
  return {
    covers: () => true,
    tails: (t) => symmetricTails(t, size.tails(Math.abs(t)).upper),
    density: (t) => size.density(Math.abs(t)) / 2,
    quantile(chance, side) {
      const sign = chance < 0.5 === (side === 'lower') ? -1 : 1;
      return sign * size.quantile(2 * Math.min(chance, 1 - chance), 'upper');
    },
  };
}
