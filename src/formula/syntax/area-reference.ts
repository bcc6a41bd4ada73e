import { LIMITS } from '../../base/limits.js';
import { columnIndexOf, columnLetters, type Area } from '../../values/address.js';

/** The height of `A:A` in Excel, and here unless the sheet is higher. */
export const EXCEL_ROWS = 1_048_576;

/** A row or a column of a reference: a position if absolute, else an offset from the formula's own cell. */
export interface Coordinate {
  readonly index: number;
  readonly isAbsolute: boolean;
}

/** A reference by position, ends included. `A:B` lacks rows, `1:2` lacks columns and `A2:B` lacks a bottom. */
export interface AreaReference {
  /** A sheet's name, or the first and the last of several as in `Jan:Dec`. Another file comes first, as in `[1]Rates`. */
  readonly sheet?: string;
  readonly top?: Coordinate;
  readonly left?: Coordinate;
  readonly bottom?: Coordinate;
  readonly right?: Coordinate;
  /** Written as one cell, without a colon. */
  readonly isCell: boolean;
}

/** The cell in which A1 text is written. Text without one is a template, in R1C1 notation. */
export interface Anchor {
  readonly row: number;
  readonly column: number;
}

/** Names are written as they would be in the first cell. */
export const FIRST_CELL: Anchor = { row: 0, column: 0 };

const END = String.raw`(?![\p{L}\p{N}_.([!?])`;
const [A1_COLUMN, A1_ROW] = [String.raw`(\$?[A-Za-z]{1,3})`, String.raw`(\$?[1-9]\d{0,7})`];
// A template spells out zero offsets, so that R, C and RC stay free as names.
const [R1C1_ROW, R1C1_COLUMN] = ['R', 'C'].map((axis) => String.raw`${axis}(\[-?\d+\]|\d+)`);
const A1_RANGE = new RegExp(`${A1_COLUMN}?${A1_ROW}?:${A1_COLUMN}?${A1_ROW}?${END}`, 'uy');
const A1_CELL = new RegExp(A1_COLUMN + A1_ROW + END, 'uy');
const R1C1_CORNER = `(?:${R1C1_ROW})?(?:${R1C1_COLUMN})?`;
const R1C1_RANGE = new RegExp(`${R1C1_CORNER}:${R1C1_CORNER}${END}`, 'uy');
const R1C1_CELL = new RegExp(R1C1_ROW + R1C1_COLUMN + END, 'uy');

/** The position that a coordinate means in a formula at `origin`. */
export function positionOf({ index, isAbsolute }: Coordinate, origin: number): number {
  return isAbsolute ? index : origin + index;
}

export function coordinateOf(position: number, isAbsolute: boolean, origin: number): Coordinate {
  return { index: isAbsolute ? position : position - origin, isAbsolute };
}

function readCorner(first?: string, second?: string, anchor?: Anchor): (Coordinate | undefined)[] {
  if (!anchor) {
    return [first, second].map((written) => {
      if (written === undefined) return undefined;
      return written[0] === '['
        ? { index: +written.slice(1, -1), isAbsolute: false }
        : { index: +written - 1, isAbsolute: true };
    });
  }
  return [
    second ? coordinateOf(+second.replace('$', '') - 1, second[0] === '$', anchor.row) : undefined,
    first ? coordinateOf(columnIndexOf(first.replace('$', '')), first[0] === '$', anchor.column) : undefined,
  ];
}

/** Reads the reference that starts at `start`, if one does. */
export function readArea(
  text: string,
  start: number,
  anchor?: Anchor,
): { area: AreaReference; end: number } | undefined {
  for (const pattern of anchor ? [A1_RANGE, A1_CELL] : [R1C1_RANGE, R1C1_CELL]) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (!match) continue;
    const isCell = match.length === 3;
    const [top, left] = readCorner(match[1], match[2], anchor);
    const [bottom, right] = isCell ? [top, left] : readCorner(match[3], match[4], anchor);
    const area = { top, left, bottom, right, isCell };
    const isWellFormed = left ? right && (top || !bottom) : !right && top && bottom;
    if (isWellFormed && (!anchor || areaAt(area, anchor))) return { area, end: pattern.lastIndex };
  }
  return undefined;
}

/** The cells that a reference means in a formula at `anchor`, unless it falls off the sheet. */
export function areaAt(reference: AreaReference, { row, column }: Anchor): Area | undefined {
  const firstRow = reference.top ? positionOf(reference.top, row) : 0;
  const lastRow = reference.bottom ? positionOf(reference.bottom, row) : Infinity;
  const firstColumn = reference.left ? positionOf(reference.left, column) : 0;
  const lastColumn = reference.right ? positionOf(reference.right, column) : Infinity;
  const top = Math.min(firstRow, lastRow);
  const bottom = Math.max(firstRow, lastRow) + 1;
  const left = Math.min(firstColumn, lastColumn);
  const right = Math.max(firstColumn, lastColumn) + 1;
  const isPastEnd =
    (reference.bottom && bottom > LIMITS.rowsInSheet) || (reference.right && right > LIMITS.columnsInSheet);
  return top < 0 || left < 0 || isPastEnd ? undefined : { top, left, bottom, right };
}

/** Whether the prefix of a reference names another file, as `[1]Rates` and `C:\[Rates.xlsx]2024` do. */
export function isOtherFile(prefix: string): boolean {
  return /\[.+\]|\.xl\w{1,2}$/i.test(prefix);
}

/** A sheet's name as a reference spells it. In a name's definition, an empty one is the sheet that uses the name. */
export function writeSheetName(name: string): string {
  if (/^(?:\[\d+\](?:!?[\p{L}_][\p{L}\p{N}_.]*)?)?$/u.test(name)) return name;
  const isPlain =
    /^[\p{L}_\\][\p{L}\p{N}_.\\]*$/u.test(name) && !/^(?:[A-Z]{1,3}\d+|R\d*(?:C\d*)?|C\d*|TRUE|FALSE)$/i.test(name);
  return isPlain ? name : `'${name.replaceAll("'", "''")}'`;
}

function writeCorner(row?: Coordinate, column?: Coordinate, anchor?: Anchor): string {
  if (!anchor) {
    const write = ({ index, isAbsolute }: Coordinate): string => (isAbsolute ? `${index + 1}` : `[${index}]`);
    return (row ? `R${write(row)}` : '') + (column ? `C${write(column)}` : '');
  }
  const letters = column ? (column.isAbsolute ? '$' : '') + columnLetters(positionOf(column, anchor.column)) : '';
  return letters + (row ? `${row.isAbsolute ? '$' : ''}${positionOf(row, anchor.row) + 1}` : '');
}

/** A reference as A1 text for a formula at `anchor`, or without one for a template. */
export function writeArea(reference: AreaReference, anchor?: Anchor): string {
  if (anchor && !areaAt(reference, anchor)) return '#REF!';
  const { sheet, top, left, bottom, right, isCell } = reference;
  const prefix = sheet === undefined ? '' : `${writeSheetName(sheet)}!`;
  return prefix + writeCorner(top, left, anchor) + (isCell ? '' : `:${writeCorner(bottom, right, anchor)}`);
}
