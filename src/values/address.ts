/** The letters of a column in A1 notation: 0 is A, 26 is AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

/** The position that column letters name: A is 0. */
export function columnIndexOf(letters: string): number {
  let index = 0;
  for (let i = 0; i < letters.length; i++) index = index * 26 + (letters.charCodeAt(i) & 31);
  return index - 1;
}

/** The A1 address of a stored position, both counted from 0. */
export function cellAddress(row: number, column: number): string {
  return `${columnLetters(column)}${row + 1}`;
}

/** A rectangle of stored positions, counted from 0, ends left out. Whole columns or rows end at `Infinity`. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

const SHEET_PREFIX = /^(?:'((?:[^']|'')+)'|([^'!]+))!/;
const CORNER = /^\$?([A-Za-z]{1,3})?\$?([1-9]\d{0,9})?$/;

/** Reads `B2`, `A1:C9`, `B:B`, `3:5` or `A2:C`, with an optional sheet in front. */
export function parseArea(text: string): (Area & { sheet?: string }) | undefined {
  const prefix = SHEET_PREFIX.exec(text);
  const corners = text.slice(prefix?.[0].length).split(':');
  const [from, to = from] = corners.map((corner) => CORNER.exec(corner.trim()));
  if (!from || !to || corners.length > 2 || !(from[1] || from[2]) || !(to[1] || to[2])) return undefined;
  if (corners.length === 1 && !(from[1] && from[2])) return undefined;
  const rows = [from[2] ? +from[2] - 1 : 0, to[2] ? +to[2] - 1 : Infinity];
  const columns = [from[1] ? columnIndexOf(from[1]) : 0, to[1] ? columnIndexOf(to[1]) : Infinity];
  return {
    sheet: prefix ? (prefix[2] ?? prefix[1].replaceAll("''", "'")) : undefined,
    top: Math.min(rows[0], rows[1]),
    left: Math.min(columns[0], columns[1]),
    bottom: Math.max(rows[0], rows[1]) + 1,
    right: Math.max(columns[0], columns[1]) + 1,
  };
}

const CELL = /^([A-Z]{1,3})([1-9]\d{0,9})$/;

/** Reads one cell's address, with an optional sheet in front. */
export function parseCell(text: string): { sheet?: string; row: number; column: number } | undefined {
  // Writes list hundreds of thousands of these, nearly all in the plainest form.
  const plain = CELL.exec(text);
  if (plain) return { row: +plain[2] - 1, column: columnIndexOf(plain[1]) };
  const area = parseArea(text.trim());
  const isOneCell = area && area.bottom - area.top === 1 && area.right - area.left === 1;
  return isOneCell ? { sheet: area.sheet, row: area.top, column: area.left } : undefined;
}

export const WHOLE_SHEET: Area = { top: 0, left: 0, bottom: Infinity, right: Infinity };

/** An area as {@link parseArea} reads it. */
export function areaAddress({ top, left, bottom, right }: Area): string {
  if (right === Infinity) return `${top + 1}:${bottom === Infinity ? 1_048_576 : bottom}`;
  if (bottom === Infinity) return `${columnLetters(left)}${top === 0 ? '' : top + 1}:${columnLetters(right - 1)}`;
  return [...new Set([cellAddress(top, left), cellAddress(bottom - 1, right - 1)])].join(':');
}

/** Whether two areas share a cell. */
export function overlaps(a: Area, b: Area): boolean {
  return Math.max(a.top, b.top) < Math.min(a.bottom, b.bottom) && Math.max(a.left, b.left) < Math.min(a.right, b.right);
}

export function encloses(outer: Area, inner: Area): boolean {
  return (
    outer.top <= inner.top && outer.left <= inner.left && outer.bottom >= inner.bottom && outer.right >= inner.right
  );
}

export function holdsCell({ top, left, bottom, right }: Area, row: number, column: number): boolean {
  return row >= top && row < bottom && column >= left && column < right;
}

export function movedBy({ top, left, bottom, right }: Area, down: number, across: number): Area {
  return { top: top + down, left: left + across, bottom: bottom + down, right: right + across };
}

export function cellCountOf({ top, left, bottom, right }: Area): number {
  return (bottom - top) * (right - left);
}

/** What is left of an area once another is cut out of it. */
export function outside(area: Area, hole: Area): Area[] {
  if (!overlaps(area, hole)) return [area];
  const { left, right } = area;
  const [top, bottom] = [Math.max(area.top, hole.top), Math.min(area.bottom, hole.bottom)];
  return [
    { top: area.top, left, bottom: top, right },
    { top, left, bottom, right: hole.left },
    { top, left: hole.right, bottom, right },
    { top: bottom, left, bottom: area.bottom, right },
  ].filter((piece) => piece.top < piece.bottom && piece.left < piece.right);
}

/** The smallest area that holds both. */
export function hullOf(a: Area | undefined, b: Area): Area {
  if (!a) return b;
  return {
    top: Math.min(a.top, b.top),
    left: Math.min(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
  };
}
