import type { Scalar } from '../../values/scalar.js';
import { BLANK_CODE, type Dictionary } from './dictionary.js';
import { CHUNK_SIZE, type Slot } from '../rows/slots.js';

/** Reads a cell from the data as it was loaded, such as the host's row objects. */
export interface CellSource {
  (slot: Slot): Scalar;
  /** A short cut: the values of a run of slots. */
  readonly readValues?: (firstSlot: Slot, count: number) => Scalar[];
  /** A short cut: fills `numbers` from a run of slots, NaN for a blank. It gives up, with false, at any other value. */
  readonly readNumbers?: (firstSlot: Slot, numbers: Float64Array) => boolean;
}

type Codes = Uint8Array | Uint16Array | Uint32Array;

function codesFor(largestCode: number, length: number): Codes {
  if (largestCode < 2 ** 8) return new Uint8Array(length);
  return largestCode < 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

/**
 * Up to `CHUNK_SIZE` consecutive slots of a column, laid out as `Cells` are but with the narrowest codes that fit. It
 * is written only while it is being built. Versions then share it, so it is encoded once for all of them.
 */
export class Chunk {
  numbers: Float64Array | null = null;
  codes: Codes | null = null;
  #largestCode = BLANK_CODE;
  #roomForNumbers?: () => Float64Array;

  constructor(
    public length: number,
    /** Where the cells still are, until the chunk is encoded. */
    public source: CellSource | null = null,
    /** Gives the array to encode into, if the cells turn out to be numbers. */
    roomForNumbers?: () => Float64Array,
  ) {
    this.#roomForNumbers = roomForNumbers;
  }

  /** A chunk around numbers that nobody writes to any more. */
  static around(numbers: Float64Array): Chunk {
    const chunk = new Chunk(numbers.length);
    chunk.numbers = numbers;
    return chunk;
  }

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
    // The first cell may be a header.
    const room = typeof source(firstSlot + this.length - 1) === 'number' ? this.#roomForNumbers?.() : undefined;
    if (room && source.readNumbers?.(firstSlot, room)) this.numbers = room;
    else this.#encodeValues(readSource(source, firstSlot, this.length), dictionary, room);
    this.source = null;
    this.#roomForNumbers = undefined;
  }

  #encodeValues(values: readonly Scalar[], dictionary: Dictionary, room: Float64Array | undefined): void {
    const codes = dictionary.codesOfLoaded(values);
    let allBits = BLANK_CODE;
    this.numbers = room?.fill(NaN) ?? null;
    for (let offset = 0; offset < values.length; offset++) {
      const value = values[offset];
      if (typeof value === 'number') this.setNumber(offset, value);
      allBits |= codes[offset];
    }
    if (allBits !== BLANK_CODE) this.#widenFor(allBits).set(codes);
  }

  /** A copy of an encoded chunk that reaches `offset`. Small sheets keep small chunks. */
  copyReaching(offset: number): Chunk {
    const copy = new Chunk(offset < this.length ? this.length : Math.min(CHUNK_SIZE, Math.max(16, offset * 4)));
    if (this.numbers !== null) {
      copy.numbers = new Float64Array(copy.length).fill(NaN, this.length);
      copy.numbers.set(this.numbers);
    }
    if (this.codes !== null) copy.#widenFor(this.#largestCode).set(this.codes);
    return copy;
  }

  /** The same cells for another dictionary, in which `newCodes` has the code for each of the old one's. */
  recoded(newCodes: Uint32Array): Chunk {
    const { length, source, numbers, codes } = this;
    if (source === null && codes === null) return this;
    const chunk = new Chunk(length, source);
    chunk.numbers = numbers;
    if (codes === null) return chunk;
    // No code grows.
    const own = chunk.#widenFor(this.#largestCode);
    for (let offset = 0; offset < length; offset++) own[offset] = newCodes[codes[offset]];
    return chunk;
  }

  #widenFor(code: number): Codes {
    const wider = codesFor(code, this.length);
    if (this.codes !== null) wider.set(this.codes);
    this.#largestCode = 2 ** (8 * wider.BYTES_PER_ELEMENT) - 1;
    return (this.codes = wider);
  }
}

/** Reads a run of slots. */
export function readSource(source: CellSource, firstSlot: Slot, count: number): Scalar[] {
  if (source.readValues) return source.readValues(firstSlot, count);
  const values = new Array<Scalar>(count).fill(null);
  for (let i = 0; i < count; i++) values[i] = source(firstSlot + i);
  return values;
}
