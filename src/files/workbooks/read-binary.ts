// Excel's binary formats, of which hucre reads the values. What it passes over is looked up in the workbook's records.

import { readXls, readXlsb } from 'hucre/xlsx';
import type { CellValue, Workbook } from 'hucre';
import { fail } from '../../base/failure.js';
import { CellError } from '../../values/scalar.js';
import type { Contents, ReadJob } from '../types.js';
import { EXCEL_ERRORS } from '../../formula/excel/refusals.js';
import { finishReading } from '../xlsx/read/finish.js';
import { ISO_FORMATS } from '../xlsx/styles/number-formats.js';
import { viewOf } from './compound-file.js';
import { SheetBuilder, type ReadCell } from './sheet-builder.js';

interface Outline {
  isDate1904: boolean;
  /** For each sheet. */
  readonly hidden: boolean[];
}

/** The types of record, in [MS-XLS] and [MS-XLSB]. */
const XLS = { end: 0x0a, dateSystem: 0x22, password: 0x2f, sheet: 0x85 };
const XLSB = { properties: 153, sheet: 156 };
const EXCEL_97 = 0x600;
/** hucre makes dates of serial numbers. In this system that is undone exactly, as it has no false leap day. */
const READING = { dateSystem: '1904' } as const;
const [DAY_ZERO, DAY_MS] = [Date.UTC(1904, 0, 1), 864e5];
const DATE = { numberFormat: ISO_FORMATS.date };
const DATETIME = { numberFormat: ISO_FORMATS.datetime };
const TIME = { numberFormat: 'hh:mm:ss' };

function outlineOfXls(records: Uint8Array): Outline {
  const view = viewOf(records);
  if (view.getUint16(4, true) !== EXCEL_97)
    fail('unsupported', 'The workbook is in the format of Excel 95 or earlier. Save it as .xlsx.');
  const outline: Outline = { isDate1904: false, hidden: [] };
  for (let at = 0, type; (type = view.getUint16(at, true)) !== XLS.end; at += 4 + view.getUint16(at + 2, true)) {
    if (type === XLS.password) fail('unsupported', "An .xls file with a password can't be opened. Save it as .xlsx.");
    if (type === XLS.dateSystem) outline.isDate1904 = records[at + 4] === 1;
    if (type === XLS.sheet) outline.hidden.push((records[at + 8] & 3) !== 0);
  }
  return outline;
}

function outlineOfXlsb(records: Uint8Array): Outline {
  const outline: Outline = { isDate1904: false, hidden: [] };
  let at = 0;
  const nextNumber = (): number => {
    const byte = records[at++];
    return byte >= 128 ? byte - 128 + 128 * nextNumber() : byte;
  };
  while (at < records.length) {
    const [type, length] = [nextNumber(), nextNumber()];
    if (type === XLSB.properties) outline.isDate1904 = (records[at] & 1) === 1;
    if (type === XLSB.sheet) outline.hidden.push(records[at] !== 0);
    at += length;
  }
  return outline;
}

function cellOf(value: CellValue): ReadCell {
  if (!(value instanceof Date))
    return { value: typeof value === 'string' && EXCEL_ERRORS.has(value) ? CellError.of(value) : value };
  const serial = (value.getTime() - DAY_ZERO) / DAY_MS;
  if (Number.isNaN(serial)) return { value: CellError.of('#NUM!') };
  return { value: serial, style: serial < 1 ? TIME : Number.isInteger(serial) ? DATE : DATETIME };
}

async function contentsOf(book: Workbook, outline: Outline, format: string, job: ReadJob): Promise<Contents> {
  const sheets = [];
  for (const [index, { name, rows, merges = [] }] of book.sheets.entries()) {
    const sheet = new SheetBuilder(name, outline.hidden[index] ? { isHidden: true } : {});
    for (const [row, values = []] of rows.entries()) {
      values.forEach((value, column) => value !== null && sheet.set(row, column, cellOf(value)));
      if (row % 256 === 0) await job.pause();
    }
    for (const { startRow, startCol, endRow, endCol } of merges)
      sheet.merges.push({ top: startRow, left: startCol, bottom: endRow + 1, right: endCol + 1 });
    sheets.push(sheet.finish());
  }
  const settings = outline.isDate1904 ? { isDate1904: true } : {};
  const contents = await finishReading({ sheets, names: [], settings }, job);
  const message =
    `Only values and merged cells are read from an ${format} file, and it is saved in another format. ` +
    'Formulas are their results, and hidden rows and columns show. Formats, names, charts, pictures, pivots, comments ' +
    'and macros are left out. To keep them, save it as .xlsx in Excel first.';
  return { ...contents, notes: [{ kind: 'left_out', message }, ...contents.notes] };
}

/** `records` is the file's `Workbook` stream. */
export async function readXlsFile(file: Uint8Array, records: Uint8Array, job: ReadJob): Promise<Contents> {
  const outline = outlineOfXls(records);
  return contentsOf(await readXls(file, READING), outline, '.xls', job);
}

/** `records` is the file's workbook part. */
export async function readXlsbFile(file: Blob, records: Uint8Array, job: ReadJob): Promise<Contents> {
  return contentsOf(await readXlsb(await file.arrayBuffer(), READING), outlineOfXlsb(records), '.xlsb', job);
}
