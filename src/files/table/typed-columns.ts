import { nameColumns } from '../../store/tables/column-names.js';
import { cellAt } from '../../store/vectors/cells.js';
import type { Vector } from '../../store/vectors/vector.js';
import type { Sheet } from '../../store/workbook.js';
import { isDateType, isError, type ColumnType } from '../../values/scalar.js';
import { repeatedHeaderNotes, strayNote } from '../notes.js';
import type { Note, ReadJob } from '../types.js';
import { hidesDates } from './column-notes.js';
import { inferColumns, keepQuestions, type FileColumn, type Inferred, type NamedText } from './infer.js';
import { SpelledColumn, blocksOfCells, type RecordSlots } from './spelled-column.js';
import { sheetAround } from './table-sheet.js';

/** The slot of the first record, which leaves room for the header. */
export const FIRST_RECORD = 1;

/** A column of a file whose cells have types of their own. */
export interface TypedColumn {
  readonly name: string;
  /** Its values from {@link FIRST_RECORD} on. */
  readonly vector: Vector;
  /** The type of its numbers, if the file shows them as dates. */
  readonly dateType?: 'date' | 'datetime';
  /** What may be done to its text: nothing, or reading it if it is dates. */
  readonly text: 'keep' | 'dates';
}

interface Census {
  numbers: number;
  booleans: number;
  texts: number;
  readonly someTexts: Set<string>;
}

const TEXTS_LISTED = 1000;

async function takeCensus(vector: Vector, records: RecordSlots, pause: () => Promise<void>): Promise<Census> {
  const census: Census = { numbers: 0, booleans: 0, texts: 0, someTexts: new Set() };
  for (const [, { length, numbers, codes, dictionary }] of blocksOfCells(vector, records)) {
    for (let i = 0; i < length; i++) {
      const value = codes && dictionary.values[codes[i]];
      if (numbers && !Number.isNaN(numbers[i])) census.numbers++;
      else if (typeof value === 'boolean') census.booleans++;
      else if (typeof value === 'string' && value !== '' && census.texts++ < TEXTS_LISTED) census.someTexts.add(value);
    }
    await pause();
  }
  return census;
}

function typeOf({ numbers, booleans, texts }: Census, dateType: ColumnType | undefined): ColumnType {
  if (numbers + booleans === 0) return texts > 0 ? 'text' : (dateType ?? 'any');
  if (booleans === 0 && (numbers >= texts || dateType)) return dateType ?? 'number';
  return numbers === 0 && booleans >= texts ? 'boolean' : 'any';
}

async function spell(vector: Vector, records: RecordSlots, pause: () => Promise<void>): Promise<SpelledColumn> {
  const spelled = new SpelledColumn();
  for (const [first, cells] of blocksOfCells(vector, records)) {
    spelled.add(
      first,
      Array.from({ length: cells.length }, (_, i) => String(cellAt(cells, i) ?? '')),
    );
    await pause();
  }
  return spelled;
}

/** Makes a sheet of typed columns. Text stays text unless a column of it is dates, which few formats have a type for. */
export async function sheetOfTyped(
  name: string,
  typed: readonly TypedColumn[],
  rowCount: number,
  job: ReadJob,
): Promise<{ sheet: Sheet; notes: Note[] }> {
  const names = nameColumns(typed.map((column) => column.name));
  const notes = repeatedHeaderNotes(names);
  const records = { firstRecord: FIRST_RECORD, rowCount };
  const columns: FileColumn[] = [];
  const texts: (NamedText & { at: number })[] = [];
  for (const [at, { vector, dateType, text }] of typed.entries()) {
    const { id, header } = names[at];
    const census = await takeCensus(vector, records, job.pause);
    const type = typeOf(census, dateType);
    columns.push({ field: { id, header, type }, cells: vector });
    const isText = type === 'text' && !vector.dictionary.values.some(isError);
    const mayBeDates = isText || (type === 'number' && census.texts === 0 && hidesDates(header, vector, records));
    if (text === 'dates' && mayBeDates) {
      const spelled = await spell(vector, records, job.pause);
      texts.push({ at, id, header, ...records, spelled, isPadded: false, isTyped: isText });
    } else if (type !== 'text' && type !== 'any' && census.texts > 0) {
      notes.push({ ...strayNote(header, type, census.someTexts), columnId: id });
    }
  }
  const inferred = (await inferColumns(texts, job)).map((result, i): Inferred => {
    const { at } = texts[i];
    if (!isDateType(result.field.type))
      return { ...result, ...columns[at], notes: result.notes.filter(({ kind }) => kind !== 'changed') };
    columns[at] = result;
    return result;
  });
  const sheet = sheetAround(name, columns, rowCount);
  keepQuestions(sheet.rowIds, texts, inferred);
  return { sheet, notes: [...notes, ...inferred.flatMap((result) => result.notes)] };
}
