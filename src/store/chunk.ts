import type { Scalar } from '../values/scalar.js';
import { BLANK_CODE, type Dictionary } from './dictionary.js';
import { CHUNK_SIZE, type Slot } from './slots.js';

/** Reads a cell from wherever the data arrived in, such as the host's row objects. */
export type CellSource = (slot: Slot) => Scalar;

type Codes = Uint8Array | Uint16Array | Uint32Array;

function codesFor(largestCode: number, length: number): Codes {
  if (largestCode < 2 ** 8) return new Uint8Array(length);
  return largestCode < 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

/**
 * Up to `CHUNK_SIZE` consecutive slots of a column, laid out as `Cells` are but with the narrowest codes that fit.
 * Only its maker writes to it; after that versions share it, and all gain when one of them encodes it.
 */
export class Chunk {
  numbers: Float64Array | null = null;
  codes: Codes | null = null;
  #largestCode = BLANK_CODE;

  constructor(
    public length: number,
    /** Where the cells still are, until the chunk is encoded. */
    public source: CellSource | null = null,
  ) {}

  /** Reads an encoded chunk. */
  get(offset: number, dictionary: Dictionary): Scalar {
    const { numbers, codes } = this;
    if (numbers !== null && !Number.isNaN(numbers[offset])) return numbers[offset];
    return codes === null ? null : dictionary.values[codes[offset]];
  }

  set(offset: number, value: Scalar, dictionary: Dictionary): void {
    if (typeof value === 'number') this.setNumber(offset, value);
    else this.setCode(offset, dictionary.codeOf(value));
  }

  setNumber(offset: number, value: number): void {
    (this.numbers ??= new Float64Array(this.length).fill(NaN))[offset] = value;
    if (this.codes !== null) this.codes[offset] = BLANK_CODE;
  }

  setNumbers(offset: number, values: Float64Array): void {
    (this.numbers ??= new Float64Array(this.length).fill(NaN)).set(values, offset);
    this.codes?.fill(BLANK_CODE, offset, offset + values.length);
  }

  setCode(offset: number, code: number): void {
    if (this.numbers !== null) this.numbers[offset] = NaN;
    if (code > this.#largestCode) this.#widenFor(code);
    if (this.codes !== null) this.codes[offset] = code;
  }

  /** Copies the cells out of the source, and lets go of it. */
  encode(firstSlot: Slot, dictionary: Dictionary): void {
    const { source } = this;
    if (source === null) return;
    const values = readSource(source, firstSlot, this.length);
    for (let offset = 0; offset < values.length; offset++) this.set(offset, values[offset], dictionary);
    this.source = null;
  }

  /** A copy of an encoded chunk that reaches `offset`. Small sheets keep small chunks. */
  copyReaching(offset: number): Chunk {
    const copy = new Chunk(offset < this.length ? this.length : Math.min(CHUNK_SIZE, Math.max(16, offset * 4)));
    if (this.numbers !== null) {
      copy.numbers = new Float64Array(copy.length).fill(NaN, this.length);
      copy.numbers.set(this.numbers);
    }
    if (this.codes !== null) {
      copy.#widenFor(this.#largestCode);
      copy.codes?.set(this.codes);
    }
    return copy;
  }

  #widenFor(code: number): void {
    const wider = codesFor(code, this.length);
    if (this.codes !== null) wider.set(this.codes);
    this.codes = wider;
    this.#largestCode = 2 ** (8 * wider.BYTES_PER_ELEMENT) - 1;
  }
}

/** Written to only so that the reads which warm the cache aren't optimized away. */
const warmed = new Uint16Array(1);

/** Reads a run of slots. A host's texts lie all over memory; touching them in one tight loop fetches them side by side. */
export function readSource(source: CellSource, firstSlot: Slot, count: number): Scalar[] {
  const values = new Array<Scalar>(count).fill(null);
  for (let i = 0; i < count; i++) values[i] = source(firstSlot + i);
  for (let i = 0; i < count; i++) {
    const value = values[i];
    if (typeof value === 'string' && value !== '') warmed[0] = value.charCodeAt(value.length - 1);
  }
  return values;
}
