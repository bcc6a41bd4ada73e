import type { ReactiveController } from 'lit';
import type { ScreenCell, ScreenRange } from '../../../src/operations/view/selection.js';
import { hidesFurtherColumns } from '../../../src/store/looks/settings.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import type { CellPainter } from '../cell-types/cell-type.js';
import { create } from '../dom.js';
import type { BareGrid, CellDecorator } from '../grid.js';
import { bounded } from '../ranges.js';
import { isFromFile, totalsSummary } from './cell-text.js';
import { groupHeightOf } from './column-groups.js';
import { DrawingContext } from './drawing-context.js';
import { FontWatcher } from './font-watcher.js';
import type { Hit, Marks, PaintFrame, SheetLooks } from './frame.js';
import { Geometry, type ScrollPosition } from './geometry.js';
import { hitTest } from './hit-test.js';
import { cellRect, clamp, fullRect, type CanvasLayout, type Rect, type Point, type Box } from './layout.js';
import { paint } from './paint.js';
import { Scroller } from './scroller.js';
import { columnAxisOf, gutterOf, rowAxisOf, type Sizing } from './sizes.js';
import { Theme, addProbes } from './theme.js';

/** What the surface asks of the rest of the element. */
export interface SurfaceOwner extends Pick<BareGrid, 'element' | 'screen' | 'strings'> {
  readonly rowHeight: number;
  readonly painters: Readonly<Record<string, CellPainter>>;
  decoratorsOf(column: Column, table: Table | undefined): CellDecorator[];
  looksOf(theme: Theme): SheetLooks | undefined;
  /** `isScroll` says that nothing but the scroll position changed. */
  painted(layout: CanvasLayout, isScroll: boolean): void;
}

const MIN_HEADER_HEIGHT = 28;
const DENSE_HEADER_HEIGHT = 24;

/** The canvas and what scrolls it. It paints at most once a frame, and knows where everything was painted. */
export class Surface implements ReactiveController {
  readonly marks: Marks = {};
  readonly canvas = create('canvas', 'sg-canvas');
  /** Stays in place as the scroller scrolls, and holds whatever lies on the cells. */
  readonly stage = create('div', 'sg-stage', this.canvas);
  readonly #spacer = create('div', 'sg-spacer');
  readonly #probes = create('div', 'sg-probes');
  readonly viewport = create('div', 'sg-viewport', create('div', 'sg-track', this.stage), this.#spacer, this.#probes);
  /** The layout of the last paint. There is none until the element has had a size. */
  layout?: CanvasLayout;
  /** The rows of the view that scroll and were in the last paint, end left out. */
  paintedRange?: { fromRow: number; toRow: number };
  readonly #owner: SurfaceOwner;
  readonly #context = this.canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  readonly #scroller = new Scroller(this.viewport, this.#spacer);
  readonly #fonts = new FontWatcher(() => this.restyle());
  readonly #resizes = new ResizeObserver(() => this.#resized());
  readonly #plainCells: PaintFrame['plainCells'] = new Map();
  #connection?: AbortController;
  #theme?: Theme;
  #geometry?: Geometry;
  #looks?: SheetLooks;
  #isStale = true;
  #frame = 0;
  /** The position that the canvas shows, unless something else has changed since. */
  #paintedAt?: ScrollPosition;
  /** The cell that was revealed last, valid only while the row count stays the same. */
  #revealed?: { readonly cell: ScreenCell; readonly rowCount: number };
  /** The furthest cell that something floats over. */
  #extent: ScreenCell = { row: 0, column: 0 };
  #moves: ((geometry: Geometry, from: ScrollPosition) => ScrollPosition)[] = [];

  constructor(owner: SurfaceOwner) {
    this.#owner = owner;
    addProbes(this.#probes);
    this.canvas.ariaHidden = 'true';
    // Firefox would make a scroller a tab stop of its own.
    this.viewport.tabIndex = -1;
    this.#probes.addEventListener('transitionend', () => this.restyle());
    this.canvas.addEventListener('contextrestored', () => this.invalidate());
    this.viewport.addEventListener('scroll', () => this.#requestFrame(), { passive: true });
    this.viewport.addEventListener('scrollend', () => this.#move((_, position) => position));
    owner.element.addController(this);
  }

  get theme(): Theme {
    return (this.#theme ??= new Theme(this.#probes));
  }

  /** The geometry of the current state, which may not be painted yet. */
  get geometry(): Geometry {
    if (this.#geometry && !this.#isStale) return this.#geometry;
    if (this.#geometry && this.viewport.clientHeight > 0) this.#scroller.pull(this.#geometry);
    let geometry = this.#measure();
    // A scrollbar that comes or goes changes the room, and can bring the other one with it.
    for (let pass = 0; pass < 3 && this.#scroller.fit(geometry); pass++) {
      const { width, height } = geometry.shape;
      if (width !== this.viewport.clientWidth || height !== this.viewport.clientHeight) geometry = this.#measure();
    }
    if (geometry.shape.height > 0) this.#scroller.push(geometry, this.theme.isRtl);
    this.#isStale = false;
    return (this.#geometry = geometry);
  }

  /** What sizes depend on in the current state. */
  get sizing(): Sizing {
    const { theme } = this;
    return { screen: this.#owner.screen, theme, looks: this.#owner.looksOf(theme) };
  }

  get position(): ScrollPosition {
    return this.#scroller.position;
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    this.#resizes.observe(this.viewport, { box: 'border-box' });
    this.#fonts.listen(signal);
    this.#watchPixelRatio(signal);
    this.#geometry = undefined;
    this.restyle();
  }

  hostDisconnected(): void {
    this.#connection?.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  /** Asks for a paint, where nothing has changed that moves a cell. */
  repaint(): void {
    this.#paintedAt = undefined;
    this.#plainCells.clear();
    this.#looks?.forget();
    this.#requestFrame();
  }

  /** Asks for a paint after any change. */
  invalidate(): void {
    this.#isStale = true;
    this.repaint();
  }

  /** Reads the theme again. */
  restyle(): void {
    this.#theme = undefined;
    this.invalidate();
  }

  mark(marks: Marks): void {
    Object.assign(this.marks, marks);
    if ('resizing' in marks || 'resizingRow' in marks) this.invalidate();
    else this.repaint();
  }

  /** Paints now, if a paint was asked for. */
  flush(): void {
    if (this.#frame === 0) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.viewport.clientHeight === 0) return this.#hidden();
    const previous = this.layout && this.#isStale ? undefined : this.#geometry;
    const { geometry } = this;
    this.#scroller.pull(geometry);
    for (const move of this.#moves.splice(0)) {
      this.#scroller.push(geometry, this.theme.isRtl, move(geometry, this.position));
    }
    const { top, left } = this.position;
    if (top === this.#paintedAt?.top && left === this.#paintedAt.left) return;
    this.#paintedAt = this.position;
    this.#paint(geometry);
    this.#fonts.awaitLoadingFaces();
    if (this.layout) this.#owner.painted(this.layout, geometry === previous);
  }

  /** Brings a display row to the top, or as near as scrolling allows. */
  scrollToRow(row: number): void {
    this.#move(({ pinnedRows }, { left }) => ({ top: row - pinnedRows, left }));
  }

  scrollTo(position: ScrollPosition): void {
    this.#move(() => position);
  }

  scrollBy(x: number, y: number): void {
    this.#move((geometry, { top, left }) => ({ top: geometry.advance(top, y), left: left + x }));
  }

  reveal(cell: ScreenCell): void {
    this.#revealed = { cell, rowCount: this.#owner.screen.rows.count };
    this.invalidate();
    this.#move((geometry, position) => geometry.showing(position, cell));
  }

  extendTo(cell: ScreenCell): void {
    if (cell.row === this.#extent.row && cell.column === this.#extent.column) return;
    this.#extent = cell;
    this.invalidate();
  }

  /** Where a pointer is on the canvas, through any scaling of the page. */
  pointOf({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
    const { left, top, scale } = this.#placement();
    const x = (clientX - left) / scale.x;
    return { x: this.theme.isRtl ? (this.layout?.width ?? 0) - x : x, y: (clientY - top) / scale.y };
  }

  hitAt(event: MouseEvent): Hit | undefined {
    this.flush();
    return this.layout && hitTest(this.layout, this.sizing, this.pointOf(event));
  }

  boxOf(cell: ScreenCell): Box | undefined {
    const rect = this.rectOf(cell);
    return rect && this.#toBox(rect);
  }

  /** Where a cell is on the canvas, with all of its merge, if any of it is in sight. */
  rectOf(cell: ScreenCell): Rect | undefined {
    const { layout } = this;
    const [rect, merge] = [layout && cellRect(layout, cell), this.#owner.screen.merges.at(cell)];
    return layout && rect && merge ? fullRect(layout, merge) : rect;
  }

  boxOfRange(range: ScreenRange): Box | undefined {
    return this.layout && this.#toBox(fullRect(this.layout, bounded(this.#owner.screen, range)));
  }

  toClient({ x, y, width, height }: Box): DOMRect {
    const { left, top, scale } = this.#placement();
    return new DOMRect(
      left + (x - this.viewport.clientLeft) * scale.x,
      top + y * scale.y,
      width * scale.x,
      height * scale.y,
    );
  }

  #toBox(rect: Rect): Box {
    const { layout, theme, viewport } = this;
    return layout && theme.isRtl ? { ...rect, x: viewport.clientLeft + layout.width - rect.x - rect.width } : rect;
  }

  #placement(): { left: number; top: number; scale: Point } {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { layout } = this;
    return {
      left,
      top,
      scale: layout && width > 0 ? { x: width / layout.width, y: height / layout.height } : { x: 1, y: 1 },
    };
  }

  #move(move: (geometry: Geometry, from: ScrollPosition) => ScrollPosition): void {
    this.#moves.push(move);
    this.#requestFrame();
  }

  #requestFrame(): void {
    if (this.#owner.element.isConnected) this.#frame ||= requestAnimationFrame(() => this.flush());
  }

  /** A browser forgets the scroll offset of a hidden element, so the next geometry starts from the position alone. */
  #hidden(): void {
    this.#geometry = this.#theme = this.#paintedAt = undefined;
    this.#moves = this.#moves.slice(-1);
  }

  #resized(): void {
    const { shape } = this.#geometry ?? {};
    if (shape?.width === this.viewport.clientWidth && shape.height === this.viewport.clientHeight) return;
    this.invalidate();
    this.flush();
  }

  #watchPixelRatio(signal: AbortSignal): void {
    const changed = (): void => {
      this.invalidate();
      this.#watchPixelRatio(signal);
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, { once: true, signal });
  }

  #measure(): Geometry {
    const { screen, rowHeight } = this.#owner;
    const { sizing, marks } = this;
    this.#looks = sizing.looks;
    const columns = columnAxisOf(sizing, marks);
    const outlineHeight = sizing.looks?.outline.height ?? 0;
    const groupHeight = groupHeightOf(screen);
    const lettersHeight = isFromFile(screen.sheet) ? DENSE_HEADER_HEIGHT : clamp(rowHeight, MIN_HEADER_HEIGHT, 40);
    const { row, column } = this.#revealed?.rowCount === screen.rows.count ? this.#revealed.cell : this.#extent;
    const reach = { row: Math.max(row, this.#extent.row), column: Math.max(column, this.#extent.column) };
    return new Geometry({
      width: this.viewport.clientWidth,
      height: this.viewport.clientHeight,
      pixelRatio: devicePixelRatio,
      gutter: gutterOf(sizing, reach.row),
      headerHeight: outlineHeight + groupHeight + lettersHeight,
      groupHeight,
      outlineHeight,
      totalsHeight: totalsSummary(screen) ? rowHeight : 0,
      rows: rowAxisOf(sizing, columns, rowHeight, marks),
      rowCount: screen.rows.count,
      columns,
      pinned: screen.pinned,
      canGrow:
        !screen.isReadOnly &&
        (screen.has('addRows') || !screen.fixedTable) &&
        !screen.sheet.remote &&
        screen.views.every(({ rows: { page } }) => page.index === page.count - 1),
      hasOneGhostRow: screen.isTableMode,
      endsAtLastColumn: screen.isTableMode || hidesFurtherColumns(screen.sheet.settings),
      reach,
    });
  }

  #paint(geometry: Geometry): void {
    const { canvas, marks } = this;
    const owner = this.#owner;
    const { pixelRatio, width: room, height: roomDown } = geometry.shape;
    const [across, down] = [Math.round(room * pixelRatio), Math.round(roomDown * pixelRatio)];
    const [width, height] = [across / pixelRatio, down / pixelRatio];
    if (canvas.width !== across || canvas.height !== down || this.layout?.width !== width) {
      Object.assign(canvas, { width: across, height: down });
      // Exactly as many device pixels as the canvas has, or the browser would resample it.
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const layout = (this.layout = { ...geometry.layout(this.position), width, height });
    const draw = new DrawingContext(this.#context, this.theme, width, pixelRatio);
    const { screen, strings, painters } = owner;
    const { spans } = layout.rows[1];
    const fromRow = Math.min(spans.at(0)?.index ?? 0, screen.rows.count);
    this.paintedRange = { fromRow, toRow: Math.min(fromRow + spans.length, screen.rows.count) };
    paint({
      draw,
      layout,
      screen,
      strings,
      marks,
      painters,
      looks: this.#looks,
      plainCells: this.#plainCells,
      decoratorsOf: (column, table) => owner.decoratorsOf(column, table),
    });
  }
}
