import type { Cells } from '../store/cells.js';
import type { Coded } from '../store/dictionary.js';
import type { Slots } from '../store/slots.js';
import type { Vector } from '../store/vector.js';
import type { Span } from './condition.js';

/** A test on cells, split by how cells are stored so that text is judged once per distinct value. */
export interface CellTest {
  /** Numbers pass if they lie in the span, or if the function says so. None passes without either. */
  readonly number?: Span | ((value: number) => boolean);
  readonly other: (value: Coded) => boolean;
}

const [UNKNOWN, FAILS, PASSES] = [0, 1, 2];

function markSpan(numbers: Float64Array, { from, to }: Span, marks: Uint8Array): void {
  for (let i = 0; i < numbers.length; i++) marks[i] = +(numbers[i] >= from) & +(numbers[i] < to);
}

function markNumbers(numbers: Float64Array, test: (value: number) => boolean, marks: Uint8Array): void {
  for (let i = 0; i < numbers.length; i++) if (!Number.isNaN(numbers[i]) && test(numbers[i])) marks[i] = 1;
}

function markOthers({ numbers, codes, dictionary }: Cells, test: CellTest['other'], marks: Uint8Array): void {
  const { values } = dictionary;
  const verdicts = new Uint8Array(values.length);
  verdicts[0] = test(null) ? PASSES : FAILS;
  if (codes === null && verdicts[0] === FAILS) return;
  if (codes !== null) {
    // Judging in the dictionary's order reads the texts as they lie in memory.
    const isUsed = new Uint8Array(values.length);
    for (let i = 0; i < codes.length; i++) isUsed[codes[i]] = 1;
    for (let code = 0; code < isUsed.length; code++) {
      if (isUsed[code] === 1 && verdicts[code] === UNKNOWN) verdicts[code] = test(values[code]) ? PASSES : FAILS;
    }
  }
  for (let i = 0; i < marks.length; i++) {
    if (numbers === null || Number.isNaN(numbers[i])) marks[i] = verdicts[codes === null ? 0 : codes[i]] - FAILS;
  }
}

/** 1 for each item that passes, else 0. */
export function markCells(cells: Cells, { number, other }: CellTest): Uint8Array {
  const marks = new Uint8Array(cells.length);
  if (cells.numbers !== null && typeof number === 'object') markSpan(cells.numbers, number, marks);
  if (cells.numbers !== null && typeof number === 'function') markNumbers(cells.numbers, number, marks);
  markOthers(cells, other, marks);
  return marks;
}

/** {@link markCells} for slots of a vector. A test on text reads a host's rows as they are, since encoding costs more. */
export function markVector(vector: Vector, slots: Slots, test: CellTest): Uint8Array {
  const { number, other } = test;
  if (vector.isEncoded || typeof number === 'object') return markCells(vector.gather(slots), test);
  const marks = new Uint8Array(slots.length);
  for (let i = 0; i < slots.length; i++) {
    const value = vector.get(slots[i]);
    if (typeof value === 'number' ? number?.(value) : other(value)) marks[i] = 1;
  }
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

/** `slots` without `part`, which holds some of them in the same order. */
export function otherSlots(slots: Slots, part: Slots): Slots {
  if (part.length === 0) return slots;
  const rest = new Uint32Array(slots.length - part.length);
  for (let i = 0, skipped = 0; i - skipped < rest.length; i++) {
    if (skipped < part.length && slots[i] === part[skipped]) skipped++;
    else rest[i - skipped] = slots[i];
  }
  return rest;
}
