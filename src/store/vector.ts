import type { Scalar } from '../values/scalar.js';
import { CellsBuilder, oncePerCode, type Cells } from './cells.js';
import { Chunk, type CellSource } from './chunk.js';
import { BLANK_CODE, Dictionary } from './dictionary.js';
import {
  CHUNK_BITS,
  CHUNK_MASK,
  CHUNK_SIZE,
  SlotList,
  isSlotRange,
  slotRange,
  type Slot,
  type Slots,
} from './slots.js';

const NO_CHUNK = new Chunk(0);
/** Reading fewer cells than this isn't worth encoding their chunks. */
const FEW_CELLS = 512;

function readSlot(chunks: readonly Chunk[], dictionary: Dictionary, slot: Slot): Scalar {
  const index = slot >>> CHUNK_BITS;
  if (index >= chunks.length) return null;
  const chunk = chunks[index];
  const offset = slot & CHUNK_MASK;
  if (offset >= chunk.length) return null;
  return chunk.source === null ? chunk.get(offset, dictionary) : chunk.source(slot);
}

function encodedChunk(chunks: readonly Chunk[], dictionary: Dictionary, index: number): Chunk {
  if (index >= chunks.length) return NO_CHUNK;
  const chunk = chunks[index];
  if (chunk.source !== null) chunk.encode(index * CHUNK_SIZE, dictionary);
  return chunk;
}

/** One value for each slot, blank where nothing was written. Immutable: a write shares every chunk that it leaves alone. */
export class Vector {
  static readonly EMPTY = new Vector([], new Dictionary());

  readonly #chunks: readonly Chunk[];
  /** Every chunk before this one is encoded. */
  #encodedUpTo = 0;

  constructor(
    chunks: readonly Chunk[],
    readonly dictionary: Dictionary,
  ) {
    this.#chunks = chunks;
  }

  /** A vector that reads `source` until its chunks are encoded, which makes loading free. */
  static lazy(length: number, source: CellSource): Vector {
    const chunks = Array.from(
      { length: Math.ceil(length / CHUNK_SIZE) },
      (_, index) => new Chunk(Math.min(CHUNK_SIZE, length - index * CHUNK_SIZE), source),
    );
    return new Vector(chunks, new Dictionary());
  }

  /** The cells in slots 0, 1, 2 and so on. */
  static from(cells: Cells): Vector {
    return Vector.EMPTY.with(slotRange(0, cells.length), cells);
  }

  /** Whether nothing was ever written. */
  get isEmpty(): boolean {
    return this.#chunks.length === 0;
  }

  /** How many slots its chunks have room for. */
  get capacity(): number {
    return this.#chunks.reduce((sum, { length }) => sum + length, 0);
  }

  /** While false, a large {@link gather} first has to encode; one pass of {@link get} is then cheaper. */
  get isEncoded(): boolean {
    const chunks = this.#chunks;
    while (this.#encodedUpTo < chunks.length && chunks[this.#encodedUpTo].source === null) this.#encodedUpTo++;
    return this.#encodedUpTo === chunks.length;
  }

  get(slot: Slot): Scalar {
    return readSlot(this.#chunks, this.dictionary, slot);
  }

  /** The chunk of the slots from `index * CHUNK_SIZE`, for a scan that copies nothing. Never write to it. */
  chunkAt(index: number, form: 'encoded' | 'as it is'): Chunk {
    return form === 'encoded' ? this.#encoded(index) : (this.#chunks[index] ?? NO_CHUNK);
  }

  /** A flat copy of the values in the given slots, coded by this vector's dictionary. */
  gather(slots: Slots): Cells {
    const cells = new CellsBuilder(slots.length, this.isEmpty ? new Dictionary() : this.dictionary);
    if (this.isEmpty) return cells;
    if (slots.length < FEW_CELLS) slots.forEach((slot, i) => cells.set(i, this.get(slot)));
    else if (isSlotRange(slots)) this.#copyBlocks(slots[0], cells);
    else this.#copyScattered(slots, cells);
    return cells;
  }

  /** This vector with item `i` of `cells` in `slots[i]`. Of repeated slots the last wins. */
  with(slots: Slots, cells: Cells): Vector {
    const writer = this.isEmpty ? new VectorWriter([], cells.dictionary) : this.write();
    writer.setAll(slots, cells);
    return writer.finish();
  }

  /** Starts a run of single writes that copies each chunk once. */
  write(): VectorWriter {
    return new VectorWriter([...this.#chunks], this.isEmpty ? new Dictionary() : this.dictionary);
  }

  /** Encodes one more chunk, and says whether there was one. */
  encodeNext(): boolean {
    if (this.isEncoded) return false;
    this.#encoded(this.#encodedUpTo);
    return true;
  }

  /** The slots whose values differ from `other`'s, ascending. Shared chunks cost nothing. */
  changedSlots(other: Vector): Slots {
    const changed = new SlotList();
    const count = this === other ? 0 : Math.max(this.#chunks.length, other.#chunks.length);
    for (let index = 0; index < count; index++) {
      if (this.#chunks[index] === other.#chunks[index]) continue;
      const [mine, theirs] = [this.#encoded(index), other.#encoded(index)];
      const first = index * CHUNK_SIZE;
      if (mine.numbers && theirs.numbers && !mine.codes && !theirs.codes && mine.length === theirs.length) {
        noteChangedNumbers(mine.numbers, theirs.numbers, first, changed);
        continue;
      }
      for (let offset = 0, end = Math.max(mine.length, theirs.length); offset < end; offset++) {
        const a = offset < mine.length ? mine.get(offset, this.dictionary) : null;
        const b = offset < theirs.length ? theirs.get(offset, other.dictionary) : null;
        if (a !== b) changed.push(first + offset);
      }
    }
    const slots = changed.finish();
    const isRun = slots.length > 0 && slots[slots.length - 1] - slots[0] === slots.length - 1;
    return isRun ? slotRange(slots[0], slots[0] + slots.length) : slots;
  }

  #encoded(index: number): Chunk {
    return encodedChunk(this.#chunks, this.dictionary, index);
  }

  #copyBlocks(first: Slot, cells: CellsBuilder): void {
    for (let at = 0; at < cells.length;) {
      const { numbers, codes } = this.#encoded((first + at) >>> CHUNK_BITS);
      const from = (first + at) & CHUNK_MASK;
      const to = Math.min(CHUNK_SIZE, from + cells.length - at);
      if (numbers) (cells.numbers ??= new Float64Array(cells.length).fill(NaN)).set(numbers.subarray(from, to), at);
      if (codes) (cells.codes ??= new Uint32Array(cells.length)).set(codes.subarray(from, to), at);
      at += to - from;
    }
  }

  #copyScattered(slots: Slots, cells: CellsBuilder): void {
    if (!this.isEncoded) for (let i = 0; i < slots.length; i++) this.#encoded(slots[i] >>> CHUNK_BITS);
    const [numbers, codes] = [this.#chunks.map((chunk) => chunk.numbers), this.#chunks.map((chunk) => chunk.codes)];
    if (numbers.some(Boolean)) cells.numbers = pickNumbers(numbers, slots);
    if (codes.some(Boolean)) cells.codes = pickCodes(codes, slots);
  }
}

function noteChangedNumbers(a: Float64Array, b: Float64Array, first: Slot, changed: SlotList): void {
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i] && !(Number.isNaN(a[i]) && Number.isNaN(b[i]))) changed.push(first + i);
  }
}

// These two loops are kept short and apart, so that the processor fetches many far-flung cells side by side.
function pickNumbers(chunks: readonly Chunk['numbers'][], slots: Slots): Float64Array {
  const picked = new Float64Array(slots.length);
  for (let i = 0; i < slots.length; i++) {
    const numbers = chunks[slots[i] >>> CHUNK_BITS];
    const offset = slots[i] & CHUNK_MASK;
    picked[i] = numbers && offset < numbers.length ? numbers[offset] : NaN;
  }
  return picked;
}

function pickCodes(chunks: readonly Chunk['codes'][], slots: Slots): Uint32Array {
  const picked = new Uint32Array(slots.length);
  for (let i = 0; i < slots.length; i++) {
    const codes = chunks[slots[i] >>> CHUNK_BITS];
    const offset = slots[i] & CHUNK_MASK;
    picked[i] = codes && offset < codes.length ? codes[offset] : BLANK_CODE;
  }
  return picked;
}

/** A vector being changed. It reads its own writes, and must not be used after {@link finish}. */
export class VectorWriter {
  readonly #chunks: Chunk[];
  readonly #dictionary: Dictionary;
  readonly #isOwn: boolean[] = [];

  constructor(chunks: Chunk[], dictionary: Dictionary) {
    this.#chunks = chunks;
    this.#dictionary = dictionary;
  }

  get(slot: Slot): Scalar {
    return readSlot(this.#chunks, this.#dictionary, slot);
  }

  set(slot: Slot, value: Scalar): void {
    this.#ownChunk(slot).set(slot & CHUNK_MASK, value, this.#dictionary);
  }

  setAll(slots: Slots, cells: Cells): void {
    const { numbers, codes } = cells;
    if (numbers !== null && codes === null && isSlotRange(slots)) return this.#setNumbers(slots[0], numbers);
    const recode = cells.dictionary === this.#dictionary ? null : oncePerCode(cells, (v) => this.#dictionary.codeOf(v));
    let [index, chunk] = [-1, NO_CHUNK];
    for (let i = 0; i < slots.length; i++) {
      const offset = slots[i] & CHUNK_MASK;
      if (slots[i] >>> CHUNK_BITS !== index || offset >= chunk.length) {
        index = slots[i] >>> CHUNK_BITS;
        chunk = this.#ownChunk(slots[i]);
      }
      if (numbers !== null && !Number.isNaN(numbers[i])) chunk.setNumber(offset, numbers[i]);
      else if (codes === null) chunk.setCode(offset, BLANK_CODE);
      else chunk.setCode(offset, recode === null ? codes[i] : recode(codes[i]));
    }
  }

  finish(): Vector {
    const vector = new Vector(this.#chunks, this.#dictionary);
    const capacity = this.#chunks.length * CHUNK_SIZE;
    if (this.#dictionary.size <= 3 * capacity || capacity === 0) return vector;
    // Most of the dictionary is values that were overwritten, so start a new one.
    const compact = Vector.lazy(capacity, (slot) => vector.get(slot));
    while (compact.encodeNext());
    return compact;
  }

  /** Copies a run of numbers and blanks a chunk at a time. */
  #setNumbers(first: Slot, numbers: Float64Array): void {
    for (let at = 0; at < numbers.length;) {
      const offset = (first + at) & CHUNK_MASK;
      const count = Math.min(CHUNK_SIZE - offset, numbers.length - at);
      this.#ownChunk(first + at + count - 1).setNumbers(offset, numbers.subarray(at, at + count));
      at += count;
    }
  }

  #ownChunk(slot: Slot): Chunk {
    const index = slot >>> CHUNK_BITS;
    const offset = slot & CHUNK_MASK;
    if (this.#isOwn[index] && offset < this.#chunks[index].length) return this.#chunks[index];
    while (this.#chunks.length <= index) this.#chunks.push(NO_CHUNK);
    this.#isOwn[index] = true;
    const shared = encodedChunk(this.#chunks, this.#dictionary, index);
    return (this.#chunks[index] = shared.copyReaching(index === 0 ? offset : CHUNK_MASK));
  }
}
