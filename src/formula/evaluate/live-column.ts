import type { RowOrder } from '../../store/rows/row-order.js';
import type { Slots } from '../../store/rows/slots.js';
import { buildCells, type Cells } from '../../store/vectors/cells.js';
import type { Vector, VectorWriter } from '../../store/vectors/vector.js';
import type { SheetColumn } from '../../store/workbook.js';
import type { Scalar } from '../../values/scalar.js';
import type { RowMarks } from '../graph/row-marks.js';
import type { Window } from '../grid.js';
import { STEPS_PER_VALUE, spend } from '../runtime.js';
import { GrowingCopy } from './growing-copy.js';

/** A flat copy of some rows. Indexes for lookups hang on its `cells`, and so live as long as it does. */
interface Copy {
  readonly top: number;
  readonly bottom: number;
  readonly cells: Cells;
}

const COPIES_KEPT = 4;
const SHORTEST_KEPT = 32;

const copiesOfVectors = new WeakMap<Vector, { order: RowOrder; copies: Copy[] }>();

/** A column as formulas see it while they are being computed: by stored row, with the results so far. */
export class LiveColumn {
  /** The cells whose formulas have yet to be computed. */
  stale?: RowMarks;
  #vector: Vector;
  #writer?: VectorWriter;
  #copies: Copy[];
  #rowsCopied = 0;
  #growing?: GrowingCopy;

  constructor(
    readonly sheet: number,
    readonly index: number,
    readonly column: SheetColumn,
    readonly order: RowOrder,
  ) {
    this.#vector = column.values;
    const known = copiesOfVectors.get(column.values);
    this.#copies = known?.order === order ? known.copies : [];
  }

  /** The values as they stand. */
  get vector(): Vector {
    if (this.#writer) {
      this.#vector = this.#writer.finish();
      this.#writer = undefined;
      this.#keep(this.#copies);
    }
    return this.#vector;
  }

  /** The value in a row that exists. */
  get(row: number): Scalar {
    const slot = this.order.slotAt(row);
    return this.#writer ? this.#writer.get(slot) : this.#vector.get(slot);
  }

  set(row: number, value: Scalar): void {
    const slot = this.order.slotAt(row);
    // An unchanged vector keeps all that is cached on it, here and in views.
    if (!this.#writer && this.#vector.get(slot) === value) return;
    (this.#writer ??= this.#vector.write()).set(slot, value);
    if (this.#copies.length > 0 || this.#growing) this.#dropCopies(row, row + 1);
  }

  setAll(top: number, cells: Cells): void {
    this.#vector = this.vector.with(this.slots(top, top + cells.length), cells);
    this.#dropCopies(top, top + cells.length);
  }

  /** Shows what was entered again, in place of any results. */
  showInput(top: number, bottom: number): void {
    const { input } = this.column;
    if (!this.#writer && this.#vector === input) return;
    if (bottom - top < this.order.count) {
      for (let row = top; row < bottom; row++) this.set(row, input.get(this.order.slotAt(row)));
    } else {
      [this.#vector, this.#writer, this.#copies, this.#growing] = [input, undefined, [], undefined];
    }
  }

  slots(top: number, bottom: number): Slots {
    return this.order.slots.subarray(top, bottom);
  }

  /** Rows that exist and aren't stale, as part of a flat copy. */
  window(top: number, bottom: number): Window {
    let copy = this.#copies.find((kept) => kept.top <= top && kept.bottom >= bottom);
    // While some rows are stale, no one copy can serve all the rows of a range that grows.
    if (!copy && this.stale?.size && this.#copies.some((kept) => kept.top === top)) {
      if (this.#growing?.top !== top) this.#growing = new GrowingCopy(top, (row) => this.get(row));
      if (bottom >= this.#growing.bottom) return this.#growing.upTo(bottom);
    }
    copy ??= this.#copy(top, bottom);
    return { cells: copy.cells, start: top - copy.top, end: bottom - copy.top };
  }

  #copy(top: number, bottom: number): Copy {
    const { count } = this.order;
    // Ranges that slide or grow down a column have by now cost as much as one copy that serves them all.
    if (this.#rowsCopied > count && !this.stale?.size) [top, bottom, this.#rowsCopied] = [0, count, 0];
    const length = bottom - top;
    this.#rowsCopied += length;
    spend(length * STEPS_PER_VALUE);
    const isShort = length < SHORTEST_KEPT && length < count;
    const cells = isShort ? buildCells(length, (i) => this.get(top + i)) : this.vector.gather(this.slots(top, bottom));
    const copy = { top, bottom, cells };
    const others = this.#copies.filter((kept) => kept.top < top || kept.bottom > bottom);
    if (!isShort) this.#keep([copy, ...others].slice(0, COPIES_KEPT));
    return copy;
  }

  #keep(copies: Copy[]): void {
    this.#copies = copies;
    copiesOfVectors.set(this.#vector, { order: this.order, copies });
  }

  #dropCopies(top: number, bottom: number): void {
    const isApart = (kept: Omit<Copy, 'cells'>): boolean => kept.top >= bottom || kept.bottom <= top;
    if (!this.#copies.every(isApart)) this.#copies = this.#copies.filter(isApart);
    if (this.#growing && !isApart(this.#growing)) this.#growing = undefined;
  }
}
