/** The error function and the standard normal distribution. */
import { gammaTails } from './tails.js';

/** Below this erf is a straight line to the last digit, and x² may underflow. */
const LINEAR_BELOW = 1e-9;

export function erf(x: number): number {
  if (Math.abs(x) < LINEAR_BELOW) return (2 * x) / Math.sqrt(Math.PI);
  return Math.sign(x) * gammaTails(0.5, x * x).lower;
}

/** 1 − erf(x), exact far into the tail. */
export function erfc(x: number): number {
  const { upper } = gammaTails(0.5, x * x);
  return x < 0 ? 2 - upper : upper;
}

export function normalDensity(z: number): number {
  return Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
}

/** The chance of falling below z. */
export function normalBelow(z: number): number {
  return erfc(-z * Math.SQRT1_2) / 2;
}

/** The z below which the given share falls; NaN unless it is between 0 and 1. */
export function normalQuantile(chance: number): number {
  if (chance === 0.5) return 0;
  if (chance > 0.5) return -normalQuantile(1 - chance);
  // Hastings's estimate has three digits, and each of Halley's steps triples them.
  const t = Math.sqrt(-2 * Math.log(chance));
  let z = (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))) - t;
  for (let round = 0; round < 2; round++) {
    const excess = chance > 0.25 ? erf(z * Math.SQRT1_2) / 2 + (0.5 - chance) : normalBelow(z) - chance;
    const step = excess / normalDensity(z);
    z -= step / (1 + (z * step) / 2);
  }
  return z;
}
