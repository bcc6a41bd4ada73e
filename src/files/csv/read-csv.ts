import { fail } from '../../base/failure.js';
import { peek } from '../bytes.js';
import { listOf } from '../notes.js';
import type { Contents, ReadJob, Reading } from '../types.js';
import { findDelimiter } from './delimiter.js';
import { RowSplitter, firstRows } from './rows.js';
import { TextTable } from './text-table.js';

/** The line with which a file tells Excel its delimiter. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i;
const ROWS_PREVIEWED = 50;
/** Semicolons are what spreadsheets write where the comma is the decimal mark. */
const DECIMAL_HINTS: Readonly<Record<string, Reading>> = { ';': 'decimal-comma', ',': 'decimal-point' };

/** Reads delimited text as it arrives. */
export async function readCsv(text: AsyncGenerator<string>, job: ReadJob): Promise<Contents> {
  const [[start = '', second], pieces] = await peek(text, 2);
  if (!second && /^[\s,;|]*$/.test(start)) fail('invalid_argument', 'The file is empty.');
  const [separatorLine = '', separator] = SEPARATOR_LINE.exec(start) ?? [];
  const delimiter = job.options.delimiter ?? separator ?? findDelimiter(start);
  const hint = DECIMAL_HINTS[delimiter];
  const rowsSkipped = separatorLine ? 1 : 0;

  if (job.preview && second) {
    // So few rows need no pause, and a pause would let the download take the thread.
    const pause = (): Promise<void> => Promise.resolve();
    const early = new TextTable({ ...job, options: { ...job.options, keepFooter: true }, pause }, rowsSkipped);
    const rows = firstRows(start.slice(separatorLine.length), new RowSplitter(delimiter), ROWS_PREVIEWED);
    early.add(rows);
    if (rows.length > (job.options.headerRow ?? 0)) await job.preview((await early.finish(hint)).sheet);
  }

  const splitter = new RowSplitter(delimiter);
  const table = new TextTable(job, rowsSkipped);
  let skip = separatorLine.length;
  for await (const piece of pieces) {
    table.add(splitter.push(piece.slice(skip)));
    skip = 0;
    await job.pause();
  }
  table.add(splitter.finish());
  const { sheet, notes } = await table.finish(hint);
  if (sheet.columns.length === 0) fail('invalid_argument', 'The file is empty.');
  if (splitter.misquoted.size > 0) {
    const message = `Quotation marks that don't pair up were kept as text. Check the rows with ${listOf(splitter.misquoted)}.`;
    notes.push({ kind: 'ambiguous', message });
  }
  if (splitter.merged.length > 0) {
    const rows = listOf(splitter.merged, (row) => `row ${Number(row) + rowsSkipped}`);
    const message = `A pair of quotation marks makes one cell of what look like several rows, in ${rows}. If a mark is stray, remove it from the file.`;
    notes.push({ kind: 'ambiguous', message });
  }
  return { sheets: [sheet], notes };
}
