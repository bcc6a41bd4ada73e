const TAG_BITS = 6;
const TAG_MASK = (1 << TAG_BITS) - 1;
const MAX_LOAD = 0.7;

function hash(text: string): number {
  let h = text.length;
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193);
  h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);
  return (h ^ (h >>> 13)) >>> 0;
}

/**
 * Finds the position of a text in a list that its owner keeps. It takes about six bytes an entry, where a `Map`
 * takes forty. Each bucket holds a position and a few bits of the hash, so that most misses read no string.
 */
export class TextIndex {
  size = 0;
  #buckets: Uint32Array;
  readonly #textAt: (position: number) => string;

  constructor(textAt: (position: number) => string, expectedSize = 8) {
    this.#textAt = textAt;
    this.#buckets = new Uint32Array(Math.ceil(expectedSize / MAX_LOAD) + 2);
  }

  /** The position of `text`, or -1. */
  find(text: string): number {
    return (this.#buckets[this.#bucketOf(text, hash(text))] >>> TAG_BITS) - 1;
  }

  /** The position that `text` already has; if it has none, it is entered at `position`, which is returned. */
  findOrAdd(text: string, position: number): number {
    if (this.size >= this.#buckets.length * MAX_LOAD) this.#grow();
    const code = hash(text);
    const bucket = this.#bucketOf(text, code);
    const entry = this.#buckets[bucket];
    if (entry !== 0) return (entry >>> TAG_BITS) - 1;
    this.#buckets[bucket] = ((position + 1) << TAG_BITS) | (code & TAG_MASK);
    this.size++;
    return position;
  }

  #bucketOf(text: string, code: number): number {
    const buckets = this.#buckets;
    const tag = code & TAG_MASK;
    for (let bucket = Math.floor((code / 2 ** 32) * buckets.length); ; bucket++) {
      if (bucket === buckets.length) bucket = 0;
      const entry = buckets[bucket];
      if (entry === 0 || ((entry & TAG_MASK) === tag && this.#textAt((entry >>> TAG_BITS) - 1) === text)) return bucket;
    }
  }

  #grow(): void {
    const old = this.#buckets;
    const buckets = (this.#buckets = new Uint32Array(old.length * (old.length < 100_000 ? 4 : 2)));
    // By position, so that the texts are read in the order in which they lie in memory. No two are equal.
    const entries = new Uint32Array(old.reduce((last, entry) => Math.max(last, entry >>> TAG_BITS), 0) + 1);
    for (let i = 0; i < old.length; i++) entries[old[i] >>> TAG_BITS] = old[i];
    for (let position = 1; position < entries.length; position++) {
      if (entries[position] === 0) continue;
      let bucket = Math.floor((hash(this.#textAt(position - 1)) / 2 ** 32) * buckets.length);
      while (buckets[bucket] !== 0) bucket = (bucket + 1) % buckets.length;
      buckets[bucket] = entries[position];
    }
  }
}
