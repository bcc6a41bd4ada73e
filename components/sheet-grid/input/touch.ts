import { selectionCorner } from '../canvas/paint-selection.js';
import type { Surface } from '../canvas/surface.js';
import { create } from '../dom.js';
import { isOneCell, isSameCell } from '../ranges.js';
import { drag } from './drag.js';
import { selectingGesture } from './gestures.js';
import type { Pointer, PointerOwner } from './pointer.js';

const LONG_PRESS_MS = 500;

/**
 * Fingers. A swipe is the browser's to scroll; a tap selects, a tap on the active cell edits, a long press opens the
 * menu, and a handle at the selection's corner stretches it.
 */
export class TouchInput {
  readonly #grid: PointerOwner;
  readonly #surface: Surface;
  readonly #pointer: Pointer;
  readonly #input: HTMLTextAreaElement;
  readonly #handle = create('div', 'sg-touch-handle');
  #isInUse = false;

  constructor(grid: PointerOwner, surface: Surface, pointer: Pointer, input: HTMLTextAreaElement) {
    this.#grid = grid;
    this.#surface = surface;
    this.#pointer = pointer;
    this.#input = input;
    this.#handle.hidden = true;
    surface.stage.append(this.#handle);
    surface.canvas.addEventListener('pointerdown', (event) => this.#pressed(event));
    this.#handle.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      drag(
        surface,
        event,
        selectingGesture(grid, (range) => range, 'both'),
      );
    });
  }

  /** Puts the handle at the selection's corner, and lets the screen's keyboard up only for an edit. */
  place(): void {
    const { layout } = this.#surface;
    const { editor, screen } = this.#grid;
    const isSelecting = this.#isInUse && !editor.state;
    const corner = isSelecting && layout ? selectionCorner(layout, screen) : undefined;
    const inputMode = isSelecting ? 'none' : '';
    if (this.#input.inputMode !== inputMode) this.#input.inputMode = inputMode;
    if (this.#handle.hidden !== !corner) this.#handle.hidden = !corner;
    if (corner) this.#handle.style.cssText = `inset-inline-start: ${corner.x}px; top: ${corner.y}px`;
  }

  #pressed(press: PointerEvent): void {
    this.#isInUse = press.pointerType === 'touch';
    this.place();
    if (!this.#isInUse) return;
    const finish = (hasMoved: boolean): void => {
      if (!hasMoved) void this.#tapped(press, performance.now() - press.timeStamp > LONG_PRESS_MS);
    };
    drag(this.#surface, press, { finish });
  }

  async #tapped(press: PointerEvent, isLong: boolean): Promise<void> {
    const grid = this.#grid;
    const { editor, screen } = grid;
    const hit = this.#surface.hitAt(press);
    if (!hit) return;
    if (editor.canPoint && hit.target === 'cell') return editor.point(hit, hit);
    if (editor.state && !(await editor.commit())) return;
    this.place();
    grid.focus();
    const { active, ranges } = screen.selection;
    if (isLong) return this.#pointer.openMenu(hit, press);
    if (hit.target !== 'cell' || !isSameCell(hit, active) || !ranges.every(isOneCell)) {
      this.#pointer.press(hit, press)?.finish?.(false);
    } else if (!screen.isReadOnly) {
      // A keyboard comes up only for a field that gains the focus during the tap.
      this.#input.blur();
      this.#input.inputMode = '';
      if (!editor.open()) grid.focus();
    }
  }
}
