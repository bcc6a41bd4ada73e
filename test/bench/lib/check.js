/** The value of an OpResult; a refusal is thrown. */
export function valueOf(result) {
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

/** Throws unless `actual` is `expected`, allowing numbers the error of summing in another order. */
export function checkEqual(actual, expected, what) {
  const close = typeof expected === 'number' && Math.abs(actual - expected) <= 1e-8 * Math.abs(expected);
  if (!close && actual !== expected) throw new Error(`WRONG: ${what} is ${actual}, not ${expected}`);
}
