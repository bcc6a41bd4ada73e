import type { Screen } from '../../../src/controller/view/screen.js';
import type { Anchor } from '../../../src/formula/syntax/area-reference.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';
import { sheetIndexOfColumn } from '../../../src/store/tables/table.js';
import { sheetRowAt, shownColumnAt } from '../ranges.js';

/** Where a cell on screen is on its sheet, past the sheet's edge too. None for a header or a group's row. */
export function storedCellAt(screen: Screen, cell: ScreenCell): Anchor | undefined {
  const { sheet, columns } = screen;
  const [row, shown] = [sheetRowAt(screen, cell.row), shownColumnAt(screen, cell.column)];
  if (row === undefined || cell.column < 0) return undefined;
  const column = shown ? sheetIndexOfColumn(sheet, shown) : sheet.columns.length + cell.column - columns.length;
  return row < 0 || column < 0 ? undefined : { row, column };
}
