// Where a sheet's A1 areas are on screen, past hidden rows and columns.

import { firstIndexWhere } from '../../base/search-sorted.js';
import type { ScreenRange } from '../../operations/view/selection.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import type { Shown } from './sheet-views.js';

const columnIndexes = new WeakMap<Sheet['columns'], Map<string, number>>();

/** Where a column is in a list, or -1. Painting asks for each cell, so it is no search. */
export function indexByKey({ columns }: { readonly columns: readonly SheetColumn[] }, key: string): number {
  let indexes = columnIndexes.get(columns);
  if (!indexes) columnIndexes.set(columns, (indexes = new Map(columns.map((column, index) => [column.key, index]))));
  return indexes.get(key) ?? -1;
}

/** The first display row that comes from a stored row or a later one. A view moves records only within their table. */
export function displayRowFrom({ sheet, rows }: Shown, stored: number): number {
  if (stored >= sheet.order.count) return rows.count + stored - sheet.order.count;
  return firstIndexWhere(rows.count, (row) => {
    const entry = rows.entryAt(row);
    return entry.kind === 'pending' || sheet.order.rowOf(entry.kind === 'data' ? entry.slot : entry.slots[0]) >= stored;
  });
}

/** Likewise for a column. */
export function shownColumnFrom({ sheet, columns }: Shown, stored: number): number {
  if (stored >= sheet.columns.length) return columns.length + stored - sheet.columns.length;
  return firstIndexWhere(columns.length, (column) => indexByKey(sheet, columns[column].key) >= stored);
}

type Stretch = readonly [from: number, to: number];

/** Where some lines are shown, if those that aren't hidden still follow one another. `placeOf` gives -1 for a hidden one. */
function stretchOf(
  [from, to]: Stretch,
  stored: number,
  shown: number,
  placeOf: (line: number) => number,
): Stretch | undefined {
  let [start, end] = [-1, -1];
  for (let line = from; line < Math.min(to, stored); line++) {
    const place = placeOf(line);
    if (place < 0) continue;
    if (start < 0) start = place;
    else if (place !== end) return undefined;
    end = place + 1;
  }
  if (to <= stored) return start < 0 ? undefined : [start, end];
  if (start >= 0 && end !== shown) return undefined;
  return [start < 0 ? shown + Math.max(0, from - stored) : start, shown + to - stored];
}

/** The range on screen that is an area's shown cells and no others. None if all are hidden, or a sort scatters them. */
export function wholeRangeOf(shown: Shown, { top, left, bottom, right }: Area): ScreenRange | undefined {
  const { sheet, rows, columns } = shown;
  const down = stretchOf([top, bottom], sheet.order.count, rows.count, (row) => rows.rowOf(sheet.order.slotAt(row)));
  const across = stretchOf([left, right], sheet.columns.length, columns.length, (column) =>
    indexByKey(shown, sheet.columns[column].key),
  );
  return down && across && { top: down[0], bottom: down[1], left: across[0], right: across[1] };
}
