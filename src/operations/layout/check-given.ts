import { fail } from '../../base/failure.js';

/** Refuses a call that would change nothing. */
export function checkGiven(fields: object, names: string): void {
  if (Object.values(fields).every((value) => value === undefined)) fail('invalid_argument', `Give one of: ${names}.`);
}
