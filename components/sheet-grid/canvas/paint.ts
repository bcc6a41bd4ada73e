import type { ScreenCell } from '../../../src/operations/view/selection.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import { recordTableAt, type Table } from '../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../src/store/workbook.js';
import { isSameCell, shownColumnAt } from '../ranges.js';
import { headedBy, type TableColumn } from '../table-columns.js';
import { BUTTON_WIDTH, CELL_PADDING, type PaintFrame, type PlainCell, type RowBand, type ShownRow } from './frame.js';
import { headerMarks, type HeaderMarks } from './header-marks.js';
import { endOf, rectOf, type AxisSpan, type Band, type Rect } from './layout.js';
import { inset, paintCell, type ColumnBrush } from './paint-cell.js';
import { paintColumnHeaders, paintRowHeaders } from './paint-headers.js';
import { paintDropLine, paintOutlines } from './paint-selection.js';
import { paintGroupRow, paintTotals } from './paint-summaries.js';

const REMEMBERED_ROWS = 400;
const HEADER_INSET = 2;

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

/** Gives the brush for each cell of a sheet's column: one for the records of each table, and one for the rest. */
function brushesOf(
  frame: PaintFrame,
  shown: SheetColumn,
  plainCells: ColumnBrush['plainCells'],
): (slot: Slot) => ColumnBrush {
  const { screen, painters } = frame;
  const { sheet } = screen;
  const brushes = new Map<Table | undefined, ColumnBrush>();
  return (slot) => {
    const table = recordTableAt(sheet, shown, slot);
    let brush = brushes.get(table);
    if (brush) return brush;
    const column = screen.columnAt(slot, shown);
    const painter = table && Object.hasOwn(painters, column.id) ? painters[column.id] : undefined;
    brush = { table, column, painter, plainCells, decorators: frame.decoratorsOf(column, table) };
    brushes.set(table, brush);
    return brush;
  };
}

/** The marks of a table's header cell. Its button gives way to a name that needs the room, until the person comes to it. */
function marksOfHeader(frame: PaintFrame, headed: TableColumn, cell: ScreenCell, rect: Rect): HeaderMarks {
  const { draw, screen, marks } = frame;
  const hover = marks.hover && isSameCell(marks.hover, cell) ? marks.hover : undefined;
  const needed = draw.theme.measurer('bold').width(headed.column.header) + CELL_PADDING + BUTTON_WIDTH + HEADER_INSET;
  const hasButton = hover !== undefined || needed <= rect.width || isSameCell(screen.selection.active, cell);
  return headerMarks(frame, headed, inset(rect, 0, HEADER_INSET), { hover, hasButton });
}

function paintColumn(frame: PaintFrame, rows: readonly ShownRow[], span: AxisSpan): void {
  const { draw, screen } = frame;
  const column = shownColumnAt(screen, span.index);
  if (!column) return;
  const known = frame.plainCells.get(column);
  const plainCells = known && known.size < REMEMBERED_ROWS ? known : new Map<Slot, PlainCell>();
  frame.plainCells.set(column, plainCells);
  const brushAt = brushesOf(frame, column, plainCells);
  const columnChange = screen.columnMark(column);
  for (const row of rows) {
    if (row.entry?.kind === 'pending') paintPlaceholder(frame, row, span);
    if (row.entry?.kind !== 'data') continue;
    const { slot } = row.entry;
    const rect = rectOf(row, span);
    const plain = plainCells.get(slot);
    if (plain) {
      draw.text(plain.text, inset(rect, CELL_PADDING), plain);
      continue;
    }
    const rowChange = screen.rowMark(slot, column);
    const isRemoved = rowChange === 'removed' || columnChange === 'removed';
    const change = isRemoved ? 'removed' : rowChange === 'added' || columnChange === 'added' ? 'added' : undefined;
    if (change) draw.fill(draw.theme.colors[`${change}-soft`], rect);
    const brush = brushAt(slot);
    const headed = brush.table ? undefined : headedBy(screen, slot, column);
    const marks = headed && marksOfHeader(frame, headed, { row: row.index, column: span.index }, rect);
    paintCell(frame, brush, { slot, rect, change, reserved: marks && marks.width + HEADER_INSET });
    marks?.paint();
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
