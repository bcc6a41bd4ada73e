import type { Sheet } from '../../store/workbook.js';
import { unusedName } from '../../values/names.js';
import { readColumnArrays, type ColumnArrays } from '../read-columnar.js';
import { listOf } from '../notes.js';
import { sheetNameFrom } from '../sheet-name.js';
import { FORMAT } from '../stored/format.js';
import { readStored } from '../stored/read.js';
import type { Contents, Note, ReadJob } from '../types.js';
import { RecordTable, isPlainObject } from './records.js';

type JsonObject = Record<string, unknown>;

interface Found {
  /** By key. */
  readonly lists: [string, Iterable<unknown>][];
  /** The paths of everything else. */
  readonly others: string[];
}

const RECORDS_PER_PAUSE = 2048;
const DEEPEST_LIST = 4;

const isList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.some(Boolean) && value.every((item) => typeof item === 'object');

/** The fields of each value, if the object's values are several objects that all have the same. */
function sharedFields(object: JsonObject): string[] | undefined {
  const values = Object.values(object);
  if (values.length < 2 || !values.every(isPlainObject)) return undefined;
  const fields = Object.keys(values[0]);
  const isAlike = (value: JsonObject): boolean =>
    Object.keys(value).length === fields.length && fields.every((field) => Object.hasOwn(value, field));
  return fields.length > 0 && values.every(isAlike) ? fields : undefined;
}

/** The records of an object of columns by row number, as pandas writes, or of an object of records by their keys. */
function* keyedRecords(object: Record<string, JsonObject>, fields: readonly string[]): Generator<unknown> {
  const keys = Object.keys(object);
  if (fields.every((field, at) => field === String(at))) {
    for (const row of fields) yield Object.fromEntries(keys.map((key) => [key, object[key][row]]));
    return;
  }
  const name = unusedName('key', (other) => fields.includes(other));
  for (const key of keys) yield { [name]: key, ...object[key] };
}

/** The names that an object gives the fields of its rows of arrays, as in `{ columns: […], data: [[…]] }`. */
function namesFor(rows: readonly unknown[], { columns, fields = columns }: JsonObject): unknown[] | undefined {
  const fits = Array.isArray(fields) && Array.isArray(rows[0]) && rows[0].length === fields.length;
  return fits && fields.every((name) => typeof name === 'string') ? fields : undefined;
}

function findLists(object: JsonObject, path: readonly string[] = []): Found {
  const lists: Found['lists'] = [];
  const others = new Map<string, string[]>();
  let usedNames: unknown;
  for (const [key, value] of Object.entries(object)) {
    if (isList(value)) {
      const names = namesFor(value, object);
      usedNames ??= names;
      lists.push([key, names ? [names, ...value] : value]);
      continue;
    }
    const inner = isPlainObject(value) && path.length < DEEPEST_LIST ? findLists(value, [...path, key]) : undefined;
    lists.push(...(inner?.lists ?? []));
    others.set(key, inner?.lists.length ? inner.others : [[...path, key].join('.')]);
  }
  return {
    lists,
    others: [...others].flatMap(([key, paths]) => (usedNames && object[key] === usedNames ? [] : paths)),
  };
}

function isColumnArrays(object: JsonObject): object is JsonObject & ColumnArrays {
  const values = Object.values(object);
  return values.every(Array.isArray) && new Set(values.map(({ length }) => length)).size === 1;
}

/** A file that is one object: a stored workbook, columns, records by key, a wrapper around lists of records, or one record. */
export async function readDocument(object: JsonObject, job: ReadJob): Promise<Contents> {
  if (object.format === FORMAT) return readStored(object);
  const fields = sharedFields(object);
  const keyed = object as Record<string, JsonObject>;
  const [first] = Object.values(keyed);
  const isKeyed = fields?.some((field) => !isList(first[field]));
  const { lists, others }: Found =
    fields && isKeyed ? { lists: [['', keyedRecords(keyed, fields)]], others: [] } : findLists(object);
  if (lists.length === 0 && isColumnArrays(object)) return readColumnArrays(object, job);
  const notes: Note[] = [];
  if (lists.length > 0 && others.length > 0) {
    notes.push({ kind: 'left_out', message: `Left out what isn't a list of records: ${listOf(others)}.` });
  }
  const sheets: Sheet[] = [];
  for (const [key, records] of lists.length > 0 ? lists : [['', [object]] as const]) {
    const taken = sheets.map(({ name }) => name);
    const name = lists.length > 1 ? sheetNameFrom(key, taken) : job.sheetName;
    const table = new RecordTable();
    let count = 0;
    for (const record of records) {
      table.add(record);
      if (++count % RECORDS_PER_PAUSE === 0) await job.pause();
    }
    const read = await table.finish(name, job);
    sheets.push(read.sheet);
    notes.push(...read.notes.map((note) => ({ ...note, sheet: name })));
  }
  return { sheets, notes };
}
