import { fail } from '../../failure.js';
import type { Sheet } from '../../store/workbook.js';
import { peek } from '../bytes.js';
import { readColumns, type ColumnArrays } from '../columns.js';
import { listOf } from '../notes.js';
import { sheetNameFrom } from '../sheet-name.js';
import { readStored } from '../stored/read.js';
import { FORMAT } from '../stored/format.js';
import type { Contents, Note, ReadJob } from '../types.js';
import { RecordTable, isPlainObject } from './records.js';
import { RecordSplitter } from './split.js';

/** A first line that is a whole array and is followed by another: JSON Lines of arrays, and not one array. */
const LINES_OF_ARRAYS = /^\s*\[[^\r\n]*\][ \t]*[\r\n]\s*\[/;
const RECORDS_PER_PAUSE = 2048;

async function tableOf(
  name: string,
  records: readonly unknown[],
  job: ReadJob,
): Promise<{ sheet: Sheet; notes: Note[] }> {
  const table = new RecordTable();
  for (const [index, record] of records.entries()) {
    table.add(record);
    if (index % RECORDS_PER_PAUSE === 0) await job.pause();
  }
  return table.finish(name, job);
}

const isList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.some(Boolean) && value.every((item) => typeof item === 'object');

/** The lists of records in an object or one level down, and the paths of everything else. */
function findLists(object: Record<string, unknown>, prefix = ''): { lists: [string, unknown[]][]; others: string[] } {
  const found = { lists: [] as [string, unknown[]][], others: [] as string[] };
  for (const [key, value] of Object.entries(object)) {
    const inner = isPlainObject(value) && prefix === '' ? findLists(value, `${key}.`) : undefined;
    if (isList(value)) found.lists.push([key, value]);
    else found.others.push(...(inner?.lists.length ? inner.others : [prefix + key]));
    found.lists.push(...(inner?.lists ?? []));
  }
  return found;
}

/** A file that is one object: a stored workbook, column arrays, a wrapper around lists of records, or one record. */
async function readDocument(object: Record<string, unknown>, job: ReadJob): Promise<Contents> {
  if (object.format === FORMAT) return readStored(object);
  const values = Object.values(object);
  const { lists, others } = findLists(object);
  if (
    lists.length === 0 &&
    values.length > 0 &&
    values.every(Array.isArray) &&
    new Set(values.map(({ length }) => length)).size === 1
  ) {
    return readColumns(object as ColumnArrays, job);
  }
  const notes: Note[] = [];
  if (lists.length > 0 && others.length > 0) {
    notes.push({ kind: 'left_out', message: `Left out what isn't a list of records: ${listOf(others)}.` });
  }
  const sheets: Sheet[] = [];
  for (const [name, records] of lists.length > 0 ? lists : [[job.sheetName, [object]] as const]) {
    const table = await tableOf(
      lists.length > 1
        ? sheetNameFrom(
            name,
            sheets.map((sheet) => sheet.name),
          )
        : job.sheetName,
      records,
      job,
    );
    sheets.push(table.sheet);
    notes.push(...table.notes.map((note) => ({ ...note, sheet: table.sheet.name })));
  }
  return { sheets, notes };
}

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
