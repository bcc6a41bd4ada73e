import { isSameList } from '../../base/same.js';
import { beginEdit } from '../../formula/edit.js';
import { columnsUsedBy } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import { readBeyondRow } from '../../formula/syntax/own-row.js';
import { settle } from '../../operations/settle.js';
import { leavesOf } from '../../query/filter/where-ids.js';
import type { ViewRows, ViewSpec } from '../../query/view/view-types.js';
import { findColumn } from '../../store/lookup.js';
import { except, joinSlots, type Slots } from '../../store/rows/slots.js';
import { usedCellsOf } from '../../store/tables/range-table.js';
import { tablesOf } from '../../store/tables/table.js';
import type { FilteredRows, Sheet, Workbook } from '../../store/workbook.js';
import { filtersRows } from './arrange-rows.js';
import type { SheetView, ViewIndexes } from './sheet-views.js';

/** The views that each was made from. */
const origins = new WeakMap<FilteredRows, readonly ViewRows[]>();

/** The keys of the columns that a view's filter and search test, unless they read more than their own row. */
function testedKeys(scope: FormulaScope, { filter, search }: ViewSpec): string[] | undefined {
  const { columns } = scope.table;
  const leaves = filter === null ? [] : leavesOf(filter);
  if (leaves.some((leaf) => typeof leaf === 'string' && readBeyondRow(leaf))) return undefined;
  const names = leaves.flatMap((leaf) => (typeof leaf === 'string' ? columnsUsedBy(leaf, scope) : leaf.column));
  return (search === '' ? names.flatMap((name) => findColumn(columns, name) ?? []) : columns).map(({ key }) => key);
}

function filteredRowsOf(
  workbook: Workbook,
  sheet: Sheet,
  views: ReadonlyMap<string, SheetView>,
  indexes: ViewIndexes,
): FilteredRows | undefined {
  const tables = sheet.tables.length === 0 && views.has(sheet.id) ? [usedCellsOf(sheet)] : tablesOf(sheet);
  const filtered = tables.flatMap((table) => {
    const view = views.get(table.id);
    if (!view || sheet.remote || !filtersRows(view.spec)) return [];
    return { table, ...indexes.get({ workbook, table }, view) };
  });
  if (filtered.length === 0) return undefined;
  const origin = filtered.map(({ rows }) => rows);
  if (sheet.filteredOut && isSameList(origins.get(sheet.filteredOut) ?? [], origin)) return sheet.filteredOut;
  const keys = filtered.map(({ table, spec }) => testedKeys({ workbook, table }, spec));
  const orders = filtered.map(({ table }) => table.order);
  const result = lazyRows(() =>
    orders.map((order, i) => except(order.slots, origin[i].slots)).reduce((a, b) => joinSlots(a, b)),
  );
  const rows = { slots: result, columnKeys: keys.includes(undefined) ? undefined : keys.flatMap((list) => list ?? []) };
  origins.set(rows, origin);
  return rows;
}

function lazyRows(list: () => Slots): () => Slots {
  let slots: Slots | undefined;
  return () => (slots ??= list());
}

/** The workbook with each sheet told which rows its views filter out, and its subtotals computed accordingly. */
export function withFilteredRows(
  workbook: Workbook,
  views: ReadonlyMap<string, SheetView>,
  indexes: ViewIndexes,
): Workbook {
  const changed = workbook.sheets.flatMap((sheet) => {
    const filteredOut = filteredRowsOf(workbook, sheet, views, indexes);
    return filteredOut === sheet.filteredOut ? [] : { ...sheet, filteredOut };
  });
  if (changed.length === 0) return workbook;
  const edit = beginEdit(workbook);
  for (const sheet of changed) edit.setComputedSheet(sheet);
  settle(edit);
  return edit.workbook;
}
