import { fail } from '../../base/failure.js';
import { peek } from '../bytes.js';
import { listOf } from '../notes.js';
import type { Contents, ReadJob } from '../types.js';
import { readDocument } from './document.js';
import { RecordTable, isPlainObject } from './records.js';
import { RecordSplitter } from './split.js';

/** A first line that is a whole array and is followed by another: JSON Lines of arrays, and not one array. */
const LINES_OF_ARRAYS = /^\s*\[[^\r\n]*\][ \t]*[\r\n]\s*\[/;

const MOST_IN_WRAPPER = 4;

const isPage = (item: unknown): item is unknown[] =>
  Array.isArray(item) && item.length > 0 && item.every(isPlainObject);

/** Reads `[meta, [records]]`, as many web services answer. */
async function readWrapped(items: readonly unknown[], job: ReadJob): Promise<Contents> {
  const { sheets, notes } = await readDocument({ records: items.filter(isPage).flat() }, job);
  const others = items.filter((item) => !isPage(item));
  const message = `Left out what isn't a list of records: ${listOf(others.flatMap((item) => (isPlainObject(item) ? Object.keys(item) : [JSON.stringify(item)])))}.`;
  return { sheets, notes: others.length > 0 ? [{ kind: 'left_out', message }, ...notes] : notes };
}

/** Reads an array of records, or JSON Lines, as it arrives. */
export async function readJson(text: AsyncGenerator<string>, job: ReadJob): Promise<Contents> {
  const [[start = ''], pieces] = await peek(text);
  const isArray = /^\s*\[/.test(start) && !LINES_OF_ARRAYS.test(start);
  const splitter = new RecordSplitter(isArray);
  const table = new RecordTable();
  // The first items wait, because if no others follow they may be a whole document, or a wrapper around the records.
  let waiting: unknown[] = [];
  let count = 0;
  const take = (records: unknown[]): void => {
    count += records.length;
    waiting = waiting.concat(records);
    if (count > (isArray ? MOST_IN_WRAPPER : 1)) for (const record of waiting.splice(0)) table.add(record);
  };
  for await (const piece of pieces) {
    take(splitter.push(piece));
    await job.pause();
  }
  take(splitter.finish());
  if (isArray && waiting.some(isPage)) return readWrapped(waiting, job);
  if (isArray) for (const record of waiting.splice(0)) table.add(record);
  const [document] = waiting;
  if (isPlainObject(document)) return readDocument(document, job);
  if (count === 0) fail('invalid_argument', 'The file is empty: it holds no records.');
  if (waiting.length > 0) fail('invalid_argument', 'The file holds a single value, not records.');
  const { sheet, notes } = await table.finish(job.sheetName, job);
  return { sheets: [sheet], notes };
}
