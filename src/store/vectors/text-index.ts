const MAX_LOAD = 0.8;
/** How many texts to look up at once, so that what is fetched ahead is still there when it is used. */
export const TEXTS_AT_ONCE = 1024;
/** Hashes stay small enough for every engine to pass them around as plain integers. */
const HASHES = 2 ** 30;
/** Unknown to whoever wrote the data, so that no file can be made of texts that all collide. */
const SEED = (Math.random() * HASHES) | 0;

function hashOf(text: string): number {
  let h = SEED ^ text.length;
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193);
  h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);
  return (h ^ (h >>> 13)) & (HASHES - 1);
}

/** A bucket is two words: a position plus one, or 0 where it is empty, and the hash of the text there. */
type Buckets = Int32Array;

/** Fresh memory that is read before it is written costs the system two page faults, so it is written first. */
const bucketsFor = (entries: number): Buckets => new Int32Array(2 * Math.ceil(entries / MAX_LOAD + 2)).fill(0);

const homeOf = (hash: number, buckets: Buckets): number => (hash * (1 / HASHES) * buckets.length) & ~1;

/** The first bucket from `from` that is empty or has the hash. */
function nextBucket(buckets: Buckets, hash: number, from: number): number {
  for (let bucket = from; ; bucket += 2) {
    if (bucket === buckets.length) bucket = 0;
    if (buckets[bucket] === 0 || buckets[bucket + 1] === hash) return bucket;
  }
}

/** Written to only so that the reads which warm the cache aren't optimized away. */
const warmed = new Uint16Array(1);

/** Texts lie all over memory. Touching many in one tight loop lets the processor fetch them side by side. */
export function warmTexts(values: readonly unknown[], from = 0, to = values.length): void {
  for (let i = from; i < to; i++) {
    const value = values[i];
    if (typeof value === 'string' && value !== '') warmed[0] = value.charCodeAt(value.length - 1);
  }
}

/**
 * Finds the position of a text in a list that its owner keeps. It takes about ten bytes an entry, where a `Map` takes
 * forty, and it keeps each hash, so that neither a miss nor growing reads any text.
 */
export class TextIndex {
  #size = 0;
  #room: number;
  #buckets: Buckets;
  readonly #textAt: (position: number) => string;

  constructor(textAt: (position: number) => string, expectedSize = 8) {
    this.#textAt = textAt;
    this.#buckets = bucketsFor((this.#room = expectedSize));
  }

  /** The position of `text`, or -1. */
  find(text: string, hash = hashOf(text)): number {
    return this.#buckets[this.#bucketOf(text, hash)] - 1;
  }

  /** The position that `text` already has; if it has none, it is entered at `position`, which is returned. */
  findOrAdd(text: string, position: number, hash = hashOf(text)): number {
    if (this.#size >= this.#room) this.#grow();
    const buckets = this.#buckets;
    const bucket = this.#bucketOf(text, hash);
    if (buckets[bucket] !== 0) return buckets[bucket] - 1;
    buckets[bucket] = position + 1;
    buckets[bucket + 1] = hash;
    this.#size++;
    return position;
  }

  /** The hash of each text among up to {@link TEXTS_AT_ONCE} values. Their buckets are fetched now, side by side. */
  prepare(values: readonly unknown[]): Int32Array {
    const [buckets, hashes] = [this.#buckets, hashesOf(values)];
    for (let i = 0; i < hashes.length; i++) warmed[0] = buckets[homeOf(hashes[i], buckets)];
    return hashes;
  }

  /**
   * The positions of up to {@link TEXTS_AT_ONCE} values. Each step is a loop of its own, so that waits for memory
   * overlap. `otherwise` answers, in order, for values that aren't text or weren't found at the first try.
   */
  findAll(values: readonly unknown[], otherwise: (index: number, hash: number) => number): Int32Array {
    const hashes = this.prepare(values);
    const positions = likelyPositions(this.#buckets, hashes);
    const likely = this.#textsAt(positions);
    for (let i = 0; i < values.length; i++) if (likely[i] !== values[i]) positions[i] = otherwise(i, hashes[i]);
    return positions;
  }

  #textsAt(positions: Int32Array): (string | undefined)[] {
    const texts = new Array<string | undefined>(positions.length).fill(undefined);
    for (let i = 0; i < positions.length; i++) if (positions[i] >= 0) texts[i] = this.#textAt(positions[i]);
    return texts;
  }

  #bucketOf(text: string, hash: number): number {
    const buckets = this.#buckets;
    for (let bucket = homeOf(hash, buckets); ; bucket += 2) {
      bucket = nextBucket(buckets, hash, bucket);
      if (buckets[bucket] === 0 || this.#textAt(buckets[bucket] - 1) === text) return bucket;
    }
  }

  /** An index of `size` of the texts, which have moved to other positions: 0 for one that is left out. */
  moved(positions: Uint32Array, size: number, textAt: (position: number) => string): TextIndex {
    const index = new TextIndex(textAt, 2 * size);
    index.#size = size;
    copyBuckets(this.#buckets, index.#buckets, positions);
    return index;
  }

  #grow(): void {
    const old = this.#buckets;
    this.#room = Math.max(8, this.#room * (this.#room < 100_000 ? 4 : 2));
    copyBuckets(old, (this.#buckets = bucketsFor(this.#room)));
  }
}

/** Buckets are in the order of their hashes, so this reads and writes straight through memory. */
function copyBuckets(old: Buckets, buckets: Buckets, positions?: Uint32Array): void {
  for (let from = 0; from < old.length; from += 2) {
    if (old[from] === 0 || positions?.[old[from] - 1] === 0) continue;
    const bucket = nextBucket(buckets, -1, homeOf(old[from + 1], buckets));
    buckets[bucket] = positions ? positions[old[from] - 1] + 1 : old[from];
    buckets[bucket + 1] = old[from + 1];
  }
}

function hashesOf(values: readonly unknown[]): Int32Array {
  const hashes = new Int32Array(values.length);
  warmTexts(values);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === 'string') hashes[i] = hashOf(value);
  }
  return hashes;
}

function likelyPositions(buckets: Buckets, hashes: Int32Array): Int32Array {
  const positions = new Int32Array(hashes.length);
  for (let i = 0; i < hashes.length; i++) {
    positions[i] = buckets[nextBucket(buckets, hashes[i], homeOf(hashes[i], buckets))] - 1;
  }
  return positions;
}
