/** The first index below `length` that passes a test which, once true, stays true; else `length`. */
export function firstIndexWhere(length: number, test: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** How many items at the start of a list pass a test that only its first ones can pass. */
export function countLeading<T>(list: ArrayLike<T>, passes: (item: T) => boolean): number {
  return firstIndexWhere(list.length, (index) => !passes(list[index]));
}
