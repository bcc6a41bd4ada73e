// A cell of any sheet in words, for lists that stand apart from the cells.

import { shortened } from '../../../../src/base/shortened.js';
import { valueAt } from '../../../../src/formula/cell-values.js';
import { rulesOf } from '../../../../src/operations/cells/cell-rules.js';
import { notationAt, notationOf } from '../../../../src/store/cell-style.js';
import type { Sheet, Workbook } from '../../../../src/store/workbook.js';
import type { Notation } from '../../../../src/values/text.js';

const LONGEST_LABEL = 48;
/** How many columns to its left a cell's label is looked for. */
const FARTHEST_LABEL = 40;

const isInside = ({ order, columns }: Sheet, row: number, column: number): boolean =>
  row < order.count && column < columns.length;

/** What a cell is called on its sheet: the nearest text to its left and, in a table, its column's header. */
export function labelAt(sheet: Sheet, row: number, column: number): string {
  if (!isInside(sheet, row, column)) return '';
  const { table, column: own } = rulesOf(sheet, sheet.columns[column])(sheet.order.slotAt(row));
  const toLeft = Array.from({ length: Math.min(column, FARTHEST_LABEL) }, (_, i) =>
    valueAt(sheet, row, column - 1 - i),
  );
  const name = toLeft.find((value): value is string => typeof value === 'string' && /\p{L}/u.test(value));
  return shortened([name?.trim(), table?.def.hasHeader && own.header].filter(Boolean).join(' · '), LONGEST_LABEL);
}

/** How a cell shows a value. */
export function notationIn(workbook: Workbook, sheet: Sheet, row: number, column: number): Notation {
  if (!isInside(sheet, row, column)) return notationOf({ type: 'any' }, workbook);
  const slot = sheet.order.slotAt(row);
  return notationAt(rulesOf(sheet, sheet.columns[column])(slot).column, slot, workbook);
}
