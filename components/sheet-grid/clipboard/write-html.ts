import type { Scalar } from '../../../src/values/scalar.js';

/** A cell on its way to or from the clipboard: what it shows, and what it holds where that is known. */
export interface ClipboardCell {
  readonly text: string;
  readonly value?: Scalar;
}

/** Larger tables are copied as plain text alone, since writing and parsing their HTML would take seconds. */
export const CELLS_AS_HTML = 20_000;

/** Google Sheets' kinds of value, and the keys under which it keeps each. */
const SHEETS_TEXT = 2;
const SHEETS_NUMBER = 3;

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function cellHtml({ text, value }: ClipboardCell): string {
  const content = escaped(text).replace(/\r?\n/g, '<br style="mso-data-placement:same-cell">');
  if (typeof value !== 'string' && typeof value !== 'number') return `<td>${content}</td>`;
  const kind = typeof value === 'string' ? SHEETS_TEXT : SHEETS_NUMBER;
  const forSheets = `data-sheets-value="${escaped(JSON.stringify({ 1: kind, [kind]: value }))}"`;
  // Excel's text format, without which it would run `=…` and turn `00420` into a number.
  const forExcel = kind === SHEETS_TEXT ? `style='mso-number-format:"\\@";white-space:pre-wrap'` : `x:num="${value}"`;
  return `<td ${forSheets} ${forExcel}>${content}</td>`;
}

/** A table in which Excel and Google Sheets find exact numbers, and text that stays text. */
export function writeHtmlTable(rows: readonly (readonly ClipboardCell[])[]): string {
  const body = rows.map((row) => `<tr>${row.map(cellHtml).join('')}</tr>`).join('');
  return `<meta charset="utf-8"><google-sheets-html-origin><table data-agent-sheet>${body}</table></google-sheets-html-origin>`;
}

function heldValue(cell: Element): string | number | undefined {
  const number = cell.getAttribute('x:num');
  if (number && Number.isFinite(+number)) return +number;
  try {
    const held = JSON.parse(cell.getAttribute('data-sheets-value') ?? '{}') as Record<number, unknown>;
    const value = held[Number(held[1])];
    return typeof value === 'string' || typeof value === 'number' ? value : undefined;
  } catch {
    return undefined;
  }
}

function readCell(cell: Element): ClipboardCell {
  const value = heldValue(cell);
  if (typeof value === 'string' && value === cell.textContent) return { text: value, value };
  const LINE_BREAK = '\ue000';
  for (const lineBreak of cell.querySelectorAll('br')) lineBreak.replaceWith(LINE_BREAK);
  const lines = (cell.textContent ?? '').split(LINE_BREAK);
  return {
    text: lines
      .map((line) =>
        line
          .replace(/[ \t\r\n]+/g, ' ')
          .trim()
          .replaceAll('\u00a0', ' '),
      )
      .join('\n'),
    value,
  };
}

/** The cells of the first table in some HTML, with merged cells taken apart. Nothing in the HTML runs or loads. */
export function readHtmlTable(html: string): ClipboardCell[][] | undefined {
  if (!/<table/i.test(html)) return undefined;
  // A strict content security policy reports styles even in a document that is only parsed.
  const unstyled = html
    .replace(/<style[^]*?<\/style>/gi, '')
    .replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle\s*=/gi, ' data-style='));
  const table = new DOMParser().parseFromString(unstyled, 'text/html').querySelector('table');
  const rows = Array.from(table?.rows ?? [], (): ClipboardCell[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of table?.rows[top].cells ?? []) {
      while (row[left]) left++;
      for (const covered of rows.slice(top, top + Math.max(1, cell.rowSpan))) {
        for (let i = 0; i < cell.colSpan; i++) covered[left + i] = { text: '' };
      }
      row[left] = readCell(cell);
    }
  });
  return rows.length > 0
    ? rows.map((row) => Array.from(row, (cell?: ClipboardCell) => cell ?? { text: '' }))
    : undefined;
}
