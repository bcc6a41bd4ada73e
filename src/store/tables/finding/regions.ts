// Blocks of filled cells with blank ones all round, which Excel calls current regions.

import { firstIndexWhere } from '../../../base/search-sorted.js';
import { WHOLE_SHEET, type Area } from '../../../values/address.js';
import { filledSlots, hasFilledCells, isFilled } from '../../filled-cells.js';
import { slotRange } from '../../rows/slots.js';
import type { Sheet, SheetColumn } from '../../workbook.js';

/** Whether a stretch of one row holds anything. */
export function isRowFilled({ columns, order }: Sheet, row: number, left: number, right: number): boolean {
  if (row < 0 || row >= order.count) return false;
  const slot = order.slotAt(row);
  for (let at = Math.max(0, left); at < Math.min(right, columns.length); at++)
    if (isFilled(columns[at], slot)) return true;
  return false;
}

/** The region of a cell. Only the rows `within` are looked at, so it may go on past them. */
export function regionAround(sheet: Sheet, row: number, column: number, within: Area = WHOLE_SHEET): Area {
  const area = { top: row, left: column, bottom: row + 1, right: column + 1 };
  const touches = (left: number): boolean => {
    const [top, bottom] = [Math.max(within.top, area.top - 1), Math.min(within.bottom, area.bottom + 1)];
    return left >= 0 && hasFilledCells(sheet, { top, bottom, left, right: left + 1 });
  };
  for (let width = 0; width < area.right - area.left;) {
    width = area.right - area.left;
    while (area.top > within.top && isRowFilled(sheet, area.top - 1, area.left - 1, area.right + 1)) area.top--;
    while (area.bottom < within.bottom && isRowFilled(sheet, area.bottom, area.left - 1, area.right + 1)) area.bottom++;
    while (touches(area.left - 1)) area.left--;
    while (touches(area.right)) area.right++;
  }
  return area;
}

/** For a column with few cells, its filled rows; for any other, all rows. */
function rowsToTry({ order }: Sheet, column: SheetColumn): Uint32Array {
  const isSparse = (column.values.capacity + column.formulas.size) * 4 < order.count;
  return isSparse ? order.rowsOf(filledSlots(column, 'content')) : slotRange(0, order.count);
}

/** All of a sheet's regions. Each cell is looked at only a few times, and most of those inside a region not at all. */
export function regionsOf(sheet: Sheet): Area[] {
  const regions: Area[] = [];
  let crossing: Area[] = [];
  sheet.columns.forEach((column, index) => {
    crossing = crossing.filter(({ right }) => right > index).sort((a, b) => a.top - b.top);
    const [rows, known] = [rowsToTry(sheet, column), [...crossing]];
    for (let [at, next, coveredTo] = [0, 0, 0]; at < rows.length;) {
      const row = rows[at];
      for (; next < known.length && known[next].top <= row; next++) coveredTo = Math.max(coveredTo, known[next].bottom);
      if (row >= coveredTo && isFilled(column, sheet.order.slotAt(row))) {
        const region = regionAround(sheet, row, index);
        regions.push(region);
        crossing.push(region);
        coveredTo = region.bottom;
      }
      at = row < coveredTo ? firstIndexWhere(rows.length, (i) => rows[i] >= coveredTo) : at + 1;
    }
  });
  return regions;
}

/** An area cut at the columns that are blank in it. */
export function columnBands(sheet: Sheet, area: Area): Area[] {
  const bands: Area[] = [];
  for (let left = area.left; left < area.right; left++) {
    const strip = { ...area, left, right: left + 1 };
    const last = bands.at(-1);
    if (!hasFilledCells(sheet, strip)) continue;
    if (last?.right === left) last.right++;
    else bands.push(strip);
  }
  return bands;
}
