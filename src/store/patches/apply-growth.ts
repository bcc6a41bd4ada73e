// A sheet and its tables grow to take in what is entered. Growth is told as what it adds, not as where things then end,
// so that it merges with another version's growth and is taken back without cutting off later entries.

import { countLeading } from '../../base/search-sorted.js';
import { WHOLE_SHEET } from '../../values/address.js';
import { filledArea, filledSlots, isFilled, withoutResults } from '../filled-cells.js';
import type { RowOrder } from '../rows/row-order.js';
import { filterSlots, type Slot, type Slots } from '../rows/slots.js';
import { boundsAt, tablesOf } from '../tables/table.js';
import type { Sheet, TableDef } from '../workbook.js';
import type { Patched, ResizeTablePatch } from './patch.js';

/** Those of some appended rows that can go without any cell going or moving, apart from later records of their table. */
export function spareRows(sheet: Sheet, slots: Slots): Slots {
  const { order } = sheet;
  // An undo has yet to clear the results of formulas.
  const entries = withoutResults(sheet);
  const end = filledArea(
    entries,
    { ...WHOLE_SHEET, top: order.rowsOf(slots).at(0) ?? Infinity },
    'content or style',
  )?.bottom;
  if (end === undefined) return slots;
  const isBlankRecord = (slot: Slot): boolean =>
    tablesOf(sheet).some((table) => table.order.has(slot) && table.area.bottom >= end) &&
    !entries.columns.some((column) => isFilled(column, slot));
  return filterSlots(slots, (slot) => order.rowOf(slot) >= end || isBlankRecord(slot));
}

/** Those of some appended columns that lie past everything which the sheet holds. */
export function spareColumns(sheet: Sheet, keys: readonly string[]): string[] {
  const listed = new Set(keys);
  const last = withoutResults(sheet).columns.findLastIndex(
    (column) =>
      !listed.has(column.key) ||
      sheet.tables.some(({ id }) => id in column.fields) ||
      sheet.order.present(filledSlots(column, 'content or style')).length > 0,
  );
  return sheet.columns.slice(last + 1).map(({ key }) => key);
}

/** The tables of a sheet that rows have been appended to. Those that reached its end stop where they did. */
export function tablesAfterAppending({ tables, order: old }: Sheet, order: RowOrder): TableDef[] {
  return tables.map((def) => (def.below === undefined ? { ...def, below: order.slotAt(old.count) } : def));
}

export function resizeTable(sheet: Sheet, patch: ResizeTablePatch): Patched<Sheet> {
  const table = tablesOf(sheet).find(({ id }) => id === patch.tableId);
  if (!table || table.def.hasTotals) return { result: sheet, inverse: [] };
  const { order, tables } = sheet;
  const [{ top, bottom }, rows] = [table.records, order.rowsOf(patch.slots)];
  let end = patch.isGrowing ? Math.max(bottom, (rows.at(-1) ?? -1) + 1) : bottom;
  for (let i = countLeading(rows, (row) => row < bottom) - 1; !patch.isGrowing && end > top && rows[i] === end - 1; i--)
    end--;
  if (end === bottom) return { result: sheet, inverse: [] };
  const def = { ...table.def, below: boundsAt(order, top, end).below };
  const slots = order.slotsBetween(Math.min(end, bottom), Math.max(end, bottom));
  return {
    result: { ...sheet, tables: tables.map((other) => (other === table.def ? def : other)) },
    inverse: [{ ...patch, slots, isGrowing: !patch.isGrowing }],
  };
}
