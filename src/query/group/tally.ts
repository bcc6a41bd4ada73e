import { pickSlots, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { pickCells, type Cells } from '../../store/vectors/cells.js';
import type { ColumnType } from '../../values/scalar.js';
import { sortedIndexes, type SortColumn } from '../sort/sort.js';
import { LastAnswer } from '../view/last-answer.js';
import { numberCells } from './aggregate.js';
import { groupCells, groupSizes } from './grouping.js';

/** Distinct values in the order of their first cells, and how many cells hold each. */
export interface Tally {
  readonly values: Cells;
  readonly counts: Uint32Array;
}

/** Counts each distinct value. Texts are told apart as in {@link groupCells}. */
export function tally(cells: Cells, formOf?: Parameters<typeof groupCells>[1]): Tally {
  const grouping = groupCells(cells, formOf);
  return { values: pickCells(cells, grouping.firsts), counts: groupSizes(grouping) };
}

/** The entries at the given indexes. */
export function pickTally({ values, counts }: Tally, indexes: Uint32Array): Tally {
  return { values: pickCells(values, indexes), counts: pickSlots(counts, indexes) };
}

/** The entries by ascending value, or with the commonest first. */
export function sortTally(entries: Tally, by: 'value' | 'count', type: ColumnType, locale: string): Tally {
  const { values, counts } = entries;
  const key: SortColumn =
    by === 'value'
      ? { cells: values, type, isDescending: false }
      : { cells: numberCells(new Float64Array(counts)), type: 'number', isDescending: true };
  return pickTally(entries, sortedIndexes(counts.length, [key], locale));
}

const lastTally = new LastAnswer<Tally>();

/** The sorted tally of some cells of a column. */
export function tallyColumn({ values, type }: Column, slots: Slots, by: 'value' | 'count', locale: string): Tally {
  return lastTally.get([values, type, by, locale, slots], () =>
    sortTally(tally(values.gather(slots)), by, type, locale),
  );
}
