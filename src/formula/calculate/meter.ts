import { LIMITS, checkLimit } from '../../base/limits.js';
import type { Workbook } from '../../store/workbook.js';
import type { Scalar } from '../../values/scalar.js';
import { Budget } from '../evaluate/budget.js';
import { ArrayGrid, type Operand } from '../grid.js';
import { limitError } from '../runtime.js';

/** A few milliseconds. */
const STEPS_BETWEEN_PAUSES = 500_000;
/** Shorter texts are bounded by the number of cells. */
const SHORTEST_TEXT_COUNTED = 256;
const TOO_MUCH_TEXT = limitError('The formulas make more text than can be kept. Make shorter texts.');

const countedLength = (value: Scalar): number =>
  typeof value === 'string' && value.length >= SHORTEST_TEXT_COUNTED ? value.length : 0;

/** Measures a recalculation. It may take as long as it needs, so no cell fails for the steps that others took. */
export class Meter {
  readonly budget: Budget;
  #nextPause = STEPS_BETWEEN_PAUSES;
  #characters = 0;

  constructor(
    workbook: Workbook,
    /** Whether the whole change is refused past the limit on steps. */
    readonly isBounded = false,
  ) {
    this.budget = new Budget(workbook, Infinity);
  }

  /** True once for each stretch of work. */
  isPauseDue(): boolean {
    const { spent } = this.budget;
    if (spent < this.#nextPause) return false;
    if (this.isBounded) checkLimit('stepsInCalculation', Math.ceil(spent), 'Use smaller ranges, or a helper column.');
    this.#nextPause = spent + STEPS_BETWEEN_PAUSES;
    return true;
  }

  /** A cell's result, unless there is no room left for its long texts. */
  keep(result: Operand): Operand {
    if (typeof result === 'number') return result;
    const values = result instanceof ArrayGrid ? result.values : [result as Scalar];
    const length = values.reduce<number>((sum, value) => sum + countedLength(value), 0);
    return length > 0 && (this.#characters += length) > LIMITS.charactersInCalculation ? TOO_MUCH_TEXT : result;
  }
}
