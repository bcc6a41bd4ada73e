import { WHOLE_SHEET, hullOf, type Area } from '../values/address.js';
import type { RowOrder } from './rows/row-order.js';
import { SlotSet, type Slot, type Slots } from './rows/slots.js';
import { tableAt } from './tables/table.js';
import type { Sheet, SheetColumn } from './workbook.js';

/** What makes a cell count: something that it shows, or also a format of its own. */
export type Filling = 'content' | 'content or style';

export function isFilled(column: SheetColumn, slot: Slot, filling: Filling = 'content'): boolean {
  if (column.values.get(slot) !== null || column.formulas.get(slot)) return true;
  return filling !== 'content' && column.styles.get(slot) !== undefined;
}

/** The slots in which a column has a filled cell, those of removed rows included. */
export function filledSlots({ values, formulas, styles }: SheetColumn, filling: Filling): Slots {
  return SlotSet.of(
    values.filledSlots(),
    formulas.slots(),
    ...(filling === 'content' ? [] : [styles.slots()]),
  ).toSlots();
}

/** The first filled row of a column from `top` to `bottom` (the last, with a `step` of -1), or -1. */
function filledRow(column: SheetColumn, order: RowOrder, rows: Rows, step: 1 | -1, filling: Filling): number {
  const [top, bottom] = [rows.top, Math.min(rows.bottom, order.count)];
  const mostCells = column.values.capacity + column.formulas.size + column.styles.size;
  if (mostCells === 0) return -1;
  if (mostCells * 4 < bottom - top) {
    const found = order.rowsOf(filledSlots(column, filling)).filter((row) => row >= top && row < bottom);
    return found.at(step === 1 ? 0 : -1) ?? -1;
  }
  for (let row = step === 1 ? top : bottom - 1; row >= top && row < bottom; row += step) {
    if (isFilled(column, order.slotAt(row), filling)) return row;
  }
  return -1;
}

type Rows = Pick<Area, 'top' | 'bottom'>;

/** The smallest area that holds the filled cells of an area, if it has any. */
export function filledArea({ columns, order }: Sheet, area: Area, filling: Filling = 'content'): Area | undefined {
  let found: Area | undefined;
  for (let left = area.left; left < Math.min(area.right, columns.length); left++) {
    const top = filledRow(columns[left], order, area, 1, filling);
    if (top < 0) continue;
    const bottom = filledRow(columns[left], order, area, -1, filling) + 1;
    found = hullOf(found, { top, left, bottom, right: left + 1 });
  }
  return found;
}

export function hasFilledCells({ columns, order }: Sheet, area: Area, filling: Filling = 'content'): boolean {
  return columns.slice(area.left, area.right).some((column) => filledRow(column, order, area, 1, filling) >= 0);
}

const usedAreas = new WeakMap<Sheet, Area | undefined>();

/** The smallest area that holds all of a sheet's values and formulas. None if it is blank. */
export function usedArea(sheet: Sheet): Area | undefined {
  if (!usedAreas.has(sheet)) usedAreas.set(sheet, filledArea(sheet, WHOLE_SHEET));
  return usedAreas.get(sheet);
}

const withoutResultsOf = new WeakMap<Sheet, Sheet>();

/** A sheet with only what was entered in it, and none of the results of its formulas. */
export function withoutResults(sheet: Sheet): Sheet {
  let entered = withoutResultsOf.get(sheet);
  if (entered) return entered;
  const columns = sheet.columns.map((column) =>
    column.values === column.input ? column : { ...column, values: column.input },
  );
  withoutResultsOf.set(sheet, (entered = { ...sheet, columns }));
  return entered;
}

/** Whether a cell holds loose text with an empty neighbour to run over, and so needs no room in its own column. */
export function runsOver(sheet: Sheet, index: number, slot: Slot): boolean {
  const [column, next] = [sheet.columns[index], sheet.columns.at(index + 1)];
  return (
    typeof column.values.get(slot) === 'string' &&
    !(next && isFilled(next, slot)) &&
    !tableAt(sheet, sheet.order.rowOf(slot), index)
  );
}
