import type { Screen } from '../../src/controller/view/screen.js';
import type { RowIds } from '../../src/store/rows/row-ids.js';
import type { ScrollPosition } from './canvas/geometry.js';
import type { Surface } from './canvas/surface.js';

/** Restores each sheet's scroll position, and scrolls to the top when the view shows other rows. */
export class ScrollMemory {
  readonly #surface: Surface;
  readonly #positions = new WeakMap<RowIds, ScrollPosition>();
  #shown?: { readonly rowIds: RowIds; readonly reveals: number; readonly contents: string };

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  follow({ sheet: { rowIds }, reveals, selection, spec }: Screen): void {
    const [surface, shown] = [this.#surface, this.#shown];
    const contents = JSON.stringify([spec.page?.index, spec.filter, spec.search, spec.groupBy]);
    this.#shown = { rowIds, reveals, contents };
    if (!shown) return;
    if (shown.rowIds !== rowIds) {
      this.#positions.set(shown.rowIds, surface.position);
      surface.scrollTo(this.#positions.get(rowIds) ?? { top: 0, left: 0 });
    } else if (shown.contents !== contents) {
      surface.scrollToRow(0);
    }
    if (reveals > shown.reveals) surface.reveal(selection.active);
  }
}
