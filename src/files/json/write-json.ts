import type { ExportRequest } from '../../operations/ports.js';
import { toValue } from '../../values/convert.js';
import { unusedName } from '../../values/names.js';
import { forEachBatch } from '../row-batches.js';
import type { WriteJob } from '../types.js';

/** An array of objects keyed by header, one to a line, with values as the API gives them. */
export async function writeJson(request: ExportRequest, job: WriteJob): Promise<BlobPart[]> {
  const { columns } = request;
  const taken = new Set<string>();
  const keys = columns.map(({ header }) => {
    const key = unusedName(header, (name) => taken.has(name));
    taken.add(key);
    return `${JSON.stringify(key)}:`;
  });
  const chunks: BlobPart[] = ['['];
  await forEachBatch(request, (rows, _slots, done) => {
    const lines = rows.map(
      (row) =>
        `\n{${row.map((value, at) => keys[at] + JSON.stringify(toValue(value, columns[at].type, columns[at].zone))).join()}}`,
    );
    chunks.push(new Blob([chunks.length > 1 ? ',' : '', lines.join()]));
    return job.step(done);
  });
  return [...chunks, '\n]\n'];
}
