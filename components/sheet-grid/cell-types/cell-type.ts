import type { OpResult } from '../../../src/base/failure.js';
import type { Row } from '../../../src/operations/rows/read-rows.js';
import type { RowId } from '../../../src/store/rows/row-ids.js';
import type { CellType } from '../../../src/store/workbook.js';
import type { Option } from '../../../src/values/labels.js';
import type { Value } from '../../../src/values/scalar.js';
import type { DrawingContext, Lettering } from '../canvas/drawing-context.js';
import type { Rect, Point, Box } from '../canvas/layout.js';
import type { ColorToken } from '../canvas/theme.js';

export type { CellType };

/** What a record's cell holds. */
export interface CellContent {
  readonly value: Value;
  readonly text: string;
  readonly rowId: RowId;
  readonly columnId: string;
  /** In a column whose options have values or colours. */
  readonly option?: Option;
}

export interface MeasuredCell extends CellContent {
  /** Of `text` in the cell's font, in pixels. */
  readonly textWidth: number;
}

export interface PaintedCell extends CellContent, Box {
  /** Clipped to the cell, with the grid's font and text colour set. Whatever else is set on it is undone afterwards. */
  readonly context: CanvasRenderingContext2D;
  readonly colors: Readonly<Record<ColorToken, string>>;
  readonly isRtl: boolean;
}

/** Paints a cell in place of its text. If it returns `false`, the text is painted on top. */
export type CellPainter = (cell: PaintedCell) => boolean | undefined;

/** The grid's own means of drawing, which remember what is set on the canvas. Only the built-in types get them. */
export interface Pen {
  readonly draw: DrawingContext;
  readonly rect: Rect;
  readonly lettering: Lettering;
}

export interface PointedCell extends MeasuredCell {
  readonly width: number;
  readonly height: number;
  readonly isRtl: boolean;
  /** It is the one that typing would go to. */
  readonly isActive: boolean;
  readonly isEditable: boolean;
}

export interface ClickedCell extends PointedCell {
  readonly row: Row;
  readonly formula?: string;
  /** Enters a value as the person would: it is checked, a refusal is shown, and it can be undone. */
  setValue(value: Value): Promise<OpResult>;
  openEditor(): void;
}

/** A cell whose editor is open. It has no `rowId` in a row that is yet to be added. */
export interface EditedCell extends Omit<CellContent, 'rowId'> {
  readonly rowId?: RowId;
  /** What the person typed to open the editor, if that is how. */
  readonly typed?: string;
  /** The text that would be entered now. */
  readonly entry: string;
  /** Says what Enter, Tab or leaving the editor will enter. */
  setValue(value: Value): void;
  /** Enters a value and closes the editor, unless the value is refused. */
  commit(value: Value): void;
  cancel(): void;
}

declare module '../../../src/store/workbook.js' {
  interface CellType {
    /** As a {@link CellPainter}. */
    draw?(cell: PaintedCell, pen?: Pen): unknown;
    /** The width that the cell needs, in pixels and with its padding. */
    measure?(cell: MeasuredCell): number;
    /** Whether a point, from the cell's top left, answers clicks. Without this, all of a cell that has `click` does. */
    hit?(cell: PointedCell, point: Point): boolean;
    /** A click, or Space, which has no point. After `false`, Space is typed as usual. */
    click?(cell: ClickedCell, point?: Point): unknown;
    /** Makes the element that edits the cell. If it has a `value`, that is what is entered. */
    edit?(cell: EditedCell): HTMLElement;
    /** The element goes at the end of the grid's text field, which keeps the focus. */
    readonly keepsTextField?: boolean;
  }
}
