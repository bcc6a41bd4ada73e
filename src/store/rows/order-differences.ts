import type { RowOrder } from './row-order.js';
import { except, filterSlots, type Slots } from './slots.js';

/** Where two lists differ: before `start` they agree, and so they do from the two ends on. */
export interface ChangedRange {
  readonly start: number;
  readonly oldEnd: number;
  readonly newEnd: number;
}

export function differingStretch<T>(old: ArrayLike<T>, next: ArrayLike<T>): ChangedRange {
  const shorter = Math.min(old.length, next.length);
  let start = 0;
  while (start < shorter && old[start] === next[start]) start++;
  let tail = 0;
  while (tail < shorter - start && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  return { start, oldEnd: old.length - tail, newEnd: next.length - tail };
}

/** {@link differingStretch} for rows, which needn't be compared where one was put in or taken out. */
export function differingRows(old: RowOrder, next: RowOrder): ChangedRange {
  if (old === next || (old.isNatural && next.isNatural))
    return { start: Math.min(old.count, next.count), oldEnd: old.count, newEnd: next.count };
  const shifted = next.shiftedSince(old);
  if (shifted?.length !== 1 || old.count === next.count) return differingStretch(old.slots, next.slots);
  const isAdded = next.count > old.count;
  const start = (isAdded ? next : old).rowOf(shifted[0]);
  return { start, oldEnd: start + Number(!isAdded), newEnd: start + Number(isAdded) };
}

interface Differences {
  readonly removed: Slots;
  /** In stored order. */
  readonly added: Slots;
  readonly isReordered: boolean;
}

/** How one order of rows became another. It costs next to nothing where a few rows were put in or taken out. */
export function differencesOf(before: RowOrder, after: RowOrder): Differences {
  const shifted = after.shiftedSince(before);
  if (!shifted) return compareLists(before.slots, after.slots);
  const only = (order: RowOrder, other: RowOrder): Slots =>
    order.slotsAt(order.rowsOf(filterSlots(shifted, (slot) => !other.has(slot))));
  const isReordered = shifted.some((slot) => before.has(slot) && after.has(slot));
  return { removed: only(before, after), added: only(after, before), isReordered };
}

function compareLists(before: Slots, after: Slots): Differences {
  const { start, oldEnd, newEnd } = differingStretch(before, after);
  const [old, current] = [before.subarray(start, oldEnd), after.subarray(start, newEnd)];
  const [removed, added] = [except(old, current), except(current, old)];
  const [keptBefore, keptAfter] = [except(old, removed), except(current, added)];
  return { removed, added, isReordered: keptBefore.some((slot, i) => slot !== keptAfter[i]) };
}
