import type { Vector } from '../../store/vectors/vector.js';
import { isoFromSerial } from '../../values/dates.js';
import { namesDates, namesWhen } from '../../values/headings.js';
import { quote } from '../../values/names.js';
import { isDateOrder, valueUnder } from '../../values/reading/readings.js';
import { isMissing, plainForm } from '../../values/reading/spelling.js';
import { typeOf, type Contest, type Survey } from '../../values/reading/survey.js';
import { listOf, strayNote } from '../notes.js';
import type { Alternative, Note, Reading } from '../types.js';
import type { ColumnText, ReadColumn } from './read-column.js';
import type { RecordSlots } from './spelled-column.js';

const ROWS_COMPARED = 5000;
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
  if (!namesDates(header)) return false;
  const sample = Array.from({ length: Math.min(rowCount, 100) }, (_, i) => vector.get(firstRecord + i));
  const numbers = sample.filter((value) => typeof value === 'number');
  return numbers.some((n) => n > 10_000) && numbers.every((n) => (n > 0 && n < 70_000) || (n > 19e6 && n < 21e6));
}

/** Two texts of a column that differ only in zeros after the point, as the versions 1.1 and 1.10 do. */
function twinSpellings(text: ColumnText): [string, string] | undefined {
  const { spelled } = text;
  const { paddedExample, fewestDecimals, mostDecimals } = spelled.plain;
  if (paddedExample === undefined || fewestDecimals === mostDecimals) return undefined;
  const [{ vector }, seen] = [spelled, new Map<number, string>()];
  for (let slot = text.firstRecord; slot < text.firstRecord + Math.min(text.rowCount, ROWS_COMPARED); slot++) {
    const value = vector.get(slot);
    if (typeof value !== 'number' || Number.isInteger(value)) continue;
    const [earlier, own] = [seen.get(value), spelled.spelling(slot, value)];
    if (earlier !== undefined && earlier !== own) return [earlier, own];
    seen.set(value, own);
  }
  return undefined;
}

/** Points out figures that were read as numbers or dates, but could be codes. */
function codeNotes(text: ColumnText & { header: string }, { triples, dates }: Survey, { type }: ReadColumn): Note[] {
  const twins = type === 'number' ? twinSpellings(text) : undefined;
  const mayBeCodes = type === 'date' && triples.dates === dates.count && !namesWhen(text.header);
  const doubt = twins
    ? `numbers, so ${twins.map((twin) => quote(twin)).join(' and ')} are the same`
    : mayBeCodes && triples.example?.includes('-') && `dates, but ${quote(triples.example)} could be a code`;
  if (!doubt) return [];
  return [
    { kind: 'ambiguous', message: `Column ${quote(text.header)} was read as ${doubt}.`, alternatives: [KEEP_AS_TEXT] },
  ];
}

/** What a person should know about how a column was read, other than a doubt between two readings. */
export function notesOn(text: ColumnText & { header: string }, survey: Survey, read: ReadColumn): Note[] {
  const name = `Column ${quote(text.header)}`;
  const notes = codeNotes(text, survey, read);
  if (read.type === 'number' && survey.debitExample) {
    const message = `${name} has amounts such as ${quote(survey.debitExample)}. Debits were read as negative, and credits as positive.`;
    notes.push({ kind: 'changed', message, alternatives: [KEEP_AS_TEXT] });
  }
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
  if (read.type === 'text' && typeOf(survey, text.header) === survey.numbers) {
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
