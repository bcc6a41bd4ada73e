import { isSameData } from '../../base/same.js';
import type { Edit } from '../edit.js';
import { setFormulas } from '../edits.js';
import { isFilled } from '../filled-cells.js';
import type { CellStyle } from '../looks/style.js';
import { columnById } from '../lookup.js';
import { filterSlots, type Slot, type Slots } from '../rows/slots.js';
import type { CellFormula } from '../workbook.js';
import { holdsEntries, type Table } from './table.js';

/** The records that new ones take after: those on either side of them or, at an end of the table, the two nearest. */
function neighboursOf({ order, def }: Table, slots: Slots): Slot[] {
  const [first, end] = [order.rowOf(slots[0]), order.rowOf(slots[0]) + slots.length];
  const rows = [first - 1, end, first - 2, end + 1].filter((row) => row >= 0 && row < order.count).slice(0, 2);
  // One record shows no pattern, except in Excel's tables, where a formula always fills its column.
  return rows.length === 2 || def.origin === 'excel' ? rows.map((row) => order.slotAt(row)) : [];
}

/**
 * Gives a run of new records the cell formula and the style that their neighbours share in each of some columns, as
 * Excel's calculated columns do. Cells that hold something keep it.
 */
export function continueColumns(edit: Edit, given: Table, slots: Slots, columnIds: readonly string[]): void {
  const table = edit.table(given);
  const neighbours = slots.length === 0 ? [] : neighboursOf(table, slots);
  if (neighbours.length === 0) return;
  for (const column of columnIds.flatMap((id) => columnById(table, id) ?? [])) {
    const at = { sheetId: table.sheet.id, columnKey: column.key };
    const [formula, ...formulas] = neighbours.map((slot) => column.formulas.get(slot));
    if (formula && !formula.saved && holdsEntries(column) && formulas.every((other) => isSameData(other, formula))) {
      const blank = filterSlots(slots, (slot) => !isFilled(column, slot));
      setFormulas(edit, { ...at, slots: blank }, new Array<CellFormula>(blank.length).fill(formula));
    }
    const [style, ...styles] = neighbours.map((slot) => column.styles.get(slot));
    if (style && styles.every((other) => isSameData(other, style))) {
      const plain = filterSlots(slots, (slot) => column.styles.get(slot) === undefined);
      edit.apply({ kind: 'styles', ...at, slots: plain, styles: new Array<CellStyle>(plain.length).fill(style) });
    }
  }
}
