import { checkLimit } from '../../base/limits.js';
import { slotRange, type Slot } from '../../store/rows/slots.js';
import type { Cells } from '../../store/vectors/cells.js';
import { TEXTS_AT_ONCE } from '../../store/vectors/text-index.js';
import { VectorWriter, type Vector } from '../../store/vectors/vector.js';
import { plainDecimal } from '../../values/reading/numbers.js';
import type { Scalar } from '../../values/scalar.js';
import { fileDictionary } from '../file-dictionary.js';

const [MINUS, ZERO] = [45, 48];
const EXACT_DIGITS = 15;

/** What the plainly written numbers of a column, such as `-12.50`, have shown. */
export interface PlainNumbers {
  count: number;
  /** How many can only have a decimal point, and how many, like `1.234`, could as well have a thousands mark. */
  pointOnly: number;
  twoWays: number;
  twoWaysExample?: string;
  /** One whose decimals end in a zero. */
  paddedExample?: string;
  fewestDecimals: number;
  mostDecimals: number;
}

/**
 * A column's cells as the file spells them, kept until all are in and their type can be told. Text is stored once for
 * each distinct value; a plain number is stored as a number and its count of decimals, which gives its text back.
 */
export class SpelledColumn {
  readonly plain: PlainNumbers = { count: 0, pointOnly: 0, twoWays: 0, fewestDecimals: Infinity, mostDecimals: 0 };
  readonly #dictionary = fileDictionary();
  readonly #writer = new VectorWriter([], this.#dictionary);
  #decimals = new Uint8Array(0);
  #textCount = this.#dictionary.size;

  /** The cells so far. */
  get vector(): Vector {
    return this.#writer.snapshot();
  }

  /** The file's texts by their codes. The sheet may share the dictionary, and add its header and its edits to it. */
  get texts(): readonly Scalar[] {
    const { values } = this.#dictionary;
    return values.length > this.#textCount ? values.slice(0, this.#textCount) : values;
  }

  get isBlank(): boolean {
    return this.plain.count === 0 && this.texts.every((text) => typeof text !== 'string' || !text.trim());
  }

  /** Takes the cells of consecutive slots. */
  add(first: Slot, cells: readonly string[]): void {
    const texts: string[] = [];
    const slots = new Uint32Array(cells.length);
    for (let i = 0; i < cells.length; i++) {
      const text = cells[i];
      if (text === '' || this.#setPlainNumber(first + i, text)) continue;
      if (text.length > 10_000) checkLimit('charactersInCell', text.length, 'Shorten the longest text in the file.');
      slots[texts.push(text) - 1] = first + i;
    }
    const dictionary = this.#dictionary;
    for (let at = 0; at < texts.length; at += TEXTS_AT_ONCE) {
      const codes = new Uint32Array(dictionary.codesOf(texts.slice(at, at + TEXTS_AT_ONCE)).buffer);
      const { length } = codes;
      this.#writer.setAll(slots.subarray(at, at + length), { length, numbers: null, codes, dictionary });
    }
    this.#textCount = dictionary.size;
  }

  /** The text of a cell that is stored as a number. */
  spelling(slot: Slot, value: number): string {
    return value.toFixed(this.#decimals[slot] ?? 0);
  }

  #setPlainNumber(slot: Slot, text: string): boolean {
    const value = plainDecimal(text, '.');
    if (value === undefined) return false;
    const start = text.charCodeAt(0) === MINUS ? 1 : 0;
    const point = text.indexOf('.');
    const wholes = (point < 0 ? text.length : point) - start;
    const decimals = point < 0 ? 0 : text.length - point - 1;
    const startsWithZero = text.charCodeAt(start) === ZERO;
    // These couldn't be spelled again from their value.
    if (wholes + decimals > EXACT_DIGITS || (start === 1 && value === 0)) return false;

    const { plain } = this;
    plain.count++;
    if (decimals < plain.fewestDecimals) plain.fewestDecimals = decimals;
    if (decimals > 0) {
      if (decimals > plain.mostDecimals) plain.mostDecimals = decimals;
      if (decimals !== 3 || wholes > 3 || startsWithZero) plain.pointOnly++;
      else if (plain.twoWays++ === 0) plain.twoWaysExample = text;
      if (text.charCodeAt(text.length - 1) === ZERO) plain.paddedExample ??= text;
      if (slot >= this.#decimals.length) this.#growDecimals(slot);
      this.#decimals[slot] = decimals;
    }
    this.#writer.set(slot, value);
    return true;
  }

  #growDecimals(slot: Slot): void {
    const larger = new Uint8Array(slot * 2 + 64);
    larger.set(this.#decimals);
    this.#decimals = larger;
  }
}

/** The slots of a file's records. Those before them are left blank for its titles and its header. */
export interface RecordSlots {
  readonly firstRecord: Slot;
  readonly rowCount: number;
}

const BLOCK_ROWS = 16_384;

/** The records' cells in blocks that are quick to work through, each with its first slot. */
export function* blocksOfCells(
  vector: Vector,
  { firstRecord, rowCount }: RecordSlots,
): Generator<[first: Slot, cells: Cells]> {
  const end = firstRecord + rowCount;
  for (let first = firstRecord; first < end; first += BLOCK_ROWS) {
    yield [first, vector.gather(slotRange(first, Math.min(end, first + BLOCK_ROWS)))];
  }
}
