import type { CellStyle, Line } from './style.js';

/** Excel's limits: the height of a row in pixels, and the depth of an outline. */
export const MAX_ROW_HEIGHT = 545;
export const MAX_OUTLINE_LEVEL = 7;

/** What rows and columns have in common. */
export interface LineFormat {
  readonly isHidden?: boolean;
  /** How many groups of the outline it is in. */
  readonly outlineLevel?: number;
  readonly isCollapsed?: boolean;
}

export interface ColumnFormat extends LineFormat {
  /** In pixels. */
  readonly width?: number;
  /** An Excel number format. */
  readonly format?: string;
  /** The number format isn't here: `format` holds it. */
  readonly style?: Omit<CellStyle, 'numberFormat'>;
}

export interface RowFormat extends LineFormat {
  readonly style?: CellStyle;
  /** In pixels. Without one, the row fits its cells. */
  readonly height?: number;
  /** The height that fitted the row's cells when its file was saved. */
  readonly fittedHeight?: number;
  /** It was a file's filter that hid the row, which `SUBTOTAL` tells from hiding it by hand. */
  readonly isFiltered?: boolean;
  /** The row's attributes in its file. Saving keeps those that still hold. */
  readonly source?: Readonly<Record<string, string>>;
}

/** Only cells whose style has `locked: false` may be edited. */
export interface SheetProtection {
  /** What is allowed all the same, by Excel's names, such as `insertRows` and `sort`. */
  readonly allows: readonly string[];
  readonly password?: PasswordHash;
}

/** With an algorithm, `hash` and `salt` are Base64. Without one, `hash` is the four hex digits of older files. */
export interface PasswordHash {
  readonly algorithm?: string;
  readonly hash: string;
  readonly salt?: string;
  readonly spinCount?: number;
}

/** In pixels: the width of a blank column on a sheet that has no default of its own. */
export const BLANK_COLUMN_WIDTH = 120;
/** In pixels: the height of the rows of a sheet that came from no file, unless the host sets another. */
export const DEFAULT_ROW_HEIGHT = 32;

/** What holds for a whole sheet. Plain JSON. */
export interface SheetSettings {
  readonly isHidden?: boolean;
  readonly hidesGridlines?: boolean;
  readonly hidesZeros?: boolean;
  readonly isRightToLeft?: boolean;
  /** How many of the first rows and columns don't scroll. */
  readonly frozen?: { readonly rows: number; readonly columns: number };
  /** 1 is full size. */
  readonly zoom?: number;
  readonly tabColor?: string;
  /** In pixels, for the columns and rows that have none of their own. */
  readonly defaultColumnWidth?: number;
  readonly defaultRowHeight?: number;
  /** The format of the columns past the sheet's last, up to the column `end`. Those that it gains start with it. */
  readonly furtherColumns?: { readonly format: ColumnFormat; readonly end: number };
  /** An outline's buttons stand before their groups, not after them. */
  readonly summaryRowsAbove?: boolean;
  readonly summaryColumnsLeft?: boolean;
  readonly protection?: SheetProtection;
  /** In its file it has no cells, only a chart that fills it. */
  readonly isChartSheet?: boolean;
}

/** A sheet's zoom within Excel's limits, which a file needn't keep to. */
export const zoomOf = ({ zoom }: SheetSettings): number => Math.min(4, Math.max(0.1, zoom || 1));

/** Whether a sheet ends at its last column, because all further ones are hidden. */
export const hidesFurtherColumns = ({ furtherColumns }: SheetSettings): boolean =>
  furtherColumns?.format.isHidden === true;

/** One of Excel's table styles, and which of its parts show. */
export interface TableLook {
  /** Such as `TableStyleMedium2`. */
  readonly name?: string;
  readonly rowStripes?: boolean;
  readonly columnStripes?: boolean;
  readonly firstColumn?: boolean;
  readonly lastColumn?: boolean;
  /** The parts of a style that its file defines, by Excel's names, such as `headerRow`. */
  readonly elements?: Readonly<Partial<Record<string, TableStyleElement>>>;
}

/** The look of one part of a table. Its style's borders go round the part, and `rows` and `columns` through it. */
export interface TableStyleElement {
  readonly style: CellStyle;
  readonly rows?: Line;
  readonly columns?: Line;
}

/** What a file's cells look like where they don't say. */
export interface Theme {
  readonly font: string;
  /** In points. */
  readonly fontSize: number;
  /** `#rrggbb` for background, text, second background, second text, six accents and two kinds of link. */
  readonly colors: readonly string[];
}
