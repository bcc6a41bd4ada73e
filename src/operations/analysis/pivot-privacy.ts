import { privateCells, type Hidden } from '../../formula/privacy.js';
import { tableById } from '../../store/lookup.js';
import type { Column, Table } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { upkeepCode } from '../load-upkeep.js';
import { hasPivot, pivotOf } from './pivot-object.js';

/** Whether a column is hidden in any of a table's records. */
export function isHiddenColumn(hidden: Hidden, { sheet, order }: Table, column: Column): boolean {
  const cells = hidden.get(sheet.id)?.get(column.key);
  return cells !== undefined && (cells === 'all' || order.count === 0 || order.present(cells).length > 0);
}

/** Whether the sheet is a pivot of anything that is hidden. Its headers and its height then tell of that too. */
export function isPrivatePivot(workbook: Workbook, sheet: Sheet, hidden: Hidden): boolean {
  const pivot = pivotOf(sheet);
  const source = pivot && tableById(workbook, pivot.tableId);
  if (!pivot || !source) return false;
  return source.columns.some((column) => pivot.columnIds.includes(column.id) && isHiddenColumn(hidden, source, column));
}

/** {@link privateCells} with all that is computed from them through pivots too. */
export function hiddenCells(...[workbook, isPrivate, isClosed]: Parameters<typeof privateCells>): Hidden {
  const hidden = privateCells(workbook, isPrivate, isClosed);
  const closing = new Map(
    workbook.sheets.map((sheet) => {
      if (!hasPivot(sheet)) return [sheet, new Set<number>()];
      const all = sheet.columns.map((_, index) => index);
      const shown = isPrivatePivot(workbook, sheet, hidden)
        ? all
        : upkeepCode.get().privatePivotColumns(workbook, sheet, hidden);
      return [sheet, new Set(shown.filter((index) => index < all.length && !isClosed(sheet, index)))];
    }),
  );
  return [...closing.values()].every(({ size }) => size === 0)
    ? hidden
    : hiddenCells(workbook, isPrivate, (sheet, index) => closing.get(sheet)?.has(index) || isClosed(sheet, index));
}
