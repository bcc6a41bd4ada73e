import { slotRange, type Slot, type Slots } from './slots.js';

/** One row put in (`step` 1) or taken out (-1) at a position. */
export interface Shift {
  readonly slot: Slot;
  readonly row: number;
  readonly step: 1 | -1;
}

/** A list of rows as a few changes to another, so that a small change to a long list needs no copy and no new index. */
export interface Lineage {
  readonly base: { readonly slots: Slots; slotAt(row: number): Slot; rowOf(slot: Slot): number };
  readonly shifts: readonly Shift[];
}

export function shiftedRow({ base, shifts }: Lineage, slot: Slot): number {
  let row = base.rowOf(slot);
  for (const shift of shifts) {
    if (shift.slot === slot) row = shift.step === 1 ? shift.row : -1;
    else if (row >= shift.row) row += shift.step;
  }
  return row;
}

export function shiftedSlot({ base, shifts }: Lineage, row: number): Slot {
  let earlier = row;
  for (let i = shifts.length - 1; i >= 0; i--) {
    const shift = shifts[i];
    if (shift.step === 1 && shift.row === earlier) return shift.slot;
    if (earlier >= shift.row) earlier -= shift.step;
  }
  return base.slotAt(earlier);
}

/** The whole list. One that is back in the natural order is a {@link slotRange} again, which is quicker to read. */
export function shiftedSlots({ base, shifts }: Lineage): Slots {
  let count = base.slots.length;
  const slots = new Uint32Array(count + shifts.length);
  slots.set(base.slots);
  for (const { slot, row, step } of shifts) {
    if (step === 1) slots.copyWithin(row + 1, row, count)[row] = slot;
    else slots.copyWithin(row, row + 1, count);
    count += step;
  }
  const listed = slots.subarray(0, count);
  return isCounting(listed) ? slotRange(0, count) : listed;
}

/** Whether row `n` is slot `n` throughout. */
export function isCounting(slots: Slots): boolean {
  let row = 0;
  while (row < slots.length && slots[row] === row) row++;
  return row === slots.length;
}
