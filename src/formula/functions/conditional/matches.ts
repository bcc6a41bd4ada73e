import { SlotList } from '../../../store/rows/slots.js';
import type { Scalar } from '../../../values/scalar.js';
import type { Grid, Window } from '../../grid.js';
import { STEPS_PER_VALUE, spend } from '../../runtime.js';
import { criterionKey, type Criterion } from '../criteria.js';
import { indexCache, itemTest, type RowIndex } from '../lookup/row-index.js';

export interface RangeCriterion extends Criterion {
  readonly range: Grid;
  /** The criterion as it was given. */
  readonly written: Scalar;
}

const indexOf = indexCache(criterionKey);

interface Source extends Criterion {
  readonly window: Window;
  /** Present where the condition is one of equality and its column has an index. */
  readonly indexed?: { readonly index: RowIndex; readonly key: Scalar; readonly rows: Uint32Array };
}

function sourceOf({ range, test, key }: RangeCriterion, column: number, top: number, height: number): Source {
  const { cells, start, end } = range.window(column);
  const window = { cells, start: Math.min(start + top, end), end: Math.min(start + height, end) };
  // An index knows nothing of the blank rows past a sheet's edge.
  const index = key === undefined || (key === null && range.usedHeight < height) ? undefined : indexOf(cells);
  return { window, test, indexed: index && { index, key: key ?? null, rows: index.rowsWith(key ?? null, window) } };
}

function rowTest({ window: { cells, start, end }, test, indexed }: Source, calls: number): (row: number) => boolean {
  const length = end - start;
  if (indexed) {
    const [{ groups }, group] = [indexed.index, indexed.index.groupOf(indexed.key)];
    return (row) => row < length && groups[start + row] === group;
  }
  const [passes, blankPasses] = [itemTest(cells, test, calls), test(null)];
  return (row) => (row < length ? passes(start + row) : blankPasses);
}

/** Some rows of a range, each `offset` too high, which spares a copy of an index's list. */
export interface Matches {
  readonly rows: Uint32Array;
  readonly offset: number;
}

/** The rows from `top` to `height` in which one column of the ranges meets every condition. */
export function matchingRows(
  conditions: readonly RangeCriterion[],
  column: number,
  top: number,
  height: number,
): Matches {
  const sources = conditions.map((condition) => sourceOf(condition, column, top, height));
  const sizeOf = ({ indexed }: Source): number => indexed?.rows.length ?? height - top;
  const narrowest = sources.reduce((best, source) => (sizeOf(source) < sizeOf(best) ? source : best));
  const [candidates, count] = [narrowest.indexed?.rows, sizeOf(narrowest)];
  const offset = candidates ? narrowest.window.start : 0;
  const tests = sources.filter((source) => source !== narrowest || !candidates).map((source) => rowTest(source, count));
  if (candidates && tests.length === 0) return { rows: candidates, offset: offset - top };
  spend(count * STEPS_PER_VALUE);
  const rows = new SlotList();
  for (let i = 0; i < count; i++) {
    const row = candidates ? candidates[i] - offset : i;
    let passed = 0;
    while (passed < tests.length && tests[passed](row)) passed++;
    if (passed === tests.length) rows.push(row);
  }
  return { rows: rows.finish(), offset: -top };
}
