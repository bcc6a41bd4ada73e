import { cellAt, oncePerCode, type Cells } from '../../../store/vectors/cells.js';
import type { Scalar } from '../../../values/scalar.js';
import { countLeading, firstIndexWhere } from '../../../base/search-sorted.js';
import type { Window } from '../../grid.js';
import { STEPS_PER_VALUE, spend } from '../../runtime.js';

const NO_ROWS = new Uint32Array(0);

const countBelow = (rows: Uint32Array, bound: number): number => countLeading(rows, (row) => row < bound);

/** The positions in a list, grouped by a key of their values. */
export class RowIndex {
  /** The group of each position. */
  readonly groups: Uint32Array;
  readonly #groupOfKey = new Map<Scalar, number>();
  readonly #starts: Uint32Array;
  readonly #rows: Uint32Array;

  constructor(cells: Cells, keyOf: (value: Scalar) => Scalar) {
    const { length, numbers, codes } = cells;
    spend(length * STEPS_PER_VALUE);
    const groupOf = (value: Scalar): number => {
      const key = keyOf(value);
      let group = this.#groupOfKey.get(key);
      if (group === undefined) this.#groupOfKey.set(key, (group = this.#groupOfKey.size));
      return group;
    };
    const groupOfCode = oncePerCode(cells, groupOf);
    const groups = (this.groups = new Uint32Array(length));
    for (let i = 0; i < length; i++) {
      groups[i] = numbers !== null && !Number.isNaN(numbers[i]) ? groupOf(numbers[i]) : groupOfCode(codes?.[i] ?? 0);
    }
    const starts = (this.#starts = new Uint32Array(this.#groupOfKey.size + 1));
    for (let i = 0; i < length; i++) starts[groups[i]]++;
    for (let group = 1; group < starts.length; group++) starts[group] += starts[group - 1];
    const rows = (this.#rows = new Uint32Array(length));
    for (let i = length - 1; i >= 0; i--) rows[--starts[groups[i]]] = i;
  }

  /** The group of a key, or -1. */
  groupOf(key: Scalar): number {
    return this.#groupOfKey.get(key) ?? -1;
  }

  sizeOf(group: number): number {
    return group < 0 ? 0 : this.#starts[group + 1] - this.#starts[group];
  }

  /** A new list of a group's positions from `start` to `end`, ascending. */
  listOf(group: number, start: number, end: number): number[] {
    const [rows, first, size] = [this.#rows, this.#starts[group], this.sizeOf(group)];
    const list: number[] = [];
    for (let i = firstIndexWhere(size, (at) => rows[first + at] >= start); i < size && rows[first + i] < end; i++)
      list.push(rows[first + i]);
    return list;
  }

  /** The first position from `start` to `end` whose value has this key, or the last, or -1. */
  rowWith(key: Scalar, window: Window, isLast: boolean): number {
    if (window.end - window.start < this.groups.length) return this.rowsWith(key, window).at(isLast ? -1 : 0) ?? -1;
    const group = this.groupOf(key);
    return group < 0 ? -1 : this.#rows[isLast ? this.#starts[group + 1] - 1 : this.#starts[group]];
  }

  /** The ascending positions from `start` to `end` whose values have this key. */
  rowsWith(key: Scalar, { start, end }: Window): Uint32Array {
    const group = this.groupOf(key);
    if (group < 0) return NO_ROWS;
    const rows = this.#rows.subarray(this.#starts[group], this.#starts[group + 1]);
    return end - start === this.groups.length ? rows : rows.subarray(countBelow(rows, start), countBelow(rows, end));
  }
}

const SHORTEST_INDEXED = 16;

/** Makes a cache of indexes by one kind of key. A list gets one when it is searched a second time. */
export function indexCache(keyOf: (value: Scalar) => Scalar): (cells: Cells) => RowIndex | undefined {
  const indexes = new WeakMap<Cells, RowIndex | 'searched'>();
  return (cells) => {
    if (cells.length < SHORTEST_INDEXED) return undefined;
    const known = indexes.get(cells);
    if (known instanceof RowIndex) return known;
    const index = known && new RowIndex(cells, keyOf);
    indexes.set(cells, index ?? 'searched');
    return index;
  };
}

/** A test of a list's items by position, which runs once for each distinct text. */
export function itemTest(
  cells: Cells,
  test: (value: Scalar) => boolean,
  expectedCalls: number,
): (index: number) => boolean {
  const { numbers, codes } = cells;
  if (codes === null || expectedCalls < cells.dictionary.size) return (index) => test(cellAt(cells, index));
  const testCode = oncePerCode(cells, test);
  return (index) => (numbers !== null && !Number.isNaN(numbers[index]) ? test(numbers[index]) : testCode(codes[index]));
}
