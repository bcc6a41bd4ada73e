import { fail } from '../base/failure.js';
import type { ExportRequest } from '../operations/ports.js';
import type { RemoteRecords } from '../query/remote-table.js';
import { RowIds } from '../store/rows/row-ids.js';
import { slotRange } from '../store/rows/slots.js';
import { createTableSheet } from '../store/tables/load.js';
import { mainTableOf } from '../store/tables/range-table.js';
import { buildCells, cellsOf } from '../store/vectors/cells.js';
import { Vector } from '../store/vectors/vector.js';
import type { WriteJob } from './types.js';

/** One row of Excel's sheet is the header. */
const MOST_RECORDS = 2 ** 20 - 1;

function checkFits(count: number): void {
  if (count > MOST_RECORDS)
    fail(
      'limit_exceeded',
      `An Excel sheet holds ${MOST_RECORDS} records, not ${count}. Filter the view, or export as CSV.`,
    );
}

/** The same request with a database's records in a sheet of their own, since XLSX can't be written from one batch at a time. */
export async function withFetchedRecords(
  request: ExportRequest,
  remote: RemoteRecords,
  job: WriteJob,
): Promise<ExportRequest> {
  const total = await remote.count(request.signal);
  checkFits(total);
  let vectors = request.columns.map(({ header }) => Vector.from(cellsOf([header])));
  let recordCount = 0;
  await remote.read((rows) => {
    const slots = slotRange(1 + recordCount, 1 + (recordCount += rows.length));
    checkFits(recordCount);
    vectors = vectors.map((vector, i) =>
      vector.with(
        slots,
        buildCells(rows.length, (row) => rows[row][i]),
      ),
    );
    return job.step(Math.min(recordCount / total, 1));
  }, request.signal);
  const fields = request.columns.map(({ id, header, type, format, options, width }, i) => ({
    field: { id, header, type, format, options },
    width,
    cells: vectors[i],
  }));
  const rowIds = new RowIds(recordCount + 1, undefined, 1);
  const sheet = createTableSheet(request.sheet.name, fields, { rowIds, recordCount });
  const table = mainTableOf(sheet);
  const workbook = { ...request.workbook, sheets: [sheet] };
  return { ...request, workbook, sheet, table, slots: table.order.slots, columns: table.columns, remote: undefined };
}
