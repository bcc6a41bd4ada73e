// Shifts move cells between slots or columns. They carry no values, so an agent can shift cells that it may not read.

import { fail } from '../../base/failure.js';
import { filledSlots } from '../filled-cells.js';
import { columnByKey } from '../lookup.js';
import { differingRows } from '../rows/order-differences.js';
import type { RowOrder } from '../rows/row-order.js';
import { SlotSet, filterSlots, type Slots } from '../rows/slots.js';
import { withIdsMoved } from '../tables/record-ids.js';
import { boundsAt, tablesOf, type Table } from '../tables/table.js';
import { repeatCell } from '../vectors/cells.js';
import type { Field, Sheet, SheetColumn } from '../workbook.js';
import type { Patched, ShiftBand, ShiftColumnsPatch } from './patch.js';

/** A column with the cells in the slots `vacated` emptied, and those of `source` in `from` put in `to`. */
export function withCellsMoved(
  column: SheetColumn,
  vacated: Slots,
  source: SheetColumn,
  from: Slots,
  to: Slots,
): SheetColumn {
  if (vacated.length + from.length === 0) return column;
  const [blanks, cells] = [repeatCell(null, vacated.length), source.input.gather(from)];
  const isPlain = column.values === column.input && source.values === source.input;
  const input = column.input.with(vacated, blanks).with(to, cells);
  return {
    ...column,
    input,
    values: isPlain ? input : column.values.with(vacated, blanks).with(to, source.values.gather(from)),
    formulas: column.formulas.with(vacated, []).with(to, source.formulas.gather(from)),
    styles: column.styles.with(vacated, []).with(to, source.styles.gather(from)),
  };
}

/** The slots that hold something which was entered. Results are left to recalculation. */
function enteredSlots(column: SheetColumn): Slots {
  return filledSlots({ ...column, values: column.input }, 'content or style');
}

/** Whether all of a table lies in a band, and so shifts with it. */
export function isInBand({ columns, area }: Table, { columnKeys, bottom = Infinity }: ShiftBand): boolean {
  return area.top < bottom && columns.every(({ key }) => columnKeys.includes(key));
}

function refuseLoss(): never {
  return fail('conflict', 'The cells can no longer be shifted, since others are now in the way.');
}

/** The sheet with its rows in another order, where every cell outside the band has stayed at its address. */
export function keepAddresses(sheet: Sheet, order: RowOrder, band: ShiftBand): Sheet {
  const old = sheet.order;
  const { start } = differingRows(old, order);
  const [inBand, bandEnd] = [new Set(band.columnKeys), band.bottom ?? Infinity];
  const pinned = (slots: Slots, top: number): [from: Slots, to: Slots] => {
    const rows = old.rowsOf(slots).filter((row) => row >= top);
    if (rows.length > 0 && rows[rows.length - 1] >= order.count) refuseLoss();
    return [old.slotsAt(rows), order.slotsAt(rows)];
  };

  const columns = sheet.columns.map((column) => {
    const isShifted = inBand.has(column.key);
    if (isShifted && bandEnd === Infinity) return column;
    const entered = enteredSlots(column);
    if (isShifted && entered.some((slot) => old.has(slot) && old.rowOf(slot) < bandEnd && order.rowOf(slot) >= bandEnd))
      refuseLoss();
    const [from, to] = pinned(entered, isShifted ? bandEnd : start);
    return withCellsMoved(column, from, column, from, to);
  });

  const tables = tablesOf(sheet).map((table) => {
    const { def, records } = table;
    if (isInBand(table, band) || records.bottom < start) return def;
    if (table.area.bottom > order.count) refuseLoss();
    const [from, to] = [table.order.slots, order.slotsBetween(records.top, records.bottom)];
    return { ...def, ...boundsAt(order, records.top, records.bottom), idSlots: withIdsMoved(def.idSlots, from, to) };
  });

  const [from, to] = pinned(sheet.rowFormats.slots(), start);
  const rowFormats = sheet.rowFormats.with(from, []).with(to, sheet.rowFormats.gather(from));
  return { ...sheet, order, columns, tables, rowFormats };
}

/** How many rows a sheet must keep for all that lies outside a band to stay at its address. */
export function rowsPinned(sheet: Sheet, band: ShiftBand): number {
  const { order, columns, rowFormats } = sheet;
  const endOf = (slots: Slots): number => (order.rowsOf(slots).at(-1) ?? -1) + 1;
  const outside = columns.filter(({ key }) => band.bottom !== undefined || !band.columnKeys.includes(key));
  return Math.max(
    endOf(rowFormats.slots()),
    ...outside.map((column) => endOf(enteredSlots(column))),
    ...tablesOf(sheet).map((table) => (isInBand(table, band) ? 0 : table.area.bottom)),
  );
}

export function shiftColumns(sheet: Sheet, patch: ShiftColumnsPatch): Patched<Sheet> {
  const { from, to, tableIds } = patch;
  if (!from.every((key) => columnByKey(sheet, key))) refuseLoss();
  const rows = SlotSet.of(patch.slots);
  const inRows = (column: SheetColumn): Slots => filterSlots(enteredSlots(column), (slot) => rows.has(slot));
  const fieldsOf = ({ fields }: SheetColumn, areMoved: boolean): [string, Field][] =>
    Object.entries(fields).filter(([id]) => tableIds.includes(id) === areMoved);
  const sources = new Map(to.map((key, i) => [key, columnByKey(sheet, from[i])]));
  const columns = sheet.columns.map((column) => {
    const source = sources.get(column.key);
    if (!source || source === column) return column;
    const moved = inRows(source);
    const fields = Object.fromEntries([...fieldsOf(column, false), ...fieldsOf(source, true)]);
    return { ...withCellsMoved(column, inRows(column), source, moved, moved), fields };
  });
  return {
    result: { ...sheet, columns },
    inverse: [{ ...patch, from: to, to: from, deleted: undefined, inserted: undefined, by: patch.by && -patch.by }],
  };
}
