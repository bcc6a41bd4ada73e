/** Counts and days, cents, and rates. */
const SCALES = [1, 100, 10_000];

/** A whole number for each item that orders and ties as its number does. A gap gets 0. */
export interface WholeKeys {
  readonly keys: Uint32Array;
  /** Every key is below this. */
  readonly size: number;
}

function keysAtScale(numbers: Float64Array, scale: number, largestSize: number): WholeKeys | undefined {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < numbers.length; i++) {
    const value = numbers[i];
    if (Math.floor(value * scale + 0.5) / scale !== value && !Number.isNaN(value)) return undefined;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  const origin = Math.floor(least * scale + 0.5) - 1;
  const size = least > most ? 1 : Math.floor(most * scale + 0.5) - origin + 1;
  if (size > largestSize || Math.max(-least, most) * scale > 2 ** 50) return undefined;
  const keys = new Uint32Array(numbers.length);
  for (let i = 0; i < numbers.length; i++) keys[i] = Math.floor(numbers[i] * scale + 0.5) - origin;
  return { keys, size };
}

/** Most columns of numbers have few decimals and a modest range, and then need neither hashing nor 64-bit keys. */
export function wholeKeys(numbers: Float64Array, largestSize: number): WholeKeys | undefined {
  for (const scale of SCALES) {
    const found = keysAtScale(numbers, scale, largestSize);
    if (found) return found;
  }
  return undefined;
}
