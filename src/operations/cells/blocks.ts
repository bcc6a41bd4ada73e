import { fail } from '../../base/failure.js';
import { checkReadable, findColumn, findTable, requireColumn, requireSheet } from '../../store/lookup.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { SlotSet, type Slot } from '../../store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf, type Column, type Table } from '../../store/tables/table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import { overlaps, parseArea, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import type { Context } from '../define.js';
import { beyondEdge, type CellBlock } from '../view/selection.js';

/** A rectangle of a sheet. */
export interface SheetRange {
  readonly sheet: Sheet;
  readonly area: Area;
}

/** A block with the sheet that it is on, which needn't be the call's. */
export interface SheetBlock extends CellBlock {
  readonly sheet: Sheet;
}

/** The column that an id or a header means, in the call's table or else in another on its sheet. */
export function namedColumn({ table, sheet }: Context, name: string): { table: Table; column: Column } | undefined {
  const holder = [table, ...tablesOf(sheet)].find(({ columns }) => findColumn(columns, name));
  return holder && { table: holder, column: requireColumn(holder, name) };
}

/** A list of ranges may be one text with commas, unless that is a name. */
export function listedRanges(context: Context, range: string | string[]): string[] {
  if (typeof range !== 'string') return range;
  const parts = range.match(/(?:'[^']*'|[^,])+/g) ?? [];
  return parts.length > 1 && !namedColumn(context, range) ? parts.map((part) => part.trim()) : [range];
}

/** Where the records of a table's column are. */
function recordsOfColumn({ sheet, records }: Table, column: Column): SheetRange {
  const left = sheetIndexOfColumn(sheet, column);
  return { sheet, area: { ...records, left, right: left + 1 } };
}

function locateName(context: Context, name: string): SheetRange {
  const named = namedColumn(context, name);
  if (named) return recordsOfColumn(named.table, named.column);
  const table = findTable(context.workbook, name);
  if (table?.def.name !== undefined) return table;
  return fail(
    'invalid_argument',
    `${quote(name)} isn't a range. Write it as B2, A1:C9, B:B or 3:5, or give the name of a column or a table.`,
  );
}

/** The sheet and the rectangle that A1 text names. A column's id or header stands for its records, a table's name for it all. */
export function locateRange(context: Context, range: string): SheetRange {
  // A header such as "Q1" reads as an address too, and the address wins.
  const area = parseArea(range.trim().replace(/^=/, ''));
  if (!area) return locateName(context, range);
  checkSheetSize(Number.isFinite(area.bottom) ? area.bottom : 0, Number.isFinite(area.right) ? area.right : 0, 0);
  return { sheet: area.sheet === undefined ? context.sheet : requireSheet(context.workbook, area.sheet), area };
}

/** The columns whose records the caller may not read, among those that have some in a range. */
export function privateColumnsIn({ sheet, area }: SheetRange): Column[] {
  return tablesOf(sheet).flatMap((table) =>
    table.columns.filter((column) => column.isForbidden && overlaps(recordsOfColumn(table, column).area, area)),
  );
}

/** The cells of a range. Whole rows leave out private columns, and any other range that takes one in is refused. */
export function blockOfRange(range: SheetRange): SheetBlock {
  const { sheet, area } = range;
  const { top, left, bottom, right } = area;
  const hidden = privateColumnsIn(range);
  if (right !== Infinity) hidden.forEach(checkReadable);
  return {
    sheet,
    slots: sheet.order.slotsBetween(Math.min(top, sheet.order.count), bottom),
    columns: sheet.columns.slice(left, right).filter(({ key }) => !hidden.some((column) => column.key === key)),
    isWholeColumns: top === 0 && bottom === Infinity,
    isWholeRows: left === 0 && right === Infinity,
    beyond: beyondEdge(area, sheet.order.count, sheet.columns.length),
  };
}

/** The cells of a range or, with none, those of the selection. There is at least one block, and all are on one sheet. */
export function targetBlocks(context: Context, range?: string): SheetBlock[] {
  if (range !== undefined) return [blockOfRange(locateRange(context, range))];
  const blocks = context.selection().map((block) => ({ ...block, sheet: context.sheet }));
  return blocks.length > 0 ? blocks : fail('invalid_argument', 'Nothing is selected. Give a range, such as "A1:C9".');
}

/** Makes the test of whether a cell is in any of some blocks. */
export function cellTestOf(blocks: readonly CellBlock[]): (column: SheetColumn, slot: Slot) => boolean {
  const sets = blocks.map(({ slots, columns }) => ({
    rows: SlotSet.of(slots),
    keys: new Set(columns.map(({ key }) => key)),
  }));
  return ({ key }, slot) => sets.some(({ rows, keys }) => keys.has(key) && rows.has(slot));
}

/** The smallest area that holds a block, with its cells past the sheet's edge. */
export function areaOfBlock({ sheet, slots, columns, beyond }: SheetBlock): Area {
  const { order } = sheet;
  let [top, bottom] = [order.count + beyond.top, beyond.bottom > beyond.top ? order.count + beyond.bottom : 0];
  for (let i = 0; i < slots.length; i++) {
    const row = order.rowOf(slots[i]);
    if (row < top) top = row;
    if (row >= bottom) bottom = row + 1;
  }
  const keys = new Set(columns.map(({ key }) => key));
  const isIn = ({ key }: SheetColumn): boolean => keys.has(key);
  const { length } = sheet.columns;
  return {
    top,
    bottom,
    left: keys.size > 0 ? sheet.columns.findIndex(isIn) : length + beyond.left,
    right: beyond.right > beyond.left ? length + beyond.right : sheet.columns.findLastIndex(isIn) + 1,
  };
}
