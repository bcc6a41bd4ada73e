import type { Edit } from '../../store/edit.js';
import { holdsEntries, type Column, type Table } from '../../store/tables/table.js';
import { filterSlots } from '../../store/rows/slots.js';
import { mapCells } from '../../store/vectors/cells.js';
import type { Labels } from '../../values/labels.js';
import type { Scalar } from '../../values/scalar.js';
import { writeValues } from '../cells/write-values.js';

/** Has a column's cells, which were written under its labels, stand for the same values under others, or under none. */
export function relabel(edit: Edit, { sheet, order }: Table, column: Column, labels: Labels | undefined): void {
  if (!holdsEntries(column)) return;
  // Cells that are still read from the host's rows would change their text unnoticed as labels are learned.
  while (column.input.encodeNext());
  const slots = filterSlots(order.slots, (slot) => !column.formulas.get(slot));
  const change = (cell: Scalar): Scalar =>
    labels ? labels.relabel(cell, column.labels) : (column.labels?.optionOf(cell)?.value ?? cell);
  writeValues(edit, sheet.id, column, slots, mapCells(column.input.gather(slots), change));
}
