import { LIGHT_STEP, atOnce, inSteps, pause, type Sliced } from '../../base/slices.js';
import { pickCells, type Cells } from '../../store/vectors/cells.js';
import { BLANK_CODE, FALSE_CODE, TRUE_CODE } from '../../store/vectors/dictionary.js';
import { isSlotRange, pickSlots, slotRange, type Slots } from '../../store/rows/slots.js';
import { isDateType, type ColumnType } from '../../values/scalar.js';
import { rankTexts } from './collate.js';
import { sortIntoBuckets, sortedByNumbers } from './radix.js';

/** Values to sort by, one for each item. */
export interface SortColumn {
  readonly cells: Cells;
  readonly type: ColumnType;
  readonly isDescending: boolean;
}

interface Ranking {
  /** The bucket of each code. */
  readonly buckets: Uint32Array;
  /** The bucket that all numbers share. */
  readonly numberBucket: number;
  readonly blankBucket: number;
}

function markUsed(codes: Uint32Array, marks: Uint32Array): void {
  for (let i = 0; i < codes.length; i++) marks[codes[i]] = 1;
}

/**
 * Ascending, kinds go as in Excel: numbers, text, booleans. Errors and then blanks are last either way, and so is
 * stray text in a column of numbers or dates, so that the top of a sorted column holds its real values.
 */
function* rankCodes({ cells, type, isDescending }: SortColumn, locale: string): Sliced<Ranking> {
  const { values } = cells.dictionary;
  const buckets = new Uint32Array(cells.codes === null ? TRUE_CODE + 1 : values.length);
  if (cells.codes !== null) markUsed(cells.codes, buckets);
  const [texts, textCodes, errorCodes]: [string[], number[], number[]] = [[], [], []];
  yield* inSteps(
    buckets.length,
    (from, to) => {
      for (let code = Math.max(from, TRUE_CODE + 1); code < to; code++) {
        if (buckets[code] === 0) continue;
        const value = values[code];
        if (typeof value === 'string') texts.push(value);
        (typeof value === 'string' ? textCodes : errorCodes).push(code);
      }
    },
    LIGHT_STEP,
  );
  const last = texts.length + 3;
  const directed = (rank: number): number => (isDescending ? last - rank : rank);
  const ranks = yield* rankTexts(texts, locale);
  ranks.forEach((rank, i) => (buckets[textCodes[i]] = directed(rank + 1)));
  buckets[FALSE_CODE] = directed(last - 2);
  buckets[TRUE_CODE] = directed(last - 1);
  for (const code of errorCodes) buckets[code] = last + 1;
  buckets[BLANK_CODE] = last + 2;
  return { buckets, numberBucket: type === 'number' || isDateType(type) ? 0 : directed(0), blankBucket: last + 2 };
}

function bucketsOf({ length, numbers, codes }: Cells, { buckets, numberBucket, blankBucket }: Ranking): Uint32Array {
  const bucketOf = new Uint32Array(length);
  for (let i = 0; i < length; i++) {
    bucketOf[i] =
      numbers !== null && !Number.isNaN(numbers[i]) ? numberBucket : codes === null ? blankBucket : buckets[codes[i]];
  }
  return bucketOf;
}

function* orderOf(column: SortColumn, locale: string): Sliced<Uint32Array> {
  const { length, numbers } = column.cells;
  if (numbers?.includes(NaN) === false)
    return yield* sortedByNumbers(slotRange(0, length), numbers, column.isDescending);
  const ranking = yield* rankCodes(column, locale);
  const { numberBucket, blankBucket } = ranking;
  yield* pause(length);
  const buckets = bucketsOf(column.cells, ranking);
  yield* pause(length);
  const { items, ends } = yield* sortIntoBuckets(slotRange(0, length), buckets, blankBucket + 1);
  yield* pause(length);
  if (numbers !== null) {
    const indexes = items.subarray(numberBucket === 0 ? 0 : ends[numberBucket - 1], ends[numberBucket]);
    indexes.set(yield* sortedByNumbers(indexes, numbers, column.isDescending));
  }
  return items;
}

/** The indexes of `length` items, sorted by the first column, then the next. Items that tie keep their order. */
export function* sortingIndexes(length: number, columns: readonly SortColumn[], locale: string): Sliced<Uint32Array> {
  let order: Uint32Array | undefined;
  for (const column of columns.toReversed()) {
    order = order
      ? pickSlots(order, yield* orderOf({ ...column, cells: pickCells(column.cells, order) }, locale))
      : yield* orderOf(column, locale);
  }
  return order ?? slotRange(0, length);
}

export const sortedIndexes = atOnce(sortingIndexes);

/** The slots in the order of the columns, which hold a value for each. */
export function* sortSlots(slots: Slots, columns: readonly SortColumn[], locale: string): Sliced<Slots> {
  if (columns.length === 0) return slots;
  const order = yield* sortingIndexes(slots.length, columns, locale);
  yield* pause(slots.length);
  return slotsAt(slots, order);
}

/** It may write over `order`. */
function slotsAt(slots: Slots, order: Uint32Array): Slots {
  if (!isSlotRange(slots)) return pickSlots(slots, order);
  // Adding goes through memory in order, where picking would jump about.
  for (let i = 0, first = slots[0]; i < order.length; i++) order[i] += first;
  return order;
}
