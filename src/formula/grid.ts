import { buildCells, type Cells } from '../store/cells.js';
import type { Scalar } from '../values/scalar.js';
import { reserveArray, spend } from './runtime.js';

/** A rectangle of values: a range of cells, or an array. Never empty. Positions count from 0. */
export abstract class Grid {
  abstract readonly height: number;
  abstract readonly width: number;
  /** Whether these are cells of a sheet. */
  abstract readonly isReference: boolean;

  /** All is blank from this row on. `A:A` is over a million rows high, so loop to here where blanks don't matter. */
  get usedHeight(): number {
    return this.height;
  }

  /** All is blank from this column on. */
  get usedWidth(): number {
    return this.width;
  }

  get size(): number {
    return this.height * this.width;
  }

  abstract get(row: number, column: number): Scalar;

  /** The value at an index that counts row by row. */
  at(index: number): Scalar {
    return this.width === 1 ? this.get(index, 0) : this.get(Math.floor(index / this.width), index % this.width);
  }

  /** The first `usedHeight` values of a column, in the form that is fastest to scan. Don't write to it. */
  cells(column: number): Cells {
    spend(this.usedHeight);
    return buildCells(this.usedHeight, (row) => this.get(row, column));
  }

  /** A part of this grid. That of a reference is a reference. */
  slice(top: number, left: number, height: number, width: number): Grid {
    return buildGrid(height, width, (row, column) => this.get(top + row, left + column));
  }

  /** Visits the used part row by row, blanks in it included. */
  forEach(visit: (value: Scalar, row: number, column: number) => void): void {
    const { usedHeight, usedWidth } = this;
    spend(usedHeight * usedWidth);
    for (let row = 0; row < usedHeight; row++) {
      for (let column = 0; column < usedWidth; column++) visit(this.get(row, column), row, column);
    }
  }
}

/** An array that a formula made. */
export class ArrayGrid extends Grid {
  readonly isReference = false;
  /** The rows that `values` holds. The last of them repeats down to `height`, which keeps `A:A>0` small. */
  readonly storedHeight: number;

  constructor(
    readonly height: number,
    readonly width: number,
    /** Row by row. */
    readonly values: readonly Scalar[],
  ) {
    super();
    this.storedHeight = values.length / width;
  }

  get(row: number, column: number): Scalar {
    return this.values[Math.min(row, this.storedHeight - 1) * this.width + column];
  }
}

/** Makes an array, within the limit on their size. */
export function buildGrid(height: number, width: number, valueAt: (row: number, column: number) => Scalar): ArrayGrid {
  reserveArray(height * width);
  const values: Scalar[] = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) values.push(valueAt(row, column));
  }
  return new ArrayGrid(height, width, values);
}

/** A value or a grid of them. A reference to one cell is a grid too, since SUM("1") and SUM(A1) differ. */
export type Operand = Scalar | Grid;

export function toGrid(operand: Operand): Grid {
  return operand instanceof Grid ? operand : new ArrayGrid(1, 1, [operand]);
}
