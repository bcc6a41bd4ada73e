import { LIMITS } from '../../base/limits.js';
import type { Cells } from '../../store/vectors/cells.js';
import type { Workbook } from '../../store/workbook.js';
import { epochOf } from '../../values/dates.js';
import type { CellError } from '../../values/scalar.js';
import { Abort, runtime } from '../runtime.js';
import type { Frame, Result } from './frame.js';
import { TOO_DEEP } from './lambdas.js';

/** What each cell may do whatever others have used up, so that one runaway formula doesn't fail the plain ones. */
const STEPS_FOR_EVERY_CELL = 256;
const STEPS_TO_START_CELL = 32;
/** A formula that has used up its steps in this many cells is taken to be a runaway in its other cells too. */
const OVERRUNS_OF_ONE_FORMULA = 3;
/** Engines differ in what they throw when the stack is full. */
const STACK_OVERFLOW = /call stack|too much recursion/i;

function errorOf(thrown: unknown): CellError {
  if (thrown instanceof Abort) return thrown.error;
  if (thrown instanceof Error && STACK_OVERFLOW.test(thrown.message)) return TOO_DEEP;
  throw thrown;
}

/** The work that some formulas may do together. They run only through it. */
export class Budget {
  /** All the steps so far. */
  spent = 0;
  #shared: number;
  /** By formula text: in how many cells it has used up its steps. */
  readonly #overruns = new Map<string | undefined, number>();

  constructor(
    readonly workbook: Pick<Workbook, 'locale' | 'settings'>,
    steps: number = LIMITS.stepsInExpression,
  ) {
    this.#shared = steps;
  }

  /** Computes one cell, whose formula is `text`. A formula that is aborted gives the error that says why. */
  run<T extends Result>(compute: (frame: Frame) => T, frame: Frame, text?: string): T | CellError {
    const isHopeless = this.#overruns.size > 0 && (this.#overruns.get(text) ?? 0) >= OVERRUNS_OF_ONE_FORMULA;
    const granted = this.#grant(isHopeless ? 0 : LIMITS.stepsInFormula, 1);
    try {
      return compute(frame);
    } catch (thrown) {
      frame.callDepth = 0;
      if (runtime.stepsLeft < 0) this.#overruns.set(text, (this.#overruns.get(text) ?? 0) + 1);
      return errorOf(thrown);
    } finally {
      this.#settle(granted, 1);
    }
  }

  /** Computes many cells at once, unless any of them needs to be computed alone, or they need over `steps`. */
  runKernel(
    compute: (frame: Frame) => Cells,
    frame: Frame,
    count: number,
    steps: number = LIMITS.stepsInFormula,
  ): Cells | undefined {
    const granted = this.#grant(steps, count);
    try {
      return compute(frame);
    } catch (thrown) {
      frame.callDepth = 0;
      return void errorOf(thrown);
    } finally {
      this.#settle(granted, count);
    }
  }

  #grant(steps: number, cells: number): number {
    const granted = Math.min(this.#shared, steps);
    runtime.locale = this.workbook.locale;
    runtime.epoch = epochOf(this.workbook.settings);
    runtime.stepsLeft = granted + cells * STEPS_FOR_EVERY_CELL;
    return granted;
  }

  #settle(granted: number, cells: number): void {
    const left = Math.max(0, runtime.stepsLeft);
    this.spent += granted + cells * (STEPS_FOR_EVERY_CELL + STEPS_TO_START_CELL) - left;
    if (left < granted) this.#shared -= granted - left;
  }
}
