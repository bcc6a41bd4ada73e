import type { ShownMerge, ShownMerges } from '../../../../src/controller/view/shown-merges.js';
import type { ScreenCell, ScreenRange } from '../../../../src/operations/view/selection.js';
import { resolveStyle, styleAt } from '../../../../src/store/cell-style.js';
import type { ColumnFormat, RowFormat } from '../../../../src/store/looks/settings.js';
import type { Border, CellStyle, Line } from '../../../../src/store/looks/style.js';
import type { Slot } from '../../../../src/store/rows/slots.js';
import type { SheetColumn } from '../../../../src/store/workbook.js';
import { formatValue } from '../../../../src/values/number-format.js';
import { contains, rangeBetween, shownColumnAt } from '../../ranges.js';
import { ColumnPainter, paintPlaceholder, rememberedFor } from '../column-painter.js';
import type { Content } from '../fit-value.js';
import type { PaintFrame, RowBand, ShownRow } from '../frame.js';
import { fullRect, rectOf, type AxisSpan, type Band, type Rect } from '../layout.js';
import type { BegunCell } from '../paint-cell.js';
import type { Face, Theme } from '../theme.js';
import { Edges, paintDiagonals } from './edges.js';
import { layOutText, paintText, type TextBlock, type TextSetting } from './lay-out-text.js';
import { paintPattern } from './patterns.js';
import type { TableStyles } from './table-styles.js';

/** How many empty columns text runs over at most. */
const LONGEST_RUN = 64;

/** A cell as it is painted, wherever it has scrolled to. */
interface LaidOutCell {
  readonly fill: string | undefined;
  readonly pattern?: CellStyle['pattern'];
  readonly border: Border | undefined;
  readonly text?: {
    readonly block: TextBlock;
    /** Its box, from the start of the cell. */
    readonly x: number;
    readonly width: number;
    /** How many columns it runs over, before and after its own. */
    readonly before: number;
    readonly after: number;
  };
}

/** What the panes of one sheet share. */
export interface PaneKit {
  readonly setting: TextSetting;
  readonly tableStyles: TableStyles;
  /** Earlier frames' work, valid while only the scroll position changes. */
  readonly memory: Map<SheetColumn, Map<Slot, LaidOutCell>>;
}

/** Borders in colours that show in the theme. */
function inked(border: Border | undefined, theme: Theme, fill: string | undefined): Border | undefined {
  const lines = Object.entries<Line | undefined>(border ?? {}).flatMap(([side, line]) =>
    line ? [[side, { style: line.style, color: theme.inkFor(line.color || '#000000', fill) }] as const] : [],
  );
  return lines.length > 0 ? Object.fromEntries(lines) : undefined;
}

const GAP = '\uffff';

/** What an accounting format keeps at the start of the cell, apart from its number, such as a currency's sign. */
function leadOf({ value, text }: Content, { numberFormat }: CellStyle, locale: string): string | undefined {
  if (typeof value !== 'number' || !numberFormat?.includes('* ')) return undefined;
  const [lead, ...rest] = formatValue(numberFormat, value, { locale, throws: false, fillChar: GAP }).split(GAP);
  return rest.length > 0 && lead.trim() !== '' && text.startsWith(lead) ? lead : undefined;
}

/** Paints the cells where a band of rows crosses a band of columns: fills first, then gridlines, text and borders. */
export class Pane {
  readonly #edges: Edges;
  readonly #range: ScreenRange;
  readonly #merges: ShownMerges;
  readonly #painters = new Map<SheetColumn, ColumnPainter>();
  /** By font, since the canvas takes longer to change its font than to write a word. */
  readonly #texts = new Map<Face | undefined, (readonly [TextBlock, Rect])[]>();

  constructor(
    private readonly frame: PaintFrame,
    private readonly kit: PaneKit,
    private readonly rows: RowBand,
    private readonly columns: Band,
  ) {
    const [top, left] = [rows.spans[0].index, columns.spans[0].index];
    this.#range = { top, left, bottom: top + rows.spans.length, right: left + columns.spans.length };
    this.#edges = new Edges(rows.spans, columns.spans);
    this.#merges = frame.screen.merges;
  }

  paint(): void {
    const { draw, screen } = this.frame;
    const merges = this.#merges.within(this.#range);
    for (const span of this.columns.spans)
      this.#paintColumn(
        span,
        merges.filter(({ left, right }) => span.index >= left && span.index < right),
      );
    for (const merge of merges) this.#paintMerge(merge);
    if (!this.kit.setting.isRecords) for (const row of this.rows.spans) this.#paintRunningIn(row);
    if (!screen.sheet.settings.hidesGridlines) this.#edges.paintGridlines(draw);
    for (const texts of this.#texts.values()) for (const [block, box] of texts) paintText(draw, block, box);
    this.#edges.paintBorders(draw);
  }

  #paintColumn(span: AxisSpan, merges: readonly ShownMerge[]): void {
    const { frame } = this;
    const [{ theme }, { rowFormats }] = [frame.draw, frame.screen.sheet];
    const column = shownColumnAt(frame.screen, span.index);
    const memory = column && rememberedFor(this.kit.memory, column);
    let blank: [RowFormat | undefined, LaidOutCell] | undefined;
    for (const row of this.rows.spans) {
      const { entry, index } = row;
      const [rect, cell] = [rectOf(row, span), { row: index, column: span.index }];
      if (entry?.kind === 'pending' && column) paintPlaceholder(frame, row, span);
      if (entry && entry.kind !== 'data') continue;
      const format = entry && rowFormats.get(entry.slot);
      if (merges.some(({ top, bottom }) => index >= top && index < bottom)) {
        // A merge's borders are those of the cells along its edge.
        const { border, background } = resolveStyle(column ?? {}, entry && column?.styles.get(entry.slot), format);
        this.#edges.frame(index, span.index, inked(border, theme, theme.fillFor(background, true)), false);
      } else if (entry && column && memory) {
        this.#paintCell(cell, rect, { column, slot: entry.slot, memory });
      } else {
        if (!blank || blank[0]?.style !== format?.style) blank = [format, this.#ghost(column, span.index, format)];
        this.#paintFill(blank[1], rect);
        this.#finish(blank[1], cell, rect);
      }
    }
  }

  /** A cell past the sheet's edge has the style of its row and its column. */
  #ghost(column: ColumnFormat | undefined, index: number, row: RowFormat | undefined): LaidOutCell {
    const { draw, screen } = this.frame;
    const { format = {}, end = 0 } = screen.sheet.settings.furtherColumns ?? {};
    const stored = index - screen.columns.length + screen.sheet.columns.length;
    const { background, border, pattern } = resolveStyle(column ?? (stored < end ? format : {}), undefined, row);
    const fill = draw.theme.fillFor(background, !this.kit.setting.isRecords);
    return { fill, pattern, border: inked(border, draw.theme, fill) };
  }

  #paintMerge(merge: ShownMerge): void {
    const { layout, screen } = this.frame;
    const { order, columns } = screen.sheet;
    const { top, left } = merge.area;
    if (top < order.count && left < columns.length) {
      const [column, rect] = [columns[left], fullRect(layout, merge, this.rows, this.columns)];
      const source = { column, slot: order.slotAt(top), memory: rememberedFor(this.kit.memory, column) };
      const { fill } = this.#paintCell({ row: merge.top, column: merge.left }, rect, source, true);
      for (const { index: row } of fill ? this.rows.spans : [])
        for (const { index } of this.columns.spans)
          if (contains(merge, { row, column: index })) this.#edges.frame(row, index, undefined, true);
    }
    this.#edges.clearInside(merge);
  }

  /** Text in the nearest filled cell on each side of the pane may run into it. */
  #paintRunningIn({ entry, index: row }: ShownRow): void {
    const { layout, screen } = this.frame;
    if (entry?.kind !== 'data') return;
    const { slot } = entry;
    for (const [from, step] of [
      [this.#range.left, -1],
      [this.#range.right - 1, 1],
    ]) {
      let index = from;
      while (Math.abs(index - from) < LONGEST_RUN && index >= 0 && this.#isFree(slot, { row, column: index }))
        index += step;
      const [column, cell] = [shownColumnAt(screen, index), { row, column: index }];
      if (index === from || !column || typeof column.values.get(slot) !== 'string' || this.#merges.at(cell)) continue;
      const rect = fullRect(layout, rangeBetween(cell, cell), this.rows, this.columns);
      this.#paintCell(cell, rect, { column, slot, memory: rememberedFor(this.kit.memory, column) });
    }
  }

  #isFree(slot: Slot, cell: ScreenCell): boolean {
    const column = shownColumnAt(this.frame.screen, cell.column);
    return (column?.values.get(slot) ?? null) === null && !this.#merges.at(cell);
  }

  #paintCell(
    cell: ScreenCell,
    rect: Rect,
    { column, slot, memory }: { column: SheetColumn; slot: Slot; memory: Map<Slot, LaidOutCell> },
    isMerged = false,
  ): LaidOutCell {
    const { frame, kit } = this;
    let laidOut = memory.get(slot);
    if (laidOut) this.#paintFill(laidOut, rect);
    if (!laidOut) {
      const painter = this.#painters.get(column) ?? new ColumnPainter(frame, column);
      this.#painters.set(column, painter);
      const begun = painter.begin(cell, { slot, rect, underlay: kit.tableStyles.at(cell) });
      const { look, fill } = begun;
      const text = this.#layOut(begun, { cell, rect, slot, isBound: isMerged || kit.setting.isRecords });
      laidOut = { fill, text, pattern: look.pattern, border: inked(look.border, frame.draw.theme, fill) };
      if (begun.isPlain) memory.set(slot, laidOut);
    }
    this.#finish(laidOut, cell, rect);
    return laidOut;
  }

  #layOut(
    { text, look, fill }: BegunCell,
    { cell, rect, slot, isBound }: { cell: ScreenCell; rect: Rect; slot: Slot; isBound: boolean },
  ): LaidOutCell['text'] {
    const { screen, layout, draw } = this.frame;
    if (!text || (text.value === 0 && screen.sheet.settings.hidesZeros)) return undefined;
    /** The width and the number of the free cells on one side, until they make up what is wanted. */
    const reach = (step: number, wanted: number, isTaken?: (column: number) => boolean): [number, number] => {
      let [width, count] = [0, 0];
      for (
        let column = cell.column + step;
        !isBound && width < wanted && count < LONGEST_RUN;
        column += step, count++
      ) {
        if (column < 0 || !this.#isFree(slot, { row: cell.row, column }) || isTaken?.(column)) break;
        width += layout.widthOf(column);
      }
      return [width, count];
    };
    const isUncentred = (index: number): boolean => {
      const column = shownColumnAt(screen, index);
      return !column || styleAt(column, slot, screen.sheet.rowFormats.get(slot)).align !== 'centerContinuous';
    };
    const [spread, spreadCount] = look.align === 'centerContinuous' ? reach(1, Infinity, isUncentred) : [0, 0];
    const box = { ...text.box, width: text.box.width + spread };
    const [start, end] = draw.theme.isRtl ? (['right', 'left'] as const) : (['left', 'right'] as const);
    const freeRoom = (side: string, wanted: number): number =>
      side === start ? reach(-1, wanted)[0] : reach(1, wanted + spread)[0] - spread;
    const block = layOutText(
      { ...text, box, look, fill, freeRoom, lead: leadOf(text, look, screen.locale) },
      this.kit.setting,
    );
    const over = (side: 'left' | 'right'): number => block.overflow[side] - this.kit.setting.padding;
    const after = over(end) > 0 ? reach(1, over(end) + spread)[1] : spreadCount;
    return { block, x: box.x - rect.x, width: box.width, before: reach(-1, over(start))[1], after };
  }

  #paintFill(cell: LaidOutCell, rect: Rect): void {
    const { draw } = this.frame;
    if (cell.fill) draw.fill(cell.fill, rect);
    paintPattern(draw, cell, rect);
  }

  #finish({ fill, border, text }: LaidOutCell, { row, column }: ScreenCell, rect: Rect): void {
    const { draw } = this.frame;
    if (fill || border) this.#edges.frame(row, column, border, fill !== undefined && !this.kit.setting.isRecords);
    if (border?.diagonalUp ?? border?.diagonalDown) paintDiagonals(draw, border, rect);
    if (!text) return;
    const face = text.block.pieces.at(0)?.lettering.face;
    const texts = this.#texts.get(face) ?? [];
    this.#texts.set(face, texts);
    texts.push([text.block, { x: rect.x + text.x, y: rect.y, width: text.width, height: rect.height }]);
    this.#edges.runOver(row, column - text.before, column + text.after + 1);
  }
}
