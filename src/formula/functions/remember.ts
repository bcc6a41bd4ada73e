// A formula that is filled down asks about the same cells in every row, or about a few more. These keep that linear.
import { Grid, toGrid, type Operand, type Window } from '../grid.js';
import { spend } from '../runtime.js';
import { collectNumbers, isNumber, numbersIn } from './collect.js';

/** Sorting a list costs about as much as this many searches of it. */
export const SEARCHES_BEFORE_SORTING = 16;

/** Keeps what `compute` made of a range while its cells stay the same. */
export function oncePerRange<T>(compute: (values: Operand) => T): (values: Operand) => T {
  const known = new WeakMap<object, { start: number; height: number; result: T }>();
  return (values) => {
    const grid = toGrid(values);
    if (grid.size === 1) return compute(values);
    const { cells, start } = grid.isReference && grid.width === 1 ? grid.window(0) : { cells: grid, start: 0 };
    const { height } = grid;
    let entry = known.get(cells);
    if (entry?.start !== start || entry.height !== height)
      known.set(cells, (entry = { start, height, result: compute(values) }));
    return entry.result;
  };
}

/** A fold over a window that goes on from the last one where it can, as `SUM(A$1:A9)` does from `SUM(A$1:A8)`. */
export function running<T>(initial: T, extend: (soFar: T, more: Window) => T): (window: Window) => T {
  const latest = new WeakMap<object, { start: number; end: number; result: T }>();
  return ({ cells, start, end, origin = cells }) => {
    const last = latest.get(origin);
    const from = last?.start === start && last.end <= end ? last : { end: start, result: initial };
    spend(end - from.end);
    const result = extend(from.result, { cells, start: from.end, end });
    latest.set(origin, { start, end, result });
    return result;
  };
}

/** {@link running} for the numbers of a function's arguments, by the rules of SUM. */
export function runningOverNumbers<T>(
  initial: T,
  extend: (soFar: T, more: Float64Array) => T,
): (operands: readonly Operand[]) => T {
  const ofWindow = running(initial, (soFar, more) => (more.start < more.end ? extend(soFar, numbersIn(more)) : soFar));
  const ofWhole = oncePerRange((values) => extend(initial, collectNumbers([values])));
  return (operands) => {
    const [first] = operands;
    if (operands.length > 1 || !(first instanceof Grid)) return extend(initial, collectNumbers(operands));
    return first.width === 1 && first.height > 1 ? ofWindow(first.condensed(isNumber).window(0)) : ofWhole(first);
  };
}
