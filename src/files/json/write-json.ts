import type { ExportRequest } from '../../operations/ports.js';
import { toValue } from '../../values/convert.js';
import { unusedName } from '../../values/names.js';
import { batchesOf } from '../row-batches.js';
import type { WriteJob } from '../types.js';

/** An array of objects keyed by header, one to a line, with values as the API gives them. */
export async function writeJson({ columns, slots }: ExportRequest, job: WriteJob): Promise<BlobPart[]> {
  const taken = new Set<string>();
  const keys = columns.map(({ header }) => {
    const key = unusedName(header, (name) => taken.has(name));
    taken.add(key);
    return `${JSON.stringify(key)}:`;
  });
  const chunks: BlobPart[] = ['['];
  for (const [first, rows] of batchesOf(columns, slots)) {
    const lines = rows.map(
      (row) => `\n{${row.map((value, at) => keys[at] + JSON.stringify(toValue(value, columns[at].type))).join()}}`,
    );
    chunks.push(new Blob([first > 0 ? ',' : '', lines.join()]));
    await job.step(first / slots.length);
  }
  return [...chunks, '\n]\n'];
}
