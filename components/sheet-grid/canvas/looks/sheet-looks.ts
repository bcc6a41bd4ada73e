import { isSameList } from '../../../../src/base/same.js';
import type { Screen } from '../../../../src/controller/view/screen.js';
import type { ScreenCell } from '../../../../src/operations/view/selection.js';
import { BLANK_COLUMN_WIDTH } from '../../../../src/store/looks/settings.js';
import type { CellStyle } from '../../../../src/store/looks/style.js';
import type { ColumnAxis } from '../axes.js';
import { isFromFile } from '../cell-text.js';
import { CELL_PADDING, type PaintFrame, type RowBand, type SheetLooks } from '../frame.js';
import type { Band } from '../layout.js';
import type { Face, Theme } from '../theme.js';
import { Fonts } from './fonts.js';
import type { TextSetting } from './lay-out-text.js';
import { Outline } from './outline.js';
import { Pane, type PaneKit } from './pane.js';
import { paintPattern } from './patterns.js';
import { paintProposedLayout } from './proposed-layout.js';
import { RowHeights } from './row-heights.js';
import { TableStyles } from './table-styles.js';

const DENSE_PADDING = 2.5;
const DENSE_ROW_HEIGHT = 20;

/** The looks of one version of a sheet, in one theme. */
export class Looks implements SheetLooks {
  readonly padding: number;
  readonly ghostWidth: number;
  readonly scale: SheetLooks['scale'];
  readonly outline: SheetLooks['outline'];
  readonly paintPattern = paintPattern;
  readonly #kit: PaneKit;
  readonly #outline: Outline;
  readonly #heights: RowHeights;
  #columns?: ColumnAxis;

  constructor(screen: Screen, theme: Theme, rowHeight: number) {
    const { sheet, workbook } = screen;
    const { defaultColumnWidth, defaultRowHeight, furtherColumns } = sheet.settings;
    const [isDense, zoom] = [isFromFile(sheet), screen.zoom];
    const fonts = new Fonts(theme, isDense ? workbook.settings.theme : undefined, zoom);
    this.scale = { x: zoom * fonts.columnScale, y: zoom };
    this.padding = (isDense ? DENSE_PADDING : CELL_PADDING) * zoom;
    this.ghostWidth = (furtherColumns?.format.width || defaultColumnWidth || BLANK_COLUMN_WIDTH) * this.scale.x;
    const setting: TextSetting = {
      theme,
      fonts,
      zoom,
      isDense,
      padding: this.padding,
      rowHeight: (defaultRowHeight || (isDense ? DENSE_ROW_HEIGHT : rowHeight)) * zoom,
      isRecords: screen.fixedTable !== undefined,
    };
    this.#kit = { setting, tableStyles: new TableStyles(screen), memory: new Map() };
    this.#heights = new RowHeights(screen, setting);
    this.#outline = new Outline(screen);
    this.outline = this.#outline.room;
  }

  heightOf(row: number, columns: ColumnAxis): number {
    if (columns !== this.#columns && !isSameList(columns.widths, this.#columns?.widths ?? [])) this.#heights.forget();
    this.#columns = columns;
    return this.#heights.of(row, columns);
  }

  faceOf(style: CellStyle): Face {
    return this.#kit.setting.fonts.of(style);
  }

  forget(): void {
    this.#kit.memory.clear();
  }

  paintPane(frame: PaintFrame, rows: RowBand, columns: Band): void {
    new Pane(frame, this.#kit, rows, columns).paint();
  }

  paintOverHeaders(frame: PaintFrame): void {
    paintProposedLayout(frame);
    this.#outline.paint(frame);
  }

  toggleAt(header: ScreenCell): ReturnType<SheetLooks['toggleAt']> {
    return this.#outline.toggleAt(header);
  }
}
