import type { Screen } from '../../../src/controller/view/screen.js';
import type { ScreenCell, ScreenRange } from '../../../src/operations/view/selection.js';
import type { ViewEntry } from '../../../src/query/view/view-types.js';
import type { CellStyle } from '../../../src/store/looks/style.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../src/store/workbook.js';
import type { CellStrings } from '../cell-strings.js';
import type { CellPainter } from '../cell-types/cell-type.js';
import type { BareGrid, CellDecorator, GridFeature } from '../grid.js';
import type { ColumnAxis } from './axes.js';
import type { DrawingContext, Lettering } from './drawing-context.js';
import type { AxisSpan, Band, CanvasLayout, Rect } from './layout.js';
import type { ColorToken, Face, Theme } from './theme.js';

/** What lies under a point. A header's row or column is `HEADER`. */
export interface Hit extends ScreenCell {
  readonly target:
    | 'cell'
    | 'control'
    | 'group'
    | 'fillHandle'
    | 'corner'
    | 'columnLetters'
    | 'columnName'
    | 'columnMenu'
    | 'columnEdge'
    | 'rowHeader'
    | 'rowEdge'
    | 'outline'
    | 'accept'
    | 'reject';
  /** For a `control`, which its cell's type answers: where in the cell. */
  readonly point?: { readonly x: number; readonly y: number };
}

/** Transient marks that input draws on the cells. None is stored in the workbook. */
export interface Marks {
  hover?: Hit;
  hasFocus?: boolean;
  isEditing?: boolean;
  copied?: readonly ScreenRange[];
  fillTarget?: ScreenRange;
  references?: readonly { readonly range: ScreenRange; readonly color: ColorToken }[];
  /** The gap in which the rows or the column that is being dragged would land. */
  drop?: { readonly axis: 'row' | 'column'; readonly before: number };
  resizing?: { readonly columnKeys: readonly string[]; readonly width: number };
  resizingRow?: { readonly row: number; readonly height: number };
}

/** A cell that is one line of text and nothing else, cut to its column's width. */
export interface PlainCell extends Lettering {
  readonly text: string;
}

/** Sizes and paints a sheet that is more than a plain table. It loads after the first paint. */
export interface SheetLooks {
  /** In pixels on screen, as are all sizes here. */
  readonly padding: number;
  readonly ghostWidth: number;
  /** How many pixels on screen one pixel of a stored size takes. */
  readonly scale: { readonly x: number; readonly y: number };
  /** The room that outlines take in the row headers, and above the column headers. */
  readonly outline: { readonly width: number; readonly height: number };
  heightOf(row: number, columns: ColumnAxis): number;
  faceOf(style: CellStyle): Face;
  /** Drops what it has kept from earlier frames. */
  forget(): void;
  /** A cell's pattern or gradient, over its fill. */
  paintPattern(draw: DrawingContext, cell: { pattern?: CellStyle['pattern']; fill?: string }, rect: Rect): void;
  paintPane(frame: PaintFrame, rows: RowBand, columns: Band): void;
  /** Outlines, the marks of hidden rows and columns, and those of a draft's changes to them. */
  paintOverHeaders(frame: PaintFrame): void;
  /** What opens or closes the group whose button is in a header. */
  toggleAt(header: ScreenCell): ((grid: BareGrid) => Promise<void>) | undefined;
}

/** The feature that has the looks of the shown sheet, unless that is a plain table. */
export interface LooksFeature extends GridFeature {
  looksOf(theme: Theme, rowHeight: number): SheetLooks | undefined;
}

/** All that one paint reads. */
export interface PaintFrame {
  readonly draw: DrawingContext;
  readonly layout: CanvasLayout;
  readonly screen: Screen;
  readonly strings: CellStrings;
  readonly marks: Marks;
  readonly looks: SheetLooks | undefined;
  readonly painters: Readonly<Record<string, CellPainter>>;
  /** A cache of earlier frames' work, valid while only the scroll position changes. */
  readonly plainCells: Map<SheetColumn, Map<Slot, PlainCell>>;
  decoratorsOf(column: Column, table: Table | undefined): CellDecorator[];
}

/** A row on screen. A ghost row has no entry. */
export interface ShownRow extends AxisSpan {
  readonly entry: ViewEntry | undefined;
}

export interface RowBand extends Band {
  readonly spans: readonly ShownRow[];
}

export const CELL_PADDING = 8;
/** One step of a cell's indent. */
export const INDENT_WIDTH = 9;
/** The width of a header's menu button, a select cell's arrow, and each of a row's review buttons. */
export const BUTTON_WIDTH = 22;

/** The buttons in the header of a row that a draft changes, and where the first starts. */
export const REVIEW_BUTTONS = [
  { target: 'accept', icon: 'check', token: 'added' },
  { target: 'reject', icon: 'cross', token: 'removed' },
] as const;
export const REVIEW_INSET = 4;
export const REVIEW_WIDTH = 2 * BUTTON_WIDTH + 12;

/** The width at the start of a header that shows its letters, and selects the column when pressed. */
export function lettersWidth(letters: string): number {
  return letters ? 18 + 7 * letters.length : CELL_PADDING;
}
