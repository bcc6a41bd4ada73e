import { privateCells } from '../../formula/privacy.js';
import type { Column } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { pivotOf } from './pivot-object.js';

type Hidden = ReturnType<typeof privateCells>;

/** Whether the sheet is a pivot of anything that is hidden. Its headers and its height then tell of that too. */
export function isPrivatePivot(sheet: Sheet, hidden: Hidden): boolean {
  const pivot = pivotOf(sheet);
  return pivot !== undefined && pivot.columnIds.some((id) => hidden.get(pivot.sourceId)?.has(id));
}

/** The private columns and all that is computed from them, through formulas and pivots alike. */
export function hiddenCells(workbook: Workbook, isPrivate: (sheet: Sheet, column: Column) => boolean): Hidden {
  const hidden = privateCells(workbook, isPrivate);
  const pivots = workbook.sheets.filter(
    (sheet) => isPrivatePivot(sheet, hidden) && !sheet.columns.every((column) => isPrivate(sheet, column)),
  );
  const ids = new Set(pivots.map(({ id }) => id));
  return ids.size === 0
    ? hidden
    : hiddenCells(workbook, (sheet, column) => ids.has(sheet.id) || isPrivate(sheet, column));
}
