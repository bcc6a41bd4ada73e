import { fail } from '../../base/failure.js';
import { isScale } from '../../values/headings.js';
import { isTyped, type SpellingKind } from '../../values/reading/spelling.js';
import { headerUnderSettings } from './settings-rows.js';
import { columnKinds, shapeOf, standsOut, usualWidth, type TextRow, type TextShape } from './text-rows.js';

const MOST_TITLE_ROWS = 50;

/** Whether the row has values, and of the right kind, wherever the columns have numbers or dates. */
function blendsIn(row: TextShape, columns: readonly (SpellingKind | undefined)[]): boolean {
  const clashes = columns.some((kind, at) => isTyped(row.kinds[at]) && kind !== undefined && row.kinds[at] !== kind);
  return !clashes && !standsOut(row, columns) && columns.some((kind, at) => isTyped(kind) && row.kinds[at] === kind);
}

function isNames({ cells, kinds }: TextShape): boolean {
  const names = cells.filter((_, column) => kinds[column] !== 'blank');
  return kinds.every((kind) => kind === 'label' || kind === 'blank') && new Set(names).size === names.length;
}

function numbersOf({ cells, kinds }: TextShape): number[] {
  return cells.filter((_, at) => kinds[at] === 'number').map(Number);
}

/** Whether a later row makes a better header than the first wide one, which is then export details or group names. */
function replaces(rows: readonly TextShape[], first: number, later: number): boolean {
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
  const width = usualWidth(rows);
  const wide = rows.findIndex(({ filled }) => filled >= width * 0.6 && filled >= Math.min(width, 2));
  const first = wide > MOST_TITLE_ROWS ? 0 : wide;
  if (first < 0) return { index: 0, isHeader: false };
  for (let later = first + 1; later < Math.min(rows.length, first + MOST_TITLE_ROWS); later++) {
    if (replaces(rows, first, later)) return { index: later, isHeader: true };
  }
  const underSettings = headerUnderSettings(rows, first);
  if (underSettings !== undefined) return { index: underSettings, isHeader: true };
  const isOnlyNumbers = rows[first].kinds.every((kind) => kind === 'number' || kind === 'blank');
  const fits = isOnlyNumbers || blendsIn(rows[first], columnKinds(rows.slice(first + 1)));
  const isData = fits && !isScale(numbersOf(rows[first]), rows[first + 1] && numbersOf(rows[first + 1]));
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

/** The rows at the top of a file, sorted into what stands above the table, its header and its data. */
export interface Top {
  readonly above: readonly TextRow[];
  readonly header?: TextRow;
  readonly data: readonly TextRow[];
  /** The number of the first row, if it was taken for data because it doesn't look like a header. */
  readonly headlessAt?: number;
  /** A row of units under the header, which is no record. */
  readonly units?: TextRow;
  /** The upper row of a header in two rows, whose names were joined to those of the lower. */
  readonly upper?: TextRow;
  /** The first data row, if it could as well be the header. */
  readonly rival?: TextRow;
}

const LONGEST_UNIT = 12;
/** A cell of the line that Markdown and database shells draw under a header. */
const RULE = /^\s*(?::?[-=][-=+]+:?|:-|-:|:-:)?\s*$/;

/** `Sales` over `Q1` and `Q2` gives `Sales Q1` and `Sales Q2`. */
function joined(upper: TextRow, lower: TextRow): TextRow {
  let group = '';
  const cells = Array.from({ length: Math.max(upper.cells.length, lower.cells.length) }, (_, at) => {
    const [above, below] = [upper, lower].map((row) => row.cells[at]?.trim() ?? '');
    group = above || (below && group);
    return `${group} ${below}`.trim();
  });
  return { number: lower.number, cells };
}

/** What to make of a first data row that has no number or date in any column of numbers or dates. */
function secondHeader(header: TextRow, [first, ...rest]: readonly TextRow[]): Partial<Top> {
  const row = first && shapeOf(first);
  const columns = columnKinds(rest.map(shapeOf));
  if (!row || row.kinds.some(isTyped) || !columns.some(isTyped)) return {};
  const isNamedBelow = (at: number): boolean => isTyped(columns[at]) && row.kinds[at] === 'label';
  const completesHeader =
    row.kinds.some((_, at) => isNamedBelow(at) && !header.cells[at]?.trim()) &&
    row.kinds.every((kind, at) => kind === 'blank' || isNamedBelow(at));
  if (completesHeader && row.filled > 1) return { header: joined(header, first), upper: header, data: rest };
  const isUnit = (cell: string, at: number): boolean =>
    row.kinds[at] === 'blank' ||
    /^\s*(?:-|\(.*\)|\[.*\])\s*$/.test(cell) ||
    (isNamedBelow(at) && cell.length <= LONGEST_UNIT && rest.length > 1);
  if (row.cells.length > 1 && row.cells.every(isUnit)) return { units: first, data: rest };
  return rest.length > 1 && row.filled > 1 && isNames(row) && standsOut(row, columns) ? { rival: first } : {};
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
    const isRuled = head[index + 1]?.cells.every((cell) => RULE.test(cell));
    const data = head.slice(index + (isRuled ? 2 : 1));
    return { above, header: head[index], data, ...(stated < 0 && secondHeader(head[index], data)) };
  }
  return { above, data: head.slice(index), headlessAt: head[index].number };
}
