import type { RowIds } from '../../store/row-ids.js';
import type { Vector } from '../../store/vector.js';
import { createColumn, type Column } from '../../store/workbook.js';
import { isoFromSerial } from '../../values/dates.js';
import { quote } from '../../values/names.js';
import { listOf, strayNote } from '../notes.js';
import type { Note, ReadJob, Reading } from '../types.js';
import { readDate } from './dates.js';
import { readNumber } from './numbers.js';
import { readColumn, type ColumnText, type ReadColumn } from './read-column.js';
import { isMissing, plainForm } from './spelling.js';
import { surveyColumn, type Contest, type Survey } from './survey.js';

export interface NamedText extends ColumnText {
  readonly id: string;
  readonly header: string;
  readonly mayBeAmounts?: boolean;
}

/** A column that a note offers to read in another way, and the values that each reading so far gave it. */
export interface OpenQuestion {
  readonly text: ColumnText;
  readonly given: Vector[];
}

/** By column id. Every version of a sheet shares its `RowIds`, so these last exactly as long as the sheet does. */
export const openQuestions = new WeakMap<RowIds, ReadonlyMap<string, OpenQuestion>>();

export interface Inferred {
  readonly column: Column;
  readonly notes: readonly Note[];
}

const DATE_HEADER = /(?<![a-z])date(?![a-z])|(?<=order|ship|birth|start|end|due)date|datum|fecha|日付|日期|дата/i;

function readingsOf(locale: string): Reading[] {
  const parts = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  return [
    parts.indexOf('day') < parts.indexOf('month') ? 'day-first' : 'month-first',
    (1.5).toLocaleString(locale).includes(',') ? 'decimal-comma' : 'decimal-point',
  ];
}

/** What most of the column's cells are, if they aren't words. */
function typeOf({ numbers, dates, booleans, words, hasCodes, units }: Survey): Contest | 'boolean' | 'text' {
  const most = Math.max(numbers.count, dates.count, booleans);
  if (most === 0 || most * 2 < numbers.count + dates.count + booleans + words) return 'text';
  if (most === numbers.count) return hasCodes || units.size > 1 ? 'text' : numbers;
  return most === dates.count ? dates : 'boolean';
}

/** Text in a file with types is text on purpose, unless it is dates, or amounts such as `$1,200` that a sheet failed to read. */
function staysText({ isTyped, mayBeAmounts, spelled }: NamedText, survey: Survey): boolean {
  const type = typeOf(survey);
  const isAmounts = mayBeAmounts && type === survey.numbers && survey.numbers.count > spelled.plain.count;
  return isTyped === true && type !== survey.dates && !isAmounts;
}

function meaningOf(text: string, reading: Reading): string {
  if (reading === 'day-first' || reading === 'month-first') {
    return `${isoFromSerial(readDate(text, reading)?.value ?? 0)} (${reading.replace('-', ' ')})`;
  }
  const value = readNumber(text, reading === 'decimal-point' ? '.' : ',')?.value;
  return `${value} (${reading.replace('-', ' ')})`;
}

function doubtNote(header: string, { readings, twoWays = '' }: Contest, chosen: Reading): Note {
  const other = readings[readings[0] === chosen ? 1 : 0];
  const meanings = `was read as ${meaningOf(twoWays, chosen)}, but could be ${meaningOf(twoWays, other)}`;
  return {
    kind: 'ambiguous',
    message: `Column ${quote(header)} is ambiguous: ${quote(twoWays)} ${meanings}.`,
    alternatives: [{ label: `Switch to ${other.replace('-', ' ')}`, reading: other }],
  };
}

/** Whether the header says "date" and the numbers are a spreadsheet's day counts, or like `20250304`. */
export function hidesDates(header: string, vector: Vector, rowCount: number): boolean {
  if (!DATE_HEADER.test(header)) return false;
  const sample = Array.from({ length: Math.min(rowCount, 100) }, (_, slot) => vector.get(slot));
  const numbers = sample.filter((value) => typeof value === 'number');
  return numbers.length > 0 && numbers.every((n) => (n > 10_000 && n < 70_000) || (n > 19e6 && n < 21e6));
}

function notesOn(text: NamedText, survey: Survey, read: ReadColumn): Note[] {
  const name = `Column ${quote(text.header)}`;
  const notes: Note[] = [];
  if (![...read.strays].every((stray) => isMissing(plainForm(stray)))) {
    notes.push(strayNote(text.header, read.type, read.strays));
  }
  if (read.type === 'text' && survey.units.size > 1 && survey.numbers.count > survey.words) {
    notes.push({ kind: 'kept_as_text', message: `${name} stays text, because it mixes ${listOf(survey.units)}.` });
  }
  if (read.type === 'text' && typeOf(survey) === survey.numbers) {
    const alternatives = [{ label: 'Switch to numbers', reading: survey.numbers.winner ?? 'decimal-point' }];
    notes.push({ kind: 'kept_as_text', message: `${name} has numbers that the file stores as text.`, alternatives });
  }
  if (read.wasTrimmed) {
    notes.push({
      kind: 'changed',
      message: `${name} had the same value with and without outer spaces, which were removed.`,
    });
  }
  if ([...read.zones].some((zone) => /[1-9]/.test(zone))) {
    notes.push({
      kind: read.zones.size > 1 ? 'ambiguous' : 'left_out',
      message: `${name} keeps its times as written, without their time zones (${listOf(read.zones)}).`,
      alternatives: [{ label: 'Keep as text', reading: 'text' }],
    });
  }
  if (read.type === 'number' && hidesDates(text.header, read.vector, text.rowCount)) {
    const alternatives = [{ label: 'Switch to dates', reading: 'day-first' as const }];
    notes.push({ kind: 'ambiguous', message: `${name} was read as numbers, which may stand for dates.`, alternatives });
  }
  return notes;
}

/**
 * Gives each column the type that its values have. One that reads both ways follows the stated locale, else the file's
 * other columns, else `hint`, else the workbook's locale; and unless it is thereby settled, a note says so.
 */
export async function inferColumns(texts: readonly NamedText[], job: ReadJob, hint?: Reading): Promise<Inferred[]> {
  const surveys: Survey[] = [];
  for (const { spelled, rowCount } of texts) surveys.push(await surveyColumn(spelled, rowCount, job.pause));
  const types = surveys.map((survey, at) => (staysText(texts[at], survey) ? 'text' : typeOf(survey)));
  const proven = new Set(types.map((type) => (typeof type === 'string' ? undefined : type.winner)));
  const stated = job.options.locale ? readingsOf(job.options.locale) : [];
  let usual: Reading[] | undefined;

  const choose = (contest: Contest): { reading: Reading; isSure: boolean } => {
    const { readings, winner, isOpen, twoWays } = contest;
    if (winner || twoWays === undefined) return { reading: winner ?? readings[0], isSure: !isOpen };
    const among = (list: readonly (Reading | undefined)[]): Reading | undefined =>
      list.find((reading) => reading !== undefined && readings.includes(reading));
    const inFile = readings.filter((reading) => proven.has(reading));
    const settled = among(stated) ?? (inFile.length === 1 ? inFile[0] : undefined);
    // Nowhere is 03.04.2025 written month first, nor any date where the comma is the decimal mark.
    const isContinental = twoWays.includes('.') || hint === 'decimal-comma' || proven.has('decimal-comma');
    const guess = among([hint, isContinental ? 'day-first' : undefined, ...(usual ??= readingsOf(job.locale))]);
    const isSure = among(stated) !== undefined || settled?.startsWith('decimal') === true;
    return { reading: settled ?? guess ?? readings[0], isSure };
  };

  const inferred: Inferred[] = [];
  for (const [at, text] of texts.entries()) {
    const { id, header } = text;
    const contest = types[at];
    const { reading, isSure } = typeof contest === 'string' ? { reading: contest, isSure: true } : choose(contest);
    const read = await readColumn(text, reading, job.pause);
    const notes = notesOn(text, surveys[at], read);
    if (!isSure && typeof contest !== 'string' && reading !== 'boolean')
      notes.unshift(doubtNote(header, contest, reading));
    const column = createColumn(
      { id, header, type: read.vector.isEmpty ? 'any' : read.type, format: read.format },
      read.vector,
    );
    inferred.push({ column, notes: notes.map((note) => ({ ...note, columnId: id })) });
  }
  return inferred;
}

/** Remembers the text of the columns whose notes offer another reading. */
export function keepQuestions(rowIds: RowIds, texts: readonly NamedText[], inferred: readonly Inferred[]): void {
  const open = inferred.flatMap(({ column, notes }, at) =>
    notes.some((note) => note.alternatives)
      ? [[column.id, { text: texts[at], given: [column.input] }] as [string, OpenQuestion]]
      : [],
  );
  openQuestions.set(rowIds, new Map(open));
}
