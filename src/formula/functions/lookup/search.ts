import { cellAt, cellsOf, type Cells } from '../../../store/vectors/cells.js';
import { foldCase } from '../../../values/compare.js';
import { isError, type Scalar } from '../../../values/scalar.js';
import { compareValues } from '../../coerce.js';
import { buildGrid, type Grid, type Window } from '../../grid.js';
import { LazyColumn } from '../../lazy/lazy-column.js';
import { Memo, STEPS_WORTH_KEEPING } from '../../memo.js';
import { STEPS_PER_VALUE, spend } from '../../runtime.js';
import { SEARCHES_BEFORE_SORTING, running } from '../remember.js';
import { hasWildcards, wildcardMatcher } from '../wildcards.js';
import { indexCache, itemTest } from './row-index.js';

export const NOT_FOUND = -1;

const lookupKey = (value: Scalar): Scalar => (typeof value === 'string' ? foldCase(value) : value);
const indexOf = indexCache(lookupKey);
const firstRows = new WeakMap<Grid, Window>();

/** The used values of a grid's first column, or with `isAcross` of its first row. */
function firstLine(grid: Grid, isAcross: boolean): Window {
  if (!isAcross) return grid.window(0);
  let line = firstRows.get(grid);
  if (!line) {
    const row = grid.slice(0, 0, 1, grid.usedWidth || 1);
    firstRows.set(grid, (line = buildGrid(row.width, 1, (column) => row.get(0, column)).window(0)));
  }
  return line;
}

/** Whether a search finds the same row in a sample of a column, where most rows that hold `rest` are left out. */
export type Skipping = (sample: Window, rest: Scalar, found: Scalar | undefined) => boolean;

/** For a search that looks at each value alone. A sample has the first row of every value. */
export const skippingInOrder =
  (isBackward: boolean): Skipping =>
  (_, rest, found) =>
    !isBackward || found !== rest;

const largestOf = running(-Infinity, (largestSoFar, { cells: { numbers }, start, end }) => {
  let largest = largestSoFar;
  for (let at = start; numbers && at < end; at++) if (numbers[at] > largest) largest = numbers[at];
  return largest;
});

/** `LOOKUP(2,1/(B:B=B1))`: halving passes over the errors, and ends at the last number since all are smaller. */
export const skippingOtherKinds =
  (wanted: Scalar): Skipping =>
  (sample, rest) =>
    typeof wanted === 'number' && typeof rest !== 'number' && compareValues(wanted, largestOf(sample)) > 0;

/** Searches a grid's first column or row. The repeating rows of `A:A>0` are looked at only if the search ends there. */
export function searchLine(grid: Grid, isAcross: boolean, search: (line: Window) => number, skips?: Skipping): number {
  const sample = skips && !isAcross && grid instanceof LazyColumn && grid.sample(() => true);
  if (sample) {
    const { values, rest, rows } = sample;
    const line = values.window(0);
    const at = search(line);
    if (skips(line, rest, at < 0 ? undefined : values.at(at))) return at < 0 ? NOT_FOUND : rows[at];
  }
  const head = isAcross ? grid : grid.withoutRepeats();
  const found = search(firstLine(head, isAcross));
  return head !== grid && found === head.height - 1 ? search(firstLine(grid, isAcross)) : found;
}

/** The position of the first item that passes a test, or with `isBackward` of the last. */
export function findPassing(
  { cells, start, end }: Window,
  test: (value: Scalar) => boolean,
  isBackward: boolean,
): number {
  const [length, passes] = [end - start, itemTest(cells, test, end - start)];
  let tried = 0;
  while (tried < length && !passes(isBackward ? end - 1 - tried : start + tried)) tried++;
  spend(tried * STEPS_PER_VALUE);
  return tried === length ? NOT_FOUND : isBackward ? length - 1 - tried : tried;
}

/** Finds a value of the same kind, ignoring case. */
export function findEqual(line: Window, wanted: Scalar, isBackward = false): number {
  const key = lookupKey(wanted);
  const index = indexOf(line.cells);
  if (!index) return findPassing(line, (value) => lookupKey(value) === key, isBackward);
  const row = index.rowWith(key, line, isBackward);
  return row < 0 ? NOT_FOUND : row - line.start;
}

/** As {@link findEqual}, but text may hold wildcards. */
export function findMatching(line: Window, wanted: Scalar, isBackward = false): number {
  if (typeof wanted !== 'string' || !hasWildcards(wanted)) return findEqual(line, wanted, isBackward);
  const matches = wildcardMatcher(wanted);
  return findPassing(line, (value) => typeof value === 'string' && matches(value), isBackward);
}

const runEnds = new Memo<number>();

/** The first position from `from` to `end` whose value fails the test that `name` stands for, or else `end`. */
function endOfRun(cells: Cells, from: number, end: number, name: string, passes: (value: Scalar) => boolean): number {
  const near = Math.min(end, from + STEPS_WORTH_KEEPING / STEPS_PER_VALUE);
  let at = from;
  while (at < near && passes(cellAt(cells, at))) at++;
  if (at < near || at === end) return at;
  // Every lookup probes the same few places, and would cross the same blanks under a short table.
  const known = runEnds.get([cells, name, from]);
  if (known !== undefined) return Math.min(known, end);
  while (at < cells.length && passes(cellAt(cells, at))) at++;
  spend((at - from) * STEPS_PER_VALUE);
  return Math.min(runEnds.set([cells, name, from], at), end);
}

/**
 * The last position of a sorted line that isn't past the value. It probes where Excel does and passes over values of
 * other kinds as Excel does, so that lines which aren't sorted give Excel's answers too.
 */
export function findInSorted({ cells, start, end }: Window, wanted: Scalar, direction: 1 | -1): number {
  const isOfOtherKind = (value: Scalar): boolean => value === null || typeof value !== typeof wanted;
  let [low, high, found] = [start, end - 1, start + NOT_FOUND];
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const at = endOfRun(cells, middle, high + 1, typeof wanted, isOfOtherKind);
    const order = at > high ? 1 : direction * compareValues(cellAt(cells, at), wanted);
    if (order > 0) high = middle - 1;
    else if (order < 0) [found, low] = [at, at + 1];
    else {
      const key = lookupKey(cellAt(cells, at));
      return (direction < 0 ? at : endOfRun(cells, at, end, 'equal', (value) => lookupKey(value) === key) - 1) - start;
    }
  }
  return found - start;
}

/** Orders values as XLOOKUP does, with blanks last. */
function compareForLookup(a: Scalar, b: Scalar): number {
  return a === null || b === null ? Number(a === null) - Number(b === null) : compareValues(a, b);
}

const searched = new WeakMap<Cells, { start: number; end: number; times: number; ascending?: Cells }>();

/** A part of a line that holds the values next to `wanted`: all of it, until it has been searched often enough to sort. */
function candidatesFor(line: Window, wanted: Scalar, side: number): Window {
  const { cells, start, end } = line;
  let known = searched.get(cells);
  if (known?.start !== start || known.end !== end) searched.set(cells, (known = { start, end, times: 0 }));
  if (++known.times <= SEARCHES_BEFORE_SORTING) return line;
  if (!known.ascending) {
    spend((end - start) * STEPS_PER_VALUE * SEARCHES_BEFORE_SORTING);
    const distinct = new Set(Array.from({ length: end - start }, (_, i) => cellAt(cells, start + i)));
    known.ascending = cellsOf([...distinct].filter((value) => !isError(value)).sort(compareForLookup));
  }
  const at = findByHalving({ cells: known.ascending, start: 0, end: known.ascending.length }, wanted, side, 1);
  return { cells: known.ascending, start: Math.max(0, at), end: at + 1 };
}

/** Finds the value, or else the nearest one below it (`side` -1) or above it (1), in a line in any order. */
export function findNearest(line: Window, wanted: Scalar, side: number, isBackward: boolean): number {
  const exact = findEqual(line, wanted, isBackward);
  if (exact !== NOT_FOUND) return exact;
  const { cells, start, end } = candidatesFor(line, wanted, side);
  spend((end - start) * STEPS_PER_VALUE);
  const isBeyond = (a: Scalar, b: Scalar): boolean => side * compareForLookup(a, b) >= 0;
  let best: Scalar | undefined;
  for (let at = start; at < end; at++) {
    const value = cellAt(cells, at);
    if (!isError(value) && isBeyond(value, wanted) && (best === undefined || !isBeyond(value, best))) best = value;
  }
  return best === undefined ? NOT_FOUND : findEqual(line, best, isBackward);
}

/** As {@link findNearest}, where `side` 0 wants the value itself, by halving a line that is sorted in `direction`. */
export function findByHalving({ cells, start, end }: Window, wanted: Scalar, side: number, direction: number): number {
  let [low, high] = [start, end];
  const orderAt = (at: number): number => direction * compareForLookup(cellAt(cells, at), wanted);
  while (low < high) {
    const middle = (low + high) >>> 1;
    const order = orderAt(middle);
    if (order < 0 || (order === 0 && direction < 0)) low = middle + 1;
    else high = middle;
  }
  const equal = direction < 0 ? low - 1 : low;
  if (equal >= start && equal < end && orderAt(equal) === 0) return equal - start;
  const nearest = side * direction > 0 ? low : low - 1;
  return side !== 0 && nearest >= start && nearest < end ? nearest - start : NOT_FOUND;
}
