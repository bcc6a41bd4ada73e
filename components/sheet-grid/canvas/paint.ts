import type { Slot } from '../../../src/store/rows/slots.js';
import { columnAt } from '../ranges.js';
import { CELL_PADDING, type PaintFrame, type PlainCell, type RowBand, type ShownRow } from './frame.js';
import { endOf, rectOf, type Band, type Rect, type AxisSpan } from './layout.js';
import { inset, paintCell, type ColumnBrush } from './paint-cell.js';
import { paintColumnHeaders, paintRowHeaders } from './paint-headers.js';
import { paintDropLine, paintOutlines } from './paint-selection.js';
import { paintGroupRow, paintTotals } from './paint-summaries.js';

const REMEMBERED_ROWS = 400;

function paneOf(rows: Band, columns: Band): Rect {
  return { x: columns.from, y: rows.from, width: columns.to - columns.from, height: rows.to - rows.from };
}

/** A grey bar in place of a cell whose row hasn't arrived. */
function paintPlaceholder({ draw }: PaintFrame, row: AxisSpan, column: AxisSpan): void {
  const share = 0.45 + (((row.index * 7 + column.index * 3) % 5) / 5) * 0.45;
  const width = (column.size - 2 * CELL_PADDING) * share;
  draw.fill(
    draw.theme.colors.hover,
    { x: column.start + CELL_PADDING, y: row.start + row.size / 2 - 4, width, height: 8 },
    4,
  );
}

function paintColumn(frame: PaintFrame, rows: readonly ShownRow[], span: AxisSpan): void {
  const { draw, screen, painters } = frame;
  const column = columnAt(screen, span.index);
  if (!column) return;
  const painter = Object.hasOwn(painters, column.id) ? painters[column.id] : undefined;
  const known = frame.plainCells.get(column);
  const plainCells = known && known.size < REMEMBERED_ROWS ? known : new Map<Slot, PlainCell>();
  frame.plainCells.set(column, plainCells);
  const brush: ColumnBrush = { column, painter, plainCells, decorators: frame.decoratorsOf(column) };
  const columnChange = screen.columnMark(column);
  for (const row of rows) {
    if (row.entry?.kind === 'pending') paintPlaceholder(frame, row, span);
    if (row.entry?.kind !== 'data') continue;
    const rect = rectOf(row, span);
    const plain = plainCells.get(row.entry.slot);
    if (plain) {
      draw.text(plain.text, inset(rect, CELL_PADDING), plain);
      continue;
    }
    const rowChange = screen.rowMark(row.entry.slot);
    const isRemoved = rowChange === 'removed' || columnChange === 'removed';
    const change = isRemoved ? 'removed' : rowChange === 'added' || columnChange === 'added' ? 'added' : undefined;
    if (change) draw.fill(draw.theme.colors[`${change}-soft`], rect);
    paintCell(frame, brush, row.entry.slot, rect, change);
  }
}

function paintPane(frame: PaintFrame, rows: RowBand, columns: Band): void {
  const { draw } = frame;
  const [lastRow, lastColumn] = [rows.spans.at(-1), columns.spans.at(-1)];
  if (!lastRow || !lastColumn) return;
  const { line } = draw.theme.colors;
  draw.clip(paneOf(rows, columns), () => {
    for (const column of columns.spans) paintColumn(frame, rows.spans, column);
    for (const row of rows.spans) draw.rule(line, endOf(row), columns.from, endOf(lastColumn));
    for (const column of columns.spans) draw.upright(line, endOf(column), rows.from, endOf(lastRow));
  });
}

function paintRows(frame: PaintFrame, band: Band): void {
  const { draw, layout, screen } = frame;
  const entryOf = (index: number): ShownRow['entry'] =>
    index < screen.rows.count ? screen.rows.entryAt(index) : undefined;
  const rows: RowBand = {
    ...band,
    spans: band.spans.map(({ index, start, size }) => ({ index, start, size, entry: entryOf(index) })),
  };
  if (rows.spans.length === 0) return;
  for (const columns of layout.columns) paintPane(frame, rows, columns);
  paintRowHeaders(frame, rows);
  for (const row of rows.spans) {
    const { entry } = row;
    if (entry?.kind !== 'group') continue;
    draw.clip({ x: 0, y: band.from, width: layout.width, height: band.to - band.from }, () =>
      paintGroupRow(frame, row, entry),
    );
  }
  for (const columns of layout.columns) {
    if (columns.spans.length > 0) draw.clip(paneOf(rows, columns), () => paintOutlines(frame, rows, columns));
  }
}

/** A stronger line where pinned rows and columns end. */
function paintPinnedEdges({ draw, layout: { rows, columns, width } }: PaintFrame): void {
  const color = `color-mix(in srgb, ${draw.theme.colors.border}, ${draw.theme.colors.muted} 40%)`;
  if (rows[0].spans.length > 0) draw.rule(color, rows[0].to, 0, width);
  if (columns[0].spans.length > 0) draw.upright(color, columns[0].to, 0, rows[1].to);
  if (columns[2].spans.length > 0) draw.upright(color, columns[2].from, 0, rows[1].to);
}

/** Paints the whole canvas, which measures faster than keeping track of what changed. */
export function paint(frame: PaintFrame): void {
  const { draw, layout } = frame;
  draw.fill(draw.theme.colors.background, { x: 0, y: 0, width: layout.width, height: layout.height });
  paintColumnHeaders(frame);
  for (const band of layout.rows) paintRows(frame, band);
  paintTotals(frame);
  paintPinnedEdges(frame);
  paintDropLine(frame);
}
