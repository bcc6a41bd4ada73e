// Where a sheet's cells go when rows or columns come, go or change places, whether whole or only within a band.

import type { SheetLayout } from '../../store/patches/layout.js';
import { isShift, type Patch, type ShiftBand, type ShiftColumnsPatch } from '../../store/patches/patch.js';
import type { Area } from '../../values/address.js';
import { AxisMap, type Axis } from './axis-map.js';

/** Where the rows and the columns of some cells have gone. */
export interface Axes {
  readonly rows: Axis;
  readonly columns: Axis;
  /** The sheet that they are on now, if that can be another. */
  readonly sheetId?: string;
}

export interface CellMove {
  /** How an area moves; none if it is overwritten. A rigid one moves whole or not at all. */
  axesFor(area: Area, isRigid?: boolean): Axes | undefined;
  /** The rows that may get other axes than the row above them. */
  readonly edges: readonly number[];
  /** How many rows from `row` on fare as it does. */
  steadyRows(row: number): number;
}

export const STILL: Axes = { rows: AxisMap.STILL, columns: AxisMap.STILL };
export const NO_MOVE: CellMove = { axesFor: () => STILL, edges: [], steadyRows: () => Infinity };

function wholeLines(old: SheetLayout, next: SheetLayout): CellMove {
  const [rows, columns] = [AxisMap.ofRows(old.order, next.order), AxisMap.ofIds(old.columnKeys, next.columnKeys)];
  if (rows.isIdentity && columns.isIdentity) return NO_MOVE;
  const axes = { rows: rows.isIdentity ? STILL.rows : rows, columns: columns.isIdentity ? STILL.columns : columns };
  return { axesFor: () => axes, edges: [], steadyRows: (row) => rows.steadyCount(row) };
}

/** Rows that shift only above `bottom`. The blank cells that are pushed against it pile up there. */
function endingAt(rows: AxisMap, bottom: number): Axis {
  const held = (row: number): number => Math.min(row, bottom - 1);
  return {
    position: (old) => (old >= bottom ? old : held(rows.position(old))),
    span(first, last) {
      if (first >= bottom) return [first, last];
      const span = rows.span(first, last >= bottom ? Infinity : last);
      return span && [held(span[0]), last >= bottom ? last : held(span[1])];
    },
  };
}

function withinColumns(old: SheetLayout, next: SheetLayout, { columnKeys, bottom }: ShiftBand): CellMove {
  const rows = AxisMap.ofRows(old.order, next.order);
  if (rows.isIdentity) return NO_MOVE;
  const inBand = new Set(columnKeys);
  const left = old.columnKeys.findIndex((key) => inBand.has(key));
  const right = old.columnKeys.findLastIndex((key) => inBand.has(key)) + 1;
  const axes = { ...STILL, rows: bottom === undefined ? rows : endingAt(rows, bottom) };
  const pushed = Math.max(0, next.order.count - old.order.count);
  return {
    axesFor: (area) => (area.left >= left && area.right <= right ? axes : STILL),
    edges: [],
    steadyRows: (row) =>
      Math.min(rows.steadyCount(row), bottom === undefined ? Infinity : steadyOutside(bottom - pushed, bottom, row)),
  };
}

function columnsShifted({ columnKeys }: SheetLayout, { from, to, deleted, inserted, by }: ShiftColumnsPatch): AxisMap {
  if (by !== undefined) return AxisMap.ofSplice(Math.min(columnKeys.indexOf(from[0]), columnKeys.indexOf(to[0])), by);
  const [sources, gone] = [new Map(to.map((key, i) => [key, from[i]])), new Set(deleted)];
  const shifted = columnKeys.map((key) => sources.get(key) ?? key).map((key) => (gone.has(key) ? '' : key));
  // One more column stands for those past the edge, which stay where they are.
  return AxisMap.ofIds([...columnKeys, '+'], [...shifted, '+'], inserted);
}

function withinRows(old: SheetLayout, patch: ShiftColumnsPatch): CellMove {
  const rows = old.order.rowsOf(patch.slots);
  if (rows.length === 0) return NO_MOVE;
  const [top, bottom] = [rows[0], rows[rows.length - 1] + 1];
  const axes = { ...STILL, columns: columnsShifted(old, patch) };
  return {
    axesFor: (area) => (area.top >= top && area.bottom <= bottom ? axes : STILL),
    edges: [top, bottom],
    steadyRows: (row) => rowsToEdge([top, bottom], row),
  };
}

/** How the cells moved between two layouts of a sheet. A shift can't be told from those, and needs its patch. */
export function cellMoveBetween(old: SheetLayout, next: SheetLayout, cause?: Patch): CellMove {
  if (!cause || !isShift(cause) || cause.sheetId !== old.id) return wholeLines(old, next);
  if (cause.kind === 'shiftColumns') return withinRows(old, cause);
  return cause.within ? withinColumns(old, next, cause.within) : NO_MOVE;
}

/** How many rows from `row` on come before the next of some edges. */
export function rowsToEdge(edges: readonly number[], row: number): number {
  let count = Infinity;
  for (const edge of edges) if (edge > row) count = Math.min(count, edge - row);
  return count;
}

/** {@link CellMove.steadyRows} where each row from `top` to `bottom` may fare differently, and all others alike. */
export function steadyOutside(top: number, bottom: number, row: number): number {
  return row < top ? top - row : row < bottom ? 1 : Infinity;
}
