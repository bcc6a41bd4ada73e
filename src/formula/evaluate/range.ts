import { LIMITS } from '../../base/limits.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { Sheet } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import type { Scalar } from '../../values/scalar.js';
import { Grid, type Window } from '../grid.js';
import { EXCEL_ROWS } from '../syntax/area-reference.js';
import type { LiveColumn } from './live-column.js';
import type { Reader } from './reader.js';

/** A reference to cells. It reads nothing until asked, and then only the columns that it is asked for. */
export class Range extends Grid {
  readonly isReference = true;
  readonly top: number;
  readonly left: number;
  readonly height: number;
  readonly width: number;
  readonly #usedHeight: number;
  readonly #opened: (LiveColumn | undefined)[] = [];

  constructor(
    readonly reader: Reader,
    readonly sheetIndex: number,
    { top, left, bottom, right }: Area,
  ) {
    super();
    const { count } = this.sheet.order;
    this.top = top;
    this.left = left;
    this.height = (bottom === Infinity ? Math.max(EXCEL_ROWS, count, top + 1) : bottom) - top;
    this.width = Math.min(right, LIMITS.columnsInSheet) - left;
    this.#usedHeight = Math.max(0, Math.min(this.height, count - top));
  }

  get sheet(): Sheet {
    return this.reader.book.workbook.sheets[this.sheetIndex];
  }

  get bottom(): number {
    return this.top + this.height;
  }

  get right(): number {
    return this.left + this.width;
  }

  override get usedHeight(): number {
    return this.#usedHeight;
  }

  override get usedWidth(): number {
    return Math.max(0, Math.min(this.width, this.sheet.columns.length - this.left));
  }

  get(row: number, column: number): Scalar {
    return row < this.#usedHeight ? (this.open(column)?.get(this.top + row) ?? null) : null;
  }

  override pick(row: number, column: number): Scalar {
    const at = this.top + row;
    const live = this.reader.book.column(this.sheetIndex, this.left + column);
    if (!live || at >= live.order.count) return null;
    this.reader.open(live, at, at + 1);
    return live.get(at);
  }

  override window(column: number): Window {
    const end = this.#usedHeight;
    const live = end > 0 ? this.open(column) : undefined;
    return live ? live.window(this.top, this.top + end) : { cells: repeatCell(null, end), start: 0, end };
  }

  override slice(top: number, left: number, height: number, width: number): Range {
    const [row, column] = [this.top + top, this.left + left];
    return new Range(this.reader, this.sheetIndex, {
      top: row,
      left: column,
      bottom: row + height,
      right: column + width,
    });
  }

  /** Readies a column's used rows for reading, unless it is past the sheet's edge. */
  open(column: number): LiveColumn | undefined {
    if (this.#opened[column]) return this.#opened[column];
    const live = this.reader.book.column(this.sheetIndex, this.left + column);
    if (live) this.reader.open(live, this.top, this.top + this.#usedHeight);
    return (this.#opened[column] = live);
  }
}
