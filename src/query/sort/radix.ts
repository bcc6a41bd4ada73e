import { LIGHT_STEP, STEP, inSteps, pause, type Sliced } from '../../base/slices.js';
import { SlotList, pickSlots } from '../../store/rows/slots.js';
import { wholeKeys } from '../group/whole-keys.js';

/** Items in the course of being sorted, each beside one 32-bit word of its key. */
export interface KeyedItems {
  readonly items: Uint32Array;
  readonly words: Uint32Array;
}

/**
 * Writes the word at `depth` of the keys of items `from` to `to`, most significant first. It answers false if
 * none of these keys has such a word.
 */
export type WordReader = (run: KeyedItems, from: number, to: number, depth: number) => boolean;

const FEW_ITEMS = 32;

function insertionSort({ items, words }: KeyedItems, from: number, to: number): void {
  for (let i = from + 1; i < to; i++) {
    const item = items[i];
    const word = words[i];
    let at = i;
    for (; at > from && words[at - 1] > word; at--) {
      items[at] = items[at - 1];
      words[at] = words[at - 1];
    }
    items[at] = item;
    words[at] = word;
  }
}

/** Turns the size of each bucket into where it starts. */
export function sizesToStarts(sizes: Uint32Array, first = 0): void {
  for (let bucket = 0, start = first; bucket < sizes.length; bucket++) {
    const size = sizes[bucket];
    sizes[bucket] = start;
    start += size;
  }
}

function distribute(
  source: KeyedItems,
  target: KeyedItems,
  from: number,
  to: number,
  shift: number,
  starts: Uint32Array,
): void {
  const { items, words } = source;
  const { items: itemsOut, words: wordsOut } = target;
  const mask = starts.length - 1;
  starts.fill(0);
  for (let i = from; i < to; i++) starts[(words[i] >>> shift) & mask]++;
  sizesToStarts(starts, from);
  for (let i = from; i < to; i++) {
    const at = starts[(words[i] >>> shift) & mask]++;
    itemsOut[at] = items[i];
    wordsOut[at] = words[i];
  }
}

/** The bits in which the words differ; none if they are in order already. */
function unsortedBits(words: Uint32Array, from: number, to: number): number {
  let [bits, descents] = [0, 0];
  for (let i = from + 1; i < to; i++) {
    bits |= words[i] ^ words[i - 1];
    descents |= +(words[i] < words[i - 1]);
  }
  return descents === 0 ? 0 : bits;
}

class RadixSorter {
  readonly #spare: KeyedItems;
  readonly #small = new Uint32Array(1 << 6);
  readonly #large = new Uint32Array(1 << 11);

  constructor(readonly run: KeyedItems) {
    this.#spare = { items: new Uint32Array(run.items.length), words: new Uint32Array(run.items.length) };
  }

  *sort(from: number, to: number): Sliced<void> {
    const starts = to - from < 1024 ? this.#small : this.#large;
    const width = Math.log2(starts.length);
    let [source, target] = [this.run, this.#spare];
    for (let bits = unsortedBits(source.words, from, to); bits !== 0; [source, target] = [target, source]) {
      const shift = 31 - Math.clz32(bits & -bits);
      if (to - from > LIGHT_STEP) yield;
      distribute(source, target, from, to, shift, starts);
      bits &= ~(((1 << width) - 1) << shift);
    }
    if (source === this.run) return;
    this.run.items.set(source.items.subarray(from, to), from);
    this.run.words.set(source.words.subarray(from, to), from);
  }
}

function* readAll(read: WordReader, run: KeyedItems, first: number, end: number, depth: number): Sliced<boolean> {
  let hasWords = false;
  yield* inSteps(
    end - first,
    (from, to) => (hasWords = read(run, first + from, first + to, depth) || hasWords),
    LIGHT_STEP,
  );
  return hasWords;
}

/** Adds to `pending` each run of two or more items with the same word. */
function noteTies(words: Uint32Array, from: number, to: number, depth: number, pending: SlotList): void {
  for (let start = from, end = from + 1; start < to; start = end++) {
    while (end < to && words[end] === words[start]) end++;
    if (end - start === 1) continue;
    pending.push(start);
    pending.push(end);
    pending.push(depth + 1);
  }
}

/**
 * Sorts `items` in place and stably, by keys of any length. A word is read only for items that tie before it, and
 * `breakTie` orders those whose whole keys are the same.
 */
export function* sortByWords(
  items: Uint32Array,
  readWords: WordReader,
  breakTie?: (tied: Uint32Array) => Sliced<void>,
): Sliced<void> {
  const run = { items, words: new Uint32Array(items.length) };
  const sorter = new RadixSorter(run);
  const pending = new SlotList([0, items.length, 0]);
  for (let work = 0; pending.length > 0;) {
    const depth = pending.pop();
    const to = pending.pop();
    const from = pending.pop();
    if ((work += to - from) > 8 * STEP) {
      work = 0;
      yield;
    }
    const hasWords =
      to - from > LIGHT_STEP ? yield* readAll(readWords, run, from, to, depth) : readWords(run, from, to, depth);
    if (hasWords) {
      if (to - from <= FEW_ITEMS) insertionSort(run, from, to);
      else yield* sorter.sort(from, to);
      noteTies(run.words, from, to, depth, pending);
    } else if (breakTie) yield* breakTie(items.subarray(from, to));
  }
}

function reverseKeys(words: Uint32Array, size: number): void {
  for (let i = 0; i < words.length; i++) words[i] = size - 1 - words[i];
}

/** Ascending indexes into `numbers`, sorted stably by the numbers. */
export function* sortedByNumbers(
  given: Uint32Array,
  numbers: Float64Array,
  isDescending: boolean,
): Sliced<Uint32Array> {
  const whole = given.length > FEW_ITEMS ? wholeKeys(numbers, 2 ** 32) : undefined;
  if (whole) {
    const words = given.length === numbers.length ? whole.keys : pickSlots(whole.keys, given);
    if (isDescending) reverseKeys(words, whole.size);
    yield* pause(given.length);
    // Where values repeat, one pass with a bucket for each needs half the memory.
    if (whole.size * 4 <= given.length) return (yield* sortIntoBuckets(given, words, whole.size)).items;
    const run = { items: given.slice(), words };
    yield* new RadixSorter(run).sort(0, given.length);
    return run.items;
  }
  const indexes = given.slice();
  const halves = new Int32Array(numbers.buffer, numbers.byteOffset, numbers.length * 2);
  const flip = isDescending ? -1 : 0;
  yield* sortByWords(indexes, ({ items, words }, from, to, depth) => {
    if (depth > 1) return false;
    const signBit = depth === 0 ? 1 << 31 : 0;
    // Doubles order as their bits do once negative ones are inverted and the others' sign bit is set.
    for (let i = from; i < to; i++) {
      const index = items[i];
      words[i] = (numbers[index] < 0 ? ~halves[2 * index + 1 - depth] : halves[2 * index + 1 - depth] | signBit) ^ flip;
    }
    return true;
  });
  return indexes;
}

export interface Buckets {
  /** Items by bucket, and within one in their old order. */
  readonly items: Uint32Array;
  /** Where each bucket ends in `items`. */
  readonly ends: Uint32Array;
}

/** Sorts items stably by small whole numbers: item `i` goes in `buckets[i]`. */
export function* sortIntoBuckets(items: Uint32Array, buckets: Uint32Array, count: number): Sliced<Buckets> {
  const result = { items: new Uint32Array(items.length), ends: new Uint32Array(count) };
  yield* inSteps(items.length, (from, to) => countBuckets(buckets.subarray(from, to), result.ends), LIGHT_STEP);
  sizesToStarts(result.ends);
  yield* inSteps(
    items.length,
    (from, to) => fillBuckets(items.subarray(from, to), buckets.subarray(from, to), result),
    LIGHT_STEP,
  );
  return result;
}

function countBuckets(buckets: Uint32Array, sizes: Uint32Array): void {
  for (let i = 0; i < buckets.length; i++) sizes[buckets[i]]++;
}

function fillBuckets(items: Uint32Array, buckets: Uint32Array, { items: sorted, ends }: Buckets): void {
  for (let i = 0; i < buckets.length; i++) sorted[ends[buckets[i]]++] = items[i];
}
