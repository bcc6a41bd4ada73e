// Conditions such as ">5" and "<=9" on one column pass a stretch of its numbers, once those are in order.
import { countLeading } from '../../../base/search-sorted.js';
import type { Grid } from '../../grid.js';
import { running } from '../remember.js';
import type { RangeCriterion } from './matches.js';

interface Bounded {
  readonly range: Grid;
  readonly bounds: readonly RangeCriterion[];
  readonly others: readonly RangeCriterion[];
}

/** Sets apart the conditions that are bounds, if there are any and all are of one column. */
export function boundsIn(conditions: readonly RangeCriterion[]): Bounded | undefined {
  const bounds = conditions.filter(({ side }) => side);
  const range = bounds[0]?.range;
  if (range?.width !== 1) return undefined;
  const { cells, start } = range.window(0);
  const isOfRange = ({ range: other }: RangeCriterion): boolean =>
    other.window(0).cells === cells && other.window(0).start === start;
  return bounds.every(isOfRange) ? { range, bounds, others: conditions.filter(({ side }) => !side) } : undefined;
}

/** Where the numbers that are within the bounds start and end. */
export function spanWithin(ascending: Float64Array, { bounds }: Bounded): [number, number] {
  let [low, high] = [0, ascending.length];
  for (const { side, test } of bounds) {
    const edge = countLeading(ascending, (value) => test(value) === (side === 'below'));
    if (side === 'below') high = Math.min(high, edge);
    else low = Math.max(low, edge);
  }
  return [low, Math.max(low, high)];
}

/** The last number of a window, or NaN unless it holds nothing but numbers that never fall. */
const lastIfAscending = running(-Infinity, (lastSoFar, { cells: { numbers }, start, end }) => {
  let last = lastSoFar;
  for (let at = start; at < end && !Number.isNaN(last); at++) last = numbers && numbers[at] >= last ? numbers[at] : NaN;
  return last;
});

/** The rows that are within the bounds, if the column is in order as it stands, as dates often are. */
export function rowsWithin(bounded: Bounded): [number, number] | undefined {
  const window = bounded.range.window(0);
  const { cells, start, end } = window;
  if (!cells.numbers || Number.isNaN(lastIfAscending(window))) return undefined;
  return spanWithin(cells.numbers.subarray(start, end), bounded);
}
