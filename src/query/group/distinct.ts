import { atOnce, reporting, type Sliced } from '../../base/slices.js';
import { pickSlots, slotRange, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { buildingCells, cellAt, mappingCells, pickCells, type Cells } from '../../store/vectors/cells.js';
import type { Dictionary } from '../../store/vectors/dictionary.js';
import type { Scalar } from '../../values/scalar.js';
import { groupingCells, intersecting, oneGroup } from './grouping.js';

/** The first of `slots` for each combination of values in the columns, in order. Text ignores case. */
export function* firstOfEachKey(columns: readonly Column[], slots: Slots): Sliced<Slots> {
  if (slots.length === 0) return slotRange(0, 0);
  let grouping = oneGroup(slots.length);
  for (const [index, { values }] of columns.entries()) {
    if (grouping.firsts.length === slots.length) break;
    const done = index / columns.length;
    const cells = yield* reporting(done, values.gathering(slots));
    const own = yield* reporting(done + 0.4 / columns.length, groupingCells(cells));
    grouping = yield* reporting(done + 0.8 / columns.length, intersecting(grouping, own));
  }
  return pickSlots(slots, grouping.firsts);
}

/** `mapCells` that calls `change` once for each distinct number too. */
export function* mappingDistinct(
  cells: Cells,
  change: (value: Scalar) => Scalar,
  dictionary?: Dictionary,
): Sliced<Cells> {
  if (cells.numbers === null) return yield* mappingCells(cells, change, dictionary);
  const { ids, firsts } = yield* groupingCells(cells, null);
  return pickCells(
    yield* buildingCells(firsts.length, (group) => change(cellAt(cells, firsts[group])), dictionary),
    ids,
  );
}

export const mapDistinct = atOnce(mappingDistinct);
