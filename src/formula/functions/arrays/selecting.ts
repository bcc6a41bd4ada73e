import { foldCase } from '../../../values/compare.js';
import { CellError, ERRORS, type Scalar } from '../../../values/scalar.js';
import { toBoolean } from '../../coerce.js';
import { toGrid, type Grid, type Operand } from '../../grid.js';
import { LazyColumn } from '../../lazy/lazy-column.js';
import { orRaise, raise, spend } from '../../runtime.js';
import { valuesOf, wholeNumberOf } from '../collect.js';
import { boolean, define, grid, operand, optional, repeated } from '../define.js';
import type { Family } from '../family.js';
import { pickLines, positionsUpTo, transposed } from './lines.js';
import { compareForSort } from './order.js';

function filter(array: Grid, include: Grid, ifEmpty: Operand): Operand {
  const isAcross = !(include.width === 1 && include.height === array.height);
  if (isAcross && !(include.height === 1 && include.width === array.width)) return ERRORS.value;
  const count = isAcross ? array.width : Math.max(array.finiteHeight, include.finiteHeight);
  const sample = include instanceof LazyColumn && !isAcross && include.sample((rest) => toBoolean(rest) === false);
  const kept = sample
    ? sample.rows.slice(0, sample.values.height).filter((_, i) => orRaise(toBoolean(sample.values.at(i))))
    : positionsUpTo(count).filter((at) => orRaise(toBoolean(include.at(at))));
  return kept.length === 0 ? ifEmpty : pickLines(array, kept, isAcross);
}

function directionOf(order: Scalar): number {
  const direction = wholeNumberOf(order ?? 1);
  return Math.abs(direction) === 1 ? direction : raise(ERRORS.value);
}

/** The place of each item in the order of a line's distinct values. */
function ranksOf(line: Grid, count: number, direction: number): number[] {
  const values = positionsUpTo(count).map((at) => line.at(at));
  const compare = (a: Scalar, b: Scalar): number => compareForSort(a, b, direction);
  const distinct = [...new Set(values)].sort(compare);
  const ranks = new Map<Scalar, number>();
  let rank = 0;
  distinct.forEach((value, i) => ranks.set(value, i > 0 && compare(distinct[i - 1], value) !== 0 ? ++rank : rank));
  return values.map((value) => ranks.get(value) ?? 0);
}

function sortLines(array: Grid, keys: readonly [line: Grid, direction: number][], isAcross: boolean): Operand {
  const count = isAcross ? array.width : array.finiteHeight;
  spend(count * keys.length * Math.log2(count + 1) * 2);
  const ranks = keys.map(([line, direction]) => ranksOf(line, count, direction));
  const order = positionsUpTo(count).sort((a, b) => {
    for (const rank of ranks) if (rank[a] !== rank[b]) return rank[a] - rank[b];
    return 0;
  });
  return pickLines(array, order, isAcross);
}

function sort(array: Grid, indexes: Grid, orders: Grid, isAcross: boolean): Operand {
  if (orders.size > 1 && orders.size !== indexes.size) return ERRORS.value;
  const keys = valuesOf(indexes).map((index, i): [Grid, number] => {
    const at = wholeNumberOf(index) - 1;
    if (at < 0 || at >= (isAcross ? array.height : array.width)) raise(ERRORS.value);
    const line = isAcross ? array.slice(at, 0, 1, array.width) : array.slice(0, at, array.finiteHeight, 1);
    return [line, directionOf(orders.at(i % orders.size))];
  });
  return sortLines(array, keys, isAcross);
}

function sortBy(array: Grid, given: Grid[]): Operand {
  const lines = given.filter((_, i) => i % 2 === 0);
  const isAcross = lines[0].width > 1;
  const fits = ({ height, width }: Grid): boolean =>
    isAcross ? height === 1 && width === array.width : width === 1 && height === array.height;
  if (!lines.every(fits)) return ERRORS.value;
  return sortLines(
    array,
    lines.map((line, i) => [line, directionOf(given[2 * i + 1]?.at(0) ?? 1)]),
    isAcross,
  );
}

function unique(array: Grid, isAcross: boolean, isExactlyOnce: boolean): Operand {
  const rows = isAcross ? transposed(array) : array;
  const itemKey = (value: Scalar): unknown =>
    typeof value === 'string' ? foldCase(value) : value instanceof CellError ? [value.code] : value;
  const groups = new Map<string, { first: number; count: number }>();
  for (const row of positionsUpTo(rows.finiteHeight)) {
    const key = JSON.stringify(positionsUpTo(rows.width).map((column) => itemKey(rows.get(row, column))));
    spend(key.length);
    const group = groups.get(key);
    if (group) group.count++;
    else groups.set(key, { first: row, count: 1 });
  }
  const kept = [...groups.values()].filter(({ count }) => count === 1 || !isExactlyOnce).map(({ first }) => first);
  return pickLines(array, kept, isAcross);
}

const [array, byColumn] = [grid('array'), optional(boolean('by_column'), false)];

export const selecting: Family = {
  category: 'Arrays',
  functions: [
    define(
      'FILTER',
      'The rows for which a condition holds.',
      [array, grid('include'), optional(operand('if_empty'), ERRORS.calc)],
      filter,
      {
        passesReferences: true,
      },
    ),
    define(
      'SORT',
      'The rows in the order of a column.',
      [array, optional(grid('index'), toGrid(1)), optional(grid('order'), toGrid(1)), byColumn],
      sort,
    ),
    define(
      'SORTBY',
      'The rows in the order of other lists, each followed by 1 or -1.',
      [array, repeated(grid('list_or_order'))],
      sortBy,
    ),
    define('UNIQUE', 'The distinct rows.', [array, byColumn, optional(boolean('exactly_once'), false)], unique),
  ],
};
