import type { Screen } from '../../src/controller/view/screen.js';
import { PLAIN_VIEW, type ViewSpec } from '../../src/query/view/view-types.js';
import type { RowIds } from '../../src/store/rows/row-ids.js';
import type { ScrollPosition } from './canvas/geometry.js';
import type { Surface } from './canvas/surface.js';

const contentsOf = ({ page, filter, search, groupBy }: ViewSpec): string =>
  JSON.stringify([page?.index, filter, search, groupBy]);

/** Restores each sheet's scroll position, and scrolls to a table's top when its view shows other rows. */
export class ScrollMemory {
  readonly #surface: Surface;
  readonly #positions = new WeakMap<RowIds, ScrollPosition>();
  #shown?: { readonly rowIds: RowIds; readonly reveals: number; readonly contents: ReadonlyMap<string, string> };

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  follow(screen: Screen): void {
    const {
      sheet: { rowIds },
      reveals,
      selection,
      views,
    } = screen;
    const [surface, shown] = [this.#surface, this.#shown];
    const contents = new Map(views.map(({ table, spec }) => [table.id, contentsOf(spec)]));
    this.#shown = { rowIds, reveals, contents };
    if (!shown) return;
    const changed = views.find(
      ({ table: { id } }) => contents.get(id) !== (shown.contents.get(id) ?? contentsOf(PLAIN_VIEW)),
    );
    if (shown.rowIds !== rowIds) {
      this.#positions.set(shown.rowIds, surface.position);
      surface.scrollTo(this.#positions.get(rowIds) ?? { top: 0, left: 0 });
    } else if (changed && changed.table === screen.fixedTable) {
      surface.scrollToRow(0);
    } else if (changed) {
      surface.reveal({ row: screen.rangeOf(changed.table)?.top ?? 0, column: -1 });
    }
    if (reveals > shown.reveals) surface.reveal(selection.active);
  }
}
