import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluate } from '../support.js';

/** Seeds the property tests, so that each run is the same. */
export const SEEDED = { seed: 1900, numRuns: 200 };

/** A test that each formula gives exactly its result. Errors are written as their codes, and arrays as rows. */
export function examples(
  title: string,
  results: Record<string, unknown>,
  cells?: Parameters<typeof evaluate>[1],
): void {
  test(title, () => {
    const actual = Object.keys(results).map((formula) => [formula, evaluate(`=${formula}`, cells)]);
    assert.deepEqual(Object.fromEntries(actual), results);
  });
}
