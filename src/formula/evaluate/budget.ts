import { LIMITS } from '../../base/limits.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Cells } from '../../store/vectors/cells.js';
import type { Dictionary } from '../../store/vectors/dictionary.js';
import type { Workbook } from '../../store/workbook.js';
import { epochOf } from '../../values/dates.js';
import type { CellError } from '../../values/scalar.js';
import { Abort, runtime } from '../runtime.js';
import type { Frame, Kernel, Result } from './frame.js';
import { TOO_DEEP } from './lambdas.js';

/** What each cell may do whatever others have used up, so that one runaway formula doesn't fail the plain ones. */
const STEPS_FOR_EVERY_CELL = 256;
/** Engines differ in what they throw when the stack is full. */
const STACK_OVERFLOW = /call stack|too much recursion/i;

function errorOf(thrown: unknown): CellError {
  if (thrown instanceof Abort) return thrown.error;
  if (thrown instanceof Error && STACK_OVERFLOW.test(thrown.message)) return TOO_DEEP;
  throw thrown;
}

/** The work that one calculation may do. Formulas run only through it. */
export class Budget {
  #shared: number = LIMITS.stepsInCalculation;

  constructor(readonly workbook: Pick<Workbook, 'locale' | 'settings'>) {}

  /** Computes one cell. A formula that is aborted gives the error that says why. */
  run<T extends Result>(compute: (frame: Frame) => T, frame: Frame): T | CellError {
    const granted = this.#grant(1);
    try {
      return compute(frame);
    } catch (thrown) {
      frame.callDepth = 0;
      return errorOf(thrown);
    } finally {
      this.#settle(granted);
    }
  }

  /** Computes many cells at once, unless any of them needs to be computed alone. */
  runKernel(kernel: Kernel, frame: Frame, slots: Slots, dictionary?: Dictionary): Cells | undefined {
    const granted = this.#grant(slots.length);
    try {
      return kernel(frame, slots, dictionary);
    } catch (thrown) {
      frame.callDepth = 0;
      return void errorOf(thrown);
    } finally {
      this.#settle(granted);
    }
  }

  #grant(cells: number): number {
    const granted = Math.min(this.#shared, LIMITS.stepsInFormula);
    runtime.locale = this.workbook.locale;
    runtime.epoch = epochOf(this.workbook.settings);
    runtime.stepsLeft = granted + cells * STEPS_FOR_EVERY_CELL;
    return granted;
  }

  #settle(granted: number): void {
    if (runtime.stepsLeft < granted) this.#shared -= granted - Math.max(0, runtime.stepsLeft);
  }
}
