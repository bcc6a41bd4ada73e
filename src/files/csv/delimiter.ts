import { readNumber } from '../../values/reading/numbers.js';
import { plainForm } from '../../values/reading/spelling.js';
import { HEAD_ROWS, columnKinds, isBlankRow, shapeOf, standsOut } from '../table/text-rows.js';
import { RowSplitter, firstRows } from './rows.js';

/** The earlier wins a tie, since a comma is the likeliest to be part of a value. */
const CANDIDATES = ['\t', ';', '|', '\x1F', ','];
/** For a file of one column: a character that text doesn't hold. */
const NONE = '\x1F';
const MOST_WORDS_IN_HEADER = 4;
const CHARACTERS_SAMPLED = 2 ** 15;

/** Whether the commas that split this row are more likely decimal commas in a row that something else separates. */
function hasOnlyDecimalCommas(cells: readonly string[]): boolean {
  const line = cells.join();
  return /[\t;|]/.test(line) && !/(?<!\d),|,(?!\d)/.test(line);
}

function isOneNumber(cells: readonly string[]): boolean {
  const line = plainForm(cells.join());
  return (readNumber(line, ',') ?? readNumber(line, '.')) !== undefined;
}

/** Whether the commas are those of `Doe, Jo` under the header `Name`, and not those of a table under its title. */
function isProse(above: readonly string[][], rows: readonly string[][]): boolean {
  const isHeader = !above.some(isBlankRow) && above[0][0].trim().split(' ').length <= MOST_WORDS_IN_HEADER;
  if (!isHeader || !rows.every((cells) => cells.slice(1).every((cell) => cell.startsWith(' ')))) return false;
  const [first, ...rest] = rows.map((cells, number) => shapeOf({ number, cells }));
  return !standsOut(first, columnKinds(rest));
}

/** How well a delimiter explains the rows: by splitting many of them, and into equal numbers of fields. */
function score(sample: string, delimiter: string): number {
  const splitter = new RowSplitter(delimiter);
  const all = firstRows(sample, splitter, HEAD_ROWS);
  const rows = all.filter((cells) => !isBlankRow(cells));
  const widths = rows.map((cells) => (delimiter === ',' && hasOnlyDecimalCommas(cells) ? 1 : cells.length));
  const first = widths.findIndex((width) => width > 1);
  const split = widths.filter((width) => width > 1);
  if (first < 0 || (first > 0 && split.length < Math.max(2, (rows.length - first) * 0.6))) return 0;
  if (delimiter === ',' && first > 0 && rows.slice(1).every(isOneNumber)) return 0;
  if (delimiter === ',' && first > 0 && isProse(all.slice(0, all.indexOf(rows[first])), rows.slice(first))) return 0;
  const mostAlike = Math.max(...split.map((width) => split.filter((other) => other === width).length));
  // The wrong delimiter makes sound quoting look broken.
  return (split.length + mostAlike / 100) / (rows.length + splitter.misquoted.size * 2);
}

/**
 * The delimiter of a file that starts with this text. Papa's own guess looks at ten rows, so a title above the table or
 * decimal commas mislead it.
 */
export function findDelimiter(start: string): string {
  const lineEnd = start.slice(CHARACTERS_SAMPLED).search(/[\r\n]/);
  const sample = `${lineEnd < 0 ? start : start.slice(0, CHARACTERS_SAMPLED + lineEnd)}\n`;
  const scores = CANDIDATES.map((delimiter) => (sample.includes(delimiter) ? score(sample, delimiter) : 0));
  const best = Math.max(...scores);
  return best > 0 ? CANDIDATES[scores.indexOf(best)] : NONE;
}
