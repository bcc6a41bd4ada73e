import type { Screen, ShownCell } from '../../../../src/controller/view/screen.js';
import { MAX_ROW_HEIGHT } from '../../../../src/store/looks/settings.js';
import type { CellStyle } from '../../../../src/store/looks/style.js';
import type { Slot } from '../../../../src/store/rows/slots.js';
import type { SheetColumn } from '../../../../src/store/workbook.js';
import { slotAt } from '../../ranges.js';
import type { ColumnAxis } from '../axes.js';
import { clamp } from '../layout.js';
import { indentOf, isWrapped, marginOf, richTextOf, type TextSetting } from './lay-out-text.js';

/** A record that is taller than this would crowd out the others. */
const MOST_LINES_IN_RECORD = 12;
const REMEMBERED_ROWS = 5000;

const makesTaller = (style: CellStyle | undefined): boolean =>
  style !== undefined && (isWrapped(style) || Boolean(style.fontSize || style.rotation || style.runs));

/** The heights of a sheet's rows: as they were set, or else as their cells need. */
export class RowHeights {
  readonly #known = new Map<Slot, number>();
  /** The shown columns with any style, by their position. */
  readonly #styled: readonly (readonly [number, SheetColumn])[];

  constructor(
    private readonly screen: Screen,
    private readonly setting: TextSetting,
  ) {
    this.#styled = [...screen.columns.entries()].filter(
      ([, { style, styles }]) => makesTaller(style) || styles.size > 0,
    );
  }

  /** For when the columns' widths have changed. */
  forget(): void {
    this.#known.clear();
  }

  of(row: number, columns: ColumnAxis): number {
    const { screen, setting } = this;
    const slot = slotAt(screen, row);
    if (slot === undefined) return setting.rowHeight;
    let height = this.#known.get(slot);
    if (height !== undefined) return height;
    const format = screen.sheet.rowFormats.get(slot);
    // The height that a file fitted is the least, since the cells may have changed since.
    height = (format?.height ?? format?.fittedHeight ?? NaN) * setting.zoom;
    if (format?.height === undefined) height = Math.max(height || setting.rowHeight, this.#needed(row, slot, columns));
    height = clamp(height, 1, MAX_ROW_HEIGHT * setting.zoom);
    if (this.#known.size > REMEMBERED_ROWS) this.#known.clear();
    this.#known.set(slot, height);
    return height;
  }

  #needed(row: number, slot: Slot, columns: ColumnAxis): number {
    const { screen } = this;
    const isRowTaller = makesTaller(screen.sheet.rowFormats.get(slot)?.style);
    let needed = 0;
    for (const [index, column] of isRowTaller ? screen.columns.entries() : this.#styled) {
      if (!isRowTaller && !makesTaller(column.styles.get(slot)) && !makesTaller(column.style)) continue;
      if (column.values.get(slot) === null) continue;
      const merge = screen.merges.at({ row, column: index });
      if (merge && (merge.bottom - merge.top > 1 || merge.left !== index)) continue;
      const width = columns.startOf(merge?.right ?? index + 1) - columns.startOf(index);
      needed = Math.max(needed, this.#heightOf(screen.cell(slot, screen.columnAt(slot, column)), width));
    }
    return needed;
  }

  #heightOf({ value, text, style: look }: ShownCell, width: number): number {
    const { setting } = this;
    const { fonts, isRecords, padding } = setting;
    const wraps = look.rotation === 'stacked' || (typeof value === 'string' && isWrapped(look) && !look.rotation);
    if (!wraps && !look.rotation && !look.runs && fonts.sizeOf(look) <= fonts.size) return 0;
    const lettering = { face: 'regular', color: '', align: 'left' } as const;
    const rich = richTextOf({ text, look, lettering, fill: undefined }, setting);
    const room = Math.max(1, width - 2 * padding - indentOf(look, setting));
    const lines = rich.wrap(wraps ? room : Infinity, wraps ? (isRecords ? MOST_LINES_IN_RECORD : 60) : 1);
    const angle = typeof look.rotation === 'number' ? (Math.abs(look.rotation) * Math.PI) / 180 : 0;
    if (angle === 0 && lines.length === 1 && rich.size(lines[0]) <= fonts.size) return 0;
    const turnedHeight = angle === 0 ? 0 : rich.width(0, rich.text.length) * Math.sin(angle) + padding;
    return Math.ceil(rich.height(lines) * Math.cos(angle) + turnedHeight + 2 * marginOf(setting));
  }
}
