// The cells whose looks a draft changes.

import { isSameData } from '../../base/same.js';
import { styleAt } from '../../store/cell-style.js';
import { mergedAreas } from '../../store/looks/merges.js';
import type { CellStyle } from '../../store/looks/style.js';
import { SlotSet, type Slot } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import { addTo, type CellSets } from '../changes/cell-changes.js';
import type { SheetChanges } from '../changes/sheet-changes.js';

interface Restyled {
  readonly rows: SlotSet;
  /** The first cell of each merge that comes or goes. */
  readonly merged: CellSets;
}

const known = new WeakMap<SheetChanges, Restyled>();

/** The tables to which a draft gives another style, as they are with it. */
export function restyledTables({ tables }: SheetChanges): Table[] {
  return tables.flatMap(({ before, after }) => (after && !isSameData(before?.def.look, after.def.look) ? after : []));
}

function restyledBy(changes: SheetChanges): Restyled {
  let restyled = known.get(changes);
  if (restyled) return restyled;
  const { before, after, styledCells, patches } = changes;
  restyled = { rows: new SlotSet(), merged: new Map() };
  for (const [sheet, other] of [
    [before, after],
    [after, before],
  ]) {
    const ids = new Set(mergedAreas(other).map(({ id }) => id));
    for (const { id, top, left } of mergedAreas(sheet)) {
      if (ids.has(id) || top >= sheet.order.count || left >= sheet.columns.length) continue;
      addTo(restyled.merged, sheet.columns[left].key, sheet.order.slotsBetween(top, top + 1));
    }
  }
  for (const slots of [...styledCells.values(), ...restyled.merged.values()]) restyled.rows.addAll(slots.toSlots());
  for (const patch of patches) if (patch.kind === 'rowFormats') restyled.rows.addAll(patch.slots);
  for (const { order } of restyledTables(changes)) restyled.rows.addAll(order.slotsBetween(0, 1));
  known.set(changes, restyled);
  return restyled;
}

/** The rows in which a draft formats or merges a cell, or which it formats whole, and the first of each restyled table. */
export function restyledRows(changes: SheetChanges): SlotSet {
  return restyledBy(changes).rows;
}

/** Whether a cell, which has a style with the draft, looked different without it. */
export function isRestyled(changes: SheetChanges, committed: Column, slot: Slot, style: CellStyle): boolean {
  const { rows, merged } = restyledBy(changes);
  if (!rows.has(slot) && !changes.updatedColumns.has(committed.key)) return false;
  return (
    merged.get(committed.key)?.has(slot) === true ||
    !isSameData(styleAt(committed, slot, changes.baseline.rowFormats.get(slot)), style)
  );
}
