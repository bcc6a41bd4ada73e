import type { InsertRowsPatch, OrderRowsPatch, Patched, RowPatch } from './patch.js';
import { RowOrder } from './row-order.js';
import { indexesWhere, pickSlots } from './slots.js';

/** The patch that puts the rows at the given ascending positions of `order` into a version that lacks them. */
export function insertionOf(sheetId: string, order: RowOrder, rows: Uint32Array): InsertRowsPatch {
  const previous = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) previous[i] = rows[i] === 0 ? -1 : order.slotAt(rows[i] - 1);
  return { kind: 'insertRows', sheetId, slots: pickSlots(order.slots, rows), rows, previous };
}

/** For each row of the patch, how many present rows come before it. */
function gapsFor(order: RowOrder, { slots, rows, previous }: InsertRowsPatch): Uint32Array {
  const gaps = new Uint32Array(slots.length);
  for (let i = 0; i < slots.length; i++) {
    const planned = Math.min(rows[i] - i, order.count);
    if (previous[i] < 0) gaps[i] = 0;
    else if (i > 0 && previous[i] === slots[i - 1]) gaps[i] = gaps[i - 1];
    else if (planned > 0 && order.slotAt(planned - 1) === previous[i]) gaps[i] = planned;
    else gaps[i] = order.rowOf(previous[i]) + 1 || planned;
  }
  return gaps;
}

function insertRows(order: RowOrder, patch: InsertRowsPatch): Patched<RowOrder> {
  const gaps = gapsFor(order, patch);
  const absent = indexesWhere(patch.slots, (slot) => !order.has(slot));
  if (absent.length === 0) return { result: order, inverse: [] };
  if (gaps.some((gap, i) => i > 0 && gap < gaps[i - 1])) absent.sort((a, b) => gaps[a] - gaps[b] || a - b);
  const slots = pickSlots(patch.slots, absent);
  return {
    result: order.inserting(slots, pickSlots(gaps, absent)),
    inverse: [{ kind: 'removeRows', sheetId: patch.sheetId, slots }],
  };
}

function orderRows(order: RowOrder, patch: OrderRowsPatch): Patched<RowOrder> {
  const slots = order.present(patch.slots);
  const rows = order.rowsOf(slots);
  const result = order.slots.slice();
  for (let i = 0; i < rows.length; i++) result[rows[i]] = slots[i];
  return { result: RowOrder.of(result), inverse: [{ ...patch, slots: pickSlots(order.slots, rows) }] };
}

export function applyRowPatch(order: RowOrder, patch: RowPatch): Patched<RowOrder> {
  if (patch.kind === 'insertRows') return insertRows(order, patch);
  if (patch.kind === 'orderRows') return orderRows(order, patch);
  const rows = order.rowsOf(patch.slots);
  if (rows.length === 0) return { result: order, inverse: [] };
  return { result: order.removing(rows), inverse: [insertionOf(patch.sheetId, order, rows)] };
}
