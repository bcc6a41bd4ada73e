import { styleAt } from '../store/cell-style.js';
import { objectsOf } from '../store/looks/objects.js';
import type { Slot } from '../store/rows/slots.js';
import { sheetIndexOfColumn } from '../store/tables/table.js';
import type { Sheet, SheetColumn } from '../store/workbook.js';
import { holdsCell } from '../values/address.js';
import { areasOf } from './anchors.js';

/** Whether protecting the sheet keeps a cell from being edited. One past the sheet's edge has no slot, or no column. */
export function isCellLocked(sheet: Sheet, column: SheetColumn | undefined, slot: Slot | undefined): boolean {
  const row = slot === undefined ? undefined : sheet.rowFormats.get(slot);
  if (column && slot !== undefined) return styleAt(column, slot, row).locked !== false;
  return (row?.style?.locked ?? (column ?? sheet.settings.furtherColumns?.format)?.style?.locked) !== false;
}

/** Tells which cells of a column lie in a range that the sheet's file lets anyone edit. */
export function editableCellsOf(sheet: Sheet, key: string): (slot: Slot) => boolean {
  const areas = objectsOf(sheet, 'editableRange').flatMap(areasOf);
  const column = sheetIndexOfColumn(sheet, { key });
  return (slot) => areas.some((area) => holdsCell(area, sheet.order.rowOf(slot), column));
}
