// Sums that leave cells out, and sums that count cells twice.

import { countLeading } from '../../base/search-sorted.js';
import { areaAddress, cellCountOf, encloses, holdsCell, hullOf, overlaps } from '../../values/address.js';
import type { Cell } from '../calculate/what-if.js';
import type { Run } from '../graph/runs.js';
import { regionOfRows, type Region } from '../graph/trace.js';
import type { AreaReference } from '../syntax/area-reference.js';
import { childrenOf, treeOf, type Node } from '../syntax/parse.js';
import type { Suspect } from './finding.js';
import {
  ACROSS,
  DOWN,
  SIDES,
  addressOf,
  countFrom,
  crossing,
  firstCellOf,
  isYear,
  lastCellOf,
  moved,
  regionOfCell,
  type Axis,
  type Model,
  type Pattern,
} from './model.js';

const AGGREGATES = /^(?:SUM|SUBTOTAL|AVERAGE|MEDIAN|MIN|MAX|COUNT|PRODUCT|STDEV(?:\.?[SP])?)$/i;
/** How many blank cells may lie between a total and what it sums. */
const WIDEST_GAP = 3;
/** A range that leaves out more than this beside its own size was chosen, not outgrown. */
const LARGEST_SHARE_LEFT_OUT = 1 / 3;
/** Bounds the work for each sum, since thousands of them may cover the same long column. */
const MOST_COMPARED = 200;

/** What a formula does with ranges. */
interface Sums {
  /** The ranges that it aggregates. */
  readonly ranges: readonly AreaReference[];
  /** What it adds up, if it does nothing else. */
  readonly terms: readonly AreaReference[];
}

function aggregatedIn(node: Node): AreaReference[] {
  const isAggregate = node.kind === 'call' && AGGREGATES.test(node.name);
  return childrenOf(node).flatMap((child) =>
    isAggregate && child.kind === 'area' && !child.reference.isCell ? child.reference : aggregatedIn(child),
  );
}

function termsOf(node: Node): AreaReference[] | undefined {
  if (node.kind === 'area') return [node.reference];
  const isSum =
    node.kind === 'call'
      ? /^SUM$/i.test(node.name)
      : node.kind === 'chain' && node.operators.every((operator) => operator === '+');
  const parts = isSum ? childrenOf(node).map(termsOf) : [undefined];
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

const knownSums = new WeakMap<Pattern, Sums>();

function sumsOf(pattern: Pattern): Sums {
  let sums = knownSums.get(pattern);
  if (sums) return sums;
  const tree = treeOf(pattern.template);
  sums = { ranges: tree ? aggregatedIn(tree) : [], terms: (tree && tree.kind !== 'area' && termsOf(tree)) || [] };
  knownSums.set(pattern, sums);
  return sums;
}

const regionsOf = (model: Model, references: readonly AreaReference[], cell: Cell): Region[] =>
  references.flatMap((reference) => model.regionOf(reference, cell) ?? []);

const covers = (region: Region, { sheet, row, column }: Cell): boolean =>
  region.sheet === sheet && holdsCell(region, row, column);

const meets = (a: Region, b: Region): boolean => a.sheet === b.sheet && overlaps(a, b);

/** The aggregated ranges that take in a cell. */
export function rangesOver(model: Model, cell: Cell): Region[] {
  const ranges: Region[] = [];
  let compared = 0;
  model.graph.forEachReader(cell.sheet, cell.column, cell.row, cell.row + 1, (run, row) => {
    if (compared++ > MOST_COMPARED) return;
    const own = regionsOf(model, sumsOf(model.patternOf(run)).ranges, { ...run, row });
    ranges.push(...own.filter((range) => covers(range, cell)));
  });
  return ranges;
}

/** Whether a formula adds a cell to a total, as a grand total adds "all others" to the sum of the top five. */
function isAddedTo(model: Model, cell: Cell, total: Cell): boolean {
  let isFound = false;
  model.graph.forEachReader(total.sheet, total.column, total.row, total.row + 1, (run, row) => {
    const terms = regionsOf(model, sumsOf(model.patternOf(run)).terms, { ...run, row });
    isFound ||= [cell, total].every((part) => terms.some((term) => cellCountOf(term) === 1 && covers(term, part)));
  });
  return isFound;
}

/** Whether the cell beyond one end of a range is one more of what the range holds. */
function isLeftOut(model: Model, total: Cell, range: Region, axis: Axis, side: number): boolean {
  const end = side > 0 ? lastCellOf(range) : firstCellOf(range);
  const next = moved(end, axis, side);
  const [own, value, pattern] = [model.patternAt(total), model.valueAt(next), model.patternAt(next)];
  if (!own || typeof value !== 'number' || covers(regionOfCell(total), next)) return false;
  if (regionsOf(model, own.references, total).some((region) => covers(region, next))) return false;
  const isLike = pattern === model.patternAt(end) && model.formatAt(next) === model.formatAt(end);
  // A formula that reads the range sums it up too, unless it just continues it.
  if (pattern && !isLike && regionsOf(model, pattern.references, next).some((region) => meets(region, range)))
    return false;
  // The subtotal of the next group.
  if (pattern && !isLike && sumsOf(pattern).ranges.length > 0) return false;
  if ((isYear(value) && !isYear(model.valueAt(end))) || isAddedTo(model, next, total)) return false;
  const isAlong = (other: Region): boolean => (axis === DOWN ? other.bottom - other.top : other.right - other.left) > 1;
  if (rangesOver(model, next).some((other) => isAlong(other) && !meets(other, range))) return false;
  const isMore = (cell: Cell): boolean => (pattern ? model.patternAt(cell) === pattern : model.isTypedNumber(cell));
  const leftOut = countFrom(end, axis, side, MOST_COMPARED, isMore);
  const leadsToTotal = (from: Cell, step: number): boolean => {
    const gap = countFrom(from, axis, step, WIDEST_GAP, (cell) => model.valueAt(cell) === null);
    return covers(regionOfCell(total), moved(from, axis, step * (gap + 1)));
  };
  // Where a whole line of totals agrees, what lies before their ranges is a heading, and what lies beside them a column apart.
  const isShared = SIDES.some((step) => model.patternAt(moved(total, crossing(axis), step)) === own);
  if (leadsToTotal(moved(end, axis, side * leftOut), side)) return isLike || (axis === DOWN && !pattern) || !isShared;
  if (isShared && (side < 0 || axis === ACROSS)) return false;
  const isLast = typeof model.valueAt(moved(next, axis, side)) !== 'number';
  const isOutgrown = leftOut < MOST_COMPARED && leftOut <= cellCountOf(range) * LARGEST_SHARE_LEFT_OUT;
  // Under a subtotal that heads its group, the next groups follow with no gap.
  if (leadsToTotal(side > 0 ? firstCellOf(range) : lastCellOf(range), -side))
    return isLast || (isLike && (leftOut === 1 || isOutgrown));
  return isLike && (isLast || (side > 0 && isOutgrown));
}

function shortRange(model: Model, run: Run, cell: Cell, pattern: Pattern): Suspect | undefined {
  for (const reference of sumsOf(pattern).ranges) {
    const range = model.regionOf(reference, cell);
    if (!range || !Number.isFinite(cellCountOf(range)) || cellCountOf(range) < 2) continue;
    const axis = range.right - range.left === 1 ? DOWN : range.bottom - range.top === 1 ? ACROSS : undefined;
    if (!axis) continue;
    // A running total or a moving average is meant to stop where it does.
    const [from, to] = axis === DOWN ? [reference.top, reference.bottom] : [reference.left, reference.right];
    const slides = SIDES.some((step) => model.patternAt(moved(cell, axis, step)) === pattern);
    if (from?.isAbsolute !== to?.isAbsolute || (slides && !to?.isAbsolute)) continue;
    const side = [1, -1].find((step) => isLeftOut(model, cell, range, axis, step));
    if (side === undefined) continue;
    const next = moved(side > 0 ? lastCellOf(range) : firstCellOf(range), axis, side);
    return {
      ...regionOfRows(run, run.top, run.bottom),
      kind: 'short_range',
      cause: pattern.template,
      explain: () =>
        `${addressOf(cell)} is ${model.quote(pattern, cell)}, which leaves out the number in ${addressOf(next)}. ` +
        `The whole range is ${areaAddress(hullOf(range, regionOfCell(next)))}.`,
    };
  }
  return undefined;
}

/** Why a sum counts some cells twice, if it does. */
function countedTwice(model: Model, cell: Cell, pattern: Pattern): string | undefined {
  const terms = regionsOf(model, sumsOf(pattern).terms, cell).slice(0, MOST_COMPARED);
  for (const [at, term] of terms.entries()) {
    // A1+A1 is a way to double.
    const other = terms.find(
      (later, i) => i > at && meets(term, later) && (terms.length > 2 || cellCountOf(hullOf(term, later)) > 1),
    );
    if (other)
      return `it takes in ${addressOf({ ...cell, row: Math.max(term.top, other.top), column: Math.max(term.left, other.left) })} twice`;
  }
  let compared = 0;
  for (const { sheet, top, left, bottom, right } of terms) {
    for (let column = left; column < Math.min(right, model.workbook.sheets[sheet].columns.length); column++) {
      const runs = model.graph.runsIn(sheet, column);
      for (let i = countLeading(runs, (run) => run.bottom <= top); i < runs.length && runs[i].top < bottom; i++) {
        if (compared++ > MOST_COMPARED) return undefined;
        const run = runs[i];
        const inner = { sheet, column, row: Math.max(top, run.top) };
        if (covers(regionOfCell(cell), inner)) continue;
        const parts = regionsOf(model, sumsOf(model.patternOf(run)).terms, inner);
        const isCounted = (part: Region): boolean =>
          terms.some((term) => term.sheet === part.sheet && encloses(term, part));
        // In a series each cell may add up earlier ones, and none of them is a subtotal.
        if (parts.length > 0 && run.bottom - run.top <= (right - left > 1 ? Infinity : 1) && parts.every(isCounted))
          return `it takes in both the subtotal in ${addressOf(inner)} and the cells that ${addressOf(inner)} adds up`;
      }
    }
  }
  return undefined;
}

export function* faultySums(model: Model): Generator<Suspect> {
  for (const run of model.graph.runs) {
    const [cell, pattern] = [{ sheet: run.sheet, column: run.column, row: run.top }, model.patternOf(run)];
    const short = shortRange(model, run, cell, pattern);
    if (short) yield short;
    const reason = countedTwice(model, cell, pattern);
    if (reason)
      yield {
        ...regionOfRows(run, run.top, run.bottom),
        kind: 'double_count',
        cause: pattern.template,
        explain: () => `${addressOf(cell)} is ${model.quote(pattern, cell)}: ${reason}.`,
      };
  }
}
