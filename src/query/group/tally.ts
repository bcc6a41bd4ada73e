import { pause, reporting, type Sliced } from '../../base/slices.js';
import { pickSlots, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { pickCells, type Cells } from '../../store/vectors/cells.js';
import type { ColumnType } from '../../values/scalar.js';
import { sortingIndexes, type SortColumn } from '../sort/sort.js';
import { LastAnswer } from '../view/last-answer.js';
import { numberCells } from './aggregate.js';
import { groupingCells, groupSizes } from './grouping.js';

/** Distinct values in the order of their first cells, and how many cells hold each. */
export interface Tally {
  readonly values: Cells;
  readonly counts: Uint32Array;
}

/** Counts each distinct value. Texts are told apart as in {@link groupingCells}. */
export function* tally(cells: Cells, formOf?: Parameters<typeof groupingCells>[1]): Sliced<Tally> {
  const grouping = yield* groupingCells(cells, formOf);
  yield* pause(cells.length);
  return { values: pickCells(cells, grouping.firsts), counts: groupSizes(grouping) };
}

/** The entries at the given indexes. */
export function pickTally({ values, counts }: Tally, indexes: Uint32Array): Tally {
  return { values: pickCells(values, indexes), counts: pickSlots(counts, indexes) };
}

/** The entries by ascending value, or with the commonest first. */
export function* sortTally(entries: Tally, by: 'value' | 'count', type: ColumnType, locale: string): Sliced<Tally> {
  const { values, counts } = entries;
  const key: SortColumn =
    by === 'value'
      ? { cells: values, type, isDescending: false }
      : { cells: numberCells(new Float64Array(counts)), type: 'number', isDescending: true };
  const order = yield* sortingIndexes(counts.length, [key], locale);
  yield* pause(order.length);
  const sorted = pickCells(values, order);
  yield* pause(order.length);
  return { values: sorted, counts: pickSlots(counts, order) };
}

const lastTally = new LastAnswer<Tally>();

/** The sorted tally of some cells of a column. */
export function* tallyColumn(
  { values, type }: Column,
  slots: Slots,
  by: 'value' | 'count',
  locale: string,
): Sliced<Tally> {
  return yield* lastTally.get([values, type, by, locale, slots], function* () {
    const cells = yield* reporting(0, values.gathering(slots));
    const entries = yield* reporting(0.2, tally(cells));
    return yield* reporting(0.5, sortTally(entries, by, type, locale));
  });
}
