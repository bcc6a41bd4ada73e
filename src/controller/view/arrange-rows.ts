// A sheet's display rows: loose rows in place, and each table's records in its view.

import type { CallerView } from '../../operations/define.js';
import type { ViewRows, ViewSpec } from '../../query/view/view-types.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { except, filterSlots, joinSlots, type Slots } from '../../store/rows/slots.js';
import { tablesOf, type Table } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { ListedRows, PickedRows, StackedRows } from './sheet-rows.js';

/** A table in its view. */
export interface TableInView extends CallerView {
  readonly table: Table;
}

/** The table whose header stays at the top of the screen, in place of row 1: a declared one that starts at A1. */
export function fixedTableOf(sheet: Sheet): Table | undefined {
  return tablesOf(sheet).find(
    ({ def, records }) => def.origin === 'declared' && def.hasHeader && records.top === 1 && records.left === 0,
  );
}

/** How many of a sheet's rows can be display rows. */
export function bodyRowCount(sheet: Sheet): number {
  return sheet.order.count - (fixedTableOf(sheet) ? 1 : 0);
}

/** Whether a view shows records in other places than their own. */
export function movesRows({ sort, groupBy, pinnedRows, page }: ViewSpec): boolean {
  return sort.length + groupBy.length + pinnedRows.length > 0 || page !== null;
}

export const filtersRows = ({ filter, search }: ViewSpec): boolean => filter !== null || search !== '';

const shareRows = ({ records: a }: Table, { records: b }: Table): boolean => a.top < b.bottom && b.top < a.bottom;

const hiddenOfFormats = new WeakMap<Sheet['rowFormats'], Slots>();

/** The rows that their own format hides. The same list for as long as the formats are. */
export function hiddenSlots({ rowFormats }: Sheet): Slots {
  let hidden = hiddenOfFormats.get(rowFormats);
  hidden ??= filterSlots(rowFormats.slots(), (slot) => rowFormats.get(slot)?.isHidden === true);
  hiddenOfFormats.set(rowFormats, hidden);
  return hidden;
}

/** The views that lay out their rows, from the top down. Of tables that share rows only one can, so a sorted one does. */
function leadersAmong(views: readonly TableInView[], fixed: Table | undefined): TableInView[] {
  const leaders: TableInView[] = [];
  const candidates = [
    ...views.filter(({ spec }) => movesRows(spec)),
    ...views.filter(({ spec, table }) => filtersRows(spec) || table === fixed),
  ];
  for (const view of candidates) {
    if (!leaders.some(({ table }) => table === view.table || shareRows(table, view.table))) leaders.push(view);
  }
  return leaders.sort((a, b) => a.table.records.top - b.table.records.top);
}

/** The header and totals rows of other tables that lie among a table's records. */
function edgesWithin({ sheet, records }: Table): number[] {
  const edges = tablesOf(sheet).flatMap((other) => [
    ...(other.area.top < other.records.top ? [other.area.top] : []),
    ...(other.area.bottom > other.records.bottom ? [other.records.bottom] : []),
  ]);
  return [...new Set(edges)].filter((row) => row >= records.top && row < records.bottom).sort((a, b) => a - b);
}

/** A table's rows, with those that hold a neighbour's header or totals kept out of its sort. */
function withEdgesInPlace({ table, spec, rows }: TableInView): ViewRows {
  const edges = (spec.sort.length > 0 && spec.groupBy.length === 0 ? edgesWithin(table) : [])
    .map((row) => ({ place: row - table.records.top, shownAt: rows.rowOf(table.sheet.order.slotAt(row)) }))
    .filter(({ shownAt }) => shownAt >= rows.pinnedCount);
  if (edges.length === 0) return rows;
  const lines = Uint32Array.from(edges, ({ shownAt }) => shownAt);
  const others = RowOrder.natural<number>(rows.count).removing(lines.toSorted());
  const gaps = Uint32Array.from(edges, ({ place }, i) => Math.min(Math.max(place - i, rows.pinnedCount), others.count));
  return new PickedRows(rows, others.inserting(lines, gaps), new Uint32Array(0));
}

function without(rows: ViewRows, hidden: Slots): ViewRows {
  if (hidden.length === 0) return rows;
  const lines = Int32Array.from(hidden, (slot) => rows.rowOf(slot)).filter((row) => row >= 0);
  const all = RowOrder.natural<number>(rows.count);
  return new PickedRows(rows, lines.length > 0 ? all.removing(all.rowsOf(Uint32Array.from(lines))) : all, hidden);
}

/** The display rows of a sheet. `views` has the fixed table, if there is one, and every table whose view isn't plain. */
export function arrangeRows(sheet: Sheet, views: readonly TableInView[], hidden = hiddenSlots(sheet)): ViewRows {
  const fixed = fixedTableOf(sheet);
  if (sheet.remote && views.length > 0) return views[0].rows;
  const leaders = leadersAmong(views, fixed);
  const runs: ViewRows[] = [];
  let top = fixed ? 1 : 0;
  const addLooseRows = (bottom: number): void => {
    if (bottom > top) runs.push(new ListedRows(sheet.order.slice(top, bottom)));
  };
  for (const leader of leaders) {
    addLooseRows(leader.table.records.top);
    runs.push(withEdgesInPlace(leader));
    top = Math.max(top, leader.table.records.bottom);
  }
  addLooseRows(sheet.order.count);
  const filteredOut = views
    .filter((view) => filtersRows(view.spec) && !leaders.includes(view))
    .map(({ table, rows }) => except(table.order.slots, rows.slots));
  const whole = runs.length > 1 ? new StackedRows(runs) : (runs.at(0) ?? new ListedRows(RowOrder.natural(0)));
  return without(whole, filteredOut.reduce(joinSlots, hidden));
}
