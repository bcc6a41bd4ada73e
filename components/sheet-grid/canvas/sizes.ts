import type { Screen } from '../../../src/controller/view/screen.js';
import type { RowIds } from '../../../src/store/rows/row-ids.js';
import type { DisplayRow, Slots } from '../../../src/store/rows/slots.js';
import type { Column } from '../../../src/store/workbook.js';
import { columnLetters } from '../../../src/values/address.js';
import { hasDraft, slotAt } from '../ranges.js';
import { ColumnAxis, GHOST_WIDTH, RowAxis } from './axes.js';
import { faceOf } from './cell-text.js';
import { BUTTON_WIDTH, CELL_PADDING, lettersWidth, type Marks } from './frame.js';
import { clamp } from './layout.js';
import type { Theme } from './theme.js';
import { columnWidth } from '../../../src/query/view/column-width.js';

export const MIN_COLUMN_WIDTH = 32;
export const MAX_COLUMN_WIDTH = 2000;
/** A total has more digits than the cells that a column's first width was made for. */
const AGGREGATE_ROOM = 48;
const MAX_WRAPPED_LINES = 12;
/** The cells that are measured for all of a sheet's first widths together. */
const FIRST_WIDTHS_SAMPLE = 3000;

/** At most `count` slots: half from the start, and half spread over the rest. */
function sampleOf(length: number, slotOf: (row: number) => number, count: number): Slots {
  const head = length <= count ? length : Math.ceil(count / 2);
  const stride = (length - head) / (count - head);
  return Uint32Array.from({ length: Math.min(length, count) }, (_, i) =>
    slotOf(i < head ? i : head + Math.floor((i - head + 1) * stride) - 1),
  );
}

/** The width that shows a column's header, and its cells in the given rows, uncut. */
function fittingWidth(screen: Screen, theme: Theme, column: Column, slots: Iterable<number>): number {
  const letters = lettersWidth(columnLetters(screen.sheet.columns.length - 1));
  let width = letters + theme.measurer('header').width(column.header.slice(0, 200)) + BUTTON_WIDTH + 6;
  const padding = 2 * CELL_PADDING + 2 + (column.type === 'select' ? BUTTON_WIDTH : 0);
  for (const slot of slots) {
    const { text, style } = screen.cell(slot, column);
    width = Math.max(width, theme.measurer(faceOf(style)).width(text.slice(0, 200)) + padding);
  }
  return Math.ceil(width);
}

/** The width for auto-fit: exact for up to 5,000 rows, and beyond that from a sample and the rows in sight. */
export function autoFitWidth(screen: Screen, theme: Theme, column: Column, inSight: Slots): number {
  const all = screen.rows.slots;
  const slots = [...sampleOf(all.length, (row) => all[row], 5000), ...inSight];
  return clamp(fittingWidth(screen, theme, column, slots), MIN_COLUMN_WIDTH, 600);
}

/** The widths that columns got when they were first shown, so that none jumps when its cells change. */
const firstWidths = new WeakMap<RowIds, Map<string, number>>();

export function columnAxisOf(screen: Screen, theme: Theme, { resizing }: Marks): ColumnAxis {
  const { columns, sheet, spec } = screen;
  const known = firstWidths.get(sheet.rowIds) ?? new Map<string, number>();
  firstWidths.set(sheet.rowIds, known);
  let sample: Slots | undefined;
  const firstWidth = (column: Column): number => {
    sample ??= sampleOf(
      sheet.order.count,
      (row) => sheet.order.slotAt(row),
      clamp(Math.floor(FIRST_WIDTHS_SAMPLE / columns.length), 2, 60),
    );
    const isBlank = column.values.isEmpty || /^[A-Z]{1,3}$/.test(column.header);
    const width = clamp(fittingWidth(screen, theme, column, sample) + 8, isBlank ? GHOST_WIDTH : 80, 300);
    if (sample.length > 0) known.set(column.id, width);
    return width;
  };
  const widths = columns.map((column) => {
    if (resizing?.columnIds.includes(column.id)) return resizing.width;
    const given = columnWidth(column, spec);
    if (given) return clamp(given, MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH);
    const isSummed = (spec.totals || spec.groupBy.length > 0) && Object.hasOwn(spec.aggregations, column.id);
    return (known.get(column.id) ?? firstWidth(column)) + (isSummed ? AGGREGATE_ROOM : 0);
  });
  return new ColumnAxis(widths);
}

/** Rows are `base` pixels tall, and taller where wrapped text needs it. */
export function rowAxisOf(screen: Screen, theme: Theme, columns: ColumnAxis, base: number): RowAxis {
  const styled = [...screen.columns.entries()].filter(([, column]) => column.style?.wrap || column.styles.size > 0);
  if (styled.length === 0) return new RowAxis(base);
  return new RowAxis(base, (row: DisplayRow): number => {
    const slot = slotAt(screen, row);
    let lines = 1;
    if (slot === undefined) return base;
    for (const [index, column] of styled) {
      if (!(column.styles.get(slot)?.wrap ?? column.style?.wrap)) continue;
      const { value, text, style } = screen.cell(slot, column);
      if (typeof value !== 'string') continue;
      const room = columns.widthOf(index) - 2 * CELL_PADDING;
      lines = Math.max(lines, theme.measurer(faceOf(style)).wrap(text, room, MAX_WRAPPED_LINES).length);
    }
    return Math.max(base, lines > 1 ? lines * theme.lineHeight + Math.min(14, theme.lineHeight - 4) : 0);
  });
}

/** The width of the row headers: their longest number, and during a review its buttons. */
export function gutterOf(screen: Screen, theme: Theme, lastRow: number): number {
  const digits = Math.max(3, String(Math.max(screen.sheet.order.count, screen.rows.total, lastRow) + 50).length);
  const numbers = Math.ceil(theme.measurer('small').width('0') * digits) + 2 * CELL_PADDING + 4;
  return numbers + (hasDraft(screen) ? 2 * BUTTON_WIDTH + 12 : 0);
}
