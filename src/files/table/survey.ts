import type { Reading } from '../types.js';
import { readDate } from './dates.js';
import { isCode, readNumber, type SpelledNumber } from './numbers.js';
import { blocksOfCells, type RecordSlots, type SpelledColumn } from './spelled-column.js';
import { isMissing, mayBeFigures, plainForm, readBoolean } from './spelling.js';

/** What a column's values say for each of two rival readings. Counts are of cells. */
export class Contest {
  /** Cells that fit at least one of them. */
  count = 0;
  /** Cells that fit only the first, and only the second. */
  readonly only: [number, number] = [0, 0];
  /** A text that fits both, and means something else in each. */
  twoWays?: string;

  constructor(readonly readings: readonly [Reading, Reading]) {}

  /** The reading that more cells speak for. */
  get winner(): Reading | undefined {
    return this.only[0] === this.only[1] ? undefined : this.readings[this.only[0] > this.only[1] ? 0 : 1];
  }

  /** Whether the cells leave room for doubt: none of them decides, or they contradict each other. */
  get isOpen(): boolean {
    return this.twoWays !== undefined && (!this.winner || Math.min(...this.only) > 0);
  }

  add(text: string, cells: number, first: number | undefined, second: number | undefined): void {
    this.count += cells;
    if (first === undefined || second === undefined) this.only[first === undefined ? 1 : 0] += cells;
    else if (first !== second) this.twoWays ??= text;
  }
}

/** What all the values of a column look like. Counts are of cells. */
export interface Survey {
  readonly numbers: Contest;
  readonly dates: Contest;
  /** The currencies and percent signs among the numbers. */
  readonly units: Set<string>;
  booleans: number;
  words: number;
  /** Among the numbers: those with a percent sign, and those that could be network addresses. */
  percents: number;
  addresses: number;
  /** Among the dates: those such as `24-01-15` that could start with their year, and the two ends that they have. */
  readonly yearFirst: { count: number; example?: string; readonly starts: Set<string>; readonly ends: Set<string> };
  /** Whether something such as `00420` shows that the column's digits aren't amounts. */
  hasCodes: boolean;
}

const DISTINCT_PER_PAUSE = 2048;
/** Ids such as `S0012345` and long names: the usual content of a column of a million distinct values. */
const PLAINLY_WORDS = /^(?:[A-Z][-_]?\d+|[A-Za-z]\D{11,}[A-Za-z])$/;

const NETWORK_ADDRESS = /^[12]?\d\d?(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3}$/;
const THREE_PAIRS = /^(\d\d)[-/.]\d\d[-/.](\d\d)(?!\d)/;

function tallyYearFirst({ yearFirst }: Survey, plain: string, cells: number): void {
  const [, start, end] = THREE_PAIRS.exec(plain) ?? [];
  if (!start || !readDate(plain, 'year-first')) return;
  yearFirst.count += cells;
  if (start !== end) yearFirst.example ??= plain;
  yearFirst.starts.add(start);
  yearFirst.ends.add(end);
}

function unitOf({ prefix, suffix }: SpelledNumber): string {
  return (prefix + suffix).trim();
}

function tally(survey: Survey, text: string, cells: number): void {
  if (PLAINLY_WORDS.test(text)) return void (survey.words += cells);
  const plain = plainForm(text);
  if (mayBeFigures(plain)) {
    const dayFirst = readDate(plain, 'day-first');
    const monthFirst = dayFirst && plain[4] === '-' && plain[7] === '-' ? dayFirst : readDate(plain, 'month-first');
    if (dayFirst ?? monthFirst) {
      tallyYearFirst(survey, plain, cells);
      return survey.dates.add(plain, cells, dayFirst?.value, monthFirst?.value);
    }
    const [withPoint, withComma] = [readNumber(plain, '.'), readNumber(plain, ',')];
    const number = withPoint ?? withComma;
    if (number && unitOf(number)) survey.units.add(unitOf(number));
    if (number?.suffix.includes('%')) survey.percents += cells;
    if (number && NETWORK_ADDRESS.test(plain)) survey.addresses += cells;
    if (number) return survey.numbers.add(plain, cells, withPoint?.value, withComma?.value);
    survey.hasCodes ||= isCode(plain);
  }
  if (isMissing(plain)) return;
  if (readBoolean(plain) === undefined) survey.words += cells;
  else survey.booleans += cells;
}

/** What most of the column's cells are, if they aren't words. */
export function typeOf(survey: Survey): Contest | 'boolean' | 'text' {
  const { numbers, dates, booleans, words, hasCodes, units, addresses } = survey;
  const most = Math.max(numbers.count, dates.count, booleans);
  if (most === 0 || most * 2 < numbers.count + dates.count + booleans + words) return 'text';
  if (most === numbers.count) return hasCodes || units.size > 1 || addresses * 2 > most ? 'text' : numbers;
  return most === dates.count ? dates : 'boolean';
}

/** Looks at each distinct value once, and stops as soon as most cells are known to be words. */
export async function surveyColumn(
  column: SpelledColumn,
  records: RecordSlots,
  pause: () => Promise<void>,
): Promise<Survey> {
  const { vector, plain } = column;
  const { values } = vector.dictionary;
  const cellsWith = new Uint32Array(values.length);
  for (const [, { codes }] of blocksOfCells(vector, records)) {
    if (codes) for (let i = 0; i < codes.length; i++) cellsWith[codes[i]]++;
    await pause();
  }
  const numbers = new Contest(['decimal-point', 'decimal-comma']);
  numbers.count = plain.count;
  numbers.only[0] = plain.pointOnly;
  numbers.twoWays = plain.twoWaysExample;
  const dates = new Contest(['day-first', 'month-first']);
  const survey: Survey = {
    numbers,
    dates,
    units: new Set(),
    booleans: 0,
    words: 0,
    percents: 0,
    addresses: 0,
    yearFirst: { count: 0, starts: new Set(), ends: new Set() },
    hasCodes: false,
  };
  for (let code = 0; code < values.length && survey.words <= records.rowCount / 2; code++) {
    const text = values[code];
    if (typeof text === 'string' && cellsWith[code] > 0) tally(survey, text, cellsWith[code]);
    if (code % DISTINCT_PER_PAUSE === 0) await pause();
  }
  return survey;
}
