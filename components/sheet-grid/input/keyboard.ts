import { HEADER } from '../canvas/layout.js';
import type { Surface } from '../canvas/surface.js';
import { hasCommandKey, isComposing, keyOf, letterOf } from '../dom.js';
import type { BareGrid, Command, MenuRequest } from '../grid.js';
import { currentRange, shownColumnAt } from '../ranges.js';
import { entryColumnAt, headerAt } from '../table-columns.js';
import { anchorOf, settleByKey, toggleGroup } from './actions.js';
import type { Cursor } from './cursor.js';
import { EVERYTHING, arrowStep, lastDataCell, wholeColumns, wholeRows } from './navigation.js';

/** What keys need of the element besides what features get. */
export interface KeyboardOwner extends BareGrid {
  /** Offers a key to the features, and says whether one used it. */
  offerKey(event: KeyboardEvent): boolean;
  openMenu(request: MenuRequest): void;
  /** Drops the mark round copied cells, and says whether there was one. */
  forgetCopy(): boolean;
}

const SHORTCUTS: Record<string, Command | undefined> = { z: 'undo', y: 'redo', d: 'fillDown', r: 'fillRight' };

/** The keys on the cells. Characters aren't among them: they go into the focused field, which opens the editor. */
export class Keyboard {
  readonly #grid: KeyboardOwner;
  readonly #surface: Surface;
  readonly #cursor: Cursor;
  /** After Escape, Tab leaves the grid from any cell. */
  #isLeaving = false;

  constructor(grid: KeyboardOwner, surface: Surface, cursor: Cursor, input: HTMLElement) {
    this.#grid = grid;
    this.#surface = surface;
    this.#cursor = cursor;
    input.addEventListener('keydown', (event) => this.#pressed(event));
    input.addEventListener('blur', () => (this.#isLeaving = false));
    surface.canvas.addEventListener('pointerdown', () => (this.#isLeaving = false));
  }

  #pressed(event: KeyboardEvent): void {
    const grid = this.#grid;
    if (isComposing(event) || event.key === 'Shift') return;
    const wasLeaving = this.#isLeaving;
    this.#isLeaving = false;
    if (grid.offerKey(event)) return event.preventDefault();
    if (grid.editor.state) return grid.editor.handleKey(event);
    if (keyOf(event) === 'Tab' && wasLeaving) return;
    if (this.#navigate(event) || this.#shortcut(event) || this.#act(event)) event.preventDefault();
  }

  #navigate(event: KeyboardEvent): boolean {
    const [key, { shiftKey: isExtending, altKey }] = [keyOf(event), event];
    const cursor = this.#cursor;
    const toEdge = hasCommandKey(event);
    const arrow = arrowStep(key, this.#surface.theme.isRtl);
    if (arrow && !altKey) {
      cursor.move(arrow, { toEdge, isExtending });
    } else if (key === 'Home' || key === 'End') {
      const corner = key === 'Home' ? { row: 0, column: 0 } : lastDataCell(this.#grid.screen);
      const cell = toEdge ? corner : { ...cursor.origin(isExtending), column: corner.column };
      cursor.goTo(cell, isExtending, toEdge ? undefined : 'column');
    } else if ((key === 'PageUp' || key === 'PageDown') && !toEdge) {
      cursor.page({ axis: altKey ? 'column' : 'row', by: key === 'PageUp' ? -1 : 1 }, isExtending);
    } else if ((key === 'Enter' || key === 'Tab') && !toEdge && !altKey) {
      if (key === 'Enter' && !isExtending && toggleGroup(this.#grid, cursor.origin(false).row)) return true;
      return cursor.advance({ axis: key === 'Enter' ? 'row' : 'column', by: isExtending ? -1 : 1 }, false);
    } else {
      return false;
    }
    return true;
  }

  #shortcut(event: KeyboardEvent): boolean {
    const grid = this.#grid;
    const letter = letterOf(event);
    if (settleByKey(grid, event)) return true;
    if (!hasCommandKey(event)) return false;
    const command = event.shiftKey ? letter === 'z' && 'redo' : SHORTCUTS[letter];
    if (command) grid.command(command);
    else if (letter === 'a' || (letter === ' ' && event.shiftKey))
      grid.screen.select({ ...grid.screen.selection, ranges: [EVERYTHING] });
    else if (letter === ' ') this.#cursor.reshape(wholeColumns);
    else return false;
    return true;
  }

  #act(event: KeyboardEvent): boolean {
    const grid = this.#grid;
    const { key, shiftKey, altKey } = event;
    const { active } = grid.screen.selection;
    if (key === 'Escape') {
      this.#isLeaving = true;
      return grid.forgetCopy();
    }
    if (key === ' ' && !shiftKey)
      return toggleGroup(grid, active.row) || grid.cellTypes?.clickControl(this.#surface) === true;
    if (key === ' ') this.#cursor.reshape(wholeRows);
    else if (key === 'F2' && !shiftKey) grid.editor.open();
    else if ((key === 'Delete' && !shiftKey) || key === 'Backspace') grid.command('clear');
    else if (key === 'ContextMenu' || (key === 'F10' && shiftKey)) this.#openContextMenu();
    else if (key === 'ArrowDown' && altKey) this.#dropDown();
    else return false;
    return true;
  }

  #openContextMenu(): void {
    const grid = this.#grid;
    const { active } = grid.screen.selection;
    const { bottom, right } = currentRange(grid.screen.selection);
    const kind = bottom === right ? 'cell' : bottom === Infinity ? 'column' : right === Infinity ? 'row' : 'cell';
    this.#surface.reveal(active);
    this.#surface.flush();
    grid.openMenu({ kind, column: active.column, anchor: anchorOf(grid, active) });
  }

  /** A select cell's choices, else the menu of the table's header cell or of the column. */
  #dropDown(): void {
    const grid = this.#grid;
    const { screen } = grid;
    const { active } = screen.selection;
    const { column } = active;
    const bound = entryColumnAt(screen, active);
    if ((bound?.options ?? bound?.searchOptions) && !screen.isReadOnly) grid.editor.open();
    else if (headerAt(screen, active)) grid.openMenu({ kind: 'header', column, anchor: anchorOf(grid, active) });
    else if (shownColumnAt(screen, column))
      grid.openMenu({ kind: 'column', column, anchor: anchorOf(grid, { row: HEADER, column }) });
  }
}
