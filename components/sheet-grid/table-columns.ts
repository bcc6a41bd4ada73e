// Which table a place on screen belongs to, and what heads it.

import type { Screen } from '../../src/controller/view/screen.js';
import type { ScreenCell } from '../../src/operations/view/selection.js';
import { hasFilledCells } from '../../src/store/filled-cells.js';
import type { Slot } from '../../src/store/rows/slots.js';
import { tablesOf, type Column, type Table } from '../../src/store/tables/table.js';
import type { SheetColumn } from '../../src/store/workbook.js';
import { HEADER } from './canvas/layout.js';
import { sheetRowAt, shownColumnAt, slotAt } from './ranges.js';

/** A column of a table. */
export interface TableColumn {
  readonly table: Table;
  readonly column: Column;
}

/** What a sheet's column is to a table, if it is one of its columns. */
export function columnOfTable(table: Table | undefined, shown: SheetColumn | undefined): TableColumn | undefined {
  const column = table?.columns.find(({ key }) => key === shown?.key);
  return table && column && { table, column };
}

/** Where a table's column is among those shown, or -1. */
export function screenIndexOf({ columns }: Screen, column: SheetColumn | undefined): number {
  return columns.findIndex(({ key }) => key === column?.key);
}

/** The table's column whose header is a cell of the sheet. */
export function headedBy({ sheet }: Screen, slot: Slot, column: SheetColumn): TableColumn | undefined {
  const table = tablesOf(sheet).find(({ id, def }) => def.hasHeader && def.above === slot && id in column.fields);
  return columnOfTable(table, column);
}

/** The row that is shown as the columns' names, if the sheet has a fixed table. */
function namesSlot({ fixedTable }: Screen): Slot | undefined {
  return fixedTable?.def.above;
}

/** The table's column whose header is at a place on screen: a cell, or a name at the top. */
export function headerAt(screen: Screen, { row, column: index }: ScreenCell): TableColumn | undefined {
  const [slot, column] = [row === HEADER ? namesSlot(screen) : slotAt(screen, row), shownColumnAt(screen, index)];
  return slot === undefined || !column ? undefined : headedBy(screen, slot, column);
}

/** The name beside a column's letters: its cell in row 1, where that row is fixed. Else empty. */
export function columnName(screen: Screen, column: SheetColumn): string {
  const slot = namesSlot(screen);
  if (slot === undefined) return '';
  return headedBy(screen, slot, column)?.column.header ?? screen.cell(slot, screen.columnAt(slot, column)).text;
}

/** The table's column that the letters at the top stand for. Of several, that of the table which the person is in. */
export function tableColumnAt(screen: Screen, index: number): TableColumn | undefined {
  const shown = shownColumnAt(screen, index);
  const tables = [screen.table, ...tablesOf(screen.sheet)];
  return (
    headerAt(screen, { row: HEADER, column: index }) ?? tables.map((table) => columnOfTable(table, shown)).find(Boolean)
  );
}

/** The column whose type and rules bind what is entered in a cell. A table takes in the blank row right under it. */
export function entryColumnAt(screen: Screen, { row, column: index }: ScreenCell): Column | undefined {
  const { sheet } = screen;
  const [slot, top, shown] = [slotAt(screen, row), sheetRowAt(screen, row), shownColumnAt(screen, index)];
  if (!shown || top === undefined) return undefined;
  const above = tablesOf(sheet).find(
    ({ id, def, records }) =>
      id in shown.fields &&
      !def.hasTotals &&
      records.bottom === top &&
      !hasFilledCells(sheet, { ...records, top, bottom: top + 1 }),
  );
  return columnOfTable(above, shown)?.column ?? (slot === undefined ? undefined : screen.columnAt(slot, shown));
}

/** The table that has all of these rows as records. On a sheet with none, its used cells stand in. */
export function tableOfRows(screen: Screen, slots: Uint32Array): Table | undefined {
  return [screen.table, ...tablesOf(screen.sheet)].find(
    ({ order }) => slots.length > 0 && order.present(slots).length === slots.length,
  );
}

/** What keeps agents from a table's column, if anything does. */
export function lockOf(headed: TableColumn | undefined): 'private' | 'locked' | undefined {
  if (headed?.column.agentReadable === false) return 'private';
  return headed?.column.agentWritable === false ? 'locked' : undefined;
}
