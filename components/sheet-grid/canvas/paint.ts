import { isDateType } from '../../../src/values/scalar.js';
import { shownColumnAt } from '../ranges.js';
import { ColumnPainter, paintPlaceholder, rememberedFor } from './column-painter.js';
import { fitValue } from './fit-value.js';
import { CELL_PADDING, type PaintFrame, type RowBand, type ShownRow } from './frame.js';
import { endOf, rectOf, type AxisSpan, type Band, type Rect } from './layout.js';
import { inset } from './paint-cell.js';
import { paintColumnHeaders, paintRowHeaders } from './paint-headers.js';
import { paintDropLine, paintOutlines } from './paint-selection.js';
import { paintGroupRow, paintTotals } from './paint-summaries.js';

function paneOf(rows: Band, columns: Band): Rect {
  return { x: columns.from, y: rows.from, width: columns.to - columns.from, height: rows.to - rows.from };
}

function paintColumn(frame: PaintFrame, rows: readonly ShownRow[], span: AxisSpan): void {
  const { draw, screen } = frame;
  const column = shownColumnAt(screen, span.index);
  if (!column) return;
  const plainCells = rememberedFor(frame.plainCells, column);
  const painter = new ColumnPainter(frame, column);
  for (const row of rows) {
    if (row.entry?.kind === 'pending') paintPlaceholder(frame, row, span);
    if (row.entry?.kind !== 'data') continue;
    const { slot } = row.entry;
    const rect = rectOf(row, span);
    const known = plainCells.get(slot);
    if (known) {
      draw.text(known.text, inset(rect, CELL_PADDING), known);
      continue;
    }
    const { text, fill, isPlain } = painter.begin({ row: row.index, column: span.index }, { slot, rect });
    if (!text) continue;
    const { box, lettering } = text;
    const isDate = isDateType(painter.brushAt(slot).column.type);
    const plain = { ...lettering, text: fitValue(draw.theme.measurer(lettering.face), text, box.width, isDate) };
    draw.text(plain.text, box, plain);
    if (isPlain && !fill) plainCells.set(slot, plain);
  }
}

function paintPane(frame: PaintFrame, rows: RowBand, columns: Band): void {
  const { draw, looks } = frame;
  const [lastRow, lastColumn] = [rows.spans.at(-1), columns.spans.at(-1)];
  if (!lastRow || !lastColumn) return;
  const { line } = draw.theme.colors;
  draw.clip(paneOf(rows, columns), () => {
    if (looks) return looks.paintPane(frame, rows, columns);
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
  frame.looks?.paintOverHeaders(frame);
  paintTotals(frame);
  paintPinnedEdges(frame);
  paintDropLine(frame);
}
