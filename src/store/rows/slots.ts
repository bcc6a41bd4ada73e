import { STEP, inSteps, type Sliced } from '../../base/slices.js';

/**
 * The three ways to number a row. A plain number converts to each, but none converts to another.
 *
 * - A slot is where the row's cells live. It never changes, and means the same row in every version of a sheet.
 * - A stored row is its position in the sheet, which A1 addresses follow.
 * - A display row is its position in a view.
 */
export type Slot = number & { readonly numbering?: 'slot' };
export type StoredRow = number & { readonly numbering?: 'stored' };
export type DisplayRow = number & { readonly numbering?: 'display' };

/** A list of slots. Lists are shared, so never write to one that you didn't make. */
export type Slots = Uint32Array;

export const CHUNK_BITS = 10;
export const CHUNK_SIZE = 1 << CHUNK_BITS;
export const CHUNK_MASK = CHUNK_SIZE - 1;

let counting = new Uint32Array(0);
const countingBuffers = new WeakSet<ArrayBufferLike>();

/** The slots `from` to `to`, end left out, as a view of one shared array. */
export function slotRange(from: Slot, to: Slot): Slots {
  if (to > counting.length) {
    counting = new Uint32Array(Math.max(to, Math.ceil(counting.length * 1.25), CHUNK_SIZE));
    for (let slot = 0; slot < counting.length; slot++) counting[slot] = slot;
    countingBuffers.add(counting.buffer);
  }
  return counting.subarray(from, to);
}

/** Whether the list is (a subarray of) a {@link slotRange}, so that it can be copied in blocks. */
export function isSlotRange(slots: Slots): boolean {
  return slots.length > 16 && countingBuffers.has(slots.buffer);
}

/** A list of numbers that grows without knowing its length beforehand. */
export class SlotList {
  length: number;
  #items: Uint32Array;

  constructor(first: ArrayLike<number> = []) {
    this.length = first.length;
    this.#items = new Uint32Array(Math.max(16, first.length * 2));
    this.#items.set(first);
  }

  push(slot: number): void {
    if (this.length === this.#items.length) {
      const larger = new Uint32Array(this.length * 4);
      larger.set(this.#items);
      this.#items = larger;
    }
    this.#items[this.length++] = slot;
  }

  pop(): number {
    return this.#items[--this.length];
  }

  finish(): Slots {
    return this.length === this.#items.length ? this.#items : this.#items.slice(0, this.length);
  }
}

/** The items at the given indexes. */
export function pickSlots(slots: Slots, indexes: Uint32Array): Slots {
  const picked = new Uint32Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) picked[i] = slots[indexes[i]];
  return picked;
}

/** The indexes of the slots that pass a test. */
export function indexesWhere(slots: Slots, test: (slot: Slot, index: number) => boolean): Uint32Array {
  const indexes = new SlotList();
  for (let i = 0; i < slots.length; i++) if (test(slots[i], i)) indexes.push(i);
  return indexes.finish();
}

/** The slots that pass a test: the same list, at no cost in memory, if all do. */
export function filterSlots(slots: Slots, test: (slot: Slot, index: number) => boolean): Slots {
  let count = 0;
  while (count < slots.length && test(slots[count], count)) count++;
  if (count === slots.length) return slots;
  const kept = new SlotList(slots.subarray(0, count));
  for (let i = count + 1; i < slots.length; i++) if (test(slots[i], i)) kept.push(slots[i]);
  return kept.finish();
}

/** {@link indexesWhere} for a test that takes time. */
export function* findingIndexes(slots: Slots, test: (slot: Slot, index: number) => boolean): Sliced<Uint32Array> {
  const indexes = new SlotList();
  yield* inSteps(
    slots.length,
    (from, to) => {
      for (let i = from; i < to; i++) if (test(slots[i], i)) indexes.push(i);
    },
    4 * STEP,
  );
  return indexes.finish();
}

/** {@link filterSlots} for a test that takes time. */
export function* filteringSlots(slots: Slots, test: (slot: Slot, index: number) => boolean): Sliced<Slots> {
  const indexes = yield* findingIndexes(slots, test);
  return indexes.length === slots.length ? slots : pickSlots(slots, indexes);
}

export function largestSlot(slots: Slots): Slot {
  if (isSlotRange(slots)) return slots[slots.length - 1];
  let largest = -1;
  for (let i = 0; i < slots.length; i++) if (slots[i] > largest) largest = slots[i];
  return largest;
}

export function smallestSlot(slots: Slots): Slot {
  if (isSlotRange(slots)) return slots[0];
  let smallest = slots.at(0) ?? -1;
  for (let i = 1; i < slots.length; i++) if (slots[i] < smallest) smallest = slots[i];
  return smallest;
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** A set of slots at one bit each. */
export class SlotSet {
  size = 0;
  #words = new Uint32Array(0);

  static of(...lists: Slots[]): SlotSet {
    const set = new SlotSet();
    for (const slots of lists) set.addAll(slots);
    return set;
  }

  has(slot: Slot): boolean {
    const word = slot >>> 5;
    return word < this.#words.length && (this.#words[word] & (1 << slot)) !== 0;
  }

  add(slot: Slot): void {
    this.#reach(slot);
    const bit = 1 << slot;
    if ((this.#words[slot >>> 5] & bit) === 0) this.size++;
    this.#words[slot >>> 5] |= bit;
  }

  /** Adds `from` to `to`, end left out. */
  addRange(from: Slot, to: Slot): void {
    this.#reach(to - 1);
    for (let slot = from; slot < to; slot++) {
      const isEmptyWord = (slot & 31) === 0 && slot + 32 <= to && this.#words[slot >>> 5] === 0;
      if (!isEmptyWord) {
        this.add(slot);
        continue;
      }
      this.#words[slot >>> 5] = ~0;
      this.size += 32;
      slot += 31;
    }
  }

  addAll(slots: Slots): void {
    if (isSlotRange(slots)) return this.addRange(slots[0], slots[0] + slots.length);
    this.#reach(largestSlot(slots));
    const words = this.#words;
    let added = 0;
    for (let i = 0; i < slots.length; i++) {
      added += (~words[slots[i] >>> 5] >>> slots[i]) & 1;
      words[slots[i] >>> 5] |= 1 << slots[i];
    }
    this.size += added;
  }

  #reach(slot: Slot): void {
    if (slot < this.#words.length * 32) return;
    const larger = new Uint32Array(Math.max((slot >>> 5) + 1, this.#words.length * 2));
    larger.set(this.#words);
    this.#words = larger;
  }

  /** The members in ascending order, one by one, for a reader that may stop early. */
  *[Symbol.iterator](): Generator<Slot> {
    for (let word = this.#nextWord(0); word < this.#words.length; word = this.#nextWord(word + 1)) {
      for (let bits = this.#words[word]; bits !== 0; bits &= bits - 1) yield word * 32 + lowestBit(bits);
    }
  }

  #nextWord(from: number): number {
    let word = from;
    while (word < this.#words.length && this.#words[word] === 0) word++;
    return word;
  }

  /** The members in ascending order. */
  toSlots(): Slots {
    if (this.size === 0) return new Uint32Array(0);
    const [first] = this;
    const lastWord = this.#words.findLastIndex((bits) => bits !== 0);
    const end = lastWord * 32 + 32 - Math.clz32(this.#words[lastWord]);
    if (end - first === this.size && end <= counting.length) return slotRange(first, end);
    const slots = new Uint32Array(this.size);
    for (let word = 0, at = 0; at < slots.length; word++) {
      for (let bits = this.#words[word]; bits !== 0; bits &= bits - 1) {
        slots[at++] = word * 32 + lowestBit(bits);
      }
    }
    return slots;
  }
}

/** `slots` without any of the `unwanted`, in the same order. */
export function except(slots: Slots, unwanted: Slots): Slots {
  if (slots.length === 0 || unwanted.length === 0) return slots;
  const set = SlotSet.of(unwanted);
  return filterSlots(slots, (slot) => !set.has(slot));
}

export function joinSlots(first: Slots, second: Slots): Slots {
  if (first.length === 0 || second.length === 0) return first.length === 0 ? second : first;
  const joined = new Uint32Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}
