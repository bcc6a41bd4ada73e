// The rows in which an operator does something else than usual: those with an error, or with text where a number is due.
import { countLeading } from '../../base/search-sorted.js';
import { indexesWhere } from '../../store/rows/slots.js';
import type { Cells } from '../../store/vectors/cells.js';
import { isError, type Scalar } from '../../values/scalar.js';
import { itemTest } from '../functions/lookup/row-index.js';
import { spend } from '../runtime.js';
import { wholeList } from './lists.js';
import { Computed, Stored } from './series.js';

/** Ascending. */
export type RowList = readonly number[];

export const NO_ROWS: RowList = [];

export function union(a: RowList, b: RowList): RowList {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  spend(a.length + b.length);
  const rows: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const row = Math.min(a[i] ?? Infinity, b[j] ?? Infinity);
    rows.push(row);
    if (a[i] === row) i++;
    if (b[j] === row) j++;
  }
  return rows;
}

/** The first `height` rows of a series as items of a list, which can be indexed. */
export function stored(series: Stored | Computed, height: number): Stored {
  if (series instanceof Stored) return series;
  const { cells } = wholeList(series, height);
  return new Stored(cells, 0, cells.length, null);
}

/** The rows below `height` that hold the tail of a series. */
export const tailRows = ({ reach }: Stored, height: number): RowList =>
  reach < height ? Array.from({ length: height - reach }, (_, i) => reach + i) : NO_ROWS;

function finder(passes: (value: Scalar) => boolean): (series: Stored, height: number) => RowList {
  const known = new WeakMap<Cells, Uint32Array>();
  return (series, height) => {
    const { cells, start, reach, tail } = series;
    let all = known.get(cells);
    if (!all) {
      spend(cells.length);
      const test = itemTest(cells, passes, cells.length);
      known.set(cells, (all = indexesWhere(cells.codes ?? new Uint32Array(0), (_, at) => test(at))));
    }
    const inTail = passes(tail) ? tailRows(series, height) : NO_ROWS;
    if (all.length === 0) return inTail;
    const [from, to] = [0, Math.min(height, reach)].map((edge) => countLeading(all, (at) => at < start + edge));
    spend(to - from + inTail.length);
    return union(
      Array.from(all.subarray(from, to), (at) => at - start),
      inTail,
    );
  };
}

/** Whether arithmetic may refuse a value. */
export const isUnfit = (value: Scalar): boolean => typeof value === 'string' || isError(value);

export const errorRows = finder(isError);
export const unfitRows = finder(isUnfit);

const bounds = new WeakMap<Cells, number>();

/** No number in a series is larger than this, whatever its sign. TRUE counts as 1. */
export function boundOf({ cells, tail }: Stored): number {
  let bound = bounds.get(cells);
  if (bound === undefined) {
    spend(cells.length);
    bound = cells.numbers?.reduce((most, value) => (Math.abs(value) > most ? Math.abs(value) : most), 1) ?? 1;
    bounds.set(cells, bound);
  }
  return typeof tail === 'number' ? Math.max(bound, Math.abs(tail)) : bound;
}
