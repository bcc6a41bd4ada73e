import type { ExportRequest } from '../../operations/ports.js';
import { toValue } from '../../values/convert.js';
import { isDateType, type ColumnType, type Scalar } from '../../values/scalar.js';
import { batchesOf } from '../row-batches.js';
import type { WriteJob } from '../types.js';
import { guarded } from './guard.js';

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Any delimiter is quoted, since a spreadsheet that splits at another could otherwise find a formula after it. */
const NEEDS_QUOTES = /[",;|\t\r\n]|^\s|\s$/;

function textField(text: string): string {
  const safe = guarded(text);
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function field(value: Scalar, type: ColumnType): string {
  if (typeof value === 'string') return textField(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value !== 'number') return value === null ? '' : textField(value.code);
  const day = isDateType(type) ? toValue(value, type) : undefined;
  return typeof day === 'string' ? day.replace('T', ' ') : String(value);
}

/** Values and not their display: numbers have a point and no grouping, and dates are ISO. */
export async function writeCsv({ format, columns, slots }: ExportRequest, job: WriteJob): Promise<BlobPart[]> {
  const delimiter = format === 'tsv' ? '\t' : ',';
  const chunks: BlobPart[] = [BYTE_ORDER_MARK, `${columns.map(({ header }) => textField(header)).join(delimiter)}\r\n`];
  for (const [first, rows] of batchesOf(columns, slots)) {
    chunks.push(
      new Blob([
        rows.map((row) => `${row.map((value, at) => field(value, columns[at].type)).join(delimiter)}\r\n`).join(''),
      ]),
    );
    await job.step(first / slots.length);
  }
  return chunks;
}
