import type { AnchoredObject, SheetObject } from './sheet-object.js';

/** Pixels from the top left corner of a cell. */
export interface Offset {
  readonly x: number;
  readonly y: number;
}

/** Text that is given as it is, or the index of the drawing's formula that gives it. */
export type ChartText = string | number;

/** Numbers are indexes of the drawing's formulas. */
export interface ChartSeries {
  readonly name?: ChartText;
  /** The categories, or a scatter chart's x values. */
  readonly categories?: number;
  readonly values?: number;
  /** The sizes of a bubble chart's bubbles. */
  readonly sizes?: number;
  /** What the file holds where no cells of this workbook give it: typed values, or those of another file. */
  readonly saved?: Partial<Record<'name' | 'categories' | 'values', readonly (string | number | null)[]>>;
  /** `transparent` for a series that only holds others up. */
  readonly color?: string;
  /** By position: the points that have a colour of their own. */
  readonly pointColors?: Readonly<Record<number, string>>;
  /** In pixels. */
  readonly lineWidth?: number;
  readonly isDashed?: boolean;
  readonly hasLabels?: boolean;
  /** What the labels say, if not just the value. */
  readonly labelParts?: readonly ('series' | 'category' | 'value' | 'percent')[];
  readonly labelFormat?: string;
  readonly hasMarkers?: boolean;
  /** Excel's name for their shape, such as `diamond`. Without one they are round. */
  readonly marker?: string;
  readonly hasLine?: boolean;
  readonly isSmooth?: boolean;
  /** Excel's name for its kind, such as `linear`. */
  readonly trendline?: string;
  /** A polynomial's degree, or how many points a moving average takes. */
  readonly trendOrder?: number;
  /** The positions of a waterfall's totals, which stand on the axis. */
  readonly totals?: readonly number[];
}

/** Series that are drawn in one way. A combined chart has several. */
export interface ChartPlot {
  /** `column`, `bar`, `line`, `area`, `pie`, `doughnut`, `scatter`, `waterfall`, or the file's name for another kind. */
  readonly type: string;
  readonly stacking?: 'stacked' | 'percent';
  readonly isOnSecondAxis?: boolean;
  /** The room between bars, in percent of a bar's width. */
  readonly gap?: number;
  /** Each point of its one series has another colour. */
  readonly variesColors?: boolean;
  readonly series: readonly ChartSeries[];
}

export interface ChartAxis {
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  /** An Excel number format. Without one it is that of the cells. */
  readonly format?: string;
  readonly isHidden?: boolean;
  readonly isReversed?: boolean;
  readonly isLogarithmic?: boolean;
  readonly hasGridlines?: boolean;
}

export interface ChartContent {
  readonly type: 'chart';
  readonly plots: readonly ChartPlot[];
  readonly title?: ChartText;
  readonly xTitle?: ChartText;
  readonly yTitle?: ChartText;
  readonly legend?: 'top' | 'bottom' | 'left' | 'right';
  /** `x` has the categories and `y` the values, even where bars lie on their sides. */
  readonly axes?: Partial<Record<'x' | 'y' | 'secondY', ChartAxis>>;
  readonly background?: string;
  /** The fill between the axes. */
  readonly plotBackground?: string;
  /** In points, as is `textSize`, which is that of the axes, the labels and the legend. */
  readonly titleFont?: { readonly size?: number; readonly bold?: boolean };
  readonly textSize?: number;
  /** Cells in hidden rows and columns are left out. */
  readonly skipsHidden?: boolean;
}

export interface PictureContent {
  readonly type: 'picture';
  /** The part of the kept package that holds the image. None if the file only links to it. */
  readonly part?: string;
}

/** A shape, a text box, or a group of drawings. */
export interface ShapeContent {
  readonly type: 'shape';
  /** Excel's name for its outline, such as `rect`. */
  readonly geometry?: string;
  readonly text?: ChartText;
  /** How its text starts. `size` is in points. */
  readonly font?: {
    readonly size?: number;
    readonly color?: string;
    readonly bold?: boolean;
    readonly italic?: boolean;
  };
  readonly align?: 'center' | 'right';
  readonly verticalAlign?: 'middle' | 'bottom';
  /** A line that rises from left to right. */
  readonly isRising?: boolean;
  /** In degrees, clockwise. */
  readonly rotation?: number;
  readonly fill?: string;
  readonly line?: string;
  /**
   * It stands for a form control, which is only shown: the kept package saves it. `kind` is Excel's name, such as
   * `Checkbox`. A check box that is linked to a cell follows that, which is the drawing's formula.
   */
  readonly control?: { readonly kind: string; readonly isChecked?: boolean };
}

/**
 * Something that floats over the cells of its one range. With no range it has a fixed place, as on a chart sheet. Its
 * formulas are all the references of its charts, in the file's order, and then those that edits added.
 */
export interface Drawing extends SheetObject {
  readonly kind: 'drawing';
  readonly content: ChartContent | PictureContent | ShapeContent;
  readonly name?: string;
  /** Alternative text. */
  readonly description?: string;
  readonly isHidden?: boolean;
  /** Where it starts in the first cell of its range, or with no range on the sheet. */
  readonly from: Offset;
  /** Where it ends in the last cell of its range, unless it has a `size`. */
  readonly to?: Offset;
  readonly size?: { readonly width: number; readonly height: number };
  /** Its chart is no longer the one that its `source` holds. */
  readonly isEdited?: boolean;
  /** Its place in a kept package. It is saved from there, with the current range, offsets, size and formulas. */
  readonly source?: { readonly package: string; readonly part: string; readonly index: number };
}

/** Where something lies over the cells. */
export type Placement = Pick<Drawing, 'ranges' | 'from' | 'to' | 'size'>;

export type ChartDrawing = Drawing & { readonly content: ChartContent };

export const isChartDrawing = (object: SheetObject): object is ChartDrawing =>
  object.kind === 'drawing' && (object as Drawing).content.type === 'chart';

/** A small chart in one cell, of the range that its formula names. */
export interface Sparkline extends AnchoredObject {
  readonly kind: 'sparkline';
  readonly type: 'line' | 'column' | 'stacked';
  readonly color?: string;
  readonly negativeColor?: string;
  readonly hasMarkers?: boolean;
  /** The XML of its group without the members, and that group's number on the sheet. */
  readonly source: { readonly group: string; readonly index: number };
}

export const WATERFALL_COLORS = { rise: '#2e9e6b', fall: '#d1495b', total: '#64748b' } as const;
