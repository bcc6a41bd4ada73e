import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluate } from '../support.js';

/** Asserts that a formula gives a number within a relative tolerance of the expected one. */
export function assertNear(formula: string, expected: number, tolerance = 1e-11): void {
  const actual = evaluate(`=${formula}`);
  const isNear = typeof actual === 'number' && Math.abs(actual - expected) <= tolerance * Math.abs(expected);
  assert.ok(isNear, `${formula} gives ${actual}, not ${expected}`);
}

/** A test that each formula gives its number to eleven digits. */
export function near(title: string, results: Record<string, number>): void {
  test(title, () => {
    for (const [formula, expected] of Object.entries(results)) assertNear(formula, expected);
  });
}
