import type { Mark } from '../../../src/controller/view/screen.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import { recordTableAt, type Table } from '../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../src/store/workbook.js';
import { builtInTypeOf, hostTypeOf } from '../cell-types/built-in.js';
import { isSameCell } from '../ranges.js';
import { headedBy, type TableColumn } from '../table-columns.js';
import { isFromFile } from './cell-text.js';
import { BUTTON_WIDTH, CELL_PADDING, type PaintFrame } from './frame.js';
import { headerMarks, type HeaderMarks } from './header-marks.js';
import type { AxisSpan } from './layout.js';
import { beginCell, inset, type BegunCell, type CellPlace, type ColumnBrush } from './paint-cell.js';

const REMEMBERED_ROWS = 400;
const HEADER_INSET = 2;

/** A grey bar in place of a cell whose row hasn't arrived. */
export function paintPlaceholder({ draw }: PaintFrame, row: AxisSpan, column: AxisSpan): void {
  const share = 0.45 + (((row.index * 7 + column.index * 3) % 5) / 5) * 0.45;
  const width = (column.size - 2 * CELL_PADDING) * share;
  draw.fill(
    draw.theme.colors.hover,
    { x: column.start + CELL_PADDING, y: row.start + row.size / 2 - 4, width, height: 8 },
    4,
  );
}

/** What earlier frames worked out for a column's cells. */
export function rememberedFor<T>(memory: Map<SheetColumn, Map<Slot, T>>, column: SheetColumn): Map<Slot, T> {
  const known = memory.get(column);
  const cells = known && known.size < REMEMBERED_ROWS ? known : new Map<Slot, T>();
  memory.set(column, cells);
  return cells;
}

/** Begins the cells of one of a sheet's columns, in one frame. */
export class ColumnPainter {
  /** One for the records of each table, and one for the rest. */
  readonly #brushes = new Map<Table | undefined, ColumnBrush>();
  readonly #change: Mark;

  constructor(
    private readonly frame: PaintFrame,
    readonly column: SheetColumn,
  ) {
    this.#change = frame.screen.columnMark(column);
  }

  brushAt(slot: Slot): ColumnBrush {
    const { screen, painters } = this.frame;
    const table = recordTableAt(screen.sheet, this.column, slot);
    let brush = this.#brushes.get(table);
    if (brush) return brush;
    const column = screen.columnAt(slot, this.column);
    const painter = table && Object.hasOwn(painters, column.id) ? painters[column.id] : undefined;
    const own = hostTypeOf(column);
    const hostType = painter ? { draw: painter } : own?.draw && own;
    brush = {
      table,
      column,
      hostType,
      builtInType: builtInTypeOf(screen, column),
      decorators: this.frame.decoratorsOf(column, table),
    };
    this.#brushes.set(table, brush);
    return brush;
  }

  begin(cell: ScreenCell, { slot, rect, underlay }: CellPlace): BegunCell {
    const { frame, column } = this;
    const { draw, screen } = frame;
    const changes = [screen.rowMark(slot, column), this.#change];
    const change = changes.includes('removed') ? 'removed' : changes.includes('added') ? 'added' : undefined;
    if (change) draw.fill(draw.theme.colors[`${change}-soft`], rect);
    const brush = this.brushAt(slot);
    const headed = brush.table ? undefined : headedBy(screen, slot, column);
    const marks = headed && this.#marksOf(headed, cell, { slot, rect });
    const begun = beginCell(frame, brush, { slot, rect, change, underlay, reserved: marks?.width });
    marks?.paint(begun.fill && draw.theme.inkFor(undefined, begun.fill));
    return begun;
  }

  /** A header's button gives way to a name that needs the room, until the person comes to it. */
  #marksOf(headed: TableColumn, cell: ScreenCell, { slot, rect }: CellPlace): HeaderMarks {
    const { draw, screen, marks, looks } = this.frame;
    const hover = marks.hover && isSameCell(marks.hover, cell) ? marks.hover : undefined;
    const { text, style } = screen.cell(slot, this.brushAt(slot).column);
    const face = looks?.faceOf({ ...style, bold: true }) ?? 'bold';
    const nameWidth = draw.theme.measurer(face).width(text) + (looks?.padding ?? CELL_PADDING);
    // In its file, a table that was only found here has no buttons.
    const isQuiet = headed.table.def.origin === 'found' && isFromFile(screen.sheet);
    const isWanted = hover !== undefined || isSameCell(screen.selection.active, cell);
    const room = inset(rect, 0, HEADER_INSET);
    const hasButton = isWanted || (!isQuiet && nameWidth + BUTTON_WIDTH <= room.width);
    return headerMarks(this.frame, headed, room, { hover, hasButton, nameWidth });
  }
}
