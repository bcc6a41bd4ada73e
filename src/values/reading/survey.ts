import { namesCodes, namesVersions } from '../headings.js';
import { readDate, readMonth } from './dates.js';
import { DEBIT_OR_CREDIT, isCode, readNumberBothWays, type SpelledNumber } from './numbers.js';
import type { Reading, SureReading } from './readings.js';
import { isMissing, mayBeFigures, plainForm, readBoolean } from './spelling.js';
import { readClock } from './times.js';

/** What a column's values say for each of two rival readings. Counts are of cells. */
export class Contest {
  /** Cells that fit at least one of them. */
  count = 0;
  /** Cells that fit only the first, and only the second. */
  readonly only: [number, number] = [0, 0];
  /** A text that fits only the first, and one that fits only the second. */
  readonly examples: [string?, string?] = [];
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
    if (first === undefined || second === undefined) {
      const at = first === undefined ? 1 : 0;
      this.only[at] += cells;
      this.examples[at] ??= text;
    } else if (first !== second) this.twoWays ??= text;
  }
}

/** What all the values of a column look like. Counts are of cells. */
export interface Survey {
  readonly numbers: Contest;
  readonly dates: Contest;
  /** The currencies and percent signs among the numbers. */
  readonly units: Set<string>;
  booleans: number;
  times: number;
  months: number;
  words: number;
  /** Among the numbers: those with a percent sign, and those that could be network addresses. */
  percents: number;
  addresses: number;
  /** Among the dates: those such as `24-01-15` that could start with their year, and the two ends that they have. */
  readonly yearFirst: { count: number; example?: string; readonly starts: Set<string>; readonly ends: Set<string> };
  /** Whether something such as `00420` shows that the column's digits aren't amounts. */
  hasCodes: boolean;
  /** Whether a number's decimals end in a zero, which is what tells the version 1.10 from 1.1. */
  hasPaddedDecimals: boolean;
  /** Texts such as `20-11-45`, which sort codes and part numbers share with dates: those that are a day, and the rest. */
  readonly triples: { dates: number; others: number; example?: string };
  /** A number that is marked as a debit or a credit. */
  debitExample?: string;
}

export function newSurvey(): Survey {
  return {
    numbers: new Contest(['decimal-point', 'decimal-comma']),
    dates: new Contest(['day-first', 'month-first']),
    units: new Set(),
    booleans: 0,
    times: 0,
    months: 0,
    words: 0,
    percents: 0,
    addresses: 0,
    yearFirst: { count: 0, starts: new Set(), ends: new Set() },
    hasCodes: false,
    hasPaddedDecimals: false,
    triples: { dates: 0, others: 0 },
  };
}

/** Ids such as `S0012345` and long names: the usual content of a column of a million distinct values. */
const PLAINLY_WORDS = /^(?:[A-Z][-_]?\d+|[A-Za-z]\D{11,}[A-Za-z])$/;

const NETWORK_ADDRESS = /^[12]?\d\d?(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3}$/;
const TRIPLE = /^\d\d[-.]\d\d[-.]\d\d$/;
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

/** Counts a text that some cells hold. */
export function tally(survey: Survey, text: string, cells: number): void {
  if (PLAINLY_WORDS.test(text)) return void (survey.words += cells);
  const plain = plainForm(text);
  if (mayBeFigures(plain)) {
    const dayFirst = readDate(plain, 'day-first');
    const monthFirst = dayFirst && plain[4] === '-' && plain[7] === '-' ? dayFirst : readDate(plain, 'month-first');
    if (plain.length === 8 && TRIPLE.test(plain)) {
      survey.triples[(dayFirst ?? monthFirst) ? 'dates' : 'others'] += cells;
      survey.triples.example ??= plain;
    }
    if (dayFirst ?? monthFirst) {
      tallyYearFirst(survey, plain, cells);
      return survey.dates.add(plain, cells, dayFirst?.value, monthFirst?.value);
    }
    const [withPoint, withComma] = readNumberBothWays(plain);
    const number = withPoint ?? withComma;
    if (number && unitOf(number)) survey.units.add(unitOf(number));
    if (number?.suffix.includes('%')) survey.percents += cells;
    if (number && NETWORK_ADDRESS.test(plain)) survey.addresses += cells;
    if (number && DEBIT_OR_CREDIT.test(plain)) survey.debitExample ??= plain;
    if (number) return survey.numbers.add(plain, cells, withPoint?.value, withComma?.value);
    if (readClock(plain)) return void (survey.times += cells);
    if (readMonth(plain)) return void (survey.months += cells);
    survey.hasCodes ||= isCode(plain);
  }
  if (isMissing(plain)) return;
  if (readBoolean(plain) === undefined) survey.words += cells;
  else survey.booleans += cells;
}

/** Whether a column's digits are codes, as its values or its header show, and would be damaged as numbers or dates. */
export function holdsCodes(survey: Survey, header: string): boolean {
  const { numbers, dates, triples, times } = survey;
  if (survey.hasCodes || survey.addresses * 2 > numbers.count) return true;
  if (triples.others * 4 > dates.count && triples.dates > 0) return true;
  if (survey.hasPaddedDecimals && namesVersions(header)) return true;
  return (times > 0 || (dates.count > 0 && triples.dates === dates.count)) && namesCodes(header);
}

/** What most of the column's cells are, if they aren't words. */
export function typeOf(survey: Survey, header: string): Contest | SureReading | 'text' {
  const { numbers, dates, booleans, times, months, words, units, triples } = survey;
  const most = Math.max(numbers.count, dates.count, booleans, times, months);
  if (most === 0 || most * 2 < numbers.count + dates.count + booleans + times + months + words) return 'text';
  if (most === numbers.count) return holdsCodes(survey, header) || units.size > 1 ? 'text' : numbers;
  if (most === dates.count) return triples.dates === most && holdsCodes(survey, header) ? 'text' : dates;
  if (most === times) return namesCodes(header) ? 'text' : 'time';
  return most === months ? 'month' : 'boolean';
}

interface Clues {
  /** The readings that other columns have shown. */
  readonly proven?: ReadonlySet<Reading | undefined>;
  readonly hint?: Reading;
  /** Those of the locale. */
  readonly usual: readonly Reading[];
}

/** The one of a contest's readings that other columns have shown, unless they have shown both. */
export function provenReading({ readings }: Contest, proven: Clues['proven']): Reading | undefined {
  const shown = readings.filter((reading) => proven?.has(reading));
  return shown.length === 1 ? shown[0] : undefined;
}

/** The reading that a column's own values speak for, else the other columns, else the hint, else the locale. */
export function likeliestReading(contest: Contest, { proven, hint, usual }: Clues): Reading {
  const { readings, winner, twoWays = '' } = contest;
  // Nowhere is 03.04.2025 written month first, nor any date where the comma is the decimal mark.
  const isContinental = twoWays.includes('.') || hint === 'decimal-comma' || proven?.has('decimal-comma');
  const ranked = [
    winner,
    provenReading(contest, proven),
    hint,
    isContinental ? 'day-first' : undefined,
    ...usual,
  ] as const;
  return ranked.find((reading) => reading !== undefined && readings.includes(reading)) ?? readings[0];
}
