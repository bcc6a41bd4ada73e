import type { Screen } from '../../../src/controller/view/screen.js';
import type { ScreenCell, ScreenRange, Selection } from '../../../src/operations/view/selection.js';
import { clamp } from '../canvas/layout.js';
import { bounded, currentRange, rangeBetween, shownColumnAt, slotAt, withCurrentRange } from '../ranges.js';

/** One step along the rows or the columns. */
export interface CursorStep {
  readonly axis: 'row' | 'column';
  readonly by: number;
}

const ARROWS: Record<string, CursorStep | undefined> = {
  ArrowUp: { axis: 'row', by: -1 },
  ArrowDown: { axis: 'row', by: 1 },
  ArrowLeft: { axis: 'column', by: -1 },
  ArrowRight: { axis: 'column', by: 1 },
};

/** The step that an arrow key points in. */
export function arrowStep(key: string, isRtl: boolean): CursorStep | undefined {
  const step = ARROWS[key];
  return step?.axis === 'column' && isRtl ? { ...step, by: -step.by } : step;
}

export function stepFrom(cell: ScreenCell, { axis, by }: CursorStep, last: ScreenCell): ScreenCell {
  return { ...cell, [axis]: clamp(cell[axis] + by, 0, last[axis]) };
}

export function lastDataCell({ rows, columns }: Screen): ScreenCell {
  return { row: Math.max(0, rows.count - 1), column: Math.max(0, columns.length - 1) };
}

/** Where Ctrl with an arrow goes: to the end of this run of filled cells, else to the start of the next. */
export function edgeFrom(screen: Screen, cell: ScreenCell, { axis, by }: CursorStep): ScreenCell {
  const isFilled = (at: number): boolean => {
    const slot = slotAt(screen, axis === 'row' ? at : cell.row);
    const column = shownColumnAt(screen, axis === 'column' ? at : cell.column);
    return slot !== undefined && column !== undefined && column.values.get(slot) !== null;
  };
  const end = by < 0 ? 0 : Math.max(cell[axis], lastDataCell(screen)[axis]);
  let at = cell[axis];
  if (at === end) return cell;
  if (isFilled(at) && isFilled(at + by)) while (at !== end && isFilled(at + by)) at += by;
  else for (at += by; at !== end && !isFilled(at);) at += by;
  return { ...cell, [axis]: at };
}

/** The corner of the current range that moves when the selection is extended. */
export function farCorner(screen: Screen, selection: Selection): ScreenCell {
  const { top, left, bottom, right } = bounded(screen, currentRange(selection));
  const active = screen.merges.rangeAt(selection.active);
  return { row: active.bottom === bottom ? top : bottom - 1, column: active.right === right ? left : right - 1 };
}

/** The selection stretched to a cell. Along one axis only, so that whole rows and columns stay whole, if it is given. */
export function extendTo(selection: Selection, far: ScreenCell, axis?: CursorStep['axis']): Selection {
  const { top, left, bottom, right } = rangeBetween(selection.active, far);
  const range = {
    ...currentRange(selection),
    ...(axis !== 'column' && { top, bottom }),
    ...(axis !== 'row' && { left, right }),
  };
  return withCurrentRange(selection, range);
}

/** The cell of a merge from which a step leaves it. Any other cell is its own. */
export function exitOf({ merges }: Screen, cell: ScreenCell, { axis, by }: CursorStep): ScreenCell {
  const { top, left, bottom, right } = merges.rangeAt(cell);
  return axis === 'row' ? { ...cell, row: by < 0 ? top : bottom - 1 } : { ...cell, column: by < 0 ? left : right - 1 };
}

/** The next cell of a range, wrapping at its edges as Enter and Tab do. */
export function nextWithin(
  { top, left, bottom, right }: ScreenRange,
  { row, column }: ScreenCell,
  step: CursorStep,
): ScreenCell {
  const [height, width] = [bottom - top, right - left];
  const index = step.axis === 'row' ? (column - left) * height + row - top : (row - top) * width + column - left;
  const next = (index + step.by + height * width) % (height * width);
  return step.axis === 'row'
    ? { row: top + (next % height), column: left + Math.floor(next / height) }
    : { row: top + Math.floor(next / width), column: left + (next % width) };
}

export function wholeRows({ top, bottom }: ScreenRange): ScreenRange {
  return { top, bottom, left: 0, right: Infinity };
}

export function wholeColumns({ left, right }: ScreenRange): ScreenRange {
  return { left, right, top: 0, bottom: Infinity };
}

export const EVERYTHING: ScreenRange = { top: 0, left: 0, bottom: Infinity, right: Infinity };
