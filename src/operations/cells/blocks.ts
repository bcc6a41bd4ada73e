import { fail } from '../../base/failure.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { findColumn, isForbidden, requireColumn, requireSheet } from '../../store/lookup.js';
import type { Sheet } from '../../store/workbook.js';
import { parseArea, parseCell, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import type { Context } from '../define.js';
import { beyondEdge, type CellBlock } from '../view/selection.js';

/** The sheet and the rectangle that A1 text names. A column's id or header stands for the whole column. */
export function locateRange(context: Context, range: string): { sheet: Sheet; area: Area } {
  const cell = range.includes(':') ? undefined : parseCell(range);
  const area = cell
    ? { sheet: cell.sheet, top: cell.row, left: cell.column, bottom: cell.row + 1, right: cell.column + 1 }
    : parseArea(range.trim().replace(/^=/, ''));
  const named = area ? undefined : findColumn(context.sheet.columns, range);
  // A header such as "Q1" reads as an address too. The address wins; "Q1:Q1" or the letters say it either way.
  if (!area && named) {
    const left = context.sheet.columns.indexOf(named);
    return { sheet: context.sheet, area: { top: 0, bottom: Infinity, left, right: left + 1 } };
  }
  if (!area)
    fail(
      'invalid_argument',
      `${quote(range)} isn't a range. Write it as B2, A1:C9, B:B or 3:5; row 1 is the first data row.`,
    );
  checkSheetSize(Number.isFinite(area.bottom) ? area.bottom : 0, Number.isFinite(area.right) ? area.right : 0, 0);
  return { sheet: area.sheet === undefined ? context.sheet : requireSheet(context.workbook, area.sheet), area };
}

function blockOfArea(sheet: Sheet, area: Area): CellBlock {
  const { top, left, bottom, right } = area;
  const [rowCount, columnCount] = [sheet.order.count, sheet.columns.length];
  const columns = sheet.columns.slice(left, right);
  return {
    slots: sheet.order.slots.subarray(top, Math.min(bottom, rowCount)),
    columns:
      right === Infinity
        ? columns.filter((column) => !isForbidden(column))
        : columns.map(({ id }) => requireColumn(sheet, id)),
    isWholeColumns: top === 0 && bottom === Infinity,
    beyond: beyondEdge(area, rowCount, columnCount),
  };
}

/** The cells of an A1 range on the call's sheet or, with no range, those of the selection. There is at least one block. */
export function targetBlocks(context: Context, range?: string): CellBlock[] {
  if (range === undefined) {
    const blocks = context.selection();
    return blocks.length > 0 ? blocks : fail('invalid_argument', 'Nothing is selected. Give a range, such as "A1:C9".');
  }
  const { sheet, area } = locateRange(context, range);
  if (sheet.id !== context.sheet.id)
    fail('invalid_argument', `Name the sheet in the "sheet" field, as ${quote(sheet.name)}, and not in the range.`);
  return [blockOfArea(sheet, area)];
}
