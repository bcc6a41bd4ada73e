import { overlaps, type Area } from '../../values/address.js';
import { filledArea } from '../filled-cells.js';
import type { Sheet } from '../workbook.js';
import { tablesOf } from './table.js';

/** What is left of an area once another is cut out of it. */
function around(area: Area, hole: Area): Area[] {
  if (!overlaps(area, hole)) return [area];
  const [top, bottom] = [Math.max(area.top, hole.top), Math.min(area.bottom, hole.bottom)];
  return [
    { ...area, bottom: top },
    { ...area, top, bottom, right: hole.left },
    { ...area, top, bottom, left: hole.right },
    { ...area, top: bottom },
  ].filter((part) => part.top < part.bottom && part.left < part.right);
}

/** Areas that between them hold every filled cell of a sheet that is in no table, from the top down. */
export function looseAreas(sheet: Sheet): Area[] {
  const whole = { top: 0, left: 0, bottom: sheet.order.count, right: sheet.columns.length };
  return tablesOf(sheet)
    .reduce((areas, table) => areas.flatMap((area) => around(area, table.area)), [whole])
    .flatMap((area) => filledArea(sheet, area) ?? [])
    .sort((a, b) => a.top - b.top || a.left - b.left);
}
