import type { Screen } from '../../../src/controller/view/screen.js';
import { runsOver } from '../../../src/store/filled-cells.js';
import { BLANK_COLUMN_WIDTH } from '../../../src/store/looks/settings.js';
import type { RowIds } from '../../../src/store/rows/row-ids.js';
import type { Slots } from '../../../src/store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf } from '../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../src/store/workbook.js';
import { columnLetters } from '../../../src/values/address.js';
import { typeWith } from '../cell-types/built-in.js';
import { contained, contentOf } from '../cell-types/content.js';
import { hasDraft } from '../ranges.js';
import { columnName, screenIndexOf } from '../table-columns.js';
import { ColumnAxis, RowAxis } from './axes.js';
import { faceOf } from './cell-text.js';
import {
  BUTTON_WIDTH,
  CELL_PADDING,
  INDENT_WIDTH,
  REVIEW_WIDTH,
  lettersWidth,
  type Marks,
  type SheetLooks,
} from './frame.js';
import { clamp } from './layout.js';
import type { Theme } from './theme.js';

export const MAX_COLUMN_WIDTH = 2000;
/** A total has more digits than the cells that a column's first width was made for. */
const AGGREGATE_ROOM = 48;
/** The cells that are measured for all of a sheet's first widths together. */
const FIRST_WIDTHS_SAMPLE = 3000;

/** What sizes depend on. */
export interface Sizing {
  readonly screen: Screen;
  readonly theme: Theme;
  readonly looks: SheetLooks | undefined;
  /** In place of those that the sheet has on the page. */
  readonly widths?: ScreenWidths;
}

/** A fixed table's columns keep room for their letters. Other sheets use narrow ones as spacers. */
export function minColumnWidth({ fixedTable }: Screen): number {
  return fixedTable ? 32 : 2;
}

/** At most `count` slots: half from the start, and half spread over the rest. */
function sampleOf(length: number, slotOf: (row: number) => number, count: number): Slots {
  const head = length <= count ? length : Math.ceil(count / 2);
  const stride = (length - head) / (count - head);
  return Uint32Array.from({ length: Math.min(length, count) }, (_, i) =>
    slotOf(i < head ? i : head + Math.floor((i - head + 1) * stride) - 1),
  );
}

/** The width that shows a column's name and headers, and its cells in the given rows, uncut. It is one to store, not zoomed. */
function fittingWidth({ screen, theme, looks }: Sizing, shown: SheetColumn, slots: Iterable<number>): number {
  const letters = lettersWidth(screen.isTableMode ? '' : columnLetters(screen.sheet.columns.length - 1));
  let width = letters + theme.measurer('header').width(columnName(screen, shown).slice(0, 200)) + BUTTON_WIDTH + 6;
  const [index, padding] = [screenIndexOf(screen, shown), looks?.padding ?? CELL_PADDING];
  const headers = tablesOf(screen.sheet).flatMap(({ id, def }) =>
    def.hasHeader && id in shown.fields ? (def.above ?? []) : [],
  );
  for (const slot of [...headers, ...slots]) {
    if (slot === screen.fixedTable?.def.above) continue;
    const column = screen.columnAt(slot, shown);
    const { text, style } = screen.cell(slot, column);
    const merge = looks && screen.merges.at({ row: screen.rows.rowOf(slot), column: index });
    if (merge && merge.right - merge.left > 1) continue;
    const button = headers.includes(slot) ? BUTTON_WIDTH : 0;
    const textWidth = theme.measurer(looks?.faceOf(style) ?? faceOf(style)).width(text.slice(0, 200));
    const type = typeWith('measure', screen, column);
    const own =
      type && contained(type, column, () => type.measure?.({ ...contentOf(screen, slot, column), textWidth }));
    width = Math.max(
      width,
      (own || textWidth + 2 * padding + 2 + button) / (looks?.scale.x ?? 1) + (style.indent ?? 0) * INDENT_WIDTH,
    );
  }
  return Math.ceil(width);
}

/** The width for auto-fit: exact for up to 5,000 rows, and beyond that from a sample and the rows in sight. */
export function autoFitWidth(sizing: Sizing, column: SheetColumn, inSight: Slots): number {
  const all = sizing.screen.rows.slots;
  const slots = [...sampleOf(all.length, (row) => all[row], 5000), ...inSight];
  return Math.min(fittingWidth(sizing, column, slots), 600);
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

export function columnAxisOf(sizing: Sizing, { resizing }: Marks): ColumnAxis {
  const { screen, looks } = sizing;
  const { columns, sheet, fixedTable } = screen;
  const { first, chosen } = sizing.widths ?? screenWidthsOf(screen);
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
    const index = sheetIndexOfColumn(sheet, column);
    const held = fixedTable ? sample : sample.filter((slot) => !runsOver(sheet, index, slot));
    const width = clamp(fittingWidth(sizing, column, held) + 8, isBlank ? BLANK_COLUMN_WIDTH : 80, 300);
    if (sample.length > 0) first.set(column.key, width);
    return width;
  };
  const [least, scale] = [minColumnWidth(screen), looks?.scale.x ?? 1];
  const widthOf = (column: SheetColumn): number => {
    const { key } = column;
    const width = given.get(key) ?? chosen.get(key) ?? column.width ?? sheet.settings.defaultColumnWidth;
    if (width !== undefined) return clamp(width, least, MAX_COLUMN_WIDTH);
    return (first.get(key) ?? firstWidth(column)) + (summed.has(key) ? AGGREGATE_ROOM : 0);
  };
  const widths = columns.map((column) =>
    resizing?.columnKeys.includes(column.key) ? resizing.width : widthOf(column) * scale,
  );
  return new ColumnAxis(widths, looks?.ghostWidth ?? BLANK_COLUMN_WIDTH);
}

export function rowAxisOf({ looks }: Sizing, columns: ColumnAxis, base: number, { resizingRow }: Marks): RowAxis {
  if (!looks && !resizingRow) return new RowAxis(base);
  return new RowAxis(base, (row) =>
    row === resizingRow?.row ? resizingRow.height : (looks?.heightOf(row, columns) ?? base),
  );
}

/** The width of the row headers: their longest number, an outline, and during a review its buttons. */
export function gutterOf({ screen, theme, looks }: Sizing, lastRow: number): number {
  const digits = screen.isTableMode
    ? 1
    : Math.max(3, String(Math.max(screen.sheet.order.count, screen.rows.total, lastRow) + 50).length);
  const numbers = Math.ceil(theme.measurer('small').width('0') * digits) + 2 * CELL_PADDING + 4;
  return numbers + (hasDraft(screen) ? REVIEW_WIDTH : 0) + (looks?.outline.width ?? 0);
}
