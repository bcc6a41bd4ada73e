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
  readonly color?: string;
  readonly hasLabels?: boolean;
  readonly hasMarkers?: boolean;
  readonly hasLine?: boolean;
  readonly isSmooth?: boolean;
  /** Excel's name for its kind, such as `linear`. */
  readonly trendline?: string;
}

/** Series that are drawn in one way. A combined chart has several. */
export interface ChartPlot {
  /** `column`, `bar`, `line`, `area`, `pie`, `doughnut`, `scatter`, `waterfall`, or the file's name for another kind. */
  readonly type: string;
  readonly stacking?: 'stacked' | 'percent';
  readonly isOnSecondAxis?: boolean;
  readonly series: readonly ChartSeries[];
}

export interface ChartContent {
  readonly type: 'chart';
  readonly plots: readonly ChartPlot[];
  readonly title?: ChartText;
  readonly xTitle?: ChartText;
  readonly yTitle?: ChartText;
  readonly legend?: 'top' | 'bottom' | 'left' | 'right';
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
  readonly text?: string;
  readonly fill?: string;
  readonly line?: string;
}

/**
 * Something that floats over the cells of its one range. With no range it has a fixed place, as on a chart sheet. Its
 * formulas are all the references of its charts, in the file's order.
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
  /** Its place in a kept package. It is saved from there, with the current range, offsets, size and formulas. */
  readonly source?: { readonly package: string; readonly part: string; readonly index: number };
}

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
