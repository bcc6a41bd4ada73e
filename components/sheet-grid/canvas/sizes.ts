import type { Screen } from '../../../src/controller/view/screen.js';
import type { RowIds } from '../../../src/store/rows/row-ids.js';
import type { DisplayRow, Slots } from '../../../src/store/rows/slots.js';
import { tablesOf } from '../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../src/store/workbook.js';
import { columnLetters } from '../../../src/values/address.js';
import { hasDraft, slotAt } from '../ranges.js';
import { columnName } from '../table-columns.js';
import { ColumnAxis, GHOST_WIDTH, RowAxis } from './axes.js';
import { faceOf } from './cell-text.js';
import { BUTTON_WIDTH, CELL_PADDING, lettersWidth, type Marks } from './frame.js';
import { clamp } from './layout.js';
import type { Theme } from './theme.js';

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

/** The width that shows a column's name and headers, and its cells in the given rows, uncut. */
function fittingWidth(screen: Screen, theme: Theme, shown: SheetColumn, slots: Iterable<number>): number {
  const letters = lettersWidth(columnLetters(screen.sheet.columns.length - 1));
  let width = letters + theme.measurer('header').width(columnName(screen, shown).slice(0, 200)) + BUTTON_WIDTH + 6;
  const headers = tablesOf(screen.sheet).flatMap(({ id, def }) =>
    def.hasHeader && id in shown.fields ? (def.above ?? []) : [],
  );
  for (const slot of [...headers, ...slots]) {
    if (slot === screen.fixedTable?.def.above) continue;
    const column = screen.columnAt(slot, shown);
    const { text, style } = screen.cell(slot, column);
    const button = column.type === 'select' || headers.includes(slot) ? BUTTON_WIDTH : 0;
    width = Math.max(width, theme.measurer(faceOf(style)).width(text.slice(0, 200)) + 2 * CELL_PADDING + 2 + button);
  }
  return Math.ceil(width);
}

/** The width for auto-fit: exact for up to 5,000 rows, and beyond that from a sample and the rows in sight. */
export function autoFitWidth(screen: Screen, theme: Theme, column: SheetColumn, inSight: Slots): number {
  const all = screen.rows.slots;
  const slots = [...sampleOf(all.length, (row) => all[row], 5000), ...inSight];
  return clamp(fittingWidth(screen, theme, column, slots), MIN_COLUMN_WIDTH, 600);
}

/** Widths that only the screen knows, by column key. */
interface ScreenWidths {
  /** Those that columns got when they were first shown, so that none jumps when its cells change. */
  readonly first: Map<string, number>;
  /** Those that the person chose where neither the sheet nor a view can hold them. */
  readonly chosen: Map<string, number>;
}

const screenWidths = new WeakMap<RowIds, ScreenWidths>();

export function screenWidthsOf({ sheet: { rowIds } }: Screen): ScreenWidths {
  const widths = screenWidths.get(rowIds) ?? { first: new Map(), chosen: new Map() };
  screenWidths.set(rowIds, widths);
  return widths;
}

/** What the views say of their columns' widths, by column key. */
function viewWidthsOf({ views }: Screen): { given: Map<string, number>; summed: Set<string> } {
  const [given, summed] = [new Map<string, number>(), new Set<string>()];
  for (const { table, spec } of views) {
    for (const { id, key } of table.columns) {
      if (Object.hasOwn(spec.widths, id)) given.set(key, spec.widths[id]);
      if ((spec.totals || spec.groupBy.length > 0) && Object.hasOwn(spec.aggregations, id)) summed.add(key);
    }
  }
  return { given, summed };
}

export function columnAxisOf(screen: Screen, theme: Theme, { resizing }: Marks): ColumnAxis {
  const { columns, sheet, fixedTable } = screen;
  const { first, chosen } = screenWidthsOf(screen);
  const { given, summed } = viewWidthsOf(screen);
  const body = sheet.order.slice(fixedTable ? 1 : 0, sheet.order.count);
  let sample: Slots | undefined;
  const firstWidth = (column: SheetColumn): number => {
    sample ??= sampleOf(
      body.count,
      (row) => body.slotAt(row),
      clamp(Math.floor(FIRST_WIDTHS_SAMPLE / columns.length), 2, 60),
    );
    const isBlank = /^[A-Z]{0,3}$/.test(columnName(screen, column)) || body.count === 0;
    const width = clamp(fittingWidth(screen, theme, column, sample) + 8, isBlank ? GHOST_WIDTH : 80, 300);
    if (sample.length > 0) first.set(column.key, width);
    return width;
  };
  const widths = columns.map((column) => {
    const { key } = column;
    if (resizing?.columnKeys.includes(key)) return resizing.width;
    const width = given.get(key) ?? chosen.get(key) ?? column.width;
    if (width) return clamp(width, MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH);
    return (first.get(key) ?? firstWidth(column)) + (summed.has(key) ? AGGREGATE_ROOM : 0);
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
      const { value, text, style } = screen.cell(slot, screen.columnAt(slot, column));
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
