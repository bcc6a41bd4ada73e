import { LIGHT_STEP, atOnce, inSteps, mapInTurn, pause, type Sliced } from '../../base/slices.js';
import { codedAt, pickCells, type Cells } from '../../store/vectors/cells.js';
import { SlotList, pickSlots } from '../../store/rows/slots.js';
import { TextIndex } from '../../store/vectors/text-index.js';
import { foldCase } from '../../values/compare.js';
import { isError, type Scalar } from '../../values/scalar.js';
import { wholeKeys } from './whole-keys.js';

/** Items divided into groups, which are numbered from 0 in the order of their first items. */
export interface Grouping {
  /** The group of each item. */
  readonly ids: Uint32Array;
  /** The first item of each group. */
  readonly firsts: Uint32Array;
}

/** All items in one group, which is there even if they aren't. */
export function oneGroup(length: number): Grouping {
  return { ids: new Uint32Array(length), firsts: Uint32Array.of(0) };
}

/** Groups items by keys below `size`. The keys are overwritten, unless there is another place for the `ids`. */
function groupBySmallKeys(keys: Uint32Array, size: number, ids = keys): Grouping {
  const known = new Uint32Array(size);
  const firsts = new SlotList();
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (known[key] === 0) {
      firsts.push(i);
      known[key] = firsts.length;
    }
    ids[i] = known[key] - 1;
  }
  return { ids, firsts: firsts.finish() };
}

/** Groups items by keys of two words each, through a hash table of first items. */
function* groupByPairs(pairs: Int32Array): Sliced<Grouping> {
  const ids = new Uint32Array(pairs.length / 2);
  const table = new Int32Array(1 << (32 - Math.clz32(ids.length * 1.5 + 1)));
  const firsts = new SlotList();
  yield* inSteps(ids.length, (from, to) => enterPairs(pairs, from, to, table, ids, firsts), LIGHT_STEP);
  return { ids, firsts: firsts.finish() };
}

function enterPairs(
  pairs: Int32Array,
  from: number,
  to: number,
  table: Int32Array,
  ids: Uint32Array,
  firsts: SlotList,
): void {
  const shift = Math.clz32(table.length) + 1;
  for (let i = from; i < to; i++) {
    const a = pairs[2 * i];
    const b = pairs[2 * i + 1];
    const mixed = Math.imul(a ^ (a >>> 15), 0x85ebca6b) + b;
    let bucket = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> shift;
    let first = table[bucket] - 1;
    while (first >= 0 && (pairs[2 * first] !== a || pairs[2 * first + 1] !== b)) {
      first = table[(bucket = (bucket + 1) & (table.length - 1))] - 1;
    }
    if (first >= 0) {
      ids[i] = ids[first];
    } else {
      table[bucket] = i + 1;
      ids[i] = firsts.length;
      firsts.push(i);
    }
  }
}

/** The groups in which items agree in both groupings. */
export function* intersecting(a: Grouping, b: Grouping): Sliced<Grouping> {
  const { length } = a.ids;
  if (length === 0) return a.firsts.length === 0 ? a : b;
  if (b.firsts.length === 1 || a.firsts.length === length) return a;
  if (a.firsts.length === 1 || b.firsts.length === length) return b;
  yield* pause(length);
  const size = a.firsts.length * b.firsts.length;
  if (size <= length * 2) return groupBySmallKeys(combinedKeys(a.ids, b.ids, b.firsts.length), size);
  return yield* groupByPairs(pairsOf(a.ids, b.ids));
}

export const intersect = atOnce(intersecting);

function combinedKeys(outer: Uint32Array, inner: Uint32Array, width: number): Uint32Array {
  const keys = new Uint32Array(outer.length);
  for (let i = 0; i < keys.length; i++) keys[i] = outer[i] * width + inner[i];
  return keys;
}

function pairsOf(outer: Uint32Array, inner: Uint32Array): Int32Array {
  const pairs = new Int32Array(outer.length * 2);
  for (let i = 0; i < outer.length; i++) {
    pairs[2 * i] = outer[i];
    pairs[2 * i + 1] = inner[i];
  }
  return pairs;
}

/** The two words of each number. Zero has two bit patterns and NaN has many, so each gets one. */
function wordsOf(numbers: Float64Array): Int32Array {
  const plain = new Float64Array(numbers.length);
  for (let i = 0; i < plain.length; i++) plain[i] = Number.isNaN(numbers[i]) ? Infinity : numbers[i] + 0;
  return new Int32Array(plain.buffer);
}

/** Gaps share a group. */
function* groupNumbers(numbers: Float64Array): Sliced<Grouping> {
  const whole = wholeKeys(numbers, numbers.length * 2 + 1);
  yield* pause(numbers.length);
  return whole ? groupBySmallKeys(whole.keys, whole.size) : yield* groupByPairs(wordsOf(numbers));
}

/** Joins the groups whose texts have the same form, and errors that have the same code. */
function* joinSpellings(exact: Grouping, cells: Cells, formOf: (text: string) => string): Sliced<Grouping> {
  const { ids, firsts } = exact;
  const forms = new Array<Scalar>(firsts.length).fill(null);
  const index = new TextIndex((group) => forms[group] as string, firsts.length);
  const errors = new Map<string, number>();
  const leaders = new Uint32Array(firsts.length);
  let isJoined = false as boolean;
  yield* inSteps(firsts.length, (from, end) => {
    const values = codedAt(cells, firsts.subarray(from, end));
    for (let group = from; group < end; group++) {
      const value = values[group - from];
      forms[group] = typeof value === 'string' ? formOf(value) : value;
    }
    const hashes = index.prepare(forms.slice(from, end));
    for (let group = from; group < end; group++) {
      const form = forms[group];
      leaders[group] = typeof form === 'string' ? index.findOrAdd(form, group, hashes[group - from]) : group;
      if (isError(form)) errors.set(form.code, (leaders[group] = errors.get(form.code) ?? group));
      isJoined ||= leaders[group] !== group;
    }
  });
  return isJoined ? groupBySmallKeys(pickSlots(leaders, ids), firsts.length) : exact;
}

/** Groups equal values. Texts are equal if they have the same form: by default they may differ in case; with `null`, not at all. */
export function* groupingCells(cells: Cells, formOf: ((text: string) => string) | null = foldCase): Sliced<Grouping> {
  const { length, numbers, codes, dictionary } = cells;
  if (codes === null)
    return numbers === null ? groupBySmallKeys(new Uint32Array(length), 1) : yield* groupNumbers(numbers);
  const exact = groupBySmallKeys(codes, dictionary.size, new Uint32Array(length));
  yield* pause(length);
  const others = formOf ? yield* joinSpellings(exact, cells, formOf) : exact;
  return numbers === null ? others : yield* intersecting(others, yield* groupNumbers(numbers));
}

export const groupCells = atOnce(groupingCells);

export interface KeyedGrouping extends Grouping {
  /** For each key, its value in each group. A text has the same spelling in all groups: the first one met. */
  readonly keys: readonly Cells[];
}

/** Groups the items that agree in every key. With no key there is {@link oneGroup}. */
export function* groupByKeys(length: number, keys: readonly Cells[]): Sliced<KeyedGrouping> {
  const each = yield* mapInTurn(keys, (cells) => groupingCells(cells));
  let all = each.at(0) ?? oneGroup(length);
  for (const grouping of each.slice(1)) all = yield* intersecting(all, grouping);
  const { ids, firsts } = all;
  yield* pause(length);
  return {
    ids,
    firsts,
    keys: each.map((own, i) => pickCells(keys[i], pickSlots(own.firsts, pickSlots(own.ids, firsts)))),
  };
}

/** How many items each group has. */
export function groupSizes({ ids, firsts }: Grouping): Uint32Array {
  const sizes = new Uint32Array(firsts.length);
  for (let i = 0; i < ids.length; i++) sizes[ids[i]]++;
  return sizes;
}
