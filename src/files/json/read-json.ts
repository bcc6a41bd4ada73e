import { fail } from '../../base/failure.js';
import { peek } from '../bytes.js';
import type { Contents, ReadJob } from '../types.js';
import { readDocument } from './document.js';
import { RecordTable, isPlainObject } from './records.js';
import { RecordSplitter } from './split.js';

/** A first line that is a whole array and is followed by another: JSON Lines of arrays, and not one array. */
const LINES_OF_ARRAYS = /^\s*\[[^\r\n]*\][ \t]*[\r\n]\s*\[/;

/** Reads an array of records, or JSON Lines, as it arrives. */
export async function readJson(text: AsyncGenerator<string>, job: ReadJob): Promise<Contents> {
  const [[start = ''], pieces] = await peek(text);
  const isArray = /^\s*\[/.test(start) && !LINES_OF_ARRAYS.test(start);
  const splitter = new RecordSplitter(isArray);
  const table = new RecordTable();
  // The first record waits, because if no other follows it is the whole document.
  let waiting: unknown[] = [];
  let count = 0;
  const take = (records: unknown[]): void => {
    count += records.length;
    waiting = waiting.concat(records);
    if (isArray || count > 1) for (const record of waiting.splice(0)) table.add(record);
  };
  for await (const piece of pieces) {
    take(splitter.push(piece));
    await job.pause();
  }
  take(splitter.finish());
  const [document] = waiting;
  if (isPlainObject(document)) return readDocument(document, job);
  if (count === 0) fail('invalid_argument', 'The file is empty: it holds no records.');
  if (waiting.length > 0) fail('invalid_argument', 'The file holds a single value, not records.');
  const { sheet, notes } = await table.finish(job.sheetName, job);
  return { sheets: [sheet], notes };
}
