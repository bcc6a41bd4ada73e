import { firstIndexWhere } from '../../base/search-sorted.js';
import { STEP, type Sliced } from '../../base/slices.js';

export type Compare = (a: number, b: number) => number;

/** Sorts in place and stably. Items that are nearly in order take about one comparison each. */
export function* mergeSort(items: Uint32Array, compare: Compare): Sliced<void> {
  // An array's own sort makes use of the runs that are in order already.
  if (items.length <= STEP) return items.set(Array.from(items).sort(compare));
  const middle = items.length >>> 1;
  yield* mergeSort(items.subarray(0, middle), compare);
  yield;
  yield* mergeSort(items.subarray(middle), compare);
  let at = firstIndexWhere(middle, (i) => compare(items[i], items[middle]) > 0);
  const left = items.slice(at, middle);
  for (let taken = 0, right = middle; taken < left.length; at++) {
    items[at] = right < items.length && compare(left[taken], items[right]) > 0 ? items[right++] : left[taken++];
    if (at % STEP === 0) yield;
  }
}
