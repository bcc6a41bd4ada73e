import { firstIndexWhere } from '../../../src/base/search-sorted.js';
import { movesRows } from '../../../src/controller/view/arrange-rows.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import type { Placement } from '../../../src/store/looks/drawings.js';
import { areaAddress, parseArea, type Area } from '../../../src/values/address.js';
import type { Geometry, ScrollPosition } from '../canvas/geometry.js';
import type { Rect } from '../canvas/layout.js';
import { slotAt } from '../ranges.js';

/** A drawing's edges, in display rows with a fraction and in pixels from the first column. They hold while the cells scroll. */
export interface Edges {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** The input of `grid_move_drawing` that puts a drawing somewhere. */
export type Move = Required<Pick<Placement, 'from' | 'to'>> & { readonly at: string };

/** Converts between a drawing's cells and its place on screen. A view doesn't move drawings, but hidden rows and columns do. */
export class SheetSpace {
  /** The sheet's positions of the shown columns, ascending. */
  readonly #columns: readonly number[];
  readonly #isRearranged: boolean;
  readonly #zoom: number;

  constructor(
    private readonly screen: Screen,
    private readonly geometry: Geometry,
  ) {
    const shown = new Set(screen.columns.map(({ key }) => key));
    this.#columns = screen.sheet.columns.flatMap(({ key }, at) => (shown.has(key) ? at : []));
    this.#zoom = screen.zoom;
    this.#isRearranged =
      screen.sheet.remote !== undefined ||
      screen.showsOnlyChanges ||
      screen.views.some(({ spec }) => spec.filter || spec.search || movesRows(spec));
  }

  edgesOf({ ranges = [], from, to, size }: Placement): Edges {
    const area = parseArea(ranges[0] ?? '');
    const { width = 0, height = 0 } = size ?? {};
    const top = area ? this.#down(area.top, from.y) : this.advance(0, from.y * this.#zoom);
    const left = area ? this.#across(area.left, from.x) : from.x * this.#zoom;
    return area && to
      ? { top, left, bottom: this.#down(area.bottom - 1, to.y), right: this.#across(area.right - 1, to.x) }
      : { top, left, bottom: this.advance(top, height * this.#zoom), right: left + width * this.#zoom };
  }

  moveTo({ top, bottom, left, right }: Edges): Move {
    const { rows, columns } = this.geometry.shape;
    const [from, to] = [
      [top, left],
      [bottom, right],
    ].map(([down, across]) => {
      const [row, column] = [Math.floor(down + 1e-6), columns.columnAt(across)];
      const [x, y] = [across - columns.startOf(column), (down - row) * rows.heightOf(row)].map((pixels) =>
        Math.max(0, Math.round(pixels / this.#zoom)),
      );
      return { row: this.#storedRow(row), column: this.#storedColumn(column), offset: { x, y } };
    });
    const at = areaAddress({ top: from.row, left: from.column, bottom: to.row + 1, right: to.column + 1 });
    return { at, from: from.offset, to: to.offset };
  }

  /** The cells that something covers, in whole or in part. */
  areaUnder({ top, bottom, left, right }: Edges): Area {
    const { columns } = this.geometry.shape;
    return {
      top: this.#storedRow(Math.floor(top)),
      left: this.#storedColumn(columns.columnAt(left)),
      bottom: bottom > 0 ? this.#storedRow(Math.ceil(bottom) - 1) + 1 : 1,
      right: this.#storedColumn(columns.columnAt(Math.max(0, right - 1))) + 1,
    };
  }

  /** The position that lies some pixels further down. */
  advance(row: number, pixels: number): number {
    return this.geometry.shape.rows.advance(row, pixels);
  }

  /** The pixels from one position down to another. */
  distance(from: number, to: number): number {
    if (to < from) return -this.distance(to, from);
    const { rows } = this.geometry.shape;
    let pixels = 0;
    for (let row = Math.floor(from); row < to; row++)
      pixels += rows.heightOf(row) * (Math.min(to, row + 1) - Math.max(from, row));
    return pixels;
  }

  /** Where a drawing is on the canvas, and the corner before which it is covered. None if it is out of sight. */
  rectOf(
    edges: Edges,
    position: ScrollPosition,
    isWanted = false,
  ): (Rect & { clip: { x: number; y: number } }) | undefined {
    const { body, pinnedRows, shape } = this.geometry;
    // One that is wholly in frozen rows or columns stays with them. Any other scrolls under them.
    const scrolled = edges.bottom > pinnedRows ? position.top : 0;
    const shift = shape.gutter + edges.right > body.left ? position.left : 0;
    const clip = { x: shift > 0 ? body.left : shape.gutter, y: scrolled > 0 ? body.top : shape.headerHeight };
    const first = scrolled > 0 ? pinnedRows + scrolled : 0;
    const [x, width] = [shape.gutter + edges.left - shift, edges.right - edges.left];
    const isInSight =
      edges.bottom >= first &&
      edges.top < this.advance(first, body.bottom - clip.y) &&
      x + width >= clip.x &&
      x < shape.width;
    if (!isInSight && !isWanted) return undefined;
    const height = this.distance(edges.top, edges.bottom);
    return { x, y: isInSight ? clip.y + this.distance(first, edges.top) : shape.height, width, height, clip };
  }

  #storedRow(row: number): number {
    const { screen } = this;
    if (this.#isRearranged) return row + Number(screen.fixedTable !== undefined);
    const slot = slotAt(screen, row);
    return slot === undefined ? screen.sheet.order.count + row - screen.rows.count : screen.sheet.order.rowOf(slot);
  }

  #storedColumn(column: number): number {
    return this.#columns[column] ?? this.screen.sheet.columns.length + column - this.#columns.length;
  }

  /** A row that isn't shown counts as the start of the next that is. */
  #down(stored: number, pixels: number): number {
    const row = firstIndexWhere(stored + 1, (at) => this.#storedRow(at) >= stored);
    const height = this.geometry.shape.rows.heightOf(row);
    return row + (this.#storedRow(row) === stored && height > 0 ? Math.min(1, (pixels * this.#zoom) / height) : 0);
  }

  #across(stored: number, pixels: number): number {
    const { columns } = this.geometry.shape;
    const column = firstIndexWhere(stored + 1, (at) => this.#storedColumn(at) >= stored);
    const within = this.#storedColumn(column) === stored ? Math.min(columns.widthOf(column), pixels * this.#zoom) : 0;
    return columns.startOf(column) + within;
  }
}
