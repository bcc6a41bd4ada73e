import { columnLetters } from '../../../../src/values/address.js';
import type { Grid } from '../../grid.js';
import { runAndSay } from '../../input/actions.js';
import { currentRange, hasDraft } from '../../ranges.js';
import { ICONS } from '../widgets/icons.js';
import type { MenuItem } from '../widgets/menu-item.js';

/** Takes up the formats of the selected cells, and gives them to those that are selected next. */
export class FormatPainter {
  readonly #grid: Grid;
  /** While it is taken up: the cells to copy from, and what ends its listening. */
  #held?: { readonly from: object; readonly listening: AbortController };

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  get item(): MenuItem {
    return {
      label: this.#grid.strings.formatPainter,
      icon: ICONS.brush,
      tool: 'grid_set_format',
      isChecked: this.#held !== undefined,
      isDisabled: hasDraft(this.#grid.screen),
      run: () => (this.#held ? this.putDown() : this.#takeUp()),
    };
  }

  handleKey({ key }: KeyboardEvent): boolean {
    if (!this.#held || this.#grid.editor.state || (key !== 'Enter' && key !== 'Escape')) return false;
    if (key === 'Enter') this.#paint();
    else this.putDown();
    return true;
  }

  putDown(): void {
    if (!this.#held) return;
    this.#held.listening.abort();
    this.#held = undefined;
    this.#grid.refresh();
  }

  #takeUp(): void {
    const grid = this.#grid;
    const { screen, strings, element } = grid;
    const { slots, columns } = screen.blockOf(currentRange(screen.selection));
    const from = {
      sheet: screen.sheet.name,
      rows: Array.from(slots, (slot) => screen.storedRowOf(slot) + 1),
      columns: columns
        .map((column) => columnLetters(screen.storedColumnOf(column)))
        .map((letters) => `${letters}:${letters}`),
    };
    const listening = new AbortController();
    this.#held = { from, listening };
    // The press that selects may end anywhere, so its release is awaited on the window.
    const pressed = (event: PointerEvent): void => {
      const { signal } = listening;
      if (event.button === 0 && event.composedPath()[0] instanceof HTMLCanvasElement)
        addEventListener('pointerup', () => this.#paint(), { once: true, signal });
    };
    element.addEventListener('pointerdown', pressed, { signal: listening.signal });
    grid.notify(strings.formatPainterHint);
    grid.refresh();
  }

  #paint(): void {
    const from = this.#held?.from;
    this.putDown();
    void runAndSay(this.#grid, 'grid_set_format', { from }, this.#grid.strings.formatPainted);
  }
}
