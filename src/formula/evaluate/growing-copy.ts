import { CellsBuilder } from '../../store/vectors/cells.js';
import type { Scalar } from '../../values/scalar.js';
import { cellsIn, type Window } from '../grid.js';
import { STEPS_PER_VALUE, spend } from '../runtime.js';

/** A flat copy of the rows from `top` on that grows as they are computed, for `MAX(C$1:C8)` in C9 and its kin. */
export class GrowingCopy {
  bottom: number;
  #cells = new CellsBuilder(0);
  #window?: Window;

  constructor(
    readonly top: number,
    readonly valueAt: (row: number) => Scalar,
  ) {
    this.bottom = top;
  }

  /** The rows down to `bottom`, which is no less than last time. */
  upTo(bottom: number): Window {
    if (this.#window && bottom === this.bottom) return this.#window;
    const { top } = this;
    const length = bottom - top;
    const isFull = length >= this.#cells.length;
    const from = isFull ? top : this.bottom;
    spend((bottom - from) * STEPS_PER_VALUE);
    if (isFull) this.#cells = new CellsBuilder(length * 2);
    for (let row = from; row < bottom; row++) this.#cells.set(row - top, this.valueAt(row));
    this.bottom = bottom;
    // A list of its own each time, since what is cached on a list takes it never to change.
    const cells = cellsIn({ cells: this.#cells, start: 0, end: length });
    return (this.#window = { cells, start: 0, end: length, origin: this });
  }
}
