import type { Area } from '../../values/address.js';

/** An area wider than this is filed once, not under each of its columns. */
const WIDEST_FILED_BY_COLUMN = 32;
const WIDE = -1;
const SMALLEST_BUCKET_BITS = 3;
const BITS_PER_LEVEL = 3;
const ROW_BITS = 24;

/** Buckets of rows, eight times higher at each level. An area is filed by its top, where it fits in one bucket. */
type Levels<T> = (T[] | undefined)[][];

/** Finds the areas of one sheet that overlap a stretch of a column, without looking at the others. */
export class AreaIndex<T extends Area> {
  readonly #columns = new Map<number, Levels<T>>();

  add(area: T): void {
    if (area.right - area.left > WIDEST_FILED_BY_COLUMN) this.#file(WIDE, area);
    else for (let column = area.left; column < area.right; column++) this.#file(column, area);
  }

  /** False only if no area touches the column. */
  mayTouch(column: number): boolean {
    return this.#columns.has(column) || this.#columns.has(WIDE);
  }

  forEachOverlap(column: number, top: number, bottom: number, visit: (area: T) => void): void {
    this.#search(this.#columns.get(column), column, top, bottom, visit);
    this.#search(this.#columns.get(WIDE), column, top, bottom, visit);
  }

  #file(column: number, area: T): void {
    let levels = this.#columns.get(column);
    if (!levels) this.#columns.set(column, (levels = []));
    let [level, bits] = [0, SMALLEST_BUCKET_BITS];
    for (; bits < ROW_BITS && area.bottom - area.top > 1 << bits; bits += BITS_PER_LEVEL) level++;
    while (levels.length <= level) levels.push([]);
    (levels[level][area.top >> bits] ??= []).push(area);
  }

  #search(levels: Levels<T> | undefined, column: number, top: number, bottom: number, visit: (area: T) => void): void {
    if (!levels) return;
    for (let level = 0, bits = SMALLEST_BUCKET_BITS; level < levels.length; level++, bits += BITS_PER_LEVEL) {
      const buckets = levels[level];
      const last = Math.min(buckets.length - 1, (bottom - 1) >> bits);
      for (let at = Math.max(0, (top >> bits) - 1); at <= last; at++) {
        const bucket = buckets[at];
        if (!bucket) continue;
        for (const area of bucket) {
          if (area.top < bottom && area.bottom > top && area.left <= column && area.right > column) visit(area);
        }
      }
    }
  }
}
