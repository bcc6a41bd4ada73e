import type { Scalar } from '../values/scalar.js';
import { BLANK_CODE, Dictionary, type Coded } from './dictionary.js';
import { SlotSet, pickSlots } from './slots.js';
import { TEXTS_PREPARED } from './text-index.js';

/**
 * A flat list of values, which is what kernels read and write and what patches carry. Item `i` is `numbers[i]`
 * unless that is NaN, and else the dictionary's value for `codes[i]`. A missing array means all NaN or all blank,
 * and the code beside a number is blank. Lists share their arrays, so never write to one that you didn't make.
 */
export interface Cells {
  readonly length: number;
  readonly numbers: Float64Array | null;
  readonly codes: Uint32Array | null;
  readonly dictionary: Dictionary;
}

export function cellAt({ numbers, codes, dictionary }: Cells, index: number): Scalar {
  if (numbers !== null && !Number.isNaN(numbers[index])) return numbers[index];
  return codes === null ? null : dictionary.values[codes[index]];
}

/** {@link Cells} that start blank and are filled in any order. */
export class CellsBuilder implements Cells {
  numbers: Float64Array | null = null;
  codes: Uint32Array | null = null;

  constructor(
    readonly length: number,
    readonly dictionary = new Dictionary(),
  ) {}

  set(index: number, value: Scalar): void {
    if (typeof value === 'number') this.setNumber(index, value);
    else this.setCode(index, this.dictionary.codeOf(value));
  }

  setNumber(index: number, value: number): void {
    (this.numbers ??= new Float64Array(this.length).fill(NaN))[index] = value;
    if (this.codes !== null) this.codes[index] = BLANK_CODE;
  }

  setCode(index: number, code: number): void {
    if (this.numbers !== null) this.numbers[index] = NaN;
    if (code !== BLANK_CODE || this.codes !== null) (this.codes ??= new Uint32Array(this.length))[index] = code;
  }
}

export function buildCells(length: number, valueAt: (index: number) => Scalar): Cells {
  const cells = new CellsBuilder(length);
  for (let i = 0; i < length; i++) cells.set(i, valueAt(i));
  return cells;
}

export function cellsOf(values: readonly Scalar[]): Cells {
  return buildCells(values.length, (i) => values[i]);
}

export function repeatCell(value: Scalar, length: number): Cells {
  const dictionary = new Dictionary();
  const numbers = typeof value === 'number' ? new Float64Array(length).fill(value) : null;
  const isCoded = typeof value !== 'number' && value !== null;
  return {
    length,
    numbers,
    codes: isCoded ? new Uint32Array(length).fill(dictionary.codeOf(value)) : null,
    dictionary,
  };
}

/** The items at the given indexes. */
export function pickCells(cells: Cells, indexes: Uint32Array): Cells {
  const { length } = indexes;
  const numbers = cells.numbers && new Float64Array(length);
  const codes = cells.codes && new Uint32Array(length);
  if (numbers && cells.numbers) for (let i = 0; i < length; i++) numbers[i] = cells.numbers[indexes[i]];
  if (codes && cells.codes) for (let i = 0; i < length; i++) codes[i] = cells.codes[indexes[i]];
  return { length, numbers, codes, dictionary: cells.dictionary };
}

/** The same values, coded by another dictionary, which gains those that it lacks. */
export function recoded(cells: Cells, dictionary: Dictionary): Cells {
  const { length, numbers, codes } = cells;
  const { values } = cells.dictionary;
  if (codes === null || cells.dictionary === dictionary) return cells;
  if (length * 16 < values.length) {
    return { length, numbers, codes: codes.map((code) => dictionary.codeOf(values[code])), dictionary };
  }
  const used = SlotSet.of(codes).toSlots();
  const newCodes = new Uint32Array(values.length);
  for (let from = 0; from < used.length; from += TEXTS_PREPARED) {
    const batch = used.subarray(from, from + TEXTS_PREPARED);
    dictionary.codesOf(Array.from(batch, (code) => values[code])).forEach((code, i) => (newCodes[batch[i]] = code));
  }
  return { length, numbers, codes: pickSlots(newCodes, codes), dictionary };
}

/** Remembers `compute`'s answer for each code of `cells`, so that work on text is done once per distinct value. */
export function oncePerCode<T>(cells: Cells, compute: (value: Coded) => T): (code: number) => T {
  const { values } = cells.dictionary;
  if (cells.length * 16 < values.length) return (code) => compute(values[code]);
  const answers = new Array<T | undefined>(values.length).fill(undefined);
  return (code) => answers[code] ?? (answers[code] = compute(values[code]));
}

/** Applies `change` to each item, calling it once per distinct value that isn't a number. */
export function mapCells(cells: Cells, change: (value: Scalar) => Scalar): Cells {
  const { length, numbers, codes } = cells;
  const result = new CellsBuilder(length);
  const changeCode = oncePerCode(cells, (value) => {
    const changed = change(value);
    return typeof changed === 'number' ? { number: changed } : result.dictionary.codeOf(changed);
  });
  for (let i = 0; i < length; i++) {
    if (numbers !== null && !Number.isNaN(numbers[i])) {
      result.set(i, change(numbers[i]));
      continue;
    }
    const changed = changeCode(codes === null ? BLANK_CODE : codes[i]);
    if (typeof changed === 'number') result.setCode(i, changed);
    else result.setNumber(i, changed.number);
  }
  return result;
}

/** The index of the first item whose value isn't a number and passes the test, or -1. */
export function findCoded(cells: Cells, test: (value: Coded) => boolean): number {
  const { codes } = cells;
  if (codes === null) return -1;
  if (codes.length > cells.dictionary.size && !cells.dictionary.values.some((value) => value !== null && test(value)))
    return -1;
  const passes = oncePerCode(cells, test);
  return codes.findIndex((code) => code !== BLANK_CODE && passes(code));
}

/** Roughly the memory that the list keeps alive, for bounding the history. */
export function bytesOfCells({ numbers, codes }: Cells): number {
  const TYPICAL_TEXT_SHARE = 3;
  return (numbers?.byteLength ?? 0) + (codes?.byteLength ?? 0) * TYPICAL_TEXT_SHARE;
}
