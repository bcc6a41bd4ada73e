// Settles what no text can say alone: the decimal mark and the date order of a column, and whether its digits are codes.

import { customsOf, type DateOrder, type DecimalMark } from '../locale.js';
import { plainDecimal } from './numbers.js';
import { markOf, readingsOf, type Reading } from './readings.js';
import { holdsCodes, likeliestReading, newSurvey, tally, typeOf, type Survey } from './survey.js';

/** How all the texts of one column are read. */
export interface ColumnReading {
  readonly mark: DecimalMark;
  readonly order: DateOrder;
  /** What looks like a bare number, a date or a time is a code, such as a postcode or a version. */
  readonly hasCodes: boolean;
  /** Its words are true and false, in whichever language. */
  readonly hasBooleans: boolean;
}

/** The many texts, besides whole numbers, that are read alike in every column. */
const SETTLES_NOTHING = /^(?:\d{4}-\d\d-\d\d|\D{12,}|)$/;

/** A column has few distinct dates or amounts with a unit, and looking one up is many times as quick as reading it. */
export const TEXTS_REMEMBERED = 5000;

function tallyPlain(survey: Survey, text: string, size: number): void {
  const point = text.indexOf('.');
  if (point < 0) return;
  const mayBeThousands = point === text.length - 4 && size >= 1 && size < 1000;
  survey.numbers.add(text, 1, size, mayBeThousands ? size * 1000 : undefined);
  survey.hasPaddedDecimals ||= text.endsWith('0');
}

/** Finds what the texts of a column look like. Plain numbers and ISO dates are hardly looked at. */
export class Surveyor {
  readonly #survey = newSurvey();
  readonly #counts = new Map<string, number>();

  add(text: string): void {
    const counts = this.#counts;
    const number = plainDecimal(text, '.');
    if (number !== undefined) tallyPlain(this.#survey, text, Math.abs(number));
    else if (SETTLES_NOTHING.test(text)) return;
    else if (counts.size < TEXTS_REMEMBERED || counts.has(text)) counts.set(text, (counts.get(text) ?? 0) + 1);
    else tally(this.#survey, text, 1);
  }

  finish(): Survey {
    for (const [text, cells] of this.#counts) tally(this.#survey, text, cells);
    return this.#survey;
  }
}

export function surveyTexts(texts: Iterable<string>): Survey {
  const surveyor = new Surveyor();
  for (const text of texts) surveyor.add(text);
  return surveyor.finish();
}

interface Clues {
  readonly header?: string;
  /** The readings that the columns beside it have shown. */
  readonly proven?: ReadonlySet<Reading | undefined>;
  /** What to go by before the locale. */
  readonly hint?: Reading;
}

/** The reading that a column's texts show. What they leave open goes by the clues, and then by the locale. */
export function readingOf(survey: Survey, locale: string, { header = '', proven, hint }: Clues = {}): ColumnReading {
  const { numbers, dates, yearFirst, booleans } = survey;
  const clues = { proven, hint, usual: readingsOf(locale) };
  const isYearFirst = customsOf(locale).order === 'year-first' && yearFirst.count === dates.count;
  return {
    mark: markOf(likeliestReading(numbers, clues)),
    order: isYearFirst ? 'year-first' : (likeliestReading(dates, clues) as DateOrder),
    hasCodes: holdsCodes(survey, header),
    hasBooleans: booleans > 1 && typeOf(survey, header) === 'boolean',
  };
}

/** The reading that a locale gives a text with no column around it. */
export function readingOfLocale(locale: string): ColumnReading {
  const { mark, order } = customsOf(locale);
  return { mark, order, hasCodes: false, hasBooleans: false };
}

/** The reading of each column of a block. Its first row may be a header. */
export function readingsOfBlock(
  rows: readonly (readonly string[])[],
  locale: string,
): (column: number, hint?: Reading) => ColumnReading {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  const surveys = Array.from({ length: width }, (_, at) => surveyTexts(rows.map((row) => row[at] ?? '')));
  const proven = new Set(surveys.flatMap(({ numbers, dates }) => [numbers.winner, dates.winner]));
  return (column, hint) => readingOf(surveys[column], locale, { header: rows[0][column], proven, hint });
}
