import { CellsBuilder } from '../../store/vectors/cells.js';
import { foldCase } from '../../values/compare.js';
import type { Scalar } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';
import { RowIndex, indexCache } from '../functions/lookup/row-index.js';
import { Memo } from '../memo.js';
import { spend } from '../runtime.js';
import type { RowList } from './odd-rows.js';
import type { Stored } from './series.js';

/** The same for any two values that `=` finds equal. A blank equals 0, "" and FALSE. */
export function equalityKey(value: Scalar): Scalar {
  if (!value) return null;
  return typeof value === 'number' ? roundTo15Digits(value) : typeof value === 'string' ? foldCase(value) : value;
}

const indexOf = indexCache(equalityKey);

/** Rows, counted from `start` of an indexed list, that are in one group of the index and below `height`. */
export class Sieve {
  constructor(
    readonly index: RowIndex,
    readonly group: number,
    readonly start: number,
    readonly height: number,
  ) {}

  /** The rows of a series that may equal a value, if it has an index by now. */
  static of({ cells, start, reach }: Stored, key: Scalar, height: number): Sieve | undefined {
    const index = indexOf(cells);
    return index && new Sieve(index, index.groupOf(key), start, Math.min(height, reach));
  }

  /** No fewer than it passes. */
  get size(): number {
    return this.index.sizeOf(this.group);
  }

  get rows(): RowList {
    const { index, group, start, height } = this;
    const rows = index.listOf(group, start, start + height);
    spend(rows.length);
    for (let i = 0; start > 0 && i < rows.length; i++) rows[i] -= start;
    return rows;
  }

  /** Passes at least the rows that both do. */
  and(other: Sieve): Sieve {
    const narrower = this.size < other.size ? this : other;
    const pairs = narrower.size > FEW_ROWS && indexOfPairs(this, other, narrower.size);
    if (!pairs) return narrower;
    const group = pairs.groupOf(pairOf(this.group, other.group, other.index));
    return new Sieve(pairs, group, this.start, Math.min(this.height, other.height));
  }
}

/** So few rows are quicker to compute than to narrow down. */
const FEW_ROWS = 2;

const pairOf = (first: number, second: number, { groups }: RowIndex): number => first * groups.length + second;

const pairings = new Memo<{ rowsTried: number; index?: RowIndex }>();

/** An index by the groups of two others together, once going without it has cost as much as making it. */
function indexOfPairs(a: Sieve, b: Sieve, rowCount: number): RowIndex | undefined {
  const [{ groups }, shift] = [a.index, b.start - a.start];
  const keys = [a.index, b.index, shift];
  const known = pairings.get(keys) ?? pairings.set(keys, { rowsTried: 0 });
  if (known.index || (known.rowsTried += rowCount) < groups.length) return known.index;
  const pairs = new CellsBuilder(groups.length);
  for (let at = 0; at < groups.length; at++)
    pairs.setNumber(at, pairOf(groups[at], b.index.groups[at + shift], b.index));
  return (known.index = new RowIndex(pairs, (pair) => pair));
}
