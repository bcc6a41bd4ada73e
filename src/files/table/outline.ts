import { fail } from '../../failure.js';
import { isTyped, kindOf, type Kind } from './spelling.js';

/** A row of a file that isn't blank. */
export interface TextRow {
  /** Counted from 1, blank rows included. */
  readonly number: number;
  readonly cells: readonly string[];
}

/** How many rows at the top and at the bottom of a file are needed to tell its table from what is around it. */
export const HEAD_ROWS = 120;
export const TAIL_ROWS = 20;
const MOST_TITLE_ROWS = 50;

interface Shape extends TextRow {
  readonly kinds: readonly Kind[];
  readonly filled: number;
}

export function isBlankRow(cells: readonly string[]): boolean {
  return cells.every((cell) => cell.trim() === '');
}

function shapeOf(row: TextRow): Shape {
  const kinds = row.cells.map(kindOf);
  return { ...row, kinds, filled: kinds.filter((kind) => kind !== 'blank').length };
}

function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? 0;
}

/** The kind that four in five of a column's values have, for each column that has one. */
function columnKinds(rows: readonly Shape[]): (Kind | undefined)[] {
  const width = Math.max(0, ...rows.map(({ kinds }) => kinds.length));
  return Array.from({ length: width }, (_, column) => {
    const kinds = rows.map((row) => row.kinds[column]).filter((kind) => kind === 'label' || isTyped(kind));
    return [...new Set(kinds)].find((kind) => kinds.filter((other) => other === kind).length >= kinds.length * 0.8);
  });
}

/** Whether the row has words where the columns have numbers or dates. */
function standsOut(row: Shape, columns: readonly (Kind | undefined)[]): boolean {
  return columns.some((kind, column) => isTyped(kind) && row.kinds[column] === 'label');
}

/** Whether the row has values, and of the right kind, wherever the columns have numbers or dates. */
function blendsIn(row: Shape, columns: readonly (Kind | undefined)[]): boolean {
  const clashes = columns.some((kind, at) => isTyped(row.kinds[at]) && kind !== undefined && row.kinds[at] !== kind);
  return !clashes && !standsOut(row, columns) && columns.some((kind, at) => isTyped(kind) && row.kinds[at] === kind);
}

function isNames({ cells, kinds }: Shape): boolean {
  const names = cells.filter((_, column) => kinds[column] !== 'blank');
  return kinds.every((kind) => kind === 'label' || kind === 'blank') && new Set(names).size === names.length;
}

/** Whether the row's numbers name columns: years, or even steps such as 1, 2, 3 that the next row doesn't have. */
function isScale(row: Shape, next: Shape | undefined): boolean {
  const numbersOf = ({ cells, kinds }: Shape): number[] => cells.filter((_, at) => kinds[at] === 'number').map(Number);
  const isYears = (numbers: number[]): boolean => numbers.every((n) => Number.isInteger(n) && n >= 1900 && n <= 2100);
  const isSteps = (numbers: number[]): boolean =>
    numbers.length > 1 &&
    numbers.slice(1).every((n, i) => n > numbers[i] && n - numbers[i] === numbers[1] - numbers[0]);
  return [isYears, isSteps].some((test) => test(numbersOf(row)) && !(next && test(numbersOf(next))));
}

/** Whether a later row makes a better header than the first wide one, which is then export details or group names. */
function replaces(rows: readonly Shape[], first: number, later: number): boolean {
  const row = rows[later];
  const above = rows.slice(first, later);
  if (!isNames(row) || later === rows.length - 1 || row.filled < rows[first].filled) return false;
  const columns = columnKinds(rows.slice(later + 1));
  if (above.slice(1).some((other) => blendsIn(other, columns) && other.filled >= row.filled)) return false;
  const isWider = above.every((other) => other.filled < row.filled);
  if (row.number > rows[later - 1].number + 1) {
    return isWider || (standsOut(row, columns) && row.cells.join() !== rows[first].cells.join());
  }
  return standsOut(row, columns) && (isWider || (later === first + 1 && !isNames(rows[first])));
}

/** Where the table starts among the first rows of a file: at its header or, if it has none, at its first data row. */
function findTop(head: readonly TextRow[]): { index: number; isHeader: boolean } {
  const rows = head.map(shapeOf);
  const width = quantile(
    rows.map(({ filled }) => filled),
    0.75,
  );
  const wide = rows.findIndex(({ filled }) => filled >= width * 0.6 && filled >= Math.min(width, 2));
  const first = wide > MOST_TITLE_ROWS ? 0 : wide;
  if (first < 0) return { index: 0, isHeader: false };
  for (let later = first + 1; later < Math.min(rows.length, first + MOST_TITLE_ROWS); later++) {
    if (replaces(rows, first, later)) return { index: later, isHeader: true };
  }
  const isOnlyNumbers = rows[first].kinds.every((kind) => kind === 'number' || kind === 'blank');
  const fits = isOnlyNumbers || blendsIn(rows[first], columnKinds(rows.slice(first + 1)));
  const isData = fits && !isScale(rows[first], rows[first + 1]);
  // A row that sits right on top of data is its header, however many names it lacks; so is one that lacks only the first.
  const lacksFirstName = rows[first - 1]?.kinds[0] === 'blank' && rows[first - 1].filled === rows[first].filled - 1;
  if (
    (isData || (lacksFirstName && rows[first].kinds[0] !== 'blank')) &&
    first > 0 &&
    rows[first - 1].number === rows[first].number - 1
  )
    return { index: first - 1, isHeader: true };
  return { index: first, isHeader: !isData };
}

/**
 * How many of the last rows are notes under the table. `body` is some of its first data rows, and `tail` starts with a
 * row that is taken to be data. In doubt a row is data.
 */
export function countFootnotes(body: readonly TextRow[], tail: readonly TextRow[]): number {
  const rows = tail.map(shapeOf);
  const isSparse = ({ filled, kinds }: Shape, width: number): boolean =>
    filled <= width / 2 && kinds.includes('label') && !kinds.some(isTyped);
  const shapes = body.map(shapeOf);
  const width = quantile(
    shapes.map(({ filled }) => filled),
    0.75,
  );
  const lastData = rows.findLastIndex((row, index) => index === 0 || !isSparse(row, width));
  const data = shapes.filter(({ number }) => number <= rows[lastData]?.number);
  if (data.length < 2 || data.some((row) => isSparse(row, width))) return 0;
  const columns = columnKinds(data);
  const notes = rows.slice(lastData + 1);
  if (notes.length > 1 && notes.some((row) => standsOut(row, columns))) return notes.length;
  const apart = notes.findIndex(
    ({ number, cells }, index) =>
      number > rows[lastData + index].number + 1 || /^(?:```|#\s|(?:source|notes?):)/i.test(cells[0]),
  );
  return apart < 0 ? 0 : notes.length - apart;
}

const TOTAL =
  /^(?:(?:grand |sub-?)?total(?:s|e|es)?|sum(?:me|a)?|gesamt(?:summe)?|totaal|итого|合計|合计|总计|합계):?$/i;

/** Whether the row calls itself a total and holds nothing else but numbers. */
export function looksLikeTotal(row: TextRow): boolean {
  const { cells, kinds } = shapeOf(row);
  const labels = cells.filter((_, column) => kinds[column] === 'label');
  return labels.length === 1 && TOTAL.test(labels[0].trim()) && kinds.includes('number');
}

/** The rows at the top of a file, sorted into what stands above the table, its header and its data. */
export interface Top {
  readonly above: readonly TextRow[];
  readonly header?: TextRow;
  readonly data: readonly TextRow[];
  /** The number of the first row, if it was taken for data because it doesn't look like a header. */
  readonly headlessAt?: number;
  /** A row of units under the header, which is left out. */
  readonly units?: TextRow;
  /** The first data row, if it could as well be the header. */
  readonly rival?: TextRow;
}

const LONGEST_UNIT = 12;

/** What to make of a first data row that has no number or date in any column of numbers or dates. */
function secondHeader([first, ...rest]: readonly TextRow[]): Partial<Top> {
  const row = first && shapeOf(first);
  const columns = columnKinds(rest.map(shapeOf));
  if (!row || rest.length < 2 || row.kinds.some(isTyped) || !columns.some(isTyped)) return {};
  const isUnit = (cell: string, at: number): boolean =>
    row.kinds[at] === 'blank' ||
    /^\s*(?:-|\(.*\)|\[.*\])\s*$/.test(cell) ||
    (isTyped(columns[at]) && row.kinds[at] === 'label' && cell.length <= LONGEST_UNIT);
  if (row.cells.length > 1 && row.cells.every(isUnit)) return { units: first, data: rest };
  return row.filled > 1 && isNames(row) && standsOut(row, columns) ? { rival: first } : {};
}

/** Splits at `headerRow` or, without one, where the table seems to start. */
export function splitTop(head: readonly TextRow[], headerRow: number | undefined): Top {
  if (headerRow === 0 || head.length === 0) return { above: [], data: head };
  const stated = head.findIndex(({ number }) => number === headerRow);
  if (headerRow !== undefined && stated < 0) {
    fail('invalid_argument', `Row ${headerRow} is empty or past the end of the file, so it can't be the header.`);
  }
  const { index, isHeader } = stated < 0 ? findTop(head) : { index: stated, isHeader: true };
  const above = head.slice(0, index);
  if (isHeader) {
    const data = head.slice(index + 1);
    return { above, header: head[index], data, ...(stated < 0 && secondHeader(data)) };
  }
  return { above, data: head.slice(index), headlessAt: head[index].number };
}
