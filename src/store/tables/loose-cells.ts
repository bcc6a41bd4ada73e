import { outside, type Area } from '../../values/address.js';
import { filledArea } from '../filled-cells.js';
import type { Sheet } from '../workbook.js';
import { tablesOf } from './table.js';

/** Areas that between them hold every filled cell of a sheet that is in no table, from the top down. */
export function looseAreas(sheet: Sheet): Area[] {
  const whole = { top: 0, left: 0, bottom: sheet.order.count, right: sheet.columns.length };
  return tablesOf(sheet)
    .reduce((areas, table) => areas.flatMap((area) => outside(area, table.area)), [whole])
    .flatMap((area) => filledArea(sheet, area) ?? [])
    .sort((a, b) => a.top - b.top || a.left - b.left);
}
