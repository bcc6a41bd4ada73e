// Cells that break a run of like formulas, down a column or along a row.

import { isDateFormat } from 'numfmt';
import { holdsCell } from '../../values/address.js';
import type { Cell } from '../calculate/what-if.js';
import type { Run } from '../graph/runs.js';
import { withAreasWritten } from '../syntax/template.js';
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

/** So many like formulas are a rule, whatever lies beyond them. */
const CONVINCING = 6;
const LONGEST_TYPED_STRETCH = 24;
/** How far away a formula that recurs, as a subtotal does, is looked for. */
const LONGEST_PERIOD = 13;

const isDate = (model: Model, cell: Cell): boolean => isDateFormat(model.formatAt(cell) ?? 'General');

function countLike(model: Model, pattern: Pattern, cell: Cell, axis: Axis, side: number): number {
  return countFrom(cell, axis, side, CONVINCING, (other) => model.patternAt(other) === pattern);
}

/** Whether a neighbour's formula, filled into a cell, would find there the kinds of value that it finds at home. */
function wouldFit(model: Model, pattern: Pattern, home: Cell, cell: Cell): boolean {
  return pattern.references.every((reference) => {
    const [known, found] = [model.regionOf(reference, home), model.regionOf(reference, cell)];
    if (!known) return true;
    if (!found || (found.sheet === cell.sheet && holdsCell(found, cell.row, cell.column))) return false;
    const isAlike = (cornerOf: typeof firstCellOf): boolean => {
      const [usual, value] = [model.valueAt(cornerOf(known)), model.valueAt(cornerOf(found))];
      return usual === null ? typeof value !== 'string' : typeof usual === typeof value;
    };
    return isAlike(firstCellOf) && isAlike(lastCellOf);
  });
}

/** Whether the formula in `home` reads a cell through a reference that moves with it, as a balance reads the one before. */
function buildsOn(model: Model, pattern: Pattern, home: Cell, cell: Cell): boolean {
  return pattern.references.some((reference) => {
    const region = model.regionOf(reference, home);
    return region?.sheet === cell.sheet && holdsCell(region, cell.row, cell.column);
  });
}

/** The typed numbers that follow a formula on one side, if they stand where it should have gone on. */
function typedAfter(model: Model, home: Cell, pattern: Pattern, axis: Axis, side: number): Cell[] {
  const isTyped = (cell: Cell): boolean => model.isTypedNumber(cell);
  const length = countFrom(home, axis, side, LONGEST_TYPED_STRETCH, isTyped);
  if (length === 0 || typeof model.valueAt(home) === 'string') return [];
  const cells = Array.from({ length }, (_, i) => moved(home, axis, side * (i + 1)));
  const [first, last] = [cells[0], cells[length - 1]];
  const [before, after] = [countLike(model, pattern, first, axis, -side), countLike(model, pattern, last, axis, side)];
  // Typed numbers that line a whole block of formulas are its inputs, or its first period.
  const isLining = SIDES.some((step) => {
    const [beside, itsHome] = [first, home].map((cell) => moved(cell, crossing(axis), step));
    return isTyped(beside) && model.runAt(itsHome) !== undefined;
  });
  if (after > 0) {
    const alternates =
      isTyped(moved(first, axis, -side * (before + 1))) || isTyped(moved(last, axis, side * (after + 1)));
    const isRule = before + after >= CONVINCING || (before + after > length && !isLining && !alternates);
    return isRule && wouldFit(model, pattern, home, first) ? cells : [];
  }
  const isStray =
    length === 1 &&
    before >= 2 &&
    !isLining &&
    isDate(model, first) === isDate(model, home) &&
    pattern.tokens.some(({ kind }) => kind !== 'number' && kind !== 'symbol') &&
    !buildsOn(model, pattern, home, first) &&
    isYear(model.valueAt(first)) === isYear(model.valueAt(home)) &&
    wouldFit(model, pattern, home, first);
  return isStray ? cells : [];
}

function* typedOver(model: Model, run: Run): Generator<Suspect> {
  const pattern = model.patternOf(run);
  const { sheet, column, top, bottom } = run;
  const cellIn = (row: number): Cell => ({ sheet, column, row });
  // Beside a long run lies a column of its own, so only a short one is compared along its rows.
  const rows = bottom - top > LONGEST_TYPED_STRETCH * 10 ? [] : Array.from({ length: bottom - top }, (_, i) => top + i);
  const starts: [Cell, Axis, number][] = [
    [cellIn(top), DOWN, -1],
    [cellIn(bottom - 1), DOWN, 1],
    ...rows.flatMap((row) => SIDES.map((side): [Cell, Axis, number] => [cellIn(row), ACROSS, side])),
  ];
  for (const [home, axis, side] of starts)
    for (const cell of typedAfter(model, home, pattern, axis, side))
      yield {
        ...regionOfCell(cell),
        kind: 'typed_over',
        cause: pattern.template,
        explain: () =>
          `${addressOf(cell)} holds the typed number ${String(model.valueAt(cell))} in a run of formulas. ` +
          `Filled from ${addressOf(home)}, it would be ${model.quote(pattern, cell)}.`,
      };
}

/** Whether two formulas differ in just one place, and that is small: a slip, and not another calculation. */
function isSlip(own: Pattern, usual: Pattern): boolean {
  const [a, b] = [own, usual].map(({ tokens }) => tokens.filter(({ kind }) => kind !== 'space').slice(1));
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head].text === b[head].text) head++;
  while (head + tail < shorter && a[a.length - 1 - tail].text === b[b.length - 1 - tail].text) tail++;
  const [added, removed] = [a.length - head - tail, b.length - head - tail];
  const hasSameShape =
    a.length === b.length &&
    a.every(({ kind, text }, i) => text === b[i].text || (kind === 'area' && b[i].kind === kind));
  return hasSameShape || (added + removed <= 2 && (head + tail > 0 || added === removed));
}

/** Whether a formula sums up the cells beside it, as a total does. */
function isTotalOf(model: Model, pattern: Pattern, cell: Cell, axis: Axis, side: number): boolean {
  return [1, 2].every((steps) => buildsOn(model, pattern, cell, moved(cell, axis, side * steps)));
}

/** The neighbour whose formula a cell should have had, if it has one along this axis. */
function exampleFor(model: Model, cell: Cell, own: Pattern, axis: Axis): Cell | undefined {
  const plain = ({ tokens }: Pattern): string => withAreasWritten(tokens, cell).replace(/[$\s]/g, '').toUpperCase();
  const recurs = (along = axis): boolean =>
    SIDES.some((side) =>
      Array.from({ length: LONGEST_PERIOD }, (_, i) => side * (i + 2)).some(
        (steps) => model.patternAt(moved(cell, along, steps)) === own,
      ),
    );
  return SIDES.map((side) => {
    const home = moved(cell, axis, side);
    const usual = model.patternAt(home);
    if (!usual) return undefined;
    const [near, far] = [countLike(model, usual, cell, axis, side), countLike(model, usual, cell, axis, -side)];
    if (near + far < 2 || plain(own) === plain(usual)) return undefined;
    if (isTotalOf(model, own, cell, axis, side) && !isTotalOf(model, usual, home, axis, side)) return undefined;
    if (far > 0) return near + far >= CONVINCING || !recurs() ? home : undefined;
    const isOdd = isSlip(own, usual) && !buildsOn(model, usual, home, cell) && wouldFit(model, usual, home, cell);
    return isOdd && !recurs() && !recurs(crossing(axis)) ? home : undefined;
  }).find(Boolean);
}

function* unlikeNeighbours(model: Model, run: Run): Generator<Suspect> {
  if (run.bottom - run.top > 1) return;
  const [cell, own] = [{ sheet: run.sheet, column: run.column, row: run.top }, model.patternOf(run)];
  const hasTwin = [DOWN, ACROSS].some((axis) => SIDES.some((side) => model.patternAt(moved(cell, axis, side)) === own));
  const home = hasTwin ? undefined : (exampleFor(model, cell, own, DOWN) ?? exampleFor(model, cell, own, ACROSS));
  const usual = home && model.patternAt(home);
  if (!usual) return;
  yield {
    ...regionOfCell(cell),
    kind: 'inconsistent_formula',
    cause: addressOf(cell),
    explain: () =>
      `${addressOf(cell)} is ${model.quote(own, cell)}, unlike its neighbours. ` +
      `Filled from ${addressOf(home)}, it would be ${model.quote(usual, cell)}.`,
  };
}

export function* brokenRuns(model: Model): Generator<Suspect> {
  for (const run of model.graph.runs) {
    if (!run.formula || run.formula.array) continue;
    yield* typedOver(model, run);
    yield* unlikeNeighbours(model, run);
  }
}
