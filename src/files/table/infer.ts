import type { RowIds } from '../../store/rows/row-ids.js';
import type { Vector } from '../../store/vectors/vector.js';
import type { Field } from '../../store/workbook.js';
import { isSureReading, readingsOf, type SureReading } from '../../values/reading/readings.js';
import { likeliestReading, provenReading, typeOf, type Contest, type Survey } from '../../values/reading/survey.js';
import type { Note, ReadJob, Reading } from '../types.js';
import { doubtNote, notesOn, yearFirstNotes } from './column-notes.js';
import { readColumn, type ColumnText } from './read-column.js';
import { surveyColumn } from './survey-column.js';

export interface NamedText extends ColumnText {
  readonly id: string;
  readonly header: string;
}

/** A column that a note offers to read in another way, and the values that each reading so far gave it. */
export interface OpenQuestion {
  readonly text: ColumnText;
  readonly given: Vector[];
}

/** By column id. Every version of a sheet shares its `RowIds`, so these last exactly as long as the sheet does. */
export const openQuestions = new WeakMap<RowIds, ReadonlyMap<string, OpenQuestion>>();

/** A table's column as a file gives it. Of its cells only the records' are filled. */
export interface FileColumn {
  readonly field: Field;
  readonly cells: Vector;
}

export interface Inferred extends FileColumn {
  readonly reading: Reading | SureReading;
  readonly notes: readonly Note[];
}

/** Text in a file with types is text on purpose, unless it is dates. */
function staysText({ isTyped, header }: NamedText, survey: Survey): boolean {
  return isTyped === true && typeOf(survey, header) !== survey.dates;
}

/**
 * Gives each column the type that its values have. One that reads both ways follows the stated locale, else the file's
 * other columns, else `hint`, else the workbook's locale; and unless it is thereby settled, a note says so.
 */
export async function inferColumns(texts: readonly NamedText[], job: ReadJob, hint?: Reading): Promise<Inferred[]> {
  const surveys: Survey[] = [];
  for (const text of texts) surveys.push(await surveyColumn(text.spelled, text, job.pause));
  const types = surveys.map((survey, at) => (staysText(texts[at], survey) ? 'text' : typeOf(survey, texts[at].header)));
  const proven = new Set(types.map((type) => (typeof type === 'string' ? undefined : type.winner)));
  const stated = job.options.locale ? readingsOf(job.options.locale) : [];

  const choose = (contest: Contest, { dates, yearFirst }: Survey): { reading: Reading; isSure: boolean } => {
    if (contest === dates && yearFirst.count === dates.count && stated.includes('year-first'))
      return { reading: 'year-first', isSure: true };
    const { readings, winner, isOpen, twoWays } = contest;
    if (winner || twoWays === undefined) return { reading: winner ?? readings[0], isSure: !isOpen };
    const asStated = stated.find((reading) => readings.includes(reading));
    const reading = asStated ?? likeliestReading(contest, { proven, hint, usual: readingsOf(job.locale) });
    return {
      reading,
      isSure: asStated !== undefined || (contest !== dates && provenReading(contest, proven) !== undefined),
    };
  };

  const inferred: Inferred[] = [];
  for (const [at, text] of texts.entries()) {
    const { id, header } = text;
    const contest = types[at];
    const { reading, isSure } =
      typeof contest === 'string' ? { reading: contest, isSure: true } : choose(contest, surveys[at]);
    const read = await readColumn(text, reading, job.pause);
    const notes = notesOn(text, surveys[at], read);
    if (typeof contest !== 'string' && !isSureReading(reading)) {
      if (stated.length === 0) notes.unshift(...yearFirstNotes(header, surveys[at], reading));
      if (!isSure) notes.unshift(doubtNote(header, contest, reading));
    }
    const field: Field = { id, header, type: read.vector.isEmpty ? 'any' : read.type, format: read.format };
    inferred.push({ field, cells: read.vector, reading, notes: notes.map((note) => ({ ...note, columnId: id })) });
  }
  return inferred;
}

/** Remembers the text of the columns whose notes offer another reading. */
export function keepQuestions(rowIds: RowIds, texts: readonly NamedText[], inferred: readonly Inferred[]): void {
  const open = inferred.flatMap(({ field, cells, notes }, at) =>
    notes.some((note) => note.alternatives)
      ? [[field.id, { text: texts[at], given: [cells] }] as [string, OpenQuestion]]
      : [],
  );
  openQuestions.set(rowIds, new Map(open));
}
