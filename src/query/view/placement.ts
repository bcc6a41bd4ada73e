import { differencesOf } from '../../store/rows/order-differences.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet, except, filterSlots, joinSlots, pickSlots, slotRange, type Slots } from '../../store/rows/slots.js';
import type { Vector } from '../../store/vectors/vector.js';
import { inserting, without, type Arrangement } from './arrangement.js';

/** Where a view has put its rows. They stay there while the table changes, until the view is applied again. */
export interface RowPlacement {
  /** The table's rows when this was last brought up to date. */
  readonly stored: RowOrder;
  /** Removed rows are still in here, so that an undo brings them back to their places. */
  readonly placed: Arrangement;
  /** The rows that have left the table since the view was applied, whether it showed them or not. */
  readonly missing: Slots;
  /** `placed` without `missing`. */
  readonly present: Arrangement;
  readonly followsStoredOrder: boolean;
  /** The values of the columns that the rows are grouped and sorted by, as they were when that was done. */
  readonly sortedBy: readonly Vector[];
  /** Rows whose places don't follow from those values. */
  readonly unsorted: Slots;
}

const NO_SLOTS = new Uint32Array(0);

export function place(stored: RowOrder, arrangement: Arrangement, sortedBy: readonly Vector[]): RowPlacement {
  const followsStoredOrder = sortedBy.length === 0;
  return {
    stored,
    placed: arrangement,
    missing: NO_SLOTS,
    present: arrangement,
    followsStoredOrder,
    sortedBy,
    unsorted: NO_SLOTS,
  };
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

/** The placement once the table's rows are `stored`. */
export function updatePlacement(previous: RowPlacement, stored: RowOrder): RowPlacement {
  if (stored === previous.stored) return previous;
  const { followsStoredOrder } = previous;
  if (followsStoredOrder && previous.present.rows === (previous.stored as RowOrder<number>)) {
    return place(stored, { rows: stored as RowOrder<number>, levels: [] }, []);
  }
  const { removed, added, isReordered } = differencesOf(previous.stored, stored);
  // A row that already has a place, as a draft's removed rows do, isn't new.
  const fresh = filterSlots(except(added, previous.missing), (slot) => !previous.placed.rows.has(slot));
  const missing = joinSlots(except(previous.missing, added), removed);
  let { placed } = previous;
  if (fresh.length > 0) placed = withNewRows(placed, stored, fresh);
  if (followsStoredOrder && (isReordered || fresh.length < added.length)) placed = inStoredOrder(placed, stored);
  const onlyRemoves = added.length === 0 && placed === previous.placed;
  const present = onlyRemoves ? without(previous.present, removed) : without(placed, missing);
  const unsorted = followsStoredOrder ? NO_SLOTS : joinSlots(previous.unsorted, added);
  return { ...previous, stored, placed, missing, present, unsorted };
}
