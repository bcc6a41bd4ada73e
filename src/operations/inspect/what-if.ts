// Results under other inputs. Each is worked out on a version of the workbook that is then dropped.

import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { valueAt } from '../../formula/cell-values.js';
import { beginEdit } from '../../formula/edit.js';
import { regionAddress, traceFrom, type Region } from '../../formula/graph/trace.js';
import { checkFunctionsLoaded, recalculate } from '../../formula/recalculate.js';
import { eraseCells, growTo, setValues } from '../../store/edits.js';
import { cellsOf } from '../../store/vectors/cells.js';
import type { Workbook } from '../../store/workbook.js';
import { cellAddress, cellCountOf, overlaps } from '../../values/address.js';
import { toValue } from '../../values/convert.js';
import { ERRORS, type Scalar, type Value } from '../../values/scalar.js';
import { DateEntry, entryOfValue, rulesOf } from '../cells/cell-rules.js';
import type { Context } from '../define.js';
import { findRoot } from './find-root.js';
import { locateCell, locateRegion } from './locate.js';

export interface WhatIfAnswer {
  /** By cell, as `read` names it. */
  readonly values: Record<string, Value>;
  /** What those cells hold now. */
  readonly before: Record<string, Value>;
}

export interface GoalSeekAnswer {
  /** For the cell `by`. */
  readonly value: number;
  /** What the formula then gives. */
  readonly result: number;
}

/** Shares of the goal's size: the search ends within the first, and an answer must lie within the second. */
const [EXACT, CLOSE] = [1e-13, 1e-7];
/** A goal of zero has no size of its own, so it takes that of the present result, up to this. */
const LARGEST_SIZE_OF_ZERO = 1e4;

const valueIn = ({ sheets }: Workbook, { sheet, top, left }: Region): Scalar => valueAt(sheets[sheet], top, left);

function checkNotPrivate({ workbook }: Context, cell: Region): void {
  if (valueIn(workbook, cell) === ERRORS.denied)
    fail(
      'denied',
      `${regionAddress(workbook, cell)} is private, or computed from private data. Ask the person to do this.`,
    );
}

function withInputs(context: Context, inputs: readonly (readonly [Region, unknown])[]): Workbook {
  const { workbook } = context;
  const edit = beginEdit(workbook);
  for (const [cell, value] of inputs) {
    checkNotPrivate(context, cell);
    const sheetId = workbook.sheets[cell.sheet].id;
    growTo(edit, sheetId, cell.bottom, cell.right);
    const sheet = edit.sheet(sheetId);
    const [column, slot] = [sheet.columns[cell.left], sheet.order.slotAt(cell.top)];
    const rules = rulesOf(sheet, column)(slot);
    if (rules.column.formula !== undefined)
      fail(
        'invalid_argument',
        `${regionAddress(workbook, cell)} is computed by its column's formula. Choose a cell that it reads.`,
      );
    const entry = entryOfValue(value, rules, slot, { workbook, seesLabels: true });
    const target = { sheetId, columnKey: column.key, slots: Uint32Array.of(slot) };
    eraseCells(edit, target);
    setValues(edit, target, cellsOf([entry instanceof DateEntry ? entry.serial : entry]));
  }
  recalculate(edit);
  return edit.workbook;
}

/** A cell's value as the API gives it. */
function toldValue(workbook: Workbook, cell: Region): Value {
  const [sheet, value] = [workbook.sheets[cell.sheet], valueIn(workbook, cell)];
  if (value === null) return null;
  const { column } = rulesOf(sheet, sheet.columns[cell.left])(sheet.order.slotAt(cell.top));
  return toValue(value, column.type, column.zone);
}

/** The cells of a range, each with its name in the answer. */
function cellsNamed(range: string, region: Region): [string, Region][] {
  const { sheet, top, left, right } = region;
  if (cellCountOf(region) === 1) return [[range, region]];
  const prefix = range.slice(0, range.lastIndexOf('!') + 1);
  return Array.from({ length: cellCountOf(region) }, (_, i) => {
    const [row, column] = [top + Math.floor(i / (right - left)), left + (i % (right - left))];
    return [prefix + cellAddress(row, column), { sheet, top: row, left: column, bottom: row + 1, right: column + 1 }];
  });
}

export function runWhatIf(
  { set, read }: { set: Record<string, unknown>; read: string[] },
  context: Context,
): WhatIfAnswer {
  const { workbook } = context;
  checkFunctionsLoaded(workbook);
  const regions = read.map((range) => locateRegion(context, range));
  const entries = Object.entries(set);
  checkLimit(
    'cellsInWhatIf',
    regions.reduce((sum, region) => sum + cellCountOf(region), entries.length),
  );
  const changed = withInputs(
    context,
    entries.map(([cell, value]) => [locateCell(context, cell), value]),
  );
  const cells = read.flatMap((range, i) => cellsNamed(range, regions[i]));
  // A private result was computed from stand-ins here, so what it came to means nothing.
  const valuesIn = (version: Workbook): Record<string, Value> =>
    Object.fromEntries(
      cells.map(([name, cell]) => [
        name,
        toldValue(valueIn(workbook, cell) === ERRORS.denied ? workbook : version, cell),
      ]),
    );
  return { values: valuesIn(changed), before: valuesIn(workbook) };
}

export function runGoalSeek(input: { cell: string; value: number; by: string }, context: Context): GoalSeekAnswer {
  const { workbook } = context;
  checkFunctionsLoaded(workbook);
  const [cell, by, goal] = [locateCell(context, input.cell), locateCell(context, input.by), input.value];
  for (const region of [cell, by]) checkNotPrivate(context, region);
  const [now, start] = [valueIn(workbook, cell), valueIn(workbook, by) ?? 0];
  if (typeof start !== 'number') fail('invalid_argument', `${input.by} must hold a number, or be blank.`);
  const { links, hasMore, indirect } = traceFrom(workbook, cell, 'precedents', Infinity);
  if (
    !hasMore &&
    indirect.length === 0 &&
    !links.some(({ source }) => source.sheet === by.sheet && overlaps(source, by))
  )
    fail('invalid_argument', `${input.cell} has no formula that depends on ${input.by}.`);

  const began = performance.now();
  const gapAt = (x: number): number => {
    checkLimit(
      'secondsInGoalSeek',
      Math.ceil((performance.now() - began) / 1000),
      `Put a closer guess in ${input.by}.`,
    );
    const result = valueIn(withInputs(context, [[by, x]]), cell);
    return typeof result === 'number' ? result - goal : NaN;
  };
  const size = Math.abs(goal) || Math.min(typeof now === 'number' ? Math.abs(now) : 1, LARGEST_SIZE_OF_ZERO);
  const found = findRoot(gapAt, start, size * EXACT);
  if (!(Math.abs(found.gap) <= size * CLOSE)) {
    const nearest = Number.isNaN(found.gap)
      ? 'It never gave a number.'
      : `The nearest was ${+(goal + found.gap).toPrecision(10)}, at ${+found.x.toPrecision(10)}.`;
    fail('not_found', `No value of ${input.by} was found for which ${input.cell} is ${goal}. ${nearest}`);
  }
  // 0.25 is a better answer than 0.25000000000001, where it does as well.
  const round = +found.x.toPrecision(10);
  const roundGap = gapAt(round);
  const { x, gap } =
    Math.abs(roundGap) <= Math.max(Math.abs(found.gap), size * EXACT) ? { x: round, gap: roundGap } : found;
  return { value: x, result: goal + gap };
}
