import type { Slot } from '../../store/rows/slots.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';

/** A rectangle of cells that have the same key. */
export interface LikeCells extends Area {
  readonly key: string;
}

/** What each cell of a column is compared by. A column or a cell with nothing to tell gives none. */
export type KeysOf = (column: SheetColumn, index: number) => ((slot: Slot) => string | undefined) | undefined;

/** A column that changes more often than this has no pattern to tell. */
const MOST_RUNS_IN_COLUMN = 5000;

/** The rectangles of like cells in an area, in reading order: runs down a column, joined with those right beside them. */
export function likeCells(sheet: Sheet, area: Area, keysOf: KeysOf): LikeCells[] {
  const slots = sheet.order.slotsBetween(Math.min(area.top, sheet.order.count), area.bottom);
  const found: (LikeCells & { right: number })[] = [];
  const latest = new Map<number, (typeof found)[number]>();
  sheet.columns.slice(area.left, area.right).forEach((column, across) => {
    const left = area.left + across;
    const keyAt = keysOf(column, left);
    const most = found.length + MOST_RUNS_IN_COLUMN;
    for (let down = 0; keyAt && down < slots.length && found.length < most;) {
      const [key, top] = [keyAt(slots[down]), area.top + down];
      while (++down < slots.length && keyAt(slots[down]) === key);
      if (key === undefined) continue;
      const [beside, bottom] = [latest.get(top), area.top + down];
      if (beside?.right === left && beside.bottom === bottom && beside.key === key) beside.right++;
      else latest.set(top, found[found.push({ top, left, bottom, right: left + 1, key }) - 1]);
    }
  });
  return found.sort((a, b) => a.top - b.top || a.left - b.left);
}
