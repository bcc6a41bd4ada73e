/** Excel's line styles. */
export const LINE_STYLES = [
  'hair',
  'thin',
  'medium',
  'thick',
  'double',
  'dotted',
  'dashed',
  'dashDot',
  'dashDotDot',
  'mediumDashed',
  'mediumDashDot',
  'mediumDashDotDot',
  'slantDashDot',
] as const;

/** Excel's underlines besides the plain one. Those of accounting lie lower, and run across the cell. */
export const UNDERLINES = ['double', 'singleAccounting', 'doubleAccounting'] as const;

export interface Line {
  readonly style: (typeof LINE_STYLES)[number];
  readonly color?: string;
}

/** The lines round and across one cell. */
export type Border = Readonly<
  Partial<Record<'top' | 'bottom' | 'left' | 'right' | 'diagonalUp' | 'diagonalDown', Line>>
>;

/** What is drawn over a cell's background. */
export interface Pattern {
  /** Excel's name for it, such as `lightGrid`; or a gradient, which is `linear` or spreads along a `path`. */
  readonly type: string;
  readonly color?: string;
  /** A gradient's colours, each at a position from 0 to 1. */
  readonly stops?: readonly { readonly position: number; readonly color: string }[];
  /** A linear gradient's direction, in degrees clockwise from the right. */
  readonly angle?: number;
  /** Where a path starts, in fractions of the cell. */
  readonly origin?: { readonly x: number; readonly y: number };
}

/** How letters look. Colours are CSS: a file's theme colours and tints arrive as `#rrggbb`. */
export interface FontStyle {
  /** The typeface. Without one it is the workbook's. */
  readonly font?: string;
  /** In points. */
  readonly fontSize?: number;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean | (typeof UNDERLINES)[number];
  readonly strikethrough?: boolean;
  readonly script?: 'superscript' | 'subscript' | 'baseline';
  readonly color?: string;
}

/** A stretch of a cell's text. With no `font` it has the cell's, and with one it takes nothing from the cell's. */
export interface TextRun {
  /** In UTF-16 code units. */
  readonly length: number;
  readonly font?: FontStyle;
  /** The XML that `font` was read from. Drop it when `font` changes. */
  readonly source?: string;
}

/**
 * How a cell looks. A cell's own style overrides its row's and its column's, field by field. To undo what it would
 * inherit, a field holds its value in {@link NEUTRAL_STYLE}.
 */
export interface CellStyle extends FontStyle {
  readonly background?: string;
  readonly pattern?: Pattern;
  readonly border?: Border;
  readonly align?: 'general' | 'left' | 'center' | 'right' | 'fill' | 'justify' | 'centerContinuous' | 'distributed';
  readonly verticalAlign?: 'top' | 'middle' | 'bottom' | 'justify' | 'distributed';
  readonly wrap?: boolean;
  /** In steps of about three spaces. */
  readonly indent?: number;
  /** In degrees anticlockwise, from -90 to 90; or upright letters, one under the other. */
  readonly rotation?: number | 'stacked';
  /** The text is made smaller until it fits. */
  readonly shrink?: boolean;
  /** False lets the cell be edited on a protected sheet. */
  readonly locked?: boolean;
  /** An Excel number format. */
  readonly numberFormat?: string;
  /** Rich text. It is here so that it moves with its cell. Read it through {@link runsOf}. */
  readonly runs?: readonly TextRun[];
  /** The file's number for a picture or a data type in the cell, which shows as an error here. */
  readonly richValue?: number;
  /** Its file spells the date out, as `0000-00-00` says, and so does saving. */
  readonly isoPattern?: string;
  /**
   * The cell format of a kept package that it was read from. Keep it when other fields change: saving starts from that
   * format, and so keeps what isn't modelled, such as theme colours and named styles.
   */
  readonly source?: string;
}

/** The values that mean the same as no value. */
export const NEUTRAL_STYLE = {
  font: '',
  fontSize: 0,
  bold: false,
  italic: false,
  underline: false,
  strikethrough: false,
  script: 'baseline',
  color: '',
  background: '',
  pattern: { type: 'none' },
  border: {},
  align: 'general',
  verticalAlign: 'bottom',
  wrap: false,
  indent: 0,
  rotation: 0,
  shrink: false,
  locked: true,
  numberFormat: '',
} as const satisfies CellStyle;

/** A style's runs, unless the cell has since been given text that they don't fit. */
export function runsOf({ runs }: CellStyle, text: string): readonly TextRun[] | undefined {
  return runs?.reduce((sum, { length }) => sum + length, 0) === text.length ? runs : undefined;
}
