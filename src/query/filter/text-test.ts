import { checkLimit } from '../../base/limits.js';
import { isDateFormat } from 'numfmt';
import { notationOf, type Conventions } from '../../store/cell-style.js';
import type { Coded } from '../../store/vectors/dictionary.js';
import { isDateType, type ColumnType } from '../../values/scalar.js';
import { displayText, type Notation } from '../../values/text.js';
import { digitSieve } from './digit-sieve.js';
import type { CellTest } from './scan.js';

export interface TextSought {
  readonly text: string;
  readonly atStart?: boolean;
  readonly atEnd?: boolean;
  readonly matchCase?: boolean;
}

/** A pattern that matches the text literally. */
export function patternOf({ text, atStart, atEnd, matchCase }: TextSought, flags = ''): RegExp {
  checkLimit('charactersInSearch', text.length);
  const literal = text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`${atStart ? '^' : ''}${literal}${atEnd ? '$' : ''}`, `${flags}u${matchCase ? '' : 'i'}`);
}

/** Whether a number written in this notation could hold the text at all, which spares writing out a million. */
function couldShow(text: string, { type, format }: Notation): boolean {
  if (!format) return (isDateType(type) ? /^[\d\s.,:+\-e]*$/i : /^(?:[\d.,-]*|[\d.,-]*e[+-]?\d*|\+\d*)$/i).test(text);
  const spellsWords = /mmm|ddd|a\/p|am\/pm|general/i.test(format);
  const letters = text.toLowerCase().match(/\p{L}/gu) ?? [];
  return spellsWords || letters.every((letter) => format.toLowerCase().includes(letter));
}

/** In a column with more distinct numbers than this, caching each test's result costs more than testing again. */
const NUMBERS_REMEMBERED = 32_768;

function shownTest({ text }: TextSought, pattern: RegExp, notation: Notation): (value: number) => boolean {
  const mayShow = digitSieve(text, notation);
  const shows = (value: number): boolean => pattern.test(displayText(value, notation));
  const verdicts = new Map<number, boolean>();
  return (value) => {
    if (!mayShow(value)) return false;
    if (verdicts.size === NUMBERS_REMEMBERED) return shows(value);
    let passes = verdicts.get(value);
    if (passes === undefined) verdicts.set(value, (passes = shows(value)));
    return passes;
  };
}

function numberTest(sought: TextSought, pattern: RegExp, notations: readonly Notation[]): CellTest['number'] {
  const tests = notations
    .filter((notation) => couldShow(sought.text, notation))
    .map((notation) => shownTest(sought, pattern, notation));
  return tests.length > 1 ? (value) => tests.some((test) => test(value)) : tests[0];
}

/** Passes cells that hold the text. Numbers and dates are read in each of the notations; blanks never pass. */
export function textTest(sought: TextSought, notations: readonly Notation[]): CellTest {
  const pattern = patternOf(sought);
  const other = (value: Coded): boolean => {
    if (typeof value === 'string') return pattern.test(value);
    return value !== null && pattern.test(String(value).toUpperCase());
  };
  return { number: numberTest(sought, pattern, notations), other };
}

/** The ways that a person may have seen a column's numbers: unformatted, and in its format. */
export function notationsOf(
  { type, format }: { type: ColumnType; format?: string },
  conventions: Conventions,
): Notation[] {
  const plain = notationOf({ type }, conventions);
  // Nobody sees the serial number of a date.
  if (format && !isDateType(type) && isDateFormat(format)) return [{ ...plain, format }];
  return format ? [plain, { ...plain, format }] : [plain];
}
