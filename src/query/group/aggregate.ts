import { atOnce, inSteps, pause, type Sliced } from '../../base/slices.js';
import { CellsBuilder, cellAt, findCoded, type Cells } from '../../store/vectors/cells.js';
import { BLANK_CODE, Dictionary } from '../../store/vectors/dictionary.js';
import { ERRORS, isError, type ColumnType, type Scalar } from '../../values/scalar.js';
import { groupingCells, intersecting, type Grouping } from './grouping.js';
import { sizesToStarts } from '../sort/radix.js';
import { sortingIndexes } from '../sort/sort.js';
import { VIEW_AGGREGATES } from '../view/view-types.js';

export const AGGREGATE_FUNCTIONS = [...VIEW_AGGREGATES, 'percentile', 'stdev'] as const;
export type AggregateFunction = (typeof AGGREGATE_FUNCTIONS)[number];

/** What to compute for each group, from values of some type. */
export interface Aggregation {
  readonly fn: AggregateFunction;
  readonly type: ColumnType;
  readonly locale: string;
  /** For `percentile`: from 0 to 1. */
  readonly fraction?: number;
}

/** A result for each group, from the numbers among its items; NaN where there is none. */
type NumberKernel = (numbers: Float64Array, grouping: Grouping, fraction: number) => Float64Array;

function countNumbers(numbers: Float64Array, { ids, firsts }: Grouping): Uint32Array {
  const counts = new Uint32Array(firsts.length);
  for (let i = 0; i < numbers.length; i++) if (!Number.isNaN(numbers[i])) counts[ids[i]]++;
  return counts;
}

/** What the addition of `value` to `before`, which gave `after`, rounded off. */
function roundedOff(before: number, value: number, after: number): number {
  const added = after - before;
  return before - (after - added) + (value - added);
}

/** Carries what each addition rounds off, so that a million prices add up to the cent. */
function sum(numbers: Float64Array, { ids, firsts }: Grouping): Float64Array {
  if (firsts.length === 1) return Float64Array.of(sumOfAll(numbers));
  const sums = new Float64Array(firsts.length).fill(NaN);
  const lost = new Float64Array(firsts.length);
  for (let i = 0; i < numbers.length; i++) {
    const value = numbers[i];
    if (Number.isNaN(value)) continue;
    const group = ids[i];
    const before = Number.isNaN(sums[group]) ? 0 : sums[group];
    lost[group] += roundedOff(before, value, (sums[group] = before + value));
  }
  return sums.map((total, group) => (Number.isFinite(total) ? total + lost[group] : total));
}

/** {@link sum} for one group, whose running total needn't go through memory. */
export function sumOfAll(numbers: Float64Array): number {
  let total = 0;
  let lost = 0;
  let count = 0;
  for (let i = 0; i < numbers.length; i++) {
    if (Number.isNaN(numbers[i])) continue;
    lost += roundedOff(total, numbers[i], total + numbers[i]);
    total += numbers[i];
    count++;
  }
  return count === 0 ? NaN : Number.isFinite(total) ? total + lost : total;
}

function avg(numbers: Float64Array, grouping: Grouping): Float64Array {
  const counts = countNumbers(numbers, grouping);
  return sum(numbers, grouping).map((total, group) => total / counts[group]);
}

function extreme(numbers: Float64Array, { ids, firsts }: Grouping, sign: 1 | -1): Float64Array {
  const best = new Float64Array(firsts.length).fill(NaN);
  for (let i = 0; i < numbers.length; i++) {
    if (Number.isNaN(best[ids[i]]) || numbers[i] * sign > best[ids[i]] * sign) best[ids[i]] = numbers[i];
  }
  return best;
}

/** Of a sample, as Excel's STDEV.S. */
function stdev(numbers: Float64Array, grouping: Grouping): Float64Array {
  const [means, counts] = [avg(numbers, grouping), countNumbers(numbers, grouping)];
  const squares = new Float64Array(numbers.length);
  for (let i = 0; i < numbers.length; i++) squares[i] = (numbers[i] - means[grouping.ids[i]]) ** 2;
  return sum(squares, grouping).map((total, group) =>
    counts[group] > 1 ? Math.sqrt(total / (counts[group] - 1)) : NaN,
  );
}

/** Reorders `values` so that index `k` holds what it would if they were sorted, with nothing smaller after it. */
function selectKth(values: Float64Array, k: number): void {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))];
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const moved = values[left];
      values[left++] = values[right];
      values[right--] = moved;
    }
    if (right < k) low = left;
    if (k < left) high = right;
  }
}

function interpolated(values: Float64Array, fraction: number): number {
  if (values.length === 0) return NaN;
  const place = (values.length - 1) * fraction;
  const below = Math.floor(place);
  selectKth(values, below);
  if (place === below) return values[below];
  let above = Infinity;
  for (let i = below + 1; i < values.length; i++) if (values[i] < above) above = values[i];
  return values[below] + (above - values[below]) * (place - below);
}

/** Between the two nearest values, as Excel's PERCENTILE.INC. */
function percentile(numbers: Float64Array, grouping: Grouping, fraction: number): Float64Array {
  const ends = countNumbers(numbers, grouping);
  sizesToStarts(ends);
  const byGroup = new Float64Array(numbers.length);
  for (let i = 0; i < numbers.length; i++) if (!Number.isNaN(numbers[i])) byGroup[ends[grouping.ids[i]]++] = numbers[i];
  return new Float64Array(ends.length).map((_, group) =>
    interpolated(byGroup.subarray(group === 0 ? 0 : ends[group - 1], ends[group]), fraction),
  );
}

const KERNELS: Record<Exclude<AggregateFunction, 'count' | 'count_distinct'>, NumberKernel> = {
  sum,
  avg,
  stdev,
  percentile,
  median: (numbers, grouping) => percentile(numbers, grouping, 0.5),
  min: (numbers, grouping) => extreme(numbers, grouping, -1),
  max: (numbers, grouping) => extreme(numbers, grouping, 1),
};

export function numberCells(numbers: Float64Array): Cells {
  return { length: numbers.length, numbers, codes: null, dictionary: new Dictionary() };
}

function countFilled(cells: Cells, grouping: Grouping, items: Uint32Array | undefined): CellsBuilder {
  const { numbers, codes } = cells;
  const result = new CellsBuilder(grouping.firsts.length);
  const counts = (result.numbers = new Float64Array(result.length));
  for (let at = 0, end = (items ?? cells).length; at < end; at++) {
    const i = items ? items[at] : at;
    if ((numbers !== null && !Number.isNaN(numbers[i])) || (codes !== null && codes[i] !== BLANK_CODE)) {
      counts[grouping.ids[i]]++;
    }
  }
  return result;
}

function* extremeTexts(
  cells: Cells,
  { ids, firsts }: Grouping,
  { fn, type, locale }: Aggregation,
): Sliced<CellsBuilder> {
  const result = new CellsBuilder(firsts.length);
  const order = yield* sortingIndexes(cells.length, [{ cells, type, isDescending: fn === 'max' }], locale);
  yield* inSteps(order.length, (from, to) => {
    for (const i of order.subarray(from, to))
      if (cellAt(result, ids[i]) === null && typeof cellAt(cells, i) === 'string') result.set(ids[i], cellAt(cells, i));
  });
  return result;
}

function fromNumbers(results: Float64Array): CellsBuilder {
  const cells = new CellsBuilder(results.length);
  cells.numbers = results;
  results.forEach((result, group) => Math.abs(result) === Infinity && cells.set(group, ERRORS.num));
  return cells;
}

/** Gives each group the first of its cells' errors that passes the test, in place of its result. */
function spreadErrors(cells: Cells, { ids }: Grouping, results: CellsBuilder, test: (value: Scalar) => boolean): void {
  const first = findCoded(cells, test);
  if (first < 0) return;
  for (let i = cells.length - 1; i >= first; i--) if (test(cellAt(cells, i))) results.set(ids[i], cellAt(cells, i));
}

/** Whether the function reads only the numbers among values of this type. */
export function readsNumbers(fn: AggregateFunction, type: ColumnType): boolean {
  if (fn === 'min' || fn === 'max') return type !== 'text' && type !== 'select';
  return fn !== 'count' && fn !== 'count_distinct';
}

/**
 * One result for each group. Counts leave out blanks. The others, as in Excel, pass over what isn't a number and
 * give the error of a cell that holds one; a group without numbers gets a blank.
 */
export function* aggregatingGroups(cells: Cells, grouping: Grouping, aggregation: Aggregation): Sliced<Cells> {
  const { fn, type, fraction = 0.5 } = aggregation;
  yield* pause(cells.length);
  if (fn === 'count' || fn === 'count_distinct') {
    const distinct =
      fn === 'count_distinct' && cells.length > 0
        ? yield* intersecting(grouping, yield* groupingCells(cells))
        : undefined;
    const counts = countFilled(cells, grouping, distinct?.firsts);
    spreadErrors(cells, grouping, counts, (value) => value === ERRORS.denied);
    return counts;
  }
  const results = readsNumbers(fn, type)
    ? fromNumbers(KERNELS[fn](cells.numbers ?? new Float64Array(0), grouping, fraction))
    : yield* extremeTexts(cells, grouping, aggregation);
  spreadErrors(cells, grouping, results, isError);
  return results;
}

export const aggregateGroups = atOnce(aggregatingGroups);

/** The type of what a function gives for values of a type. */
export function aggregateType(fn: AggregateFunction, type: ColumnType): ColumnType {
  const keepsType = fn === 'min' || fn === 'max' || fn === 'avg' || fn === 'median' || fn === 'percentile';
  if (!keepsType || type === 'any' || type === 'boolean') return 'number';
  return readsNumbers(fn, type) ? (type === 'text' || type === 'select' ? 'number' : type) : 'text';
}
