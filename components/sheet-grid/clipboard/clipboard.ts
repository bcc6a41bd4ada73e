import type { Screen } from '../../../src/controller/view/screen.js';
import { LIMITS } from '../../../src/base/limits.js';
import { guardText, writeTsv } from '../../../src/operations/clipboard/tsv.js';
import type { ScreenRange } from '../../../src/operations/view/selection.js';
import type { Slots } from '../../../src/store/rows/slots.js';
import { isDateType } from '../../../src/values/scalar.js';
import type { Surface } from '../canvas/surface.js';
import type { BareGrid } from '../grid.js';
import { bounded, currentRange, hasDraft, rangeBetween } from '../ranges.js';
import { CELLS_AS_HTML, writeHtmlTable, type ClipboardCell } from './write-html.js';
import { foreignInput, ownInput, type Copied } from './paste-input.js';

/** Several ranges as one table, if they have the same rows or the same columns. */
function joinRanges(screen: Screen): Pick<Copied, 'slots' | 'columns'> | undefined {
  const { rows, columns, selection } = screen;
  const ranges = selection.ranges.toSorted((a, b) => a.top - b.top || a.left - b.left);
  const isSame = (...edges: (keyof ScreenRange)[]): boolean =>
    ranges.every((range) => edges.every((edge) => range[edge] === ranges[0][edge]));
  if (!isSame('top', 'bottom') && !isSame('left', 'right')) return undefined;
  const slotsOf = ({ top, bottom }: ScreenRange): Slots =>
    top === 0 && bottom === Infinity
      ? rows.slots
      : rows.slotsBetween(Math.min(top, rows.count), Math.min(bottom, rows.count));
  return {
    slots: isSame('top', 'bottom')
      ? slotsOf(ranges[0])
      : Uint32Array.from(new Set(ranges.flatMap((range) => [...slotsOf(range)]))),
    columns: columns.filter((_, index) => ranges.some(({ left, right }) => index >= left && index < right)),
  };
}

/** Copy, cut and paste. Keys use clipboard events, which need no permission and work without HTTPS. */
export class Clipboard {
  readonly #grid: BareGrid;
  readonly #surface: Surface;
  #copied?: Copied;
  /** The rows and columns that were shown when the copy outline was drawn. */
  #marked?: Pick<Screen, 'rows' | 'columns'>;

  constructor(grid: BareGrid, surface: Surface, input: HTMLElement) {
    this.#grid = grid;
    this.#surface = surface;
    const on = (type: string, handle: (data: DataTransfer) => void): void =>
      input.addEventListener(type, (event) => {
        const { clipboardData } = event as ClipboardEvent;
        if (grid.editor.state) return;
        event.preventDefault();
        if (clipboardData) handle(clipboardData);
      });
    for (const type of ['copy', 'cut']) {
      on(type, (data) =>
        Object.entries(this.#take(type === 'cut')).forEach(([format, content]) => data.setData(format, content)),
      );
      // Safari offers to copy from an empty field only if this is cancelled.
      on(`before${type}`, () => undefined);
    }
    on('paste', (data) => void this.#paste(data.getData('text/plain'), data.getData('text/html')));
  }

  /** For a menu, which has no clipboard event to use. */
  async command(command: 'copy' | 'cut' | 'paste'): Promise<void> {
    try {
      if (command === 'paste') {
        const [item] = await navigator.clipboard.read();
        const read = async (type: string): Promise<string> =>
          item.types.includes(type) ? (await item.getType(type)).text() : '';
        return await this.#paste(await read('text/plain'), await read('text/html'));
      }
      const formats = this.#take(command === 'cut');
      if ('text/plain' in formats) await navigator.clipboard.write([new ClipboardItem(formats)]);
    } catch {
      this.forget();
      this.#grid.notify(this.#grid.strings.useKeysForClipboard);
    }
  }

  /** Calls off a cut and drops the mark. Says whether there was a mark. */
  forget(): boolean {
    if (this.#copied?.isCut) this.#copied = { ...this.#copied, isCut: false };
    return this.#unmark();
  }

  /** Drops the mark once the cells under it may be other cells. */
  follow(): void {
    const { rows, columns } = this.#grid.screen;
    const isSameColumns = this.#marked?.columns.every(({ key }, i) => key === columns.at(i)?.key);
    if (this.#marked && (this.#marked.rows !== rows || !isSameColumns)) this.#unmark();
  }

  #unmark(): boolean {
    const wasMarked = this.#marked !== undefined;
    this.#marked = undefined;
    this.#surface.mark({ copied: undefined });
    return wasMarked;
  }

  /** The selection in each clipboard format; in none if it can't be copied. */
  #take(isCut: boolean): Record<string, string> {
    const { screen, strings } = this.#grid;
    if (screen.selection.ranges.some((range) => screen.blockOf(range).isPartial)) {
      this.#grid.notify(strings.notLoadedToCopy);
      return {};
    }
    const joined = joinRanges(screen);
    const size = joined ? joined.slots.length * joined.columns.length : Infinity;
    if (!joined || size > LIMITS.cellsInCopy) {
      this.#grid.notify(joined ? strings.tooLargeToCopy(LIMITS.cellsInCopy) : strings.scatteredCopy);
      return {};
    }
    const cells = Array.from(joined.slots, (slot) =>
      joined.columns.map((shown): ClipboardCell => {
        const column = screen.columnAt(slot, shown);
        const { text, value } = screen.cell(slot, column);
        // Programs count dates from different days, so a date is copied as its text.
        return typeof value === 'number' && isDateType(column.type) ? { text } : { text, value };
      }),
    );
    const lines = cells.map((row) =>
      row.map(({ text, value }) => (typeof value === 'string' ? guardText(text) : text)),
    );
    const text = writeTsv(size === 0 ? [['']] : lines);
    const isOwn = size > 0 && !hasDraft(screen);
    this.#copied = isOwn ? { ...joined, text, sheet: screen.sheet, isCut: isCut && !screen.isReadOnly } : undefined;
    this.#marked = { rows: screen.rows, columns: screen.columns };
    this.#surface.mark({ copied: screen.selection.ranges.map((range) => bounded(screen, range)) });
    this.#grid.announce(strings.copied);
    return { 'text/plain': text, ...(size <= CELLS_AS_HTML && { 'text/html': writeHtmlTable(cells) }) };
  }

  async #paste(text: string, html: string): Promise<void> {
    const grid = this.#grid;
    const { screen, strings } = grid;
    const input = ownInput(screen, this.#copied, text) ?? foreignInput(text, html);
    const result = input && (await grid.run('grid_paste_range', input));
    if (!result?.ok) return;
    if (this.#copied?.isCut) this.#copied = undefined;
    this.#unmark();
    grid.announce(strings.pasted);
    const { height, width } = result.value as { height: number; width: number };
    const { top: row, left: column } = currentRange(screen.selection);
    if (screen.selection.ranges.length > 1 || screen.views.some(({ spec }) => spec.groupBy.length > 0)) return;
    const range = rangeBetween({ row, column }, { row: row + height - 1, column: column + width - 1 });
    screen.select({ active: { row, column }, ranges: [range] });
  }
}
