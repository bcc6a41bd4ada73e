import { fail } from '../../base/failure.js';
import { areasOf, bounded } from '../../formula/cell-values.js';
import type { Region } from '../../formula/graph/trace.js';
import { cellCountOf, parseArea } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { locateRange } from '../cells/blocks.js';
import type { Context } from '../define.js';

/** The cells of a range, which may also be a defined name, as a model's inputs often have. */
export function locateRegion(context: Context, range: string): Region {
  const { workbook } = context;
  const isName = !parseArea(range.trim()) && workbook.names.length > 0;
  const [named] = (isName && areasOf(range, workbook)) || [];
  const given = named ? { sheet: named.sheet, area: named } : locateRange(context, range);
  const { sheet, top, left, bottom, right } = bounded({ ...given.area, sheet: given.sheet });
  if (sheet.remote)
    fail('unsupported', `The rows of ${quote(sheet.name)} are in a database, which this can't look into.`);
  return { sheet: workbook.sheets.findIndex(({ id }) => id === sheet.id), top, left, bottom, right };
}

export function locateCell(context: Context, cell: string): Region {
  const region = locateRegion(context, cell);
  return cellCountOf(region) === 1 ? region : fail('invalid_argument', `${quote(cell)} isn't one cell, such as B2.`);
}
