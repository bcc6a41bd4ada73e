import type { ScreenCell } from '../../../src/operations/view/selection.js';
import type { ColumnAxis, RowAxis } from './axes.js';
import { clamp, type Band, type CanvasLayout, type AxisSpan } from './layout.js';

/** What is scrolled out of sight: `top` in rows, with a fraction, and `left` in pixels. */
export interface ScrollPosition {
  readonly top: number;
  readonly left: number;
}

/** All that decides where cells lie, apart from scrolling. */
export interface GridDimensions {
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  readonly gutter: number;
  readonly headerHeight: number;
  readonly outlineHeight: number;
  readonly groupHeight?: number;
  readonly totalsHeight: number;
  readonly rows: RowAxis;
  readonly rowCount: number;
  readonly columns: ColumnAxis;
  readonly pinned: { readonly rows: number; readonly start: number; readonly end: number };
  /** Whether ghost cells follow the last row and column. */
  readonly canGrow: boolean;
  /** One ghost row follows, in place of any number. */
  readonly hasOneGhostRow?: boolean;
  /** The sheet hides its further columns, so no ghost columns follow even if it can grow. */
  readonly endsAtLastColumn?: boolean;
  /** A cell that scrolling has to reach, though it may lie past the sheet's edge. */
  readonly reach: ScreenCell;
}

/** Pinned rows or columns that would take more of the room than this scroll with the rest. */
const PINNED_SHARE = 0.7;
const SPARE_ROWS = 2;

/** Turns a scroll position into the rows and columns on screen, at a cost that doesn't depend on their number. */
export class Geometry {
  /** How many rows stay at the top. */
  readonly pinnedRows: number;
  /** The furthest that the cells scroll. */
  readonly limit: ScrollPosition;
  /** The height of `limit.top` rows, estimated where rows differ. */
  readonly scrollRange: number;
  /** The edges of the part that scrolls. */
  readonly body: { readonly top: number; readonly bottom: number; readonly left: number; readonly right: number };
  readonly #firstScrolling: number;
  readonly #firstPinnedEnd: number;
  readonly #rowEnd: number;

  constructor(readonly shape: GridDimensions) {
    const { width, height, gutter, headerHeight, totalsHeight, rows, rowCount, columns, pinned, canGrow, reach } =
      shape;
    const bottom = Math.max(headerHeight, height - totalsHeight);
    let [top, pinnedRows] = [headerHeight, 0];
    const pinnedBottom = headerHeight + (bottom - headerHeight) * PINNED_SHARE;
    while (pinnedRows < pinned.rows && top + rows.heightOf(pinnedRows) <= pinnedBottom) {
      top += rows.heightOf(pinnedRows++);
    }

    const room = Math.max(0, width - gutter) * PINNED_SHARE;
    const total = columns.startOf(columns.count);
    let [start, end] = [Math.min(pinned.start, columns.count - pinned.end), columns.count - pinned.end];
    while (columns.startOf(start) > room) start--;
    while (end < columns.count && columns.startOf(start) + total - columns.startOf(end) > room) end++;
    // When all columns fit, none is pinned to the end, where it would stand apart from the rest.
    if (gutter + total <= width) end = columns.count;
    const hasPinnedEnd = end < columns.count;
    const hasGhosts = canGrow && !hasPinnedEnd && !(shape.endsAtLastColumn && columns.count > 0);
    this.#firstScrolling = start;
    this.#firstPinnedEnd = hasGhosts ? Infinity : end;
    this.#rowEnd = canGrow ? (shape.hasOneGhostRow ? rowCount + 1 : Infinity) : rowCount;
    this.pinnedRows = pinnedRows;
    this.body = { top, bottom, left: gutter + columns.startOf(start), right: width - (total - columns.startOf(end)) };

    const lastColumn = hasGhosts ? Math.max(columns.count + Number(gutter + total > width), reach.column + 1) : 0;
    const topFor = (count: number): number => Math.max(0, rows.advance(count, top - bottom) - pinnedRows);
    const isEndless = this.#rowEnd === Infinity;
    const reached = isEndless ? Math.max(rowCount, reach.row + 1) : this.#rowEnd;
    this.limit = {
      top: topFor(isEndless && topFor(reached) > 0 ? reached + SPARE_ROWS : reached),
      left: Math.max(0, gutter + Math.max(total, columns.startOf(lastColumn)) - width),
    };
    this.scrollRange = this.limit.top * rows.meanHeight(rowCount);
  }

  /** The last cell that can be selected. */
  get lastCell(): ScreenCell {
    const { columns } = this.shape;
    const column = this.#firstPinnedEnd === Infinity ? Infinity : columns.count - 1;
    return { row: Math.max(0, this.#rowEnd - 1), column: Math.max(0, column) };
  }

  /** The position within the limits that is closest to the given one. */
  clamp({ top, left }: ScrollPosition): ScrollPosition {
    return { top: clamp(top, 0, this.limit.top), left: clamp(left, 0, this.limit.left) };
  }

  /** The `top` that lies some pixels further down. */
  advance(top: number, pixels: number): number {
    return this.shape.rows.advance(this.pinnedRows + top, pixels) - this.pinnedRows;
  }

  /** The closest position at which a cell is wholly in sight; its start, if it is larger than the room. */
  showing({ top, left }: ScrollPosition, { row, column }: ScreenCell): ScrollPosition {
    const { body, shape } = this;
    if (row >= this.pinnedRows) {
      const offset = row - this.pinnedRows;
      top = Math.min(offset, Math.max(top, this.advance(offset + 1, body.top - body.bottom)));
    }
    if (column >= this.#firstScrolling && column < this.#firstPinnedEnd) {
      const start = shape.gutter + shape.columns.startOf(column);
      left = Math.min(start - body.left, Math.max(left, start + shape.columns.widthOf(column) - body.right));
    }
    return this.clamp({ top, left });
  }

  layout({ top, left }: ScrollPosition): CanvasLayout {
    const { body, pinnedRows } = this;
    const { width, height, gutter, headerHeight, rows, columns } = this.shape;
    const heightOf = (row: number): number => rows.heightOf(row);
    const widthOf = (column: number): number => columns.widthOf(column);
    const row = pinnedRows + Math.floor(top);
    const column = columns.columnAt(columns.startOf(this.#firstScrolling) + left);
    const rowStart = body.top - (top % 1) * heightOf(row);
    const columnStart = gutter + columns.startOf(column) - left;
    return {
      width,
      height,
      gutter: this.#snap(gutter),
      headerHeight: this.#snap(headerHeight),
      outlineHeight: this.#snap(this.shape.outlineHeight),
      groupHeight: this.#snap(this.shape.groupHeight ?? 0),
      heightOf,
      widthOf,
      totalsHeight: height - this.#snap(body.bottom),
      rows: [
        this.#band([headerHeight, body.top], headerHeight, [0, pinnedRows], heightOf),
        this.#band([body.top, body.bottom], rowStart, [row, this.#rowEnd], heightOf),
      ],
      columns: [
        this.#band([gutter, body.left], gutter, [0, this.#firstScrolling], widthOf),
        this.#band([body.left, body.right], columnStart, [column, this.#firstPinnedEnd], widthOf),
        this.#band([body.right, width], body.right, [this.#firstPinnedEnd, columns.count], widthOf),
      ],
    };
  }

  #snap(pixels: number): number {
    return Math.round(pixels * this.shape.pixelRatio) / this.shape.pixelRatio;
  }

  #band(edges: [number, number], at: number, [first, end]: [number, number], sizeOf: (index: number) => number): Band {
    const [from, to] = [this.#snap(edges[0]), this.#snap(edges[1])];
    const spans: AxisSpan[] = [];
    for (let index = first; index < end && this.#snap(at) < to; index++) {
      const start = this.#snap(at);
      const stop = this.#snap((at += sizeOf(index)));
      if (stop > from) spans.push({ index, start, size: stop - start });
    }
    return { from, to, spans };
  }
}
