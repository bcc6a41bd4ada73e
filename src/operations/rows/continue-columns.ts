import { isSameData } from '../../base/same.js';
import { setFormulas } from '../../store/edits.js';
import { isFilled } from '../../store/filled-cells.js';
import type { CellStyle } from '../../store/looks/style.js';
import { readableColumns } from '../../store/lookup.js';
import { filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { reachArea } from '../../store/tables/grow.js';
import { holdsEntries, type Table } from '../../store/tables/table.js';
import type { CellFormula } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import type { EffectType, WriteContext } from '../define.js';

/** The records that new ones take after: those on either side of them or, at an end of the table, the two nearest. */
function neighboursOf({ order, def }: Table, slots: Slots): Slot[] {
  const [first, end] = [order.rowOf(slots[0]), order.rowOf(slots[0]) + slots.length];
  const rows = [first - 1, end, first - 2, end + 1].filter((row) => row >= 0 && row < order.count).slice(0, 2);
  // One record shows no pattern, except in Excel's tables, where a formula always fills its column.
  return rows.length === 2 || def.origin === 'excel' ? rows.map((row) => order.slotAt(row)) : [];
}

/**
 * Gives a run of new records the cell formula and the style that their neighbours share in a column, as Excel's
 * calculated columns do. What the caller may not write is left out, so that this never has the records refused.
 */
export function continueColumns({ edit, byAgent, allows }: WriteContext, given: Table, slots: Slots): void {
  const table = edit.table(given);
  const neighbours = slots.length === 0 ? [] : neighboursOf(table, slots);
  if (neighbours.length === 0) return;
  for (const column of readableColumns(table)) {
    if (byAgent && column.agentWritable === false) continue;
    const may = (type: EffectType): boolean =>
      allows({ type, sheet: table.sheet.name, columnIds: [column.id], rowCount: slots.length });
    const at = { sheetId: table.sheet.id, columnKey: column.key };
    const [formula, ...formulas] = neighbours.map((slot) => column.formulas.get(slot));
    const isShared = formula && !formula.saved && formulas.every((other) => isSameData(other, formula));
    if (isShared && holdsEntries(column) && may('grid.set_formula')) {
      const blank = filterSlots(slots, (slot) => !isFilled(column, slot));
      setFormulas(edit, { ...at, slots: blank }, new Array<CellFormula>(blank.length).fill(formula));
    }
    const [style, ...styles] = neighbours.map((slot) => column.styles.get(slot));
    if (style && styles.every((other) => isSameData(other, style)) && may('grid.set_format')) {
      const plain = filterSlots(slots, (slot) => column.styles.get(slot) === undefined);
      edit.apply({ kind: 'styles', ...at, slots: plain, styles: new Array<CellStyle>(plain.length).fill(style) });
    }
  }
}

/** {@link reachArea}, with the columns of each table continued in the rows that it takes in. */
export function reachRecords(context: WriteContext, sheetId: string, area: Area): void {
  for (const { table, slots } of reachArea(context.edit, sheetId, area)) continueColumns(context, table, slots);
}
