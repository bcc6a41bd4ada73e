import { CHUNK_BITS, CHUNK_MASK, CHUNK_SIZE, type Slot } from './slots.js';

type Id = string | number | undefined;

/** A chunk's ids end to end, and where each starts. */
interface Packed {
  readonly text: string;
  readonly starts: Uint16Array;
}

const LONGEST_PACKED = 2 ** 16 - 1;

function packed(ids: Id[]): Id[] | Packed {
  const starts = new Uint16Array(CHUNK_SIZE + 1);
  for (let i = 0; i < CHUNK_SIZE; i++) {
    const id = ids[i];
    if (typeof id !== 'string' || starts[i] + id.length > LONGEST_PACKED) return ids;
    starts[i + 1] = starts[i] + id.length;
  }
  return { text: ids.join(''), starts };
}

/** The id of each slot that has one. A full chunk of short texts is kept as one string, in less than half the memory. */
export class IdList {
  readonly #chunks: (Id[] | Packed | undefined)[] = [];

  get(slot: Slot): Id {
    const chunk = this.#chunks[slot >>> CHUNK_BITS];
    const offset = slot & CHUNK_MASK;
    if (chunk === undefined || Array.isArray(chunk)) return chunk?.[offset];
    return chunk.text.slice(chunk.starts[offset], chunk.starts[offset + 1]);
  }

  /** Forgets the ids from a slot on. */
  truncate(end: Slot): void {
    const index = end >>> CHUNK_BITS;
    if (index >= this.#chunks.length) return;
    const kept = Array.from({ length: end & CHUNK_MASK }, (_, offset) => this.get(index * CHUNK_SIZE + offset));
    this.#chunks.splice(index, Infinity, kept);
  }

  /** Gives an id to a slot that has none. */
  add(slot: Slot, id: string | number): void {
    const index = slot >>> CHUNK_BITS;
    // Only a chunk without a free slot is ever packed.
    const ids = (this.#chunks[index] ??= []) as Id[];
    ids[slot & CHUNK_MASK] = id;
    if (ids.length === CHUNK_SIZE) this.#chunks[index] = packed(ids);
  }
}
