import { buildCells, type Cells } from '../store/vectors/cells.js';
import type { Scalar } from '../values/scalar.js';
import { STEPS_PER_VALUE, reserveArray, spend } from './runtime.js';
import { EXCEL_ROWS } from './syntax/area-reference.js';

/** The items `start` to `end` of a list that many grids may share, so that an index of the list serves them all. */
export interface Window {
  readonly cells: Cells;
  readonly start: number;
  readonly end: number;
  /** Windows with the same origin have the same items as far as each goes. Without one, that is the list. */
  readonly origin?: object;
}

/** A window's items as a list, which shares their arrays. */
export function cellsIn({ cells, start, end }: Window): Cells {
  if (end - start === cells.length) return cells;
  const [numbers, codes] = [cells.numbers?.subarray(start, end) ?? null, cells.codes?.subarray(start, end) ?? null];
  return { length: end - start, numbers, codes, dictionary: cells.dictionary };
}

/** A grid this high whose last rows all repeat stands for "to the end", as `A:A`, `A2:A` and `A1:A999999` do. */
const ENDLESS_HEIGHT = EXCEL_ROWS / 2;

/** A rectangle of values: a range of cells, or an array. Never empty. Positions count from 0. */
export abstract class Grid {
  abstract readonly height: number;
  abstract readonly width: number;
  /** Whether these are cells of a sheet. */
  abstract readonly isReference: boolean;
  #columns?: Cells[];

  /** All is blank from this row on. `A:A` is over a million rows high, so loop to here where blanks don't matter. */
  get usedHeight(): number {
    return this.height;
  }

  /** All is blank from this column on. */
  get usedWidth(): number {
    return this.width;
  }

  /** All later rows repeat the last of these. */
  get storedHeight(): number {
    return Math.min(this.height, this.usedHeight + 1);
  }

  /** The height without the endless tail of `A:A` or `A:A*2`. Results stop with the sheet, where Excel's go on. */
  get finiteHeight(): number {
    const { height, storedHeight } = this;
    return height >= ENDLESS_HEIGHT && storedHeight < height ? Math.max(1, storedHeight - 1) : height;
  }

  get size(): number {
    return this.height * this.width;
  }

  abstract get(row: number, column: number): Scalar;

  /** {@link get} for a lone value. A reference then waits for that one cell, and not for its whole column. */
  pick(row: number, column: number): Scalar {
    return this.get(row, column);
  }

  /** The value at an index that counts row by row. */
  at(index: number): Scalar {
    return this.width === 1 ? this.get(index, 0) : this.get(Math.floor(index / this.width), index % this.width);
  }

  /** The first `usedHeight` values of a column, as part of a list that is the same object while they stay the same. */
  window(column: number): Window {
    const cells = ((this.#columns ??= [])[column] ??= this.#gather(column));
    return { cells, start: 0, end: cells.length };
  }

  /** The first `usedHeight` values of a column, in the form that is fastest to scan. Don't write to it. */
  cells(column: number): Cells {
    const window = this.window(column);
    spend(window.end - window.start);
    return cellsIn(window);
  }

  /** A part of this grid. That of a reference is a reference. */
  slice(top: number, left: number, height: number, width: number): Grid {
    return buildGrid(height, width, (row, column) => this.get(top + row, left + column), this.storedHeight - top);
  }

  /** Without the million rows that repeat the last stored one in `A:A>0`, unless a value of that row `counts`. */
  withoutRepeats(_counts?: (value: Scalar) => boolean): Grid {
    return this;
  }

  /** For where positions don't matter: may leave out any repeats of a value that never `counts`, but not its first. */
  condensed(counts?: (value: Scalar) => boolean): Grid {
    return this.withoutRepeats(counts);
  }

  /** Visits the used part row by row, blanks in it included. */
  forEach(visit: (value: Scalar, row: number, column: number) => void): void {
    const { usedHeight, usedWidth } = this;
    spend(usedHeight * usedWidth * STEPS_PER_VALUE);
    for (let row = 0; row < usedHeight; row++) {
      for (let column = 0; column < usedWidth; column++) visit(this.get(row, column), row, column);
    }
  }

  #gather(column: number): Cells {
    spend(this.usedHeight * STEPS_PER_VALUE);
    return buildCells(this.usedHeight, (row) => this.get(row, column));
  }
}

/** An array that a formula made. */
export class ArrayGrid extends Grid {
  readonly isReference = false;
  readonly #rows: number;
  #stored?: ArrayGrid;

  constructor(
    readonly height: number,
    readonly width: number,
    /** Row by row. The last row repeats down to `height`, which keeps `A:A>0` small. */
    readonly values: readonly Scalar[],
  ) {
    super();
    this.#rows = values.length / width;
  }

  override get storedHeight(): number {
    return this.#rows;
  }

  get(row: number, column: number): Scalar {
    return this.values[Math.min(row, this.#rows - 1) * this.width + column];
  }

  override withoutRepeats(counts?: (value: Scalar) => boolean): Grid {
    if (this.#rows === this.height || (counts && this.values.slice(-this.width).some(counts))) return this;
    return (this.#stored ??= new ArrayGrid(this.#rows, this.width, this.values));
  }
}

/** Makes an array, within the limit on their size. Its rows after `storedHeight` repeat the last of those. */
export function buildGrid(
  height: number,
  width: number,
  valueAt: (row: number, column: number) => Scalar,
  storedHeight = height,
): ArrayGrid {
  const rows = Math.max(1, Math.min(height, storedHeight));
  reserveArray(rows * width);
  const values: Scalar[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < width; column++) values.push(valueAt(row, column));
  }
  return new ArrayGrid(height, width, values);
}

/** A value or a grid of them. A reference to one cell is a grid too, since SUM("1") and SUM(A1) differ. */
export type Operand = Scalar | Grid;

export function toGrid(operand: Operand): Grid {
  return operand instanceof Grid ? operand : new ArrayGrid(1, 1, [operand]);
}
