import { styleAt } from '../store/cell-style.js';
import type { Slot } from '../store/rows/slots.js';
import type { Sheet, SheetColumn } from '../store/workbook.js';

/** Whether protecting the sheet keeps a cell from being edited. One past the sheet's edge has no slot, or no column. */
export function isCellLocked(sheet: Sheet, column: SheetColumn | undefined, slot: Slot | undefined): boolean {
  const row = slot === undefined ? undefined : sheet.rowFormats.get(slot);
  if (column && slot !== undefined) return styleAt(column, slot, row).locked !== false;
  return (row?.style?.locked ?? (column ?? sheet.settings.furtherColumns?.format)?.style?.locked) !== false;
}
