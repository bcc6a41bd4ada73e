import { isSameList } from '../../base/same.js';
import { pause, type Sliced } from '../../base/slices.js';
import type { Scalar } from '../../values/scalar.js';
import {
  CHUNK_BITS,
  CHUNK_MASK,
  CHUNK_SIZE,
  SlotSet,
  isSlotRange,
  slotRange,
  type Slot,
  type Slots,
} from '../rows/slots.js';
import { CellsBuilder, recoded, recoding, type Cells } from './cells.js';
import { Chunk, type CellSource } from './chunk.js';
import { BLANK_CODE, Dictionary } from './dictionary.js';
import { noteDifferences } from './differences.js';

const NO_CHUNK = new Chunk(0);
/** Reading fewer cells than this isn't worth encoding their chunks. */
const FEW_CELLS = 512;
const BYTES_PER_NUMBER = Float64Array.BYTES_PER_ELEMENT;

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

/** If the cells are numbers, the chunks put them end to end in one array. */
function unencodedChunks(length: number, source: CellSource): Chunk[] {
  let numbers: Float64Array | undefined;
  return Array.from({ length: Math.ceil(length / CHUNK_SIZE) }, (_, index) => {
    const [from, to] = [index * CHUNK_SIZE, Math.min(length, (index + 1) * CHUNK_SIZE)];
    return new Chunk(to - from, source, () => (numbers ??= new Float64Array(length)).subarray(from, to));
  });
}

/** The chunks with a dictionary that isn't mostly overwritten values, so that memory follows what the cells hold. */
function compacted(chunks: Chunk[], dictionary: Dictionary): [Chunk[], Dictionary] {
  if (!dictionary.isOvergrown) return [chunks, dictionary];
  const newCodes = new Uint32Array(dictionary.size);
  for (const { codes } of chunks) for (let i = 0; codes && i < codes.length; i++) newCodes[codes[i]] = 1;
  const smaller = dictionary.shrunk(newCodes);
  return smaller ? [chunks.map((chunk) => chunk.recoded(newCodes)), smaller] : [chunks, dictionary];
}

/** One value for each slot, blank where nothing was written. Immutable: a write shares every chunk that it leaves alone. */
export class Vector {
  static readonly EMPTY = new Vector([], new Dictionary());

  #listed: readonly Chunk[];
  /** Stands for the chunks of a lazy vector until one is needed, which a first paint does without. */
  #unlisted?: { readonly length: number; readonly source: CellSource };
  /** Every chunk before this one is encoded. */
  #encodedUpTo = 0;

  constructor(
    chunks: readonly Chunk[],
    readonly dictionary: Dictionary,
  ) {
    this.#listed = chunks;
  }

  /** A vector that reads `source` until its chunks are encoded, which makes loading free. */
  static lazy(length: number, source: CellSource): Vector {
    const vector = new Vector([], new Dictionary());
    if (length > 0) vector.#unlisted = { length, source };
    return vector;
  }

  /** The cells in slots 0, 1, 2 and so on. */
  static from(cells: Cells): Vector {
    return Vector.EMPTY.with(slotRange(0, cells.length), cells);
  }

  /** Whether nothing was ever written. */
  get isEmpty(): boolean {
    return !this.#unlisted && this.#listed.length === 0;
  }

  /** How many slots its chunks have room for. */
  get capacity(): number {
    return this.#unlisted?.length ?? this.#chunks.reduce((sum, { length }) => sum + length, 0);
  }

  /** While false, a large {@link gather} first has to encode; one pass of {@link get} is then cheaper. */
  get isEncoded(): boolean {
    const chunks = this.#chunks;
    while (this.#encodedUpTo < chunks.length && chunks[this.#encodedUpTo].source === null) this.#encodedUpTo++;
    return this.#encodedUpTo === chunks.length;
  }

  get(slot: Slot): Scalar {
    if (this.#unlisted) return slot >= 0 && slot < this.#unlisted.length ? this.#unlisted.source(slot) : null;
    return readSlot(this.#listed, this.dictionary, slot);
  }

  /** The chunk of the slots from `index * CHUNK_SIZE`, for a scan that copies nothing. Never write to it. */
  chunkAt(index: number, form: 'encoded' | 'as it is'): Chunk {
    return form === 'encoded' ? this.#encoded(index) : (this.#chunks[index] ?? NO_CHUNK);
  }

  /** The values in the given slots, coded by this vector's dictionary. They may share its memory: never write to them. */
  gather(slots: Slots): Cells {
    const cells = new CellsBuilder(slots.length, this.isEmpty ? new Dictionary() : this.dictionary);
    if (this.isEmpty) return cells;
    if (slots.length < FEW_CELLS) slots.forEach((slot, i) => cells.set(i, this.get(slot)));
    else if (isSlotRange(slots)) this.#copyBlocks(slots[0], cells);
    else this.#copyScattered(slots, cells);
    return cells;
  }

  /** {@link gather} in slices, since it may have to encode. */
  *gathering(slots: Slots): Sliced<Cells> {
    const stride = isSlotRange(slots) ? CHUNK_SIZE : 1;
    for (let i = 0; slots.length >= FEW_CELLS && i < slots.length && !this.isEncoded; i += stride) {
      const index = slots[i] >>> CHUNK_BITS;
      if (this.chunkAt(index, 'as it is').source === null) continue;
      if (i > 0) yield;
      this.#encoded(index);
    }
    const cells = this.gather(slots);
    yield* pause(slots.length);
    return cells;
  }

  /** The cells, coded so that {@link with} has no work left to do on their texts. */
  *coding(cells: Cells): Sliced<Cells> {
    const { dictionary } = this;
    if (this.isEmpty || cells.codes === null || dictionary.isOvergrown) return cells;
    if (!dictionary.isReadOnly) return yield* recoding(cells, dictionary);
    if (cells.length < FEW_CELLS) return cells;
    while (this.encodeNext()) yield;
    return yield* recoding(cells, dictionary.copy());
  }

  /** This vector with item `i` of `cells` in `slots[i]`. Of repeated slots the last wins. */
  with(slots: Slots, cells: Cells): Vector {
    if (slots.length === 0) return this;
    const isCoded =
      this.isEmpty ||
      cells.dictionary === this.dictionary ||
      (cells.dictionary.extends(this.dictionary) && this.isEncoded);
    const writer = isCoded ? new VectorWriter([...this.#chunks], cells.dictionary) : this.write();
    writer.setAll(slots, cells);
    return writer.finish();
  }

  /** Starts a run of single writes that copies each chunk once. */
  write(): VectorWriter {
    if (this.isEmpty) return new VectorWriter([], new Dictionary());
    if (!this.dictionary.isReadOnly) return new VectorWriter(...compacted([...this.#chunks], this.dictionary));
    // Chunks are shared with the copy, so they need their codes before it is made.
    while (this.encodeNext());
    return new VectorWriter([...this.#chunks], this.dictionary.copy());
  }

  /** Encodes one more chunk, and says whether there was one. */
  encodeNext(): boolean {
    if (this.isEncoded) return false;
    this.#encoded(this.#encodedUpTo);
    return true;
  }

  /** The slots that aren't blank, ascending. */
  filledSlots(): Slots {
    return this.changedSlots(Vector.EMPTY);
  }

  /** The slots whose values differ from `other`'s, ascending. Shared chunks cost nothing. */
  changedSlots(other: Vector): Slots {
    const changed = new SlotSet();
    const count = this === other ? 0 : Math.max(this.#chunks.length, other.#chunks.length);
    for (let index = 0; index < count; index++) {
      if (this.#chunks[index] === other.#chunks[index]) continue;
      const [mine, theirs] = [this.#encoded(index), other.#encoded(index)];
      noteDifferences(
        { ...mine, dictionary: this.dictionary },
        { ...theirs, dictionary: other.dictionary },
        changed,
        index * CHUNK_SIZE,
      );
    }
    return changed.toSlots();
  }

  get #chunks(): readonly Chunk[] {
    if (this.#unlisted) this.#listed = unencodedChunks(this.#unlisted.length, this.#unlisted.source);
    this.#unlisted = undefined;
    return this.#listed;
  }

  #encoded(index: number): Chunk {
    return encodedChunk(this.#chunks, this.dictionary, index);
  }

  #copyBlocks(first: Slot, cells: CellsBuilder): void {
    cells.numbers = this.#adjoiningNumbers(first, cells.length);
    if (cells.numbers) return;
    for (let at = 0; at < cells.length;) {
      const { numbers, codes } = this.#encoded((first + at) >>> CHUNK_BITS);
      const from = (first + at) & CHUNK_MASK;
      const to = Math.min(CHUNK_SIZE, from + cells.length - at);
      if (numbers) (cells.numbers ??= new Float64Array(cells.length).fill(NaN)).set(numbers.subarray(from, to), at);
      // A header's text leaves the numbers under it without codes.
      if (codes && (cells.codes || codes.subarray(from, to).some(Boolean))) {
        (cells.codes ??= new Uint32Array(cells.length)).set(codes.subarray(from, to), at);
      }
      at += to - from;
    }
  }

  /**
   * A column that was loaded or computed whole has its numbers end to end in one array, which needs no copy. The chunks
   * at its ends may be copies, since they also hold a header or a total.
   */
  #adjoiningNumbers(first: Slot, length: number): Float64Array | null {
    const [firstIndex, end] = [first >>> CHUNK_BITS, first + length];
    const { buffer, byteOffset = 0 } = this.#encoded(firstIndex + 1).numbers ?? {};
    const start = byteOffset - ((firstIndex + 1) * CHUNK_SIZE - first) * BYTES_PER_NUMBER;
    const bytes = length * BYTES_PER_NUMBER;
    // A short list would keep a long array alive.
    if (!buffer || start < 0 || start + bytes > buffer.byteLength || bytes * 2 < buffer.byteLength) return null;
    const whole = new Float64Array(buffer, start, length);
    for (let slot = first; slot < end; slot = (slot | CHUNK_MASK) + 1) {
      const { numbers, codes } = this.#encoded(slot >>> CHUNK_BITS);
      const [from, to] = [slot & CHUNK_MASK, Math.min(CHUNK_SIZE, end - (slot & ~CHUNK_MASK))];
      if (!numbers || numbers.length < to || codes?.subarray(from, to).some(Boolean)) return null;
      const isInPlace =
        numbers.buffer === buffer && numbers.byteOffset === start + (slot - from - first) * BYTES_PER_NUMBER;
      if (
        !isInPlace &&
        !isSameList(numbers.subarray(from, to), whole.subarray(slot - first, slot - first + to - from), Object.is)
      )
        return null;
    }
    return whole;
  }

  #copyScattered(slots: Slots, cells: CellsBuilder): void {
    if (!this.isEncoded) for (let i = 0; i < slots.length; i++) this.#encoded(slots[i] >>> CHUNK_BITS);
    const [numbers, codes] = [this.#chunks.map((chunk) => chunk.numbers), this.#chunks.map((chunk) => chunk.codes)];
    if (numbers.some(Boolean)) cells.numbers = pickNumbers(numbers, slots);
    if (!codes.some(Boolean) || cells.numbers?.includes(NaN) === false) return;
    const picked = pickCodes(codes, slots);
    cells.codes = picked.some(Boolean) ? picked : null;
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

  /** For a value whose code in the writer's dictionary is known. */
  setCode(slot: Slot, code: number): void {
    this.#ownChunk(slot).setCode(slot & CHUNK_MASK, code);
  }

  setAll(slots: Slots, cells: Cells): void {
    const { numbers, codes } = recoded(cells, this.#dictionary);
    if (numbers !== null && codes === null && isSlotRange(slots)) return this.#setNumbers(slots[0], numbers);
    let [index, chunk] = [-1, NO_CHUNK];
    for (let i = 0; i < slots.length; i++) {
      const offset = slots[i] & CHUNK_MASK;
      if (slots[i] >>> CHUNK_BITS !== index || offset >= chunk.length) {
        index = slots[i] >>> CHUNK_BITS;
        chunk = this.#ownChunk(slots[i]);
      }
      if (numbers !== null && !Number.isNaN(numbers[i])) chunk.setNumber(offset, numbers[i]);
      else chunk.setCode(offset, codes === null ? BLANK_CODE : codes[i]);
    }
  }

  /** The cells so far, with the codes that they have here. Writing may go on. */
  snapshot(): Vector {
    this.#isOwn.length = 0;
    return new Vector([...this.#chunks], this.#dictionary);
  }

  finish(): Vector {
    return new Vector(...compacted(this.#chunks, this.#dictionary));
  }

  /** Takes a run of numbers and blanks a chunk at a time. One that reaches every chunk is shared instead of copied. */
  #setNumbers(first: Slot, numbers: Float64Array): void {
    const isShared = first < CHUNK_SIZE && numbers.length > Math.max(1, this.#chunks.length - 2) * CHUNK_SIZE;
    for (let at = 0; at < numbers.length;) {
      const [index, offset] = [(first + at) >>> CHUNK_BITS, (first + at) & CHUNK_MASK];
      const slice = numbers.subarray(at, at + CHUNK_SIZE - offset);
      at += slice.length;
      if (isShared && offset === 0 && slice.length >= (this.#chunks[index]?.length ?? 0)) {
        this.#chunks[index] = Chunk.around(slice);
        this.#isOwn[index] = false;
      } else this.#ownChunk(first + at - 1).setNumbers(offset, slice);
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
