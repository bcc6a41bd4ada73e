// A series is a column of values that says how it is made, so that its rows can be computed one by one, or not at all.
import { buildCells, cellAt, repeatCell, type Cells } from '../../store/vectors/cells.js';
import type { Scalar } from '../../values/scalar.js';
import { mapRows, operateOnRows } from '../evaluate/kernels.js';
import { cellsIn } from '../grid.js';
import type { Operator } from '../syntax/parse.js';

/** Values from the first `height` rows of a series: those in `rows`, or else all. */
export interface List {
  readonly height: number;
  readonly cells: Cells;
  readonly rows?: readonly number[];
}

/** Gives a value from the items of one row, and always the same. It must not keep the list that it is given. */
export interface ItemFunction {
  readonly compute: (items: Scalar[]) => Scalar;
  /** The operator that it is. */
  readonly operator?: Operator;
  /** What it does with a zero, a test for equality or a condition is as with this operator or function. */
  readonly actsAs?: Operator | 'IF';
}

interface Rows {
  /** How many series it is made of, itself included. */
  readonly size: number;
  /** The rows that it has cells for. A range that grows as it is filled down has more than it uses. */
  readonly reach: number;
  at(row: number): Scalar;
  /** The first `count` values. A list of one stands for every row. */
  first(count: number): Cells;
}

/** The same value in every row. */
export class Fixed implements Rows {
  readonly size = 1;
  readonly reach = Infinity;

  constructor(readonly value: Scalar) {}

  at(): Scalar {
    return this.value;
  }

  first(): Cells {
    return repeatCell(this.value, 1);
  }
}

/** Items of a list, and after them `tail` for ever. */
export class Stored implements Rows {
  readonly size = 1;

  constructor(
    readonly cells: Cells,
    readonly start: number,
    readonly reach: number,
    readonly tail: Scalar,
  ) {}

  at(row: number): Scalar {
    return row < this.reach ? cellAt(this.cells, this.start + row) : this.tail;
  }

  first(count: number): Cells {
    const { cells, start, reach } = this;
    return count <= reach ? cellsIn({ cells, start, end: start + count }) : buildCells(count, (row) => this.at(row));
  }
}

/** A function of other series, row by row. */
export class Computed implements Rows {
  readonly size: number = 1;
  readonly reach: number = Infinity;
  /** Its values, once they have been asked for. */
  whole?: List;

  constructor(
    readonly fn: ItemFunction,
    readonly operands: readonly Series[],
  ) {
    for (const { size, reach } of operands) {
      this.size += size;
      this.reach = Math.min(this.reach, reach);
    }
  }

  at(row: number): Scalar {
    const { operands, whole } = this;
    if (whole && row < whole.height) return cellAt(whole.cells, row);
    if (operands.length === 2) return this.fn.compute([operands[0].at(row), operands[1].at(row)]);
    return this.fn.compute(operands.map((operand) => operand.at(row)));
  }

  first(count: number): Cells {
    if (this.whole && count <= this.whole.height) return cellsIn({ cells: this.whole.cells, start: 0, end: count });
    const { operator, compute } = this.fn;
    const inputs = this.operands.map((operand) => operand.first(count));
    return operator ? operateOnRows(operator, inputs[0], inputs[1]) : mapRows(inputs, compute);
  }
}

export type Series = Fixed | Stored | Computed;
