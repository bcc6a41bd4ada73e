import type { RowOrder } from '../../store/row-order.js';

/** Two lists are the same up to `start`, and again from `oldEnd` in the one and `newEnd` in the other. */
export interface Difference {
  readonly start: number;
  readonly oldEnd: number;
  readonly newEnd: number;
}

export function listDifference<T>(old: ArrayLike<T>, next: ArrayLike<T>): Difference {
  const shorter = Math.min(old.length, next.length);
  let start = 0;
  while (start < shorter && old[start] === next[start]) start++;
  let tail = 0;
  while (tail < shorter - start && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  return { start, oldEnd: old.length - tail, newEnd: next.length - tail };
}

export function differenceOf(old: RowOrder, next: RowOrder): Difference {
  if (old !== next && !(old.isNatural && next.isNatural)) return listDifference(old.slots, next.slots);
  return { start: Math.min(old.count, next.count), oldEnd: old.count, newEnd: next.count };
}
