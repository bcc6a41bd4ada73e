import { selectCell, type ScreenCell, type Selection } from '../../../src/operations/view/selection.js';
import type { Hit } from '../canvas/frame.js';
import { HEADER } from '../canvas/layout.js';
import type { Surface } from '../canvas/surface.js';
import { hasCommandKey } from '../dom.js';
import type { BareGrid, MenuRequest } from '../grid.js';
import { bounded, contains, currentRange, rangeBetween, withCurrentRange } from '../ranges.js';
import { anchorOf, columnsWith, settleRows, toggleGroup } from './actions.js';
import type { CellEditor } from './cell-editor.js';
import { autoFit } from './column-widths.js';
import { drag, type Gesture } from './drag.js';
import {
  fillTo,
  filling,
  movingRows,
  pressingColumnName,
  resizingColumn,
  resizingRow,
  selectingGesture,
  setRowHeights,
  type Widen,
} from './gestures.js';
import { EVERYTHING, edgeFrom, wholeColumns, wholeRows } from './navigation.js';

/** What the pointer needs of the element besides what features get. */
export interface PointerOwner extends BareGrid {
  readonly editor: CellEditor;
  openMenu(request: MenuRequest): void;
}

const DOUBLE_CLICK = { ms: 500, pixels: 6 };

function isDoubleClick(first: PointerEvent, second: PointerEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_CLICK.ms && distance < DOUBLE_CLICK.pixels;
}

/** How a press on a header widens the selection, and which way a drag from it scrolls. */
function reachOf({ row, column }: ScreenCell): { widen: Widen; scrolls: Gesture['scrolls'] } {
  if (row === HEADER && column === HEADER) return { widen: () => EVERYTHING, scrolls: undefined };
  if (row === HEADER) return { widen: wholeColumns, scrolls: 'x' };
  return column === HEADER ? { widen: wholeRows, scrolls: 'y' } : { widen: (range) => range, scrolls: 'both' };
}

/** The mouse and the pen on the canvas, and what a press means wherever it comes from. */
export class Pointer {
  readonly #grid: PointerOwner;
  readonly #surface: Surface;
  /** The latest press on a button. One that goes when it is clicked leaves a cell, or another row's button, under the pointer. */
  #buttonPress?: PointerEvent;
  #lastPress?: { readonly hit: Hit; readonly pointerType: string };

  constructor(grid: PointerOwner, surface: Surface) {
    this.#grid = grid;
    this.#surface = surface;
    const { canvas, viewport } = surface;
    const notePress = (event: PointerEvent): void => {
      if (!event.composedPath().includes(viewport)) this.#buttonPress = event;
    };
    grid.element.addEventListener('pointerdown', notePress, { capture: true });
    canvas.addEventListener('pointerdown', (event) => void this.#pressed(event));
    // The focus stays in the editor's field, wherever the press lands.
    canvas.addEventListener('mousedown', (event) => event.preventDefault());
    canvas.addEventListener('dblclick', () => this.#doubleClicked());
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  /** Applies a press's immediate effect, and returns the gesture that handles the following drag or click. */
  press(hit: Hit, event: PointerEvent): Gesture | undefined {
    const [grid, surface] = [this.#grid, this.#surface];
    const { target, row, column } = hit;
    const isPlain = !event.shiftKey && !hasCommandKey(event);
    if (this.#buttonPress && isDoubleClick(this.#buttonPress, event)) return (this.#lastPress = undefined);
    if (target === 'accept' || target === 'reject') {
      this.#buttonPress = event;
      return onClick(() => settleRows(grid, row, row + 1, target === 'accept'));
    }
    if (target === 'columnMenu') {
      if (row !== HEADER) grid.screen.select(selectCell({ row, column }));
      const kind = row === HEADER ? 'column' : 'header';
      return onClick(() => grid.openMenu({ kind, column, anchor: anchorOf(grid, hit) }));
    }
    if (target === 'columnEdge') return resizingColumn(grid, surface, column, surface.pointOf(event));
    if (target === 'rowEdge') return resizingRow(grid, surface, row, surface.pointOf(event));
    if (target === 'outline') return onClick(() => surface.sizing.looks?.toggleAt(hit)?.(grid));
    if (target === 'fillHandle') return filling(grid, surface, !hasCommandKey(event));
    if (target === 'columnName' && !hasCommandKey(event))
      return pressingColumnName(grid, surface, column, event.shiftKey);
    if (
      target === 'rowHeader' &&
      isPlain &&
      this.#isSelected(hit) &&
      !grid.screen.isReadOnly &&
      row < grid.screen.rows.count
    ) {
      if (grid.screen.selection.ranges.length === 1) return movingRows(grid, surface, this.#selectionAt(hit));
    }
    this.#select(hit, event);
    const { widen, scrolls } = reachOf(hit);
    const click = (): void => {
      if (target === 'group') toggleGroup(grid, row);
      else if (grid.cellTypes?.announceClick(hit) === false) return;
      if (target === 'control') grid.cellTypes?.clickControl(surface, hit.point);
      if (target === 'cell') grid.features.all.forEach((feature) => feature.click?.());
    };
    return { ...selectingGesture(grid, widen, scrolls), ...(isPlain && onClick(click)) };
  }

  /** Selects what is under the pointer unless it is selected, and asks for its menu. */
  openMenu(hit: Hit, { clientX, clientY }: MouseEvent): void {
    const { screen } = this.#grid;
    if (!this.#isSelected(hit)) screen.select(this.#selectionAt(hit));
    const kind =
      hit.row === hit.column || (hit.row >= 0 && hit.column >= 0) ? 'cell' : hit.row === HEADER ? 'column' : 'row';
    const column = hit.column === HEADER ? screen.selection.active.column : hit.column;
    this.#grid.openMenu({ kind, column, anchor: new DOMRect(clientX, clientY) });
  }

  async #pressed(event: PointerEvent): Promise<void> {
    const [grid, surface] = [this.#grid, this.#surface];
    const hit = surface.hitAt(event);
    this.#lastPress = hit && { hit, pointerType: event.pointerType };
    if (event.pointerType === 'touch' || event.button === 1) return;
    if (hit && event.button === 0 && grid.editor.canPoint) return drag(surface, event, this.#pointing(hit));
    const wasAway = grid.editor.state?.awayFrom !== undefined;
    const isCommitted = !grid.editor.state || (await grid.editor.commit());
    grid.focus();
    // Committing goes back to the formula's own sheet, where the press means nothing.
    if (!hit || !isCommitted || wasAway) return void (this.#lastPress = undefined);
    const isForMenu = event.button === 2 || (event.ctrlKey && navigator.platform.startsWith('Mac'));
    // A menu opens on release, which would otherwise count as a click outside it.
    const gesture = isForMenu ? { finish: () => this.openMenu(hit, event) } : this.press(hit, event);
    if (gesture) drag(surface, event, gesture);
  }

  #doubleClicked(): void {
    const grid = this.#grid;
    const { hit, pointerType } = this.#lastPress ?? {};
    if (!hit || pointerType === 'touch' || grid.editor.state) return;
    if (hit.target === 'columnEdge') autoFit(grid, this.#surface, columnsWith(grid, hit.column));
    else if (hit.target === 'rowEdge') void setRowHeights(grid, hit.row, null);
    else if (hit.target === 'fillHandle') this.#fillBesideNeighbour();
    else if (hit.target === 'cell' && !grid.screen.isReadOnly) grid.editor.open();
  }

  /** Fills down as far as the column next to the selection has data. */
  #fillBesideNeighbour(): void {
    const { screen } = this.#grid;
    const { left, right, bottom } = bounded(screen, currentRange(screen.selection));
    const neighbour = { row: bottom - 1, column: left > 0 ? left - 1 : right };
    void fillTo(this.#grid, { row: edgeFrom(screen, neighbour, { axis: 'row', by: 1 }).row, column: left });
  }

  #pointing(hit: Hit): Gesture {
    const { editor } = this.#grid;
    const { widen, scrolls } = reachOf(hit);
    const anchor = this.#cellFor(hit);
    editor.point(anchor, anchor, widen);
    return { scrolls, move: (cell) => editor.point(anchor, cell, widen) };
  }

  /** The cell that a press makes active. For a header it is the first in sight, so nothing has to scroll. */
  #cellFor({ row, column }: ScreenCell): ScreenCell {
    const { rows, columns } = this.#surface.layout ?? {};
    return {
      row: row === HEADER ? ((rows?.[0].spans.at(0) ?? rows?.[1].spans.at(0))?.index ?? 0) : row,
      column: column === HEADER ? ((columns?.[0].spans.at(0) ?? columns?.[1].spans.at(0))?.index ?? 0) : column,
    };
  }

  #selectionAt(hit: Hit): Selection {
    const { active, ranges } = selectCell(this.#cellFor(hit));
    return { active, ranges: ranges.map(reachOf(hit).widen) };
  }

  #isSelected(hit: Hit): boolean {
    const { row, column } = this.#cellFor(hit);
    return this.#grid.screen.selection.ranges.some(
      (range) =>
        contains(range, { row, column }) &&
        (hit.row !== HEADER || range.bottom === Infinity) &&
        (hit.column !== HEADER || range.right === Infinity),
    );
  }

  #select(hit: Hit, event: PointerEvent): void {
    const { screen } = this.#grid;
    const { selection } = screen;
    const { active, ranges } = this.#selectionAt(hit);
    if (event.shiftKey)
      screen.select(withCurrentRange(selection, reachOf(hit).widen(rangeBetween(selection.active, active))));
    else screen.select({ active, ranges: hasCommandKey(event) ? [...selection.ranges, ...ranges] : ranges });
  }
}

function onClick(act: () => unknown): Gesture {
  return { finish: (hasMoved) => void (hasMoved || act()) };
}
