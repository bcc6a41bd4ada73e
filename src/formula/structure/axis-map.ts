import { differingRows, differingStretch, type ChangedRange } from '../../store/rows/order-differences.js';
import type { RowOrder } from '../../store/rows/row-order.js';

export const GONE = -1;

/** Where rows, or columns, have gone. */
export interface Axis {
  /** The new position, or {@link GONE}. */
  position(old: number): number;
  /** The new ends of the span from `first` to `last`, unless all of it is gone. */
  span(first: number, last: number): [number, number] | undefined;
}

/** Marks a longest ascending sequence of the positions: the items that stayed while others were moved round them. */
function stayers(targets: Int32Array): Uint8Array {
  const ends: number[] = [];
  const previous = new Int32Array(targets.length);
  targets.forEach((target, item) => {
    if (target === GONE) return;
    let [low, high] = [targets[ends[ends.length - 1]] < target ? ends.length : 0, ends.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (targets[ends[middle]] < target) low = middle + 1;
      else high = middle;
    }
    previous[item] = low > 0 ? ends[low - 1] : GONE;
    ends[low] = item;
  });
  const stays = new Uint8Array(targets.length);
  for (let item = ends.at(-1) ?? GONE; item !== GONE; item = previous[item]) stays[item] = 1;
  return stays;
}

/** What stayed in the changed part of an axis. */
interface Nearest {
  /** For each of its positions, the nearest that stayed, looking forward and looking back. */
  readonly forward: Int32Array;
  readonly back: Int32Array;
  /** For each of its positions, how many from there on stayed and still have the same neighbours. */
  readonly steady: Int32Array;
  /** Where each that was moved came from, by its new position. */
  readonly sources: Map<number, number>;
}

/** Where the rows, or the columns, of one version of a sheet are in another. Positions past the edge have a place too. */
export class AxisMap implements Axis {
  static readonly STILL = AxisMap.ofIds([], []);

  /** No position before this one is affected. */
  readonly start: number;
  /** All positions from this one on have moved equally far. */
  readonly end: number;
  /** Nothing has moved or gone, though something may have been appended. */
  readonly isIdentity: boolean;
  readonly #shift: number;
  readonly #targets: Int32Array;
  /** Tells what is known to have been moved. Of two neighbours that swapped places, either might have been. */
  #isMoved?: (old: number) => boolean;
  #nearest?: Nearest;

  private constructor({ start, oldEnd, newEnd }: ChangedRange, oldCount: number, find: (position: number) => number) {
    this.start = start;
    this.end = oldEnd;
    this.#targets = new Int32Array(oldEnd - start).map((_, i) => (newEnd > start ? find(start + i) : GONE));
    // What is appended takes the place of the blank cells past the edge, and so pushes none of them on.
    const lastKept = this.#targets.reduce((last, target) => Math.max(last, target), start - 1);
    this.#shift = (oldEnd === oldCount ? lastKept + 1 : newEnd) - oldEnd;
    this.isIdentity = oldEnd === start && this.#shift === 0;
  }

  static ofRows(old: RowOrder, next: RowOrder): AxisMap {
    return new AxisMap(differingRows(old, next), old.count, (row) => next.rowOf(old.slotAt(row)));
  }

  static ofIds(old: readonly string[], next: readonly string[], moved?: readonly string[]): AxisMap {
    const map = new AxisMap(differingStretch(old, next), old.length, (index) => next.indexOf(old[index]));
    map.#isMoved = moved && ((index) => moved.includes(old[index]));
    return map;
  }

  /** So many positions are inserted at `start` or, if `count` is negative, deleted from there on. */
  static ofSplice(start: number, count: number): AxisMap {
    const change = { start, oldEnd: start + Math.max(0, -count), newEnd: start + Math.max(0, count) };
    return new AxisMap(change, Infinity, () => GONE);
  }

  position(old: number): number {
    if (old < this.start) return old;
    return old >= this.end ? old + this.#shift : this.#targets[old - this.start];
  }

  /**
   * A span holds what stayed, and what was moved if that is still adjacent: a range never jumps over foreign cells to
   * follow one row.
   */
  span(first: number, last: number): [number, number] | undefined {
    const isOutside = (position: number): boolean => position < this.start || position >= this.end;
    if (first === last || (isOutside(first) && isOutside(last))) return this.#ends(first, last);
    const { forward, back, sources } = (this.#nearest ??= this.#findNearest());
    const [from, to] = [
      isOutside(first) ? first : forward[first - this.start],
      isOutside(last) ? last : back[last - this.start],
    ];
    if (from > to) return this.#ends(first, last);
    const isMember = (position: number): boolean => {
      const source = sources.get(position) ?? GONE;
      return source >= first && source <= last;
    };
    let [top, bottom] = [this.position(from), this.position(to)];
    while (isMember(top - 1)) top--;
    while (isMember(bottom + 1)) bottom++;
    return [top, bottom];
  }

  /** How many positions from this one on fare as it does, as the end of a span too. */
  steadyCount(old: number): number {
    if (this.isIdentity || old >= this.end) return Infinity;
    if (old < this.start) return this.start - old;
    return (this.#nearest ??= this.#findNearest()).steady[old - this.start] || 1;
  }

  #ends(first: number, last: number): [number, number] | undefined {
    const ends = [this.position(first), this.position(last)].filter((position) => position !== GONE);
    return ends.length === 0 ? undefined : [Math.min(...ends), Math.max(...ends)];
  }

  #findNearest(): Nearest {
    const { start } = this;
    const stays = stayers(this.#targets.map((target, i) => (this.#isMoved?.(start + i) ? GONE : target)));
    const [forward, back] = [new Int32Array(stays.length), new Int32Array(stays.length)];
    const sources = new Map<number, number>();
    for (let i = 0, last = start - 1; i < stays.length; i++) {
      back[i] = last = stays[i] ? start + i : last;
      if (!stays[i] && this.#targets[i] !== GONE) sources.set(this.#targets[i], start + i);
    }
    for (let i = stays.length - 1, next = this.end; i >= 0; i--) forward[i] = next = stays[i] ? start + i : next;
    const steady = new Int32Array(stays.length);
    const follows = (i: number): boolean => stays[i - 1] === 1 && this.#targets[i] === this.#targets[i - 1] + 1;
    for (let i = stays.length - 2; i > 0; i--) steady[i] = follows(i) && follows(i + 1) ? steady[i + 1] + 1 : 0;
    return { forward, back, steady, sources };
  }
}
