import { LIMITS } from '../base/limits.js';
import { CellError } from '../values/scalar.js';

/**
 * Ends the whole formula with an error that no function, IFERROR included, can catch. A limit or a refusal must never
 * turn into a plausible value.
 */
export class Abort {
  constructor(readonly error: CellError) {}
}

/** The error of a formula that went past a limit. */
export function limitError(reason: string): CellError {
  return CellError.of('#LIMIT!', reason);
}

const figure = (amount: number): string => amount.toLocaleString('en');

/** Evaluation is synchronous, so one record serves whichever formula is running. */
export const runtime = {
  /** The workbook's locale, in which text is read as numbers and dates. */
  locale: 'en-US',
  /** The day that the workbook's serial numbers count from, as a serial number that counts from 1900. */
  epoch: 0,
  /** What the running formula may still do. */
  stepsLeft: LIMITS.stepsInFormula as number,
};

/** What it costs to handle one value of any kind, where a step is one turn of a loop over numbers. */
export const STEPS_PER_VALUE = 4;

export const TOO_MANY_STEPS = limitError('The formula needs too many steps. Use smaller ranges, or a helper column.');

/** Charges the running formula for work of about `steps` simple loop turns, and ends it once its budget is gone. */
export function spend(steps: number): void {
  if ((runtime.stepsLeft -= steps) >= 0) return;
  throw new Abort(TOO_MANY_STEPS);
}

/** Call before making an array of this many items. */
export function reserveArray(size: number): void {
  if (size > LIMITS.cellsInArray) {
    throw new Abort(limitError(`An array holds at most ${figure(LIMITS.cellsInArray)} values.`));
  }
  spend(size * STEPS_PER_VALUE);
}

/** Call before making text of this length. */
export function reserveText(length: number): void {
  if (length > LIMITS.charactersInCell) {
    throw new Abort(limitError(`Text holds at most ${figure(LIMITS.charactersInCell)} characters.`));
  }
  // A step for each character, so that the budget bounds memory too.
  spend(length);
}

/** Makes the running function return `error`, from any depth. Returning it is faster, so prefer that per cell. */
export function raise(error: CellError): never {
  throw error;
}

/** The value, unless it is an error, which the running function then returns. */
export function orRaise<T>(value: T | CellError): T {
  return value instanceof CellError ? raise(value) : value;
}
