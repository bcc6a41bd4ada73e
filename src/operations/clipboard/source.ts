// The cells that a paste, or a copy of formats, is taken from.

import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { checkReadable, findColumn, requireColumn, requireSheet } from '../../store/lookup.js';
import type { Slot } from '../../store/rows/slots.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import { columnIndexOf } from '../../values/address.js';
import type { Context } from '../define.js';
import { describedAs } from '../input/fields.js';
import { areaOfBlock, blockOfRange, locateRange, privateColumnsIn, type SheetBlock } from '../cells/blocks.js';
import { sizeOf, type SheetCells, type Size } from '../cells/targets.js';

/** Cells to copy or move. Their size takes in the blank ones past the sheet's edge. */
export interface Source extends SheetCells, Size {}

export const sourceCells = v.strictObject({
  sheet: v.optional(v.string()),
  rows: describedAs(
    v.custom<readonly number[]>((rows) => Array.isArray(rows) && rows.every(Number.isInteger), 'Expected row numbers.'),
    { type: 'array', items: { type: 'integer' } },
  ),
  columns: v.array(v.string()),
});

/** A column by its id or header in the sheet's main table, or by its letters: `B`, or `B:B` where that could be an id. */
function sourceColumn(sheet: Sheet, name: string): SheetColumn {
  const table = mainTableOf(sheet);
  const letters = findColumn(table.columns, name) ? undefined : /^([A-Z]{1,3})(?::\1)?$/.exec(name)?.[1];
  return (letters && sheet.columns.at(columnIndexOf(letters))) || requireColumn(table, name);
}

/** The cells that `from` names. Blank ones past the edge count as far as they would land on cells of `block`'s sheet. */
export function findSource(
  context: Context,
  from: string | v.InferOutput<typeof sourceCells>,
  block: SheetBlock,
): Source {
  if (typeof from === 'string') {
    const range = locateRange(context, from);
    privateColumnsIn(range).forEach(checkReadable);
    const cells = blockOfRange(range);
    const [{ height, width }, { top, left }] = [sizeOf(cells), areaOfBlock(block)];
    if (cells.slots.length * cells.columns.length === 0)
      fail('invalid_argument', '"from" lies past the sheet’s edge, so there is nothing to paste.');
    return {
      ...cells,
      height: Math.max(cells.slots.length, Math.min(height, block.sheet.order.count - top)),
      width: Math.max(cells.columns.length, Math.min(width, block.sheet.columns.length - left)),
    };
  }
  const sheet = from.sheet === undefined ? context.sheet : requireSheet(context.workbook, from.sheet);
  const slotOf = (row: number): Slot =>
    row >= 1 && row <= sheet.order.count
      ? sheet.order.slotAt(row - 1)
      : fail('not_found', `There is no row ${row} to copy. Rows run from 1 to ${sheet.order.count}.`);
  const [slots, columns] = [Uint32Array.from(from.rows, slotOf), from.columns.map((name) => sourceColumn(sheet, name))];
  if (slots.length * columns.length === 0) fail('invalid_argument', '"from" needs at least one row and one column.');
  return { sheet, slots, columns, height: slots.length, width: columns.length };
}
