import type { Vector } from '../../store/vectors/vector.js';
import { isoFromSerial } from '../../values/dates.js';
import { quote } from '../../values/names.js';
import { listOf, strayNote } from '../notes.js';
import type { Alternative, Note, Reading } from '../types.js';
import { isDateOrder } from './dates.js';
import type { ColumnText, ReadColumn } from './read-column.js';
import { valueUnder } from './readings.js';
import type { RecordSlots } from './spelled-column.js';
import { isMissing, plainForm } from './spelling.js';
import { typeOf, type Contest, type Survey } from './survey.js';

const DATE_HEADER = /(?<![a-z])date(?![a-z])|(?<=order|ship|birth|start|end|due)date|datum|fecha|日付|日期|дата/i;
const KEEP_AS_TEXT: Alternative = { label: 'Keep as text', reading: 'text' };

function meaningOf(text: string, reading: Reading): string {
  const value = valueUnder(reading, text) ?? 0;
  return `${isDateOrder(reading) ? isoFromSerial(value) : value} (${reading.replace('-', ' ')})`;
}

function twoWaysNote(header: string, twoWays: string, chosen: Reading, other: Reading): Note {
  const meanings = `was read as ${meaningOf(twoWays, chosen)}, but could be ${meaningOf(twoWays, other)}`;
  return {
    kind: 'ambiguous',
    message: `Column ${quote(header)} is ambiguous: ${quote(twoWays)} ${meanings}.`,
    alternatives: [{ label: `Switch to ${other.replace('-', ' ')}`, reading: other }],
  };
}

/** Names a column whose values don't settle a contest, and offers the reading that wasn't chosen. */
export function doubtNote(header: string, { readings, twoWays = '' }: Contest, chosen: Reading): Note {
  return twoWaysNote(header, twoWays, chosen, readings[readings[0] === chosen ? 1 : 0]);
}

/** Most dates with a short year could start with it. That is likely only if they vary more at their end than at their start. */
export function yearFirstNotes(header: string, { dates, yearFirst }: Survey, chosen: Reading): Note[] {
  const { count, example, starts, ends } = yearFirst;
  const isLikely = count === dates.count && ends.size > starts.size && isDateOrder(chosen) && chosen !== 'year-first';
  return isLikely && example ? [twoWaysNote(header, example, chosen, 'year-first')] : [];
}

/** Whether the header says "date" and the numbers are a spreadsheet's day counts, or like `20250304`. */
export function hidesDates(header: string, vector: Vector, { firstRecord, rowCount }: RecordSlots): boolean {
  if (!DATE_HEADER.test(header)) return false;
  const sample = Array.from({ length: Math.min(rowCount, 100) }, (_, i) => vector.get(firstRecord + i));
  const numbers = sample.filter((value) => typeof value === 'number');
  return numbers.some((n) => n > 10_000) && numbers.every((n) => (n > 0 && n < 70_000) || (n > 19e6 && n < 21e6));
}

/** What a person should know about how a column was read, other than a doubt between two readings. */
export function notesOn(text: ColumnText & { header: string }, survey: Survey, read: ReadColumn): Note[] {
  const name = `Column ${quote(text.header)}`;
  const notes: Note[] = [];
  if (![...read.strays].every((stray) => isMissing(plainForm(stray)))) {
    notes.push({ ...strayNote(text.header, read.type, read.strays), alternatives: [KEEP_AS_TEXT] });
  }
  if (read.type === 'number' && survey.percents > 0 && survey.percents < survey.numbers.count) {
    const message = `${name} has numbers with and without a percent sign. 7% was read as 0.07, and 7 as 7.`;
    notes.push({ kind: 'ambiguous', message, alternatives: [KEEP_AS_TEXT] });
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
  if ([...read.zones].some((zone) => !/^(?:Z|(?:UTC|GMT)?[-+0:]*)$/i.test(zone))) {
    notes.push({
      kind: read.zones.size > 1 ? 'ambiguous' : 'left_out',
      message: `${name} keeps its times as written, without their time zones (${listOf(read.zones)}).`,
      alternatives: [KEEP_AS_TEXT],
    });
  }
  if (read.type === 'number' && hidesDates(text.header, read.vector, text)) {
    const alternatives = [{ label: 'Switch to dates', reading: 'day-first' as const }];
    notes.push({ kind: 'ambiguous', message: `${name} was read as numbers, which may stand for dates.`, alternatives });
  }
  return notes;
}
