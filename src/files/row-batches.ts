import type { ExportRequest } from '../operations/ports.js';
import type { Slots } from '../store/rows/slots.js';
import { cellAt } from '../store/vectors/cells.js';
import type { SheetColumn } from '../store/workbook.js';
import { ERRORS, type Scalar } from '../values/scalar.js';

const CELLS_PER_BATCH = 16_384;

/** The values of some rows, a batch at a time, each batch with the index of its first row. Private cells are blank. */
function* batchesOf(columns: readonly SheetColumn[], slots: Slots): Generator<[first: number, rows: Scalar[][]]> {
  const size = Math.ceil(CELLS_PER_BATCH / Math.max(1, columns.length));
  for (let first = 0; first < slots.length; first += size) {
    const batch = slots.subarray(first, first + size);
    const cells = columns.map(({ values }) => values.gather(batch));
    const rowAt = (row: number): Scalar[] =>
      cells.map((column) => {
        const value = cellAt(column, row);
        return value === ERRORS.denied ? null : value;
      });
    yield [first, Array.from(batch, (_, row) => rowAt(row))];
  }
}

/** Hands over some records a batch at a time, with the share of them that came before. Those in a database have no slots. */
export async function forEachBatch(
  { columns, slots, remote, signal }: Pick<ExportRequest, 'columns' | 'slots' | 'remote' | 'signal'>,
  take: (rows: Scalar[][], slots: Slots | undefined, done: number) => Promise<void>,
): Promise<void> {
  if (!remote) {
    for (const [first, rows] of batchesOf(columns, slots))
      await take(rows, slots.subarray(first), first / slots.length);
    return;
  }
  const total = await remote.count(signal);
  let read = 0;
  await remote.read(async (rows) => {
    await take(rows, undefined, Math.min(read / Math.max(total, 1), 1));
    read += rows.length;
  }, signal);
}
