import type { CellChange, ColumnChange, RowChange } from '../../src/operations/change-types.js';
import { columnById } from '../../src/store/lookup.js';
import { mainTableOf } from '../../src/store/tables/range-table.js';
import { sheetIndexOfColumn, tablesOf, type Table } from '../../src/store/tables/table.js';
import type { Sheet } from '../../src/store/workbook.js';
import { parseCell } from '../../src/values/address.js';

/** The table that a change is about, and the stored row and column that it names, or -1, in a version of its sheet. */
export function placeOfChange(
  sheet: Sheet,
  change: CellChange | RowChange | ColumnChange,
): { table: Table; row: number; column: number } {
  const table = tablesOf(sheet).find(({ name }) => name === change.table) ?? mainTableOf(sheet);
  const loose = change.type === 'cell.changed' && change.cell !== undefined ? parseCell(change.cell) : undefined;
  if (loose) return { table, row: loose.row, column: loose.column };
  const slot = 'rowId' in change ? table.rowIds.slotOf(change.rowId) : -1;
  const column = 'columnId' in change ? columnById(table, change.columnId) : undefined;
  return {
    table,
    row: slot < 0 ? -1 : sheet.order.rowOf(slot),
    column: column ? sheetIndexOfColumn(sheet, column) : -1,
  };
}
