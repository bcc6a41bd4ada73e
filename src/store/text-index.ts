const TAG_BITS = 6;
const TAG_MASK = (1 << TAG_BITS) - 1;
const MAX_LOAD = 0.7;
/** A table this small stays in the processor's cache. */
const CACHED_BUCKETS = 4096;
/** How many texts to {@link TextIndex.prepare} at once, so that what is fetched is still there when it is used. */
export const TEXTS_PREPARED = 1024;
/** Hashes stay small enough for every engine to pass them around as plain integers. */
const HASHES = 2 ** 30;

function hash(text: string): number {
  let h = text.length;
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193);
  h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);
  return (h ^ (h >>> 13)) & (HASHES - 1);
}

const homeOf = (code: number, buckets: Uint32Array): number => (code * (1 / HASHES) * buckets.length) | 0;

/** Fresh memory that is read before it is written costs the system two page faults, so it is written first. */
const emptyBuckets = (count: number): Uint32Array => new Uint32Array(count).fill(0);

/** Written to only so that the reads which warm the cache aren't optimized away. */
const warmed = new Uint16Array(1);

/** Texts lie all over memory. Touching many in one tight loop lets the processor fetch them side by side. */
export function warmTexts(values: readonly unknown[]): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === 'string' && value !== '') warmed[0] = value.charCodeAt(value.length - 1);
  }
}

/**
 * Finds the position of a text in a list that its owner keeps. It takes about six bytes an entry, where a `Map`
 * takes forty. Each bucket holds a position and a few bits of the hash, so that most misses read no string.
 */
export class TextIndex {
  size = 0;
  #buckets: Uint32Array;
  #lastPosition = 0;
  readonly #textAt: (position: number) => string;

  constructor(textAt: (position: number) => string, expectedSize = 8) {
    this.#textAt = textAt;
    this.#buckets = emptyBuckets(Math.ceil(expectedSize / MAX_LOAD) + 2);
  }

  /**
   * The hash of each text among the values, for {@link find} and {@link findOrAdd}. Their buckets are fetched now, side
   * by side, which is quicker than waiting for memory in each look-up.
   */
  prepare(values: readonly unknown[]): Int32Array {
    const buckets = this.#buckets;
    const codes = new Int32Array(values.length);
    for (let i = 0; i < codes.length; i++) {
      const value = values[i];
      if (typeof value === 'string') codes[i] = hash(value);
    }
    if (buckets.length < CACHED_BUCKETS) return codes;
    for (let i = 0; i < codes.length; i++) warmed[0] = buckets[homeOf(codes[i], buckets)];
    return codes;
  }

  /** Likewise fetches the texts that look-ups of these hashes will compare with, where those lie scattered. */
  warmMatches(codes: Int32Array): void {
    const buckets = this.#buckets;
    if (buckets.length < CACHED_BUCKETS) return;
    const likely = new Array<string>(codes.length).fill('');
    for (let i = 0; i < codes.length; i++) {
      const entry = buckets[this.#nextTagged(codes[i], homeOf(codes[i], buckets))];
      if (entry !== 0) likely[i] = this.#textAt((entry >>> TAG_BITS) - 1);
    }
    warmTexts(likely);
  }

  /** The position of `text`, or -1. */
  find(text: string, code = hash(text)): number {
    return (this.#buckets[this.#bucketOf(text, code)] >>> TAG_BITS) - 1;
  }

  /** The position that `text` already has; if it has none, it is entered at `position`, which is returned. */
  findOrAdd(text: string, position: number, code = hash(text)): number {
    if (this.size >= this.#buckets.length * MAX_LOAD) this.#grow();
    const bucket = this.#bucketOf(text, code);
    const entry = this.#buckets[bucket];
    if (entry !== 0) return (entry >>> TAG_BITS) - 1;
    this.#buckets[bucket] = ((position + 1) << TAG_BITS) | (code & TAG_MASK);
    this.size++;
    this.#lastPosition = Math.max(this.#lastPosition, position);
    return position;
  }

  /** The first bucket from `from` that is empty or has the hash's tag. */
  #nextTagged(code: number, from: number): number {
    const buckets = this.#buckets;
    for (let bucket = from; ; bucket++) {
      if (bucket === buckets.length) bucket = 0;
      if (buckets[bucket] === 0 || ((buckets[bucket] ^ code) & TAG_MASK) === 0) return bucket;
    }
  }

  #bucketOf(text: string, code: number): number {
    const buckets = this.#buckets;
    for (let bucket = homeOf(code, buckets); ; bucket++) {
      bucket = this.#nextTagged(code, bucket);
      if (buckets[bucket] === 0 || this.#textAt((buckets[bucket] >>> TAG_BITS) - 1) === text) return bucket;
    }
  }

  #grow(): void {
    const old = this.#buckets;
    const buckets = (this.#buckets = emptyBuckets(old.length * (old.length < 100_000 ? 4 : 2)));
    // By position, so that the texts are read in the order in which they lie in memory. No two are equal.
    const entries = new Uint32Array(this.#lastPosition + 2);
    for (let i = 0; i < old.length; i++) entries[old[i] >>> TAG_BITS] = old[i];
    for (let position = 1; position < entries.length; position++) {
      if (entries[position] === 0) continue;
      let bucket = homeOf(hash(this.#textAt(position - 1)), buckets);
      while (buckets[bucket] !== 0) bucket = (bucket + 1) % buckets.length;
      buckets[bucket] = entries[position];
    }
  }
}
