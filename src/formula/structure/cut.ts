// Where references go when cells are cut and pasted.

import { countLeading } from '../../base/search-sorted.js';
import type { Area } from '../../values/address.js';
import { AxisMap, type Axis } from './axis-map.js';
import { NO_MOVE, STILL, steadyOutside, type Axes, type CellMove } from './cell-move.js';

/** Neighbouring rows or columns, end left out, that go equally far. */
export interface Run {
  readonly start: number;
  readonly end: number;
  readonly by: number;
}

/** Cells that are cut and pasted. In a sorted or filtered view their rows need not be neighbours. */
export interface Cut {
  readonly fromSheetId: string;
  readonly toSheetId: string;
  readonly rows: readonly Run[];
  readonly columns: readonly Run[];
}

/** The same positions in as few runs as can be, ascending. */
function joined(runs: readonly Run[]): Run[] {
  const result: Run[] = [];
  for (const run of runs.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last?.end === run.start && last.by === run.by) result[result.length - 1] = { ...last, end: run.end };
    else result.push(run);
  }
  return result;
}

const landed = (runs: readonly Run[]): Run[] =>
  joined(runs.map(({ start, end, by }) => ({ start: start + by, end: end + by, by: 0 })));

/** The run that holds all positions from `start` to `end`. */
function runOver(runs: readonly Run[], start: number, end: number): Run | undefined {
  const run = runs[countLeading(runs, (other) => other.start <= start) - 1] as Run | undefined;
  return run && start < run.end && end <= run.end ? run : undefined;
}

/** How many positions from this one on are known to fare alike. */
function steadyAmong(runs: readonly Run[], position: number): number {
  const next = runs.at(countLeading(runs, ({ end }) => end <= position));
  return next ? steadyOutside(next.start, next.end, position) : Infinity;
}

function axisOf(position: (old: number) => number): Axis {
  return { position, span: (first, last) => [position(first), position(last)] };
}

const movedBy = ({ by }: Run): Axis => (by === 0 ? AxisMap.STILL : axisOf((old) => old + by));

/** The axis along which a range is stretched or shrunk, if one of its ends is moved and doesn't pass the other. */
function stretched(runs: readonly Run[], start: number, end: number): Axis | undefined {
  const [head, tail] = [runOver(runs, start, start + 1), runOver(runs, end - 1, end)];
  const run = head ?? tail;
  if (!run || (head && tail) || end === Infinity) return undefined;
  const moved = head ? start : end - 1;
  const isPassing = head ? moved + run.by >= end : moved + run.by < start;
  return isPassing ? undefined : axisOf((old) => (old === moved ? old + run.by : old));
}

/** How the cells of each sheet fare, as Excel has it. */
export function cutMoves(cut: Cut): (sheetId: string) => CellMove {
  const { fromSheetId, toSheetId } = cut;
  const [rows, columns] = [joined(cut.rows), joined(cut.columns)];
  const [targetRows, targetColumns] = [landed(rows), landed(columns)];
  const steadyRows = (row: number): number => Math.min(steadyAmong(rows, row), steadyAmong(targetRows, row));

  const overwritten = ({ top, bottom, left, right }: Area): Axes | undefined =>
    runOver(targetRows, top, bottom) && runOver(targetColumns, left, right) ? undefined : STILL;

  const moved = (area: Area, isRigid?: boolean): Axes | undefined => {
    const [down, across] = [runOver(rows, area.top, area.bottom), runOver(columns, area.left, area.right)];
    if (down && across) return { rows: movedBy(down), columns: movedBy(across), sheetId: toSheetId };
    if (fromSheetId !== toSheetId) return STILL;
    const newRows = !isRigid && across?.by === 0 && stretched(rows, area.top, area.bottom);
    const newColumns = !isRigid && down?.by === 0 && stretched(columns, area.left, area.right);
    if (newRows) return { ...STILL, rows: newRows };
    return newColumns ? { ...STILL, columns: newColumns } : overwritten(area);
  };

  const moves = new Map<string, CellMove>([
    [toSheetId, { axesFor: overwritten, edges: [], steadyRows }],
    [fromSheetId, { axesFor: moved, edges: [], steadyRows }],
  ]);
  return (sheetId) => moves.get(sheetId) ?? NO_MOVE;
}
