import type { ScreenRange } from '../../../../src/operations/view/selection.js';
import type { Border, Line } from '../../../../src/store/looks/style.js';
import type { DrawingContext } from '../drawing-context.js';
import { endOf, type AxisSpan, type Rect } from '../layout.js';

/** What lies between two cells: the gridline, nothing, or a border. */
type Edge = Line | 'none' | undefined;

/** How thick each style is drawn, and its dashes. Of two borders on one edge, the later here wins. */
const PENS: Readonly<Record<Line['style'], readonly [weight: number, dashes?: readonly number[]]>> = {
  hair: [1, [1, 1]],
  dotted: [1, [2, 2]],
  dashDotDot: [1, [8, 3, 3, 3, 3, 3]],
  dashDot: [1, [8, 3, 3, 3]],
  dashed: [1, [3, 1]],
  thin: [1],
  mediumDashDotDot: [2, [8, 3, 3, 3, 3, 3]],
  slantDashDot: [2, [10, 1, 5, 1]],
  mediumDashDot: [2, [8, 3, 3, 3]],
  mediumDashed: [2, [8, 3]],
  medium: [2],
  thick: [3],
  double: [3],
};
const RANKS = Object.fromEntries(Object.keys(PENS).map((style, rank) => [style, rank]));

const isSameEdge = (a: Edge, b: Edge): boolean =>
  a === b || (typeof a === 'object' && typeof b === 'object' && a.style === b.style && a.color === b.color);

/** A line in any direction, between two points of the canvas. */
function stroke(draw: DrawingContext, { style, color }: Line, [x1, y1, x2, y2]: readonly number[]): void {
  const { context } = draw;
  const [weight, dashes = []] = PENS[style];
  Object.assign(context, { strokeStyle: color, lineWidth: weight * draw.hairline, lineCap: 'butt' });
  context.setLineDash(dashes);
  context.beginPath();
  context.moveTo(draw.left(x1, 0), y1);
  context.lineTo(draw.left(x2, 0), y2);
  context.stroke();
  context.setLineDash([]);
  context.lineCap = 'round';
}

export function paintDiagonals(draw: DrawingContext, { diagonalUp, diagonalDown }: Border, rect: Rect): void {
  const [left, top, right, bottom] = [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
  if (diagonalDown) stroke(draw, diagonalDown, [left, top, right, bottom]);
  if (diagonalUp) stroke(draw, diagonalUp, [left, bottom, right, top]);
}

/** The edges that run one way through a pane. Edge `line` lies before the row or column of that index. */
class ParallelEdges {
  readonly #edges: Edge[];

  constructor(
    private readonly across: readonly AxisSpan[],
    private readonly along: readonly AxisSpan[],
    private readonly isUpright: boolean,
  ) {
    this.#edges = new Array<Edge>((across.length + 1) * along.length).fill(undefined);
  }

  /** Lays an edge over what is there, unless that is a heavier border. With `isForced`, borders give way too. */
  set(line: number, at: number, edge: Edge, isForced = false): void {
    const { across, along } = this;
    const i = line - across[0].index;
    const j = at - along[0].index;
    if (!edge || i < 0 || i > across.length || j < 0 || j >= along.length) return;
    const old = this.#edges[i * along.length + j];
    if (isForced || typeof old !== 'object' || (edge !== 'none' && RANKS[edge.style] >= RANKS[old.style]))
      this.#edges[i * along.length + j] = edge;
  }

  /** Paints the borders, or else the gridlines. Like edges that follow one another are one line. */
  paint(draw: DrawingContext, gridline?: Line): void {
    const { across, along } = this;
    for (let i = 0; i <= across.length; i++) {
      const at = i === 0 ? across[0].start : endOf(across[i - 1]);
      for (let j = 0, first = 0; j < along.length; j++) {
        const edge = this.#edges[i * along.length + j];
        if (j + 1 < along.length && isSameEdge(edge, this.#edges[i * along.length + j + 1])) continue;
        if (gridline && !edge && i > 0) this.#line(draw, gridline, at, along[first].start, endOf(along[j]));
        else if (!gridline && typeof edge === 'object')
          this.#line(draw, edge, at, along[first].start - draw.hairline, endOf(along[j]));
        first = j + 1;
      }
    }
  }

  /** A thin line ends at `at`, as a gridline does, and a thicker one grows round that. */
  #line(draw: DrawingContext, line: Line, at: number, from: number, to: number): void {
    const { hairline } = draw;
    const [weight, dashes] = PENS[line.style];
    // What lies before a pane's first cells is clipped away, so their borders go inside them.
    const start = Math.max(this.across[0].start, at - (weight > 1 ? 2 : 1) * hairline);
    const bar = (y: number, height: number): void =>
      draw.fill(
        line.color ?? '',
        this.isUpright ? { x: y, y: from, width: height, height: to - from } : { x: from, y, width: to - from, height },
      );
    if (dashes) {
      const middle = start + (weight * hairline) / 2;
      stroke(draw, line, this.isUpright ? [middle, from, middle, to] : [from, middle, to, middle]);
    } else if (line.style === 'double') {
      bar(start, hairline);
      bar(start + 2 * hairline, hairline);
    } else {
      bar(start, weight * hairline);
    }
  }
}

/** The gridlines and borders of a pane. Neighbours share an edge, so they are gathered first and painted last. */
export class Edges {
  readonly #level: ParallelEdges;
  readonly #upright: ParallelEdges;

  constructor(
    private readonly rows: readonly AxisSpan[],
    private readonly columns: readonly AxisSpan[],
  ) {
    this.#level = new ParallelEdges(rows, columns, false);
    this.#upright = new ParallelEdges(columns, rows, true);
  }

  /** Gives a cell its borders, whose colours are settled. A fill hides the gridlines on its other sides. */
  frame(row: number, column: number, border: Border | undefined, isFilled: boolean): void {
    const other = isFilled ? 'none' : undefined;
    this.#level.set(row, column, border?.top ?? other);
    this.#level.set(row + 1, column, border?.bottom ?? other);
    this.#upright.set(column, row, border?.left ?? other);
    this.#upright.set(column + 1, row, border?.right ?? other);
  }

  /** Hides the gridlines under text that runs across some columns. */
  runOver(row: number, left: number, right: number): void {
    for (let column = left + 1; column < right; column++) this.#upright.set(column, row, 'none');
  }

  /** Removes every line inside a range. */
  clearInside({ top, left, bottom, right }: ScreenRange): void {
    for (const { index: row } of this.rows.filter(({ index }) => index >= top && index < bottom)) {
      for (const { index: column } of this.columns.filter(({ index }) => index >= left && index < right)) {
        if (row > top) this.#level.set(row, column, 'none', true);
        if (row + 1 < bottom) this.#level.set(row + 1, column, 'none', true);
        if (column > left) this.#upright.set(column, row, 'none', true);
        if (column + 1 < right) this.#upright.set(column + 1, row, 'none', true);
      }
    }
  }

  paintGridlines(draw: DrawingContext): void {
    for (const edges of [this.#level, this.#upright])
      edges.paint(draw, { style: 'thin', color: draw.theme.colors.line });
  }

  paintBorders(draw: DrawingContext): void {
    for (const edges of [this.#upright, this.#level]) edges.paint(draw);
  }
}
