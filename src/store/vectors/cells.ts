import { LIGHT_STEP, STEP, atOnce, inSteps, type Sliced } from '../../base/slices.js';
import type { Scalar } from '../../values/scalar.js';
import { bytesOfValue, BLANK_CODE, Dictionary, type Coded } from './dictionary.js';
import { pickSlots } from '../rows/slots.js';
import { warmTexts } from './text-index.js';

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

  /** Fills items that are still blank. */
  setRun(first: number, values: readonly Scalar[]): void {
    (this.codes ??= new Uint32Array(this.length)).set(this.dictionary.codesOf(values), first);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (typeof value === 'number') this.setNumber(first + i, value);
    }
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

/** The list of what `valueAt` gives. Once there are many distinct texts, they are coded in batches. */
export function* buildingCells(
  length: number,
  valueAt: (index: number) => Scalar,
  dictionary?: Dictionary,
): Sliced<Cells> {
  const cells = new CellsBuilder(length, dictionary);
  yield* inSteps(length, (from, to) => fillRun(cells, from, to, valueAt));
  return cells;
}

export const buildCells = atOnce(buildingCells);

function fillRun(cells: CellsBuilder, from: number, to: number, valueAt: (index: number) => Scalar): void {
  if (cells.dictionary.prefersBatches) {
    const values = new Array<Scalar>(to - from).fill(null);
    for (let i = from; i < to; i++) values[i - from] = valueAt(i);
    cells.setRun(from, values);
  } else for (let i = from; i < to; i++) cells.set(i, valueAt(i));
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
export function pickCells({ numbers, codes, dictionary }: Cells, indexes: Uint32Array): CellsBuilder {
  const picked = new CellsBuilder(indexes.length, dictionary);
  picked.numbers = numbers && pickNumbers(numbers, indexes);
  picked.codes = codes && pickSlots(codes, indexes);
  return picked;
}

function pickNumbers(numbers: Float64Array, indexes: Uint32Array): Float64Array {
  const picked = new Float64Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) picked[i] = numbers[indexes[i]];
  return picked;
}

/** The values of the items at some indexes, or blank for a number, fetched from memory side by side. */
export function codedAt({ codes, dictionary }: Cells, indexes: Uint32Array): Coded[] {
  const values = new Array<Coded>(indexes.length).fill(null);
  for (let i = 0; codes && i < indexes.length; i++) values[i] = dictionary.values[codes[indexes[i]]];
  warmTexts(values);
  return values;
}

/** For each code of the list's dictionary, 1 if an item has that value. */
function usedCodes({ numbers, codes, dictionary }: Cells): Uint8Array {
  const isUsed = new Uint8Array(dictionary.size);
  if (codes === null) return isUsed;
  for (let i = 0; i < codes.length; i++) if (numbers === null || Number.isNaN(numbers[i])) isUsed[codes[i]] = 1;
  return isUsed;
}

/** Whether the list is so much shorter than its dictionary that nothing should be kept for each code. */
const isSparse = ({ length, dictionary }: Cells): boolean => length * 16 < dictionary.size;

/** What `change` gives for each of the list's codes, in the place of that code. */
function changedByCode(cells: Cells, dictionary: Dictionary, change: (value: Coded) => Scalar): Sliced<Cells> {
  const { values } = cells.dictionary;
  const isUsed = usedCodes(cells);
  return buildingCells(
    isUsed.length,
    (code) => {
      if (code % STEP === 0) warmTexts(values, code, Math.min(isUsed.length, code + STEP));
      return isUsed[code] === 1 ? change(values[code]) : null;
    },
    dictionary,
  );
}

/** The same values, coded by another dictionary, which gains those that it lacks. */
export function* recoding(cells: Cells, dictionary: Dictionary): Sliced<Cells> {
  const { length, numbers, codes } = cells;
  const { values } = cells.dictionary;
  if (codes === null || cells.dictionary === dictionary) return cells;
  const coded = isSparse(cells)
    ? yield* buildingCells(length, (i) => values[codes[i]], dictionary)
    : pickCells(yield* changedByCode(cells, dictionary, (value) => value), codes);
  return { length, numbers, codes: coded.codes, dictionary };
}

export const recoded = atOnce(recoding);

/** Remembers `compute`'s answer for each code of `cells`, so that work on text is done once per distinct value. */
export function oncePerCode<T>(cells: Cells, compute: (value: Coded) => T): (code: number) => T {
  const { values } = cells.dictionary;
  if (isSparse(cells)) return (code) => compute(values[code]);
  const answers = new Array<T | undefined>(values.length).fill(undefined);
  return (code) => answers[code] ?? (answers[code] = compute(values[code]));
}

/**
 * Applies `change` to each item, calling it once per distinct value that isn't a number. Results that are bound for a
 * column are best coded by its `dictionary.forResults()`.
 */
export function* mappingCells(
  cells: Cells,
  change: (value: Scalar) => Scalar,
  dictionary = new Dictionary(),
): Sliced<Cells> {
  const { length, numbers, codes } = cells;
  if (isSparse(cells)) return yield* buildingCells(length, (i) => change(cellAt(cells, i)), dictionary);
  const result = codes
    ? pickCells(yield* changedByCode(cells, dictionary, change), codes)
    : new CellsBuilder(length, dictionary);
  if (numbers === null && codes !== null) return result;
  let blank: Scalar | undefined;
  yield* inSteps(length, (from, to) => {
    for (let i = from; i < to; i++) {
      if (numbers !== null && !Number.isNaN(numbers[i])) result.set(i, change(numbers[i]));
      else if (codes === null) result.set(i, blank === undefined ? (blank = change(null)) : blank);
    }
  });
  return result;
}

export const mapCells = atOnce(mappingCells);

/** The index of the first item whose value isn't a number and passes the test, or -1. */
export function findCoded(cells: Cells, test: (value: Coded) => boolean): number {
  const { codes } = cells;
  if (codes === null) return -1;
  if (codes.length > cells.dictionary.size && !cells.dictionary.values.some((value) => value !== null && test(value)))
    return -1;
  const { values } = cells.dictionary;
  const hasFailed = isSparse(cells) ? undefined : new Uint8Array(values.length);
  for (let i = 0; i < codes.length; i++) {
    const code = codes[i];
    if (code === BLANK_CODE || hasFailed?.[code]) continue;
    if (test(values[code])) return i;
    if (hasFailed) hasFailed[code] = 1;
  }
  return -1;
}

/** Roughly the memory that the list takes, for bounding the history. */
export function bytesOfCells(cells: Cells): number {
  const { length, numbers, codes, dictionary } = cells;
  if (codes === null) return numbers?.byteLength ?? 0;
  const { values, bytes, size } = dictionary;
  const texts =
    length > LIGHT_STEP ? (bytes / size) * length : codes.reduce((sum, code) => sum + bytesOfValue(values[code]), 0);
  // A text is in the step that wrote it and in the one that overwrote it, so each is charged half.
  return (numbers?.byteLength ?? 0) + codes.byteLength + Math.min(texts, bytes) / 2;
}
