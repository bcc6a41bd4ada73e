import { LIMITS } from '../../../src/base/limits.js';
import type { PasteInput } from '../../../src/operations/clipboard/paste-input.js';
import { parseTsv, writeTsv } from '../../../src/operations/clipboard/tsv.js';
import { areaAddress, type Area } from '../../../src/values/address.js';
import { OWN_TABLE, dialectOf, type Dialect } from './dialects.js';
import { readCell, shownText, type HtmlCell } from './read-cell.js';
import { parseStyled, type StyledDocument } from './styled-document.js';

/** Longer HTML would take many seconds to parse, so its plain text is pasted. */
const LONGEST_HTML = 20_000_000;

/** Cells by row and column. Those that a merge covers, and those that a short row lacks, are missing. */
interface Block {
  readonly rows: (HtmlCell | undefined)[][];
  readonly merges: Area[];
}

interface Reading extends Block {
  readonly document: StyledDocument;
  readonly dialect: Dialect;
}

/** The rows that count. A page's hidden rows weren't copied, and Excel ends a table with one that holds its widths. */
function shownRows({ rows }: HTMLTableElement, { document, dialect }: Reading): HTMLTableRowElement[] {
  const all = Array.from(rows);
  return all.filter((row) => document.cssOf(row).display !== 'none' || (dialect !== 'web' && row !== all.at(-1)));
}

/** Adds a table's cells under the rows so far, each in the first column that no cell from above spans. */
function addTable(table: HTMLTableElement, reading: Reading): void {
  const { rows, merges, document, dialect } = reading;
  const lines = shownRows(table, reading);
  const sectionEnds = new Map(lines.map((line, at) => [line.parentElement, rows.length + at + 1]));
  const spans: Area[] = [];
  /** By column, the first row that is free. */
  const freeFrom: number[] = [];
  let width = 0;
  for (const line of lines) {
    const [top, row] = [rows.length, new Array<HtmlCell | undefined>()];
    const end = sectionEnds.get(line.parentElement) ?? top;
    let left = 0;
    for (const cell of line.cells) {
      const css = document.cssOf(cell);
      if (css.display === 'none' && dialect === 'web') continue;
      while (freeFrom[left] > top) left++;
      const [bottom, right] = [Math.min(end, top + (cell.rowSpan || Infinity)), left + cell.colSpan];
      row[left] = readCell(cell, document, dialect);
      // Excel also spans the empty cells that a long text runs over.
      if (cell.rowSpan * cell.colSpan !== 1 && !css['mso-ignore']?.includes('span'))
        spans.push({ top, left, bottom, right });
      // Pages write `colspan="99"` for "as wide as the table".
      width = Math.max(width, dialect === 'web' ? left + 1 : right);
      while (left < right) freeFrom[left++] = bottom;
    }
    rows.push(row);
  }
  for (const span of spans) merges.push({ ...span, right: Math.min(span.right, width) });
  const last = rows.at(-1);
  if (last && last.length < width) last.length = width;
}

/** A table with one cell, round another table, only lays out its page. */
function isDataTable(node: Node): node is HTMLTableElement {
  if (!(node instanceof HTMLTableElement)) return false;
  return node.rows.length > 1 || node.rows.item(0)?.cells.length !== 1 || !node.querySelector('table');
}

/** Adds the tables in an element one under the other, and a row for each line of the text between them. */
function addContents(parent: Element, reading: Reading): void {
  const { rows, document, dialect } = reading;
  const loose: Node[] = [];
  const addLines = (): void => {
    for (const text of shownText(loose.splice(0), document, 'web').split('\n')) if (text) rows.push([{ text }]);
  };
  for (const node of parent.childNodes) {
    if (isDataTable(node)) {
      if (node.caption) loose.push(node.caption);
      addLines();
      if (dialect !== 'web' || document.cssOf(node).display !== 'none') addTable(node, reading);
    } else if (node instanceof Element && node.querySelector('table')) {
      addLines();
      addContents(node, reading);
    } else loose.push(node);
  }
  addLines();
}

function readBlock(html: string, dialect: Dialect): Block {
  const reading: Reading = { rows: [], merges: [], document: parseStyled(html), dialect };
  const { body } = reading.document;
  // Google Sheets copies a single cell without a table.
  const single = body.querySelector('[data-sheets-value]');
  if (body.querySelector('table')) addContents(body, reading);
  else if (single) reading.rows.push([readCell(single, reading.document, reading.dialect)]);
  return reading;
}

/** Text without what quoting and guarding it for the clipboard add. */
const gist = (text: string): string => text.replace(/[\s"']/g, '');

/** The paste of the tables in some HTML. Nothing in it runs or loads. */
export function readHtml(html: string, plainText: string): PasteInput | undefined {
  if (html.length > LONGEST_HTML || !/<t(?:able|[dh])[\s>]|\sdata-sheets-value=/i.test(html)) return undefined;
  const dialect = dialectOf(html);
  const { rows, merges } = readBlock(html, dialect);
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  if (width === 0 || width * rows.length > LIMITS.cellsInCopy) return undefined;
  const each = <T>(read: (cell: HtmlCell | undefined, top: number, left: number) => T): T[][] =>
    rows.map((row, top) => Array.from({ length: width }, (_, left) => read(row[left], top, left)));
  // In its HTML, Excel writes a number that is too wide for its column as `###`.
  const plain = dialect === 'excel' && html.includes('>##') ? parseTsv(plainText) : [];
  const text = writeTsv(
    each(({ text: shown } = { text: '' }, top, left) =>
      /^##+$/.test(shown) ? (plain.at(top)?.at(left) ?? shown) : shown,
    ),
  );
  // Some editors put their text on the clipboard and leave the grid's HTML there.
  if (html.includes(OWN_TABLE) && plainText !== '' && gist(text) !== gist(plainText)) return undefined;
  return {
    text,
    values: each((cell) => cell?.value ?? null),
    formats: each((cell) => cell?.style ?? null),
    ...(merges.length > 0 && { merges: merges.map(areaAddress) }),
  };
}
