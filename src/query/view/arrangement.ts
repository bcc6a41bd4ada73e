import { pause, type Sliced } from '../../base/slices.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { pickSlots, type DisplayRow, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { pickCells, type Cells } from '../../store/vectors/cells.js';
import { numberCells } from '../group/aggregate.js';
import { groupingCells, intersecting, type Grouping } from '../group/grouping.js';
import { sortIntoBuckets } from '../sort/radix.js';
import { sortingIndexes } from '../sort/sort.js';

/** The groups at one level of a view. Each is a run of rows; one whose rows have all gone is an empty run. */
export interface GroupLevel {
  readonly columnId: string;
  readonly keys: Cells;
  readonly ends: Uint32Array;
}

/** Data rows in the order of a view, and the groups that they fall into, outermost first. */
export interface Arrangement {
  readonly rows: RowOrder<DisplayRow>;
  readonly levels: readonly GroupLevel[];
}

export interface DirectedColumn {
  readonly column: Column;
  readonly isDescending: boolean;
}

/** Writes the place in `order` of each item's group. */
function placeItems(ids: Uint32Array, order: Uint32Array, places: Uint32Array): void {
  const placeOfGroup = new Uint32Array(order.length);
  for (let place = 0; place < order.length; place++) placeOfGroup[order[place]] = place;
  for (let i = 0; i < ids.length; i++) places[i] = placeOfGroup[ids[i]];
}

/** Brings the rows of each group together, keeping their order within it. */
export function* groupSlots(slots: Slots, keys: readonly DirectedColumn[], locale: string): Sliced<Arrangement> {
  const levels: GroupLevel[] = [];
  let arranged = slots;
  let outer: { grouping: Grouping; places: Uint32Array } | undefined;
  for (const { column, isDescending } of keys) {
    const cells = yield* column.values.gathering(slots);
    const own = yield* groupingCells(cells);
    const grouping: Grouping = outer ? yield* intersecting(outer.grouping, own) : own;
    const { ids, firsts } = grouping;
    const groupKeys = pickCells(cells, firsts);
    const parents = numberCells(Float64Array.from(outer ? pickSlots(outer.places, firsts) : []));
    const byKey = { cells: groupKeys, type: column.type, isDescending };
    const order = yield* sortingIndexes(
      firsts.length,
      outer ? [{ cells: parents, type: 'number', isDescending: false }, byKey] : [byKey],
      locale,
    );
    yield* pause(slots.length);
    // The innermost groups are not needed again, so their places take over the memory.
    const places = levels.length === keys.length - 1 ? ids : new Uint32Array(ids.length);
    placeItems(ids, order, places);
    yield* pause(slots.length);
    outer = { grouping, places };
    const { items, ends } = yield* sortIntoBuckets(slots, places, order.length);
    levels.push({ columnId: column.id, keys: pickCells(groupKeys, order), ends });
    arranged = items;
  }
  return { rows: RowOrder.of(arranged), levels };
}

/** Moves the end of each group by `step` for every one of the ascending positions before it. */
function shiftEnds(levels: readonly GroupLevel[], positions: Uint32Array, step: 1 | -1): GroupLevel[] {
  // A row inserted at a group's end joins that group, while the row removed there belongs to the next.
  const reach = step === 1 ? 1 : 0;
  return levels.map((level) => {
    let passed = 0;
    const ends = level.ends.map((end) => {
      while (passed < positions.length && positions[passed] < end + reach) passed++;
      return end + passed * step;
    });
    return { ...level, ends };
  });
}

/** The arrangement without these rows. */
export function without(arrangement: Arrangement, slots: Slots): Arrangement {
  const positions = arrangement.rows.rowsOf(slots);
  if (positions.length === 0) return arrangement;
  return { rows: arrangement.rows.removing(positions), levels: shiftEnds(arrangement.levels, positions, -1) };
}

/** The arrangement with `slots[i]` after its first `gaps[i]` rows, in the group of the row before. Gaps don't descend. */
export function inserting({ rows, levels }: Arrangement, slots: Slots, gaps: Uint32Array): Arrangement {
  return { rows: rows.inserting(slots, gaps), levels: shiftEnds(levels, gaps, 1) };
}
