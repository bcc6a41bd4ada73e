import type { ExportRequest } from '../../operations/ports.js';
import { numberFormatAt } from '../../store/cell-style.js';
import { usedArea } from '../../store/filled-cells.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import type { Slot, Slots } from '../../store/rows/slots.js';
import { isDefined } from '../../store/tables/range-table.js';
import { columnAt, tablesOf, type Column } from '../../store/tables/table.js';
import type { Sheet, WorkbookSettings } from '../../store/workbook.js';
import { encloses, hullOf, type Area } from '../../values/address.js';
import { epochOf } from '../../values/dates.js';
import type { Scalar } from '../../values/scalar.js';
import { forEachBatch } from '../row-batches.js';
import type { WriteJob } from '../types.js';
import { guarded } from './guard.js';
import { numberTextFor } from './number-text.js';

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Any delimiter is quoted, since a spreadsheet that splits at another could otherwise find a formula after it. */
const NEEDS_QUOTES = /[",;|\t\r\n]|^\s|\s$/;

function textField(text: string): string {
  const safe = guarded(text);
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Makes the function that spells a column's cells. It works out what a number format means only once. */
function fieldWriter(column: Column, settings: WorkbookSettings): (value: Scalar, slot?: Slot) => string {
  const writers = new Map<string | undefined, (value: number) => string>();
  return (value, slot) => {
    if (typeof value === 'string') return textField(value);
    if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
    if (typeof value !== 'number') return value === null ? '' : textField(value.code);
    const format = slot === undefined ? column.format : numberFormatAt(column, slot);
    let write = writers.get(format);
    if (!write) writers.set(format, (write = numberTextFor(column.type, format, epochOf(settings))));
    return write(value);
  };
}

/** Neighbouring rows in which each column has one type. */
interface Band {
  readonly slots: Slots;
  readonly columns: readonly Column[];
}

/** All of a sheet from A1 on, cut wherever a table's records start or end. */
function bandsOf(sheet: Sheet, { bottom, right }: Area): Band[] {
  const edges = tablesOf(sheet).flatMap(({ records }) => [records.top, records.bottom]);
  const tops = [...new Set([0, ...edges])].filter((row) => row < bottom).sort((a, b) => a - b);
  return tops.map((top, i) => {
    const slots = sheet.order.slotsBetween(top, tops[i + 1] ?? bottom);
    return { slots, columns: Array.from({ length: right }, (_, index) => columnAt(sheet, index, slots[0])) };
  });
}

/** The area to write cell by cell. There is none if the sheet holds nothing but its table, at A1. */
function wholeArea({ sheet, table }: ExportRequest): Area | undefined {
  const area = tablesOf(sheet).reduce((hull, other) => hullOf(hull, other.area), usedArea(sheet) ?? table.area);
  const isOnlyTable = isDefined(table) && encloses(table.area, { ...area, top: 0, left: 0 }) && !table.def.hasTotals;
  return isOnlyTable && table.columns.every(({ header, values }) => values.get(table.def.above ?? -1) === header)
    ? undefined
    : area;
}

/** Writes a sheet with every cell at its place, or a table's header and records. */
export async function writeCsv(request: ExportRequest, job: WriteJob): Promise<BlobPart[]> {
  const delimiter = request.format === 'tsv' ? '\t' : ',';
  const lineOf = (fields: readonly string[]): string => `${fields.join(delimiter)}\r\n`;
  const area = request.isWhole ? wholeArea(request) : undefined;
  if (area) checkSheetSize(area.bottom, area.right, area.bottom * area.right);
  const chunks: BlobPart[] = [BYTE_ORDER_MARK];
  if (!area && request.table.def.hasHeader) chunks.push(lineOf(request.columns.map(({ header }) => textField(header))));
  let written = 0;
  for (const band of area ? bandsOf(request.sheet, area) : [request]) {
    const { slots, columns } = band;
    const writers = columns.map((column) => fieldWriter(column, request.workbook.settings));
    await forEachBatch(band, (rows, batch, done) => {
      const lines = rows.map((row, i) => lineOf(row.map((value, at) => writers[at](value, batch?.[i]))));
      chunks.push(new Blob([lines.join('')]));
      return job.step(area ? (written + done * slots.length) / area.bottom : done);
    });
    written += slots.length;
  }
  return chunks;
}
