import { pickSlots, slotRange, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { buildCells, cellAt, mapCells, pickCells, type Cells } from '../../store/vectors/cells.js';
import type { Dictionary } from '../../store/vectors/dictionary.js';
import type { Scalar } from '../../values/scalar.js';
import { groupCells, intersect, oneGroup } from './grouping.js';

/** The first of `slots` for each combination of values in the columns, in order. Text ignores case. */
export function firstOfEachKey(columns: readonly Column[], slots: Slots): Slots {
  if (slots.length === 0) return slotRange(0, 0);
  let grouping = oneGroup(slots.length);
  for (const column of columns) {
    if (grouping.firsts.length === slots.length) break;
    grouping = intersect(grouping, groupCells(column.values.gather(slots)));
  }
  return pickSlots(slots, grouping.firsts);
}

/** {@link mapCells} that calls `change` once for each distinct number too. */
export function mapDistinct(cells: Cells, change: (value: Scalar) => Scalar, dictionary?: Dictionary): Cells {
  if (cells.numbers === null) return mapCells(cells, change, dictionary);
  const { ids, firsts } = groupCells(cells, null);
  return pickCells(
    buildCells(
      firsts.length,
      (group) => change(cellAt(cells, firsts[group])),
      dictionary?.isReadOnly ? undefined : dictionary,
    ),
    ids,
  );
}
