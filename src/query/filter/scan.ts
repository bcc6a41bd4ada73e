import { inSteps, type Sliced } from '../../base/slices.js';
import { largestSlot, CHUNK_MASK, CHUNK_SIZE, isSlotRange, type Slot, type Slots } from '../../store/rows/slots.js';
import { buildingCells, type Cells } from '../../store/vectors/cells.js';
import { readSource, type Chunk } from '../../store/vectors/chunk.js';
import type { Coded, Dictionary } from '../../store/vectors/dictionary.js';
import { warmTexts } from '../../store/vectors/text-index.js';
import type { Vector } from '../../store/vectors/vector.js';
import type { Scalar } from '../../values/scalar.js';
import type { Span } from './condition.js';

/** A test on cells, split by how cells are stored so that text is judged once per distinct value. */
export interface CellTest {
  /** Numbers pass if they lie in the span, or if the function says so. None passes without either. */
  readonly number?: Span | ((value: number) => boolean);
  readonly other: (value: Coded) => boolean;
}

const [UNKNOWN, FAILS, PASSES] = [0, 1, 2];
/** With more than this share of a vector to look at, scanning all of it beats picking the cells out. */
const SHARE_WORTH_A_SCAN = 0.25;
const FEW_VALUES = 1024;

/** Applies a test to lists of cells that share a dictionary. */
class Marker {
  readonly #test: CellTest;
  readonly #dictionary: Dictionary;
  readonly #known = new Map<Coded, boolean>();
  #verdicts = new Uint8Array(0);

  constructor(test: CellTest, dictionary: Dictionary) {
    this.#test = test;
    this.#dictionary = dictionary;
  }

  markEncoded({ numbers, codes }: Pick<Chunk, 'numbers' | 'codes'>, marks: Uint8Array): void {
    const { number, other } = this.#test;
    if (codes !== null) this.#markCodes(codes, marks);
    else if (other(null)) marks.fill(1);
    else if (numbers !== null && typeof number === 'object') return markSpan(numbers, number, marks);
    else if (number === undefined) return;
    if (numbers !== null) markNumbers(numbers, number, marks);
  }

  /** Judges every value of the dictionary now. A long scan meets most of them, and then has nothing to wait for. */
  judgeAll(): Sliced<void> {
    const { values } = this.#dictionary;
    const verdicts = (this.#verdicts = new Uint8Array(values.length));
    return inSteps(values.length, (from, to) => judge(values.slice(from, to), this.#test, verdicts.subarray(from)));
  }

  markValues(values: readonly Scalar[], marks: Uint8Array): void {
    const { number } = this.#test;
    warmTexts(values);
    for (let i = 0; i < marks.length; i++) {
      const value = values[i];
      marks[i] = +(typeof value === 'number' ? passesNumber(value, number) : this.#passes(value));
    }
  }

  /** Remembers its verdicts for as long as the column seems to repeat a few values. */
  #passes(value: Coded): boolean {
    const known = this.#known;
    if (known.size === FEW_VALUES) return this.#test.other(value);
    let passes = known.get(value);
    if (passes === undefined) known.set(value, (passes = this.#test.other(value)));
    return passes;
  }

  #markCodes(codes: ArrayLike<number>, marks: Uint8Array): void {
    const { values } = this.#dictionary;
    const { other } = this.#test;
    if (this.#verdicts.length < values.length) this.#verdicts = new Uint8Array(values.length * 2);
    const verdicts = this.#verdicts;
    for (let i = 0; i < marks.length; i++) {
      const code = codes[i];
      if (verdicts[code] === UNKNOWN) verdicts[code] = other(values[code]) ? PASSES : FAILS;
      marks[i] = verdicts[code] - FAILS;
    }
  }
}

function judge(values: readonly Coded[], { other }: CellTest, verdicts: Uint8Array): void {
  warmTexts(values);
  for (let i = 0; i < values.length; i++) verdicts[i] = other(values[i]) ? PASSES : FAILS;
}

function passesNumber(value: number, test: CellTest['number']): boolean {
  return typeof test === 'object' ? value >= test.from && value < test.to : test !== undefined && test(value);
}

function markSpan(numbers: Float64Array, { from, to }: Span, marks: Uint8Array): void {
  for (let i = 0; i < marks.length; i++) marks[i] = +(numbers[i] >= from) & +(numbers[i] < to);
}

function markNumbers(numbers: Float64Array, test: CellTest['number'], marks: Uint8Array): void {
  for (let i = 0; i < marks.length; i++) if (!Number.isNaN(numbers[i])) marks[i] = +passesNumber(numbers[i], test);
}

/** 1 for each item that passes, else 0. */
export function* markCells({ length, numbers, codes, dictionary }: Cells, test: CellTest): Sliced<Uint8Array> {
  const [marks, marker] = [new Uint8Array(length), new Marker(test, dictionary)];
  yield* inSteps(
    length,
    (from, to) => {
      const run = { numbers: numbers && numbers.subarray(from, to), codes: codes && codes.subarray(from, to) };
      marker.markEncoded(run, marks.subarray(from, to));
    },
    CHUNK_SIZE,
  );
  return marks;
}

const scannedBefore = new WeakSet<Vector>();

/**
 * The marks of slots 0 to `end`, of which those before `start` mean nothing. A host's rows are read as they are, since encoding costs more than a scan. Numbers cost
 * only a little more, so a second scan encodes them.
 */
function* markBySlot(vector: Vector, start: Slot, end: Slot, test: CellTest): Sliced<Uint8Array> {
  const marks = new Uint8Array(end);
  const marker = new Marker(test, vector.dictionary);
  const blank = +test.other(null);
  const isForNumbers = typeof test.number === 'object';
  const form = isForNumbers && scannedBefore.has(vector) ? 'encoded' : 'as it is';
  const room = new Float64Array(isForNumbers ? CHUNK_SIZE : 0);
  scannedBefore.add(vector);
  if (vector.dictionary.size <= end - start && vector.isEncoded) yield* marker.judgeAll();
  for (let first = start & ~CHUNK_MASK; first < end; first += CHUNK_SIZE) {
    if (first > start) yield;
    const chunk = vector.chunkAt(first / CHUNK_SIZE, form);
    const own = marks.subarray(first, first + chunk.length);
    const numbers = room.subarray(0, own.length);
    if (chunk.source === null) marker.markEncoded(chunk, own);
    else if (isForNumbers && chunk.source.readNumbers?.(first, numbers))
      marker.markEncoded({ numbers, codes: null }, own);
    else marker.markValues(readSource(chunk.source, first, own.length), own);
    marks.fill(blank, first + chunk.length, first + CHUNK_SIZE);
  }
  return marks;
}

/** {@link markCells} for some slots of a vector. */
export function* markVector(vector: Vector, slots: Slots, test: CellTest): Sliced<Uint8Array> {
  const { values } = vector.dictionary;
  const isHopeless =
    !test.number && values.length * 16 < slots.length && vector.isEncoded && !values.some((value) => test.other(value));
  if (isHopeless) return new Uint8Array(slots.length);
  if (isSlotRange(slots))
    return (yield* markBySlot(vector, slots[0], slots[0] + slots.length, test)).subarray(slots[0]);
  const end = largestSlot(slots) + 1;
  if (slots.length < end * SHARE_WORTH_A_SCAN) {
    return yield* markCells(
      vector.isEncoded ? vector.gather(slots) : yield* buildingCells(slots.length, (i) => vector.get(slots[i])),
      test,
    );
  }
  return pickMarks(yield* markBySlot(vector, 0, end, test), slots);
}

function pickMarks(bySlot: Uint8Array, slots: Slots): Uint8Array {
  const marks = new Uint8Array(slots.length);
  for (let i = 0; i < slots.length; i++) marks[i] = bySlot[slots[i]];
  return marks;
}

export function countMarks(marks: Uint8Array): number {
  let count = 0;
  for (let i = 0; i < marks.length; i++) count += marks[i];
  return count;
}

/** The slots whose mark is 1: the same list if that is all of them. */
export function markedSlots(slots: Slots, marks: Uint8Array): Slots {
  const count = countMarks(marks);
  if (count === slots.length) return slots;
  const kept = new Uint32Array(count);
  for (let i = 0, at = 0; at < count; i++) {
    kept[at] = slots[i];
    at += marks[i];
  }
  return kept;
}

/** `slots` without `subset`, which holds some of them in the same order. */
export function otherSlots(slots: Slots, subset: Slots): Slots {
  if (subset.length === 0) return slots;
  const rest = new Uint32Array(slots.length - subset.length);
  for (let i = 0, skipped = 0; i - skipped < rest.length; i++) {
    if (skipped < subset.length && slots[i] === subset[skipped]) skipped++;
    else rest[i - skipped] = slots[i];
  }
  return rest;
}
