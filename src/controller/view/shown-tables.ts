// Where tables are on screen.

import type { ScreenCell, ScreenRange } from '../../operations/view/selection.js';
import { sheetIndexOfColumn, tableAt, tablesOf, type Table } from '../../store/tables/table.js';
import type { SheetColumn } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import type { Shown } from './sheet-views.js';
import { displayRowFrom } from './shown-areas.js';

/** The table that has a cell on screen as a header, a record or a total, or that a group's row belongs to. */
export function tableShownAt({ sheet, rows, columns, views }: Shown, { row, column }: ScreenCell): Table | undefined {
  const entry = row >= 0 && row < rows.count ? rows.entryAt(row) : undefined;
  if (!entry || sheet.remote) return entry && tablesOf(sheet).at(0);
  if (entry.kind === 'group')
    return views.find(({ table, spec }) => spec.groupBy.length > 0 && table.order.has(entry.slots[0]))?.table;
  if (entry.kind !== 'data' || column < 0 || column >= columns.length) return undefined;
  return tableAt(sheet, sheet.order.rowOf(entry.slot), sheetIndexOfColumn(sheet, columns[column]));
}

/** The smallest range on screen that holds what is shown of some rows of a table. */
export function rangeShownOf(shown: Shown, table: Table, rows: Pick<Area, 'top' | 'bottom'>): ScreenRange | undefined {
  const keys = new Set(table.columns.map(({ key }) => key));
  const isOwn = ({ key }: SheetColumn): boolean => keys.has(key);
  const [left, right] = [shown.columns.findIndex(isOwn), shown.columns.findLastIndex(isOwn) + 1];
  const [top, bottom] = shown.sheet.remote
    ? [0, shown.rows.count]
    : [displayRowFrom(shown, rows.top), displayRowFrom(shown, rows.bottom)];
  return left >= 0 && top < bottom ? { top, left, bottom, right } : undefined;
}
