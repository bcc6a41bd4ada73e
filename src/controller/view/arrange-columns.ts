import { shownColumns } from '../../query/view/view-spec.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import type { TableInView } from './arrange-rows.js';
import type { LineOverrides } from './shown-layout.js';

/** A sheet's shown columns, of which the first `pinnedStart` and the last `pinnedEnd` don't scroll. */
export interface ArrangedColumns {
  readonly columns: readonly SheetColumn[];
  readonly pinnedStart: number;
  readonly pinnedEnd: number;
}

/** A view hides whole columns of the sheet, reorders its table's among their own places, and pins them to the sheet's sides. */
export function arrangeColumns(sheet: Sheet, views: readonly TableInView[], overrides: LineOverrides): ArrangedColumns {
  const all = sheet.columns;
  const isShown = (column: SheetColumn): boolean => !(overrides.columns?.get(column.key) ?? column).isHidden;
  let columns = all.every(isShown) ? all : all.filter(isShown);
  const [start, end] = [new Set<string>(), new Set<string>()];
  for (const { table, spec } of views) {
    const shown = shownColumns(table, spec);
    if (shown === table.columns) continue;
    const [own, byKey] = [new Set(table.columns.map(({ key }) => key)), new Map(columns.map((c) => [c.key, c]))];
    const ordered = shown.flatMap(({ key }) => byKey.get(key) ?? []);
    const kept = new Set(ordered);
    let next = 0;
    columns = columns.flatMap((column) => (kept.has(column) ? ordered[next++] : own.has(column.key) ? [] : column));
    for (const { id, key } of shown) {
      if (spec.pinnedColumns.start.includes(id)) start.add(key);
      else if (spec.pinnedColumns.end.includes(id)) end.add(key);
    }
  }
  if (start.size + end.size === 0) return { columns, pinnedStart: 0, pinnedEnd: 0 };
  const sideOf = ({ key }: SheetColumn): number => (start.has(key) ? -1 : Number(end.has(key)));
  const [first, middle, last] = [-1, 0, 1].map((side) => columns.filter((column) => sideOf(column) === side));
  return { columns: [...first, ...middle, ...last], pinnedStart: first.length, pinnedEnd: last.length };
}
