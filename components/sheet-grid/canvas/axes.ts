import { firstIndexWhere } from '../../../src/base/search-sorted.js';
import type { DisplayRow } from '../../../src/store/rows/slots.js';

/** The shown columns' offsets in pixels. Ghost columns (the empty ones past the sheet's edge) follow without end. */
export class ColumnAxis {
  readonly count: number;
  readonly #starts: Float64Array;

  constructor(
    readonly widths: readonly number[],
    private readonly ghostWidth: number,
  ) {
    this.count = widths.length;
    this.#starts = new Float64Array(widths.length + 1);
    widths.forEach((width, column) => (this.#starts[column + 1] = this.#starts[column] + width));
  }

  startOf(column: number): number {
    return this.#starts[Math.min(column, this.count)] + Math.max(0, column - this.count) * this.ghostWidth;
  }

  widthOf(column: number): number {
    return this.startOf(column + 1) - this.startOf(column);
  }

  columnAt(x: number): number {
    const end = this.#starts[this.count];
    if (x >= end) return this.count + Math.floor((x - end) / this.ghostWidth);
    return firstIndexWhere(this.count, (column) => this.#starts[column + 1] > x);
  }
}

const SAMPLED_ROWS = 100;
const REMEMBERED_HEIGHTS = 2000;

/**
 * How tall the rows are. A position on this axis is a row number with a fraction, not a pixel offset, so rows
 * of different heights are measured only once they come near the screen.
 */
export class RowAxis {
  readonly #measure?: (row: DisplayRow) => number;
  readonly #heights = new Map<DisplayRow, number>();

  /** Without `measure`, every row is `base` pixels tall. */
  constructor(
    readonly base: number,
    measure?: (row: DisplayRow) => number,
  ) {
    this.#measure = measure;
  }

  heightOf(row: DisplayRow): number {
    if (!this.#measure) return this.base;
    if (this.#heights.size > REMEMBERED_HEIGHTS) this.#heights.clear();
    let height = this.#heights.get(row);
    if (height === undefined) this.#heights.set(row, (height = this.#measure(row)));
    return height;
  }

  /** The position that lies `pixels` further down, or up if they are negative. Never above row 0. */
  advance(position: number, pixels: number): number {
    if (!this.#measure) return Math.max(0, position + pixels / this.base);
    let row = Math.floor(position);
    let offset = (position - row) * this.heightOf(row) + pixels;
    while (offset < 0 && row > 0) offset += this.heightOf(--row);
    while (offset >= this.heightOf(row)) offset -= this.heightOf(row++);
    return row + Math.max(0, offset) / this.heightOf(row);
  }

  /** The mean height of the first `count` rows, from a sample. */
  meanHeight(count: number): number {
    const samples = Math.min(count, SAMPLED_ROWS);
    if (!this.#measure || samples === 0) return this.base;
    let sum = 0;
    for (let i = 0; i < samples; i++) sum += this.heightOf(Math.floor((i * count) / samples));
    return sum / samples;
  }
}
