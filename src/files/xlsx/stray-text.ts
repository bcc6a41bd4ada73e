import type { Slot } from '../../store/rows/slots.js';
import type { VectorWriter } from '../../store/vectors/vector.js';
import { quote } from '../../values/names.js';
import { listOf } from '../notes.js';
import { doubtNote } from '../table/column-notes.js';
import { isCode } from '../table/numbers.js';
import { readingsOf, valueUnder } from '../table/readings.js';
import { plainForm } from '../table/spelling.js';
import { Contest } from '../table/survey.js';
import type { Note, ReadJob, Reading } from '../types.js';

/** A column of numbers or dates that also has text. */
export interface MixedColumn {
  readonly header: string;
  readonly writer: VectorWriter;
  readonly textSlots: readonly Slot[];
  /** How many cells the file itself calls numbers or dates. */
  readonly typed: number;
  readonly isDates: boolean;
}

/** The text isn't kept, so switching opens the file again with a locale that reads it the other way. */
const LOCALES: Partial<Record<Reading, string>> = {
  'decimal-point': 'en-US',
  'decimal-comma': 'de',
  'month-first': 'en-US',
  'day-first': 'en-GB',
};

/** Reads the numbers or dates that were typed as text among real ones, all in the one way that they speak for. */
export async function readStrayText(column: MixedColumn, job: ReadJob): Promise<Note[]> {
  const { header, writer, textSlots, typed, isDates } = column;
  const contest = new Contest(isDates ? ['day-first', 'month-first'] : ['decimal-point', 'decimal-comma']);
  const { readings } = contest;
  const texts = textSlots.map((slot) => writer.get(slot) as string);
  const values = new Map<string, (number | undefined)[]>();
  for (const [index, text] of texts.entries()) {
    const both = values.get(text) ?? readings.map((reading) => valueUnder(reading, plainForm(text)));
    values.set(text, both);
    if (both.some((value) => value !== undefined)) contest.add(plainForm(text), 1, both[0], both[1]);
    if (index % 2048 === 0) await job.pause();
  }
  // Beside `00420`, other digits that are stored as text are codes too.
  const isText = !isDates && ((typed + contest.count) * 2 < typed + texts.length || [...values.keys()].some(isCode));
  if (contest.count === 0 || isText) return [];

  const usual = readingsOf(job.options.locale ?? job.locale).find((reading) => readings.includes(reading));
  const chosen = contest.winner ?? usual ?? readings[0];
  const read = new Set<string>();
  for (const [index, text] of texts.entries()) {
    const value = values.get(text)?.[readings.indexOf(chosen)];
    if (value === undefined) continue;
    writer.set(textSlots[index], value);
    read.add(text);
  }
  const message = `Column ${quote(header)} had text that was read as a ${isDates ? 'date' : 'number'}: ${listOf(read)}.`;
  if (!contest.isOpen || job.options.locale) return [{ kind: 'changed', message }];
  const doubt = doubtNote(header, contest, chosen);
  const alternatives = doubt.alternatives?.flatMap((other) =>
    'reading' in other && !contest.winner ? [{ label: other.label, options: { locale: LOCALES[other.reading] } }] : [],
  );
  return [
    { ...doubt, alternatives },
    { kind: 'changed', message },
  ];
}
