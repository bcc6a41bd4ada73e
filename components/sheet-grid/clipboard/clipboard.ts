import type { Screen } from '../../../src/controller/view/screen.js';
import { LIMITS } from '../../../src/base/limits.js';
import { randomId } from '../../../src/base/random-id.js';
import type { PasteInput } from '../../../src/operations/clipboard/paste-input.js';
import { guardText, writeTsv } from '../../../src/operations/clipboard/tsv.js';
import type { ScreenRange } from '../../../src/operations/view/selection.js';
import type { Slots } from '../../../src/store/rows/slots.js';
import type { Surface } from '../canvas/surface.js';
import { letterOf } from '../dom.js';
import type { BareGrid, ClipboardCommand } from '../grid.js';
import { bounded, currentRange, hasDraft, rangeBetween } from '../ranges.js';
import { ownInput, type Contents, type Copied } from './own-copy.js';

/** Larger tables are copied as plain text alone, since writing and parsing their HTML would take seconds. */
const CELLS_AS_HTML = 20_000;

interface UnsanitizedClipboard {
  read(options: { unsanitized: string[] }): Promise<ClipboardItems>;
}

type Special = Pick<PasteInput, 'only' | 'transpose'>;

const SPECIAL: Partial<Record<ClipboardCommand, Special>> = {
  pasteValues: { only: 'values' },
  pasteFormats: { only: 'formats' },
  pasteTransposed: { transpose: true },
};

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
    // A paste event doesn't say which keys caused it.
    let isForValues = false;
    input.addEventListener('keydown', (event) => (isForValues = event.shiftKey && letterOf(event) === 'v'));
    input.addEventListener('keyup', () => (isForValues = false));
    on('paste', (data) => {
      const [text, html] = [data.getData('text/plain'), data.getData('text/html')];
      void (isForValues
        ? this.#paste({ text, html: html || undefined }, SPECIAL.pasteValues)
        : this.#paste({ text, html }));
    });
  }

  /** For a menu, which has no clipboard event to use. */
  async command(command: ClipboardCommand): Promise<void> {
    try {
      if (command.startsWith('paste')) {
        // Chromium would otherwise strip the HTML of the formats that spreadsheets put in it.
        const [item] = await (navigator.clipboard as UnsanitizedClipboard).read({ unsanitized: ['text/html'] });
        const read = async (type: string): Promise<string> =>
          item.types.includes(type) ? (await item.getType(type)).text() : '';
        return await this.#paste({ text: await read('text/plain'), html: await read('text/html') }, SPECIAL[command]);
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
    const lines = Array.from(joined.slots, (slot) =>
      joined.columns.map((shown) => {
        const { text, value } = screen.cell(slot, screen.columnAt(slot, shown));
        return typeof value === 'string' ? guardText(text) : text;
      }),
    );
    const text = writeTsv(size === 0 ? [['']] : lines);
    const stamp = randomId();
    const html = size <= CELLS_AS_HTML ? this.#grid.htmlTables?.write(joined, stamp) : undefined;
    this.#copied =
      size > 0 && !hasDraft(screen)
        ? { ...joined, text, stamp: html && stamp, sheet: screen.sheet, isCut: isCut && !screen.isReadOnly }
        : undefined;
    this.#marked = { rows: screen.rows, columns: screen.columns };
    this.#surface.mark({ copied: screen.selection.ranges.map((range) => bounded(screen, range)) });
    this.#grid.announce(strings.copied);
    return { 'text/plain': text, ...(html && { 'text/html': html }) };
  }

  async #paste(contents: Contents, special?: Special): Promise<void> {
    const grid = this.#grid;
    const { text, html } = contents;
    if (html && !grid.htmlTables) await grid.features.load();
    const { screen, strings } = grid;
    const input = ownInput(screen, this.#copied, contents) ?? grid.htmlTables?.read(html ?? '', text);
    if (!input && text === '') return;
    const result = await grid.run('grid_paste_range', {
      ...(input ?? { text }),
      ...(special && { ...special, move: false }),
    });
    if (!result.ok) return;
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
