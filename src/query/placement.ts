import { RowOrder } from '../store/row-order.js';
import { SlotSet, filterSlots, pickSlots, slotRange, type Slots } from '../store/slots.js';
import { inserting, without, type Arrangement } from './arrangement.js';

/** Where a view has put its rows. They stay there while the sheet changes, until the view is applied again. */
export interface Placement {
  /** The sheet's rows when this was last brought up to date. */
  readonly stored: RowOrder;
  /** Removed rows are still in here, so that an undo brings them back to their places. */
  readonly placed: Arrangement;
  /** The rows that have left the sheet since the view was applied, whether it showed them or not. */
  readonly missing: Slots;
  /** `placed` without `missing`. */
  readonly present: Arrangement;
  readonly followsStoredOrder: boolean;
}

const NO_SLOTS = new Uint32Array(0);

export function place(stored: RowOrder, arrangement: Arrangement, followsStoredOrder: boolean): Placement {
  return { stored, placed: arrangement, missing: NO_SLOTS, present: arrangement, followsStoredOrder };
}

export function joinSlots(first: Slots, second: Slots): Slots {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first;
  const joined = new Uint32Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

function except(slots: Slots, unwanted: Slots): Slots {
  if (slots.length === 0 || unwanted.length === 0) return slots;
  const set = SlotSet.of(unwanted);
  return filterSlots(slots, (slot) => !set.has(slot));
}

interface Differences {
  readonly removed: Slots;
  /** In stored order. */
  readonly added: Slots;
  readonly isReordered: boolean;
}

function differencesOf(before: RowOrder, after: RowOrder): Differences {
  const shifted = after.shiftedSince(before);
  if (!shifted) return compareLists(before.slots, after.slots);
  const only = (order: RowOrder, other: RowOrder): Slots =>
    pickSlots(order.slots, order.rowsOf(filterSlots(shifted, (slot) => !other.has(slot))));
  const isReordered = shifted.some((slot) => before.has(slot) && after.has(slot));
  return { removed: only(before, after), added: only(after, before), isReordered };
}

function compareLists(before: Slots, after: Slots): Differences {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [old, current] = [before.subarray(head, before.length - tail), after.subarray(head, after.length - tail)];
  const [removed, added] = [except(old, current), except(current, old)];
  const [keptBefore, keptAfter] = [except(old, removed), except(current, added)];
  return { removed, added, isReordered: keptBefore.some((slot, i) => slot !== keptAfter[i]) };
}

/** Puts new rows after the nearest stored row above them that the view has. Rows added at the end go at the end. */
function withNewRows(placed: Arrangement, stored: RowOrder, slots: Slots): Arrangement {
  const rows = stored.rowsOf(slots);
  const gaps = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const previous = i === 0 ? -1 : rows[i - 1];
    let position = stored.count - rows[i] === rows.length - i ? placed.rows.count - 1 : -1;
    for (let row = rows[i] - 1; position < 0 && row > previous; row--) position = placed.rows.rowOf(stored.slotAt(row));
    gaps[i] = position < 0 && i > 0 ? gaps[i - 1] : position + 1;
  }
  const order = slotRange(0, gaps.length).slice();
  if (gaps.some((gap, i) => i > 0 && gap < gaps[i - 1])) order.sort((a, b) => gaps[a] - gaps[b] || a - b);
  // With no group to join, the rows stand on their own.
  const target = placed.rows.count === 0 ? { rows: placed.rows, levels: [] } : placed;
  return inserting(target, pickSlots(slots, order), pickSlots(gaps, order));
}

function inStoredOrder({ rows }: Arrangement, stored: RowOrder): Arrangement {
  const members = SlotSet.of(rows.slots);
  const sorted = filterSlots(stored.slots, (slot) => members.has(slot));
  return { rows: RowOrder.of(joinSlots(sorted, except(rows.slots, sorted))), levels: [] };
}

/** The placement once the sheet's rows are `stored`. */
export function follow(previous: Placement, stored: RowOrder): Placement {
  if (stored === previous.stored) return previous;
  const { followsStoredOrder } = previous;
  if (followsStoredOrder && previous.present.rows === (previous.stored as RowOrder<number>)) {
    return place(stored, { rows: stored as RowOrder<number>, levels: [] }, true);
  }
  const { removed, added, isReordered } = differencesOf(previous.stored, stored);
  // A row that was placed beforehand, as a draft's removed rows are, is no more new than one that comes back.
  const fresh = filterSlots(except(added, previous.missing), (slot) => !previous.placed.rows.has(slot));
  const missing = joinSlots(except(previous.missing, added), removed);
  let { placed } = previous;
  if (fresh.length > 0) placed = withNewRows(placed, stored, fresh);
  if (followsStoredOrder && (isReordered || fresh.length < added.length)) placed = inStoredOrder(placed, stored);
  const onlyRemoves = added.length === 0 && placed === previous.placed;
  const present = onlyRemoves ? without(previous.present, removed) : without(placed, missing);
  return { stored, placed, missing, present, followsStoredOrder };
}
