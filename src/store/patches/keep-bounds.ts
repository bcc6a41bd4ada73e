// A table lies between two rows. When one of those goes or moves, the table needs other bounds.

import { countLeading } from '../../base/search-sorted.js';
import type { RowOrder } from '../rows/row-order.js';
import type { Slot, Slots } from '../rows/slots.js';
import { boundsAt, recordRows, tablesOf, type Table } from '../tables/table.js';
import type { Sheet, TableDef } from '../workbook.js';
import type { Patch, Patched, RowPatch } from './patch.js';

type Bounds = Pick<TableDef, 'above' | 'below' | 'hasHeader' | 'hasTotals'>;

/** How many of the rows before `row` are still there. */
function survivorsBefore(row: number, removed: Uint32Array): number {
  return row - countLeading(removed, (other) => other < row);
}

function afterRemoval({ def, records }: Table, old: RowOrder, order: RowOrder, slots: Slots): Bounds {
  const removed = old.rowsOf(slots);
  const isKept = (slot?: Slot): boolean => slot !== undefined && order.has(slot);
  return {
    ...boundsAt(order, survivorsBefore(records.top, removed), survivorsBefore(records.bottom, removed)),
    hasHeader: def.hasHeader && isKept(def.above),
    hasTotals: def.hasTotals && isKept(def.below),
  };
}

/** The table goes with its header, and reaches down to its totals or for as long as most rows are its own. */
function afterMove(table: Table, order: RowOrder): Bounds {
  const { hasHeader, hasTotals, above = -1, below = -1 } = table.def;
  const top = hasHeader ? order.rowOf(above) + 1 : (order.rowsOf(table.order.slots).at(0) ?? table.records.top);
  if (hasTotals && order.rowOf(below) >= top)
    return { ...boundsAt(order, top, order.rowOf(below)), hasHeader, hasTotals };
  let [bottom, lead, bestLead] = [top, 0, 0];
  for (let row = top; row < order.count && lead + table.order.count > bestLead; row++) {
    lead += table.order.has(order.slotAt(row)) ? 1 : -1;
    if (lead >= bestLead) [bottom, bestLead] = [row + 1, lead];
  }
  return { ...boundsAt(order, top, bottom), hasHeader, hasTotals: undefined };
}

function boundsAfter(table: Table, order: RowOrder, patch: RowPatch): Bounds {
  if (patch.kind === 'removeRows') return afterRemoval(table, table.sheet.order, order, patch.slots);
  if (patch.kind === 'orderRows' && patch.isMove) return afterMove(table, order);
  const { def, records } = table;
  return { ...boundsAt(order, records.top, records.bottom), hasHeader: def.hasHeader, hasTotals: def.hasTotals };
}

/** Gives the tables of `after` the bounds that a row patch calls for, with the patches that restore those of `before`. */
export function keepBounds(before: Sheet, after: Sheet, patch: RowPatch): Patched<Sheet> {
  const inverse: Patch[] = [];
  const isListed = (slot?: Slot): boolean => slot !== undefined && patch.slots.includes(slot);
  const tables = after.tables.flatMap((def, index) => {
    const isAffected = patch.kind !== 'insertRows' && (isListed(def.above) || isListed(def.below));
    if (!isAffected || def !== before.tables[index]) return def;
    const { id: tableId, above, below, hasHeader, hasTotals } = def;
    const kept = { ...def, ...boundsAfter(tablesOf(before)[index], after.order, patch) };
    const { top, bottom } = recordRows(kept, after.order);
    const isGone = !kept.hasHeader && top === bottom && def.origin !== 'declared';
    const at = { sheetId: before.id, tableId };
    inverse.push(
      isGone
        ? { kind: 'table', ...at, table: def, index }
        : { kind: 'updateTable', ...at, changes: { above, below, hasHeader, hasTotals } },
    );
    return isGone ? [] : kept;
  });
  return { result: inverse.length === 0 ? after : { ...after, tables }, inverse };
}
