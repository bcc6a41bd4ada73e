import type { ScreenCell, ScreenRange } from '../../../src/operations/view/selection.js';

/** A rectangle in the canvas's CSS pixels. `x` runs from the side where columns start, so it is never mirrored. */
export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A point on the canvas, with `x` from the side where columns start. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle in CSS pixels from the top left of the `overlay` region, whatever the direction or scale of the page. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** One row or column on screen. Its edges lie on device pixels. */
export interface AxisSpan {
  readonly index: number;
  readonly start: number;
  readonly size: number;
}

/** A strip of the canvas whose rows or columns move together. Its first and last span may reach outside it. */
export interface Band {
  readonly from: number;
  readonly to: number;
  readonly spans: readonly AxisSpan[];
}

/** Where everything is in one frame. */
export interface CanvasLayout {
  readonly width: number;
  readonly height: number;
  /** The width of the row headers. */
  readonly gutter: number;
  readonly headerHeight: number;
  /** The top of the header's height that an outline of columns takes. */
  readonly outlineHeight: number;
  /** The part under that which the headers of groups take. */
  readonly groupHeight: number;
  readonly totalsHeight: number;
  readonly heightOf: (row: number) => number;
  readonly widthOf: (column: number) => number;
  readonly rows: readonly [pinned: Band, scrolling: Band];
  readonly columns: readonly [pinnedStart: Band, scrolling: Band, pinnedEnd: Band];
}

/** The row of the column headers, and the column of the row headers. */
export const HEADER = -1;

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

export function endOf({ start, size }: AxisSpan): number {
  return start + size;
}

export function spansOf(bands: readonly Band[]): AxisSpan[] {
  return bands.flatMap((band) => band.spans);
}

/** The span under a coordinate. */
export function spanAt(bands: readonly Band[], at: number): AxisSpan | undefined {
  const band = bands.find(({ from, to }) => at >= from && at < to);
  return band?.spans.find((span) => at >= span.start && at < endOf(span));
}

/** The span under a coordinate, else the closest one in sight. */
export function spanNear(bands: readonly Band[], at: number): AxisSpan | undefined {
  const spans = spansOf(bands);
  return spanAt(bands, at) ?? spans.findLast((span) => span.start <= at) ?? spans.at(0);
}

export function spanOf(bands: readonly Band[], index: number): AxisSpan | undefined {
  for (const { spans } of bands) {
    const offset = index - (spans.at(0)?.index ?? Infinity);
    if (offset >= 0 && offset < spans.length) return spans[offset];
  }
  return undefined;
}

export function rectOf(row: Pick<AxisSpan, 'start' | 'size'>, column: Pick<AxisSpan, 'start' | 'size'>): Rect {
  return { x: column.start, y: row.start, width: column.size, height: row.size };
}

/** The strip of the columns' letters and names. */
export function headerSpan({
  headerHeight,
  outlineHeight,
  groupHeight,
}: CanvasLayout): Pick<AxisSpan, 'start' | 'size'> {
  return { start: outlineHeight + groupHeight, size: headerHeight - outlineHeight - groupHeight };
}

/** Where a cell or a header is, if any of it is in sight. */
export function cellRect(layout: CanvasLayout, cell: ScreenCell): Rect | undefined {
  const row = cell.row === HEADER ? headerSpan(layout) : spanOf(layout.rows, cell.row);
  const column = cell.column === HEADER ? { start: 0, size: layout.gutter } : spanOf(layout.columns, cell.column);
  return row && column && rectOf(row, column);
}

/** Past this many lines from the screen, all count as being of one size. */
const MEASURED_LINES = 500;

/** Where a row or column starts, if it moved with a band. */
function startIn({ from, spans }: Band, index: number, sizeOf: (index: number) => number): number {
  const [first, last] = [spans.at(0), spans.at(-1)];
  if (!first || !last) return from;
  if (index >= first.index && index <= last.index) return spans[index - first.index].start;
  const isBefore = index < first.index;
  const count = isBefore ? first.index - index : index - last.index - 1;
  let distance = Math.max(0, count - MEASURED_LINES) * last.size;
  for (let i = 1; i <= Math.min(count, MEASURED_LINES); i++)
    distance += sizeOf(isBefore ? first.index - i : last.index + i);
  return isBefore ? first.start - distance : endOf(last) + distance;
}

/** Where all of a range lies, in sight or not, as it moves with two bands: by default those of its first cell. */
export function fullRect(
  layout: CanvasLayout,
  { top, left, bottom, right }: ScreenRange,
  rows = layout.rows.find((band) => spanOf([band], top)) ?? layout.rows[1],
  columns = layout.columns.find((band) => spanOf([band], left)) ?? layout.columns[1],
): Rect {
  const [x, y] = [startIn(columns, left, layout.widthOf), startIn(rows, top, layout.heightOf)];
  return {
    x,
    y,
    width: startIn(columns, right, layout.widthOf) - x,
    height: startIn(rows, bottom, layout.heightOf) - y,
  };
}

/** How far an edge that isn't in the band is put outside it, where a clip hides its outline. */
const OUT_OF_SIGHT = 8;

function stretchOf({ spans }: Band, from: number, to: number): Pick<AxisSpan, 'start' | 'size'> | undefined {
  if (spans.length === 0) return undefined;
  const [first, last] = [spans[0], spans[spans.length - 1]];
  if (to <= first.index || from > last.index) return undefined;
  const start = from < first.index ? first.start - OUT_OF_SIGHT : spans[from - first.index].start;
  const end = to > last.index + 1 ? endOf(last) + OUT_OF_SIGHT : endOf(spans[to - 1 - first.index]);
  return { start, size: end - start };
}

/** The part of a range that lies where two bands cross. */
export function rangeRect(rows: Band, columns: Band, range: ScreenRange): Rect | undefined {
  const row = stretchOf(rows, range.top, range.bottom);
  const column = stretchOf(columns, range.left, range.right);
  return row && column && rectOf(row, column);
}
