import { cellAt } from '../../../store/vectors/cells.js';
import type { Grid } from '../../grid.js';
import { Memo, STEPS_WORTH_KEEPING } from '../../memo.js';
import { orRaise, runtime, spend } from '../../runtime.js';
import { parseCriterion } from '../criteria.js';
import { SEARCHES_BEFORE_SORTING } from '../remember.js';
import { sorted } from '../statistics/descriptive.js';
import { boundsIn, rowsWithin, spanWithin } from './bounds.js';
import { matchingRows, type RangeCriterion } from './matches.js';

/** The numbers, among the first `height` rows, whose rows meet some conditions. */
export interface Summary {
  readonly height: number;
  readonly count: number;
  readonly sum: number;
  readonly least: number;
  readonly most: number;
}

const NOTHING_YET: Summary = { height: 0, count: 0, sum: 0, least: Infinity, most: -Infinity };
const SHORTEST_REMEMBERED = 64;
const NOT_BLANK = '<>';

/** What a question about single columns is filed under, whatever their height. */
function keysOf(conditions: readonly RangeCriterion[], values?: Grid): unknown[] {
  const windows = conditions.map(({ range }) => range.window(0));
  if (values) windows.push(values.window(0));
  const question = [runtime.locale, windows.map(({ start }) => start), conditions.map(({ written }) => written)];
  return [...windows.map(({ cells, origin }) => origin ?? cells), JSON.stringify(question)];
}

/** Without `values` it counts rows. */
function extend(
  known: Summary,
  conditions: readonly RangeCriterion[],
  height: number,
  width: number,
  values?: Grid,
): Summary {
  let { count, sum, least, most } = known;
  for (let column = 0; column < width; column++) {
    const { rows, offset } = matchingRows(conditions, column, known.height, height);
    if (!values) {
      count += rows.length;
      continue;
    }
    const { cells, start } = values.window(column);
    spend(rows.length);
    for (let i = 0; i < rows.length && rows[i] - offset < height; i++) {
      const at = start + rows[i] - offset;
      const value = cells.numbers?.[at] ?? NaN;
      if (Number.isNaN(value)) {
        orRaise(cellAt(cells, at));
        continue;
      }
      count++;
      sum += value;
      if (value < least) least = value;
      if (value > most) most = value;
    }
  }
  return { height, count, sum, least, most };
}

/** Looks only at the rows that bounds leave. A total up to each date then goes on from that of the date before. */
function summarizeAnew(conditions: readonly RangeCriterion[], height: number, width: number, values?: Grid): Summary {
  const bounded = boundsIn(conditions);
  const rows = bounded && rowsWithin(bounded);
  if (!rows) return extend(NOTHING_YET, conditions, height, width, values);
  const [top, bottom] = rows.map((row) => Math.min(row, height));
  const { range, others } = bounded;
  const rest = others.length > 0 ? others : [{ range, written: NOT_BLANK, ...parseCriterion(NOT_BLANK) }];
  const summary =
    top > 0
      ? extend({ ...NOTHING_YET, height: top }, rest, bottom, width, values)
      : summarizeMatches(rest, bottom, width, values);
  return { ...summary, height };
}

const [rowCounts, summaries] = [new Memo<Summary>(), new Memo<Summary>()];

/** A column of formulas asks the same for each row of a group, or for a few rows more, and goes on from the last answer. */
export function summarizeMatches(
  conditions: readonly RangeCriterion[],
  height: number,
  width: number,
  values?: Grid,
): Summary {
  if (conditions[0].range.width > 1 || height < SHORTEST_REMEMBERED) {
    return extend(NOTHING_YET, conditions, height, width, values);
  }
  const [memo, keys] = [values ? summaries : rowCounts, keysOf(conditions, values)];
  const [known, stepsLeft] = [memo.get(keys), runtime.stepsLeft];
  if (known?.height === height) return known;
  const summary =
    known && known.height < height
      ? extend(known, conditions, height, width, values)
      : summarizeAnew(conditions, height, width, values);
  return known || stepsLeft - runtime.stepsLeft > STEPS_WORTH_KEEPING ? memo.set(keys, summary) : summary;
}

function numbersWhere(range: Grid, conditions: readonly RangeCriterion[]): Float64Array {
  const { numbers, length } = range.cells(0);
  if (!numbers) return new Float64Array(0);
  const matches = conditions.length > 0 && matchingRows(conditions, 0, 0, length);
  const met = matches ? Float64Array.from(matches.rows, (row) => numbers[row - matches.offset]) : numbers;
  return met.filter((value) => !Number.isNaN(value));
}

const rankings = new Memo<{ height: number; times: number; ascending?: Float64Array }>();

/** Counts by halving where the conditions bound one column, as `COUNTIF(A:A,">"&A1)` does, once that is worth a sort. */
export function countInOrder(conditions: readonly RangeCriterion[]): number | undefined {
  const bounded = boundsIn(conditions);
  if (!bounded || bounded.range.usedHeight < SHORTEST_REMEMBERED) return undefined;
  const { range, others } = bounded;
  const [keys, height] = [keysOf(others, range), range.usedHeight];
  let known = rankings.get(keys);
  if (known?.height !== height) known = rankings.set(keys, { height, times: 0 });
  if (++known.times <= SEARCHES_BEFORE_SORTING) return undefined;
  const [low, high] = spanWithin((known.ascending ??= sorted(numbersWhere(range, others))), bounded);
  return high - low;
}
