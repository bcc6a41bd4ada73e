import { isSameList } from '../../base/same.js';
import { RowOrder } from '../rows/row-order.js';
import { indexesWhere, pickSlots, type Slots } from '../rows/slots.js';
import type { InsertRowsPatch, OrderRowsPatch, Patched, RowPatch } from './patch.js';

/** The patch that puts the rows at the given ascending positions of `order` into a version that lacks them. */
export function insertionOf(sheetId: string, order: RowOrder, rows: Uint32Array): InsertRowsPatch {
  const previous = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) previous[i] = rows[i] === 0 ? -1 : order.slotAt(rows[i] - 1);
  return { kind: 'insertRows', sheetId, slots: order.slotsAt(rows), rows, previous };
}

/** For each row of the patch, how many present rows come before it. */
function gapsFor(order: RowOrder, { slots, rows, previous, isAppended }: InsertRowsPatch): Uint32Array {
  const gaps = new Uint32Array(slots.length);
  if (isAppended) return gaps.fill(order.count);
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
    inverse: [
      { kind: 'removeRows', sheetId: patch.sheetId, slots, within: patch.within, isAppended: patch.isAppended },
    ],
  };
}

/** The order with one row moved, if all that `slots` do is take the row at one end of a stretch to its other end. */
function withRowMoved(order: RowOrder, slots: Slots): { moved: RowOrder; stretch: Slots } | undefined {
  const last = slots.length - 1;
  for (const [taken, passed] of last > 0
    ? [[last, slots.subarray(0, last)] as const, [0, slots.subarray(1)] as const]
    : []) {
    const from = order.rowOf(slots[taken]);
    const top = taken === 0 ? from - last : from;
    if (from < 0 || top < 0 || top + last >= order.count) continue;
    const stretch = order.slots.subarray(top, top + slots.length);
    if (!isSameList(passed, taken === 0 ? stretch.subarray(0, last) : stretch.subarray(1))) continue;
    const rest = order.removing(Uint32Array.of(from));
    return { moved: rest.inserting(Uint32Array.of(slots[taken]), Uint32Array.of(top + taken)), stretch };
  }
  return undefined;
}

function orderRows(order: RowOrder, patch: OrderRowsPatch): Patched<RowOrder> {
  const single = withRowMoved(order, patch.slots);
  if (single) return { result: single.moved, inverse: [{ ...patch, slots: single.stretch.slice() }] };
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
  return {
    result: order.removing(rows),
    inverse: [{ ...insertionOf(patch.sheetId, order, rows), within: patch.within }],
  };
}
