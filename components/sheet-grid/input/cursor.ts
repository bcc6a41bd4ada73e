import { isSameData } from '../../../src/base/same.js';
import {
  selectCell,
  type ScreenCell,
  type ScreenRange,
  type Selection,
} from '../../../src/operations/view/selection.js';
import { encloses } from '../../../src/values/address.js';
import type { Surface } from '../canvas/surface.js';
import type { BareGrid } from '../grid.js';
import { bounded, currentRange, isSameCell, withCurrentRange } from '../ranges.js';
import {
  edgeFrom,
  exitOf,
  extendTo,
  farCorner,
  lastDataCell,
  nextWithin,
  stepFrom,
  type CursorStep,
} from './navigation.js';

/** Moves the selection as Excel's keys do, and keeps the moving end in sight. */
export class Cursor {
  readonly #grid: BareGrid;
  readonly #surface: Surface;
  /** Cells filled in with Tab between them. Enter returns to the column of the first. */
  #tabRun?: { readonly column: number; readonly at: ScreenCell };
  /** Where an arrow key led. In a merge that isn't the active cell, and the next key goes on in the same row or column. */
  #passing?: { readonly selection: Selection; readonly cell: ScreenCell };

  constructor(grid: BareGrid, surface: Surface) {
    this.#grid = grid;
    this.#surface = surface;
  }

  get #selection(): Selection {
    return this.#grid.screen.selection;
  }

  get #currentTabRun(): { column: number } | undefined {
    return this.#tabRun && isSameCell(this.#tabRun.at, this.#selection.active) ? this.#tabRun : undefined;
  }

  /** The cell that a key's move starts from. */
  origin(isExtending: boolean): ScreenCell {
    return isExtending ? farCorner(this.#grid.screen, this.#selection) : this.#selection.active;
  }

  goTo(cell: ScreenCell, isExtending = false, axis?: CursorStep['axis']): void {
    const { active } = this.#selection;
    this.#grid.screen.select(isExtending ? extendTo(this.#selection, cell, axis) : selectCell(cell));
    const { bottom, right } = currentRange(this.#selection);
    this.#surface.reveal({
      row: bottom === Infinity ? active.row : cell.row,
      column: right === Infinity ? active.column : cell.column,
    });
  }

  /** The cell that lies a step, or with `toEdge` a Ctrl step, from another. */
  target(from: ScreenCell, step: CursorStep, toEdge = false): ScreenCell {
    const { screen } = this.#grid;
    const exit = exitOf(screen, from, step);
    return toEdge ? edgeFrom(screen, exit, step) : stepFrom(exit, step, this.#surface.geometry.lastCell);
  }

  move(step: CursorStep, { toEdge = false, isExtending = false } = {}): void {
    const { merges } = this.#grid.screen;
    const selection = this.#selection;
    const passed = !isExtending && this.#passing?.selection === selection ? this.#passing.cell : undefined;
    let from = passed ?? this.origin(isExtending);
    let cell = this.target(from, step, toEdge);
    // A range can't end inside a merge, so its corner goes on until the range is another.
    const isSame = (): boolean =>
      isSameData(currentRange(merges.select(extendTo(selection, cell, step.axis))), currentRange(selection));
    while (isExtending && !isSameCell(from, cell) && isSame()) [from, cell] = [cell, this.target(cell, step, toEdge)];
    this.goTo(cell, isExtending, step.axis);
    this.#passing = isExtending ? undefined : { selection: this.#selection, cell };
  }

  /** Scrolls by a screenful, and takes the selection along. It stops at the data's edge. */
  page({ axis, by }: CursorStep, isExtending: boolean): void {
    const surface = this.#surface;
    const { geometry, position } = surface;
    const { body, shape } = geometry;
    const from = this.origin(isExtending);
    const last = Math.max(from[axis], lastDataCell(this.#grid.screen)[axis]);
    const across = by * (body.right - body.left);
    const landing =
      axis === 'row'
        ? shape.rows.advance(from.row, by * (body.bottom - body.top))
        : shape.columns.columnAt(Math.max(0, shape.columns.startOf(from.column) + across));
    const distance = Math.trunc(landing - from[axis]) || by;
    if (axis === 'row') surface.scrollTo({ ...position, top: position.top + distance });
    else surface.scrollBy(across, 0);
    this.goTo(stepFrom(from, { axis, by: distance }, { row: last, column: last }), isExtending, axis);
  }

  /** Enter or Tab: on through a selected range, else to the next cell. False if Tab has nowhere left to go. */
  advance(step: CursorStep, isAfterEdit: boolean): boolean {
    const { screen } = this.#grid;
    const { active, ranges } = this.#selection;
    const range = bounded(screen, currentRange(this.#selection));
    const run = this.#currentTabRun;
    this.#tabRun = undefined;
    const { merges } = screen;
    if (!encloses(merges.rangeAt(active), range)) {
      const isCovered = (cell: ScreenCell): boolean => {
        const { top, left } = merges.rangeAt(cell);
        return !isSameCell(cell, { row: Math.max(top, range.top), column: Math.max(left, range.left) });
      };
      let next = nextWithin(range, active, step);
      while (isCovered(next)) next = nextWithin(range, next, step);
      const isWrappingRound = (next.row - active.row) * step.by <= 0 && (next.column - active.column) * step.by <= 0;
      if (isWrappingRound && step.axis === 'column' && !isAfterEdit) return false;
      screen.select({ active: next, ranges });
      this.#surface.reveal(next);
      return true;
    }
    const next = this.target(active, step);
    if (step.axis === 'row') {
      this.goTo(run && step.by > 0 ? { ...next, column: run.column } : next);
      return true;
    }
    const isPastData = step.by > 0 && next.column > lastDataCell(screen).column;
    if (!isAfterEdit && (isSameCell(next, active) || (isPastData && !run))) return false;
    if (isAfterEdit || run) this.#tabRun = { column: run?.column ?? active.column, at: next };
    this.goTo(next);
    return true;
  }

  /** Replaces the current range and leaves the active cell where it is. */
  reshape(change: (range: ScreenRange) => ScreenRange): void {
    this.#grid.screen.select(withCurrentRange(this.#selection, change(currentRange(this.#selection))));
  }
}
