import { LIMITS } from '../../../base/limits.js';
import { CellError, ERRORS, type Scalar } from '../../../values/scalar.js';
import { toText } from '../../coerce.js';
import type { Grid } from '../../grid.js';
import { orRaise, reserveText, spend } from '../../runtime.js';
import { countCharacters, lowerCase, scannedText, sliceCharacters, spendOnSearch, upperCase } from './characters.js';
import { valuesOf } from '../collect.js';
import {
  GIVES_TEXT,
  boolean,
  define,
  grid,
  number,
  numberKind,
  optional,
  repeated,
  scalar,
  scalarOrError,
  text,
} from '../define.js';
import type { FormulaFunction, Param } from '../define.js';
import { findDelimiters, textList, toggle, type TextSpan } from './delimiters.js';
import type { Family } from '../family.js';
import { searchWildcards } from '../wildcards.js';

/** The characters 128 to 159 of Windows-1252, whose other codes are those of Unicode. */
const WINDOWS_128_TO_159 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const QUESTION_MARK = 63;

const atLeast = (least: number): ((name: string) => Param<number>) =>
  numberKind((value) => (value < least ? ERRORS.value : Math.floor(value)));
const count = atLeast(0);
/** Counts from 1. */
const position = atLeast(1);

function character(code: number): Scalar {
  return code > 255 ? ERRORS.value : (WINDOWS_128_TO_159[code - 128] ?? String.fromCharCode(code));
}

function codeOfFirst(source: string): Scalar {
  if (source === '') return ERRORS.value;
  const code = source.charCodeAt(0);
  const special = WINDOWS_128_TO_159.indexOf(source[0]);
  return special >= 0 ? special + 128 : code > 255 ? QUESTION_MARK : code;
}

function trim(source: string): string {
  const spaced = source.includes('  ') ? source.replace(/ {2,}/g, ' ') : source;
  return spaced.slice(spaced.startsWith(' ') ? 1 : 0, spaced.endsWith(' ') ? -1 : undefined);
}

/** A word, unless it is one capital and then small letters, as most are already. */
const IMPROPER_WORD = /(?<![\p{L}\p{M}])(?!\p{Lu}[\p{Ll}\p{M}]*(?![\p{L}\p{M}]))([\p{L}\p{M}])[\p{L}\p{M}]*/gu;

const capitalized = (word: string, first: string): string => upperCase(first) + lowerCase(word).slice(first.length);

function proper(source: string): string {
  spend(source.length);
  return source.replace(IMPROPER_WORD, capitalized);
}

/** Joins within the limit on text, taking the separators in turn. */
export function joinTexts(parts: readonly string[], separators: readonly string[] = ['']): string {
  let joined = '';
  for (let i = 0; i < parts.length && joined.length <= LIMITS.charactersInCell; i++) {
    joined += i === 0 ? parts[i] : separators[(i - 1) % separators.length] + parts[i];
  }
  reserveText(joined.length);
  return joined;
}

function textsIn(grids: readonly Grid[], skipsEmpty: boolean): string[] {
  const texts: string[] = [];
  const isFilled = (value: Scalar): boolean => value !== null && value !== '';
  const add = (value: Scalar): void => {
    if (!skipsEmpty || isFilled(value)) texts.push(orRaise(toText(value)));
  };
  for (const values of grids) (skipsEmpty ? values.condensed(isFilled) : valuesOf(values)).forEach(add);
  return texts;
}

function repeat(source: string, times: number): Scalar {
  if (source.length * times > LIMITS.charactersInCell) return CellError.of('#VALUE!', 'The text would not fit a cell.');
  reserveText(source.length * times);
  return source.repeat(times);
}

function replace(source: string, start: number, length: number, insert: string): string {
  return joinTexts([sliceCharacters(source, 0, start - 1), insert, sliceCharacters(source, start - 1 + length)]);
}

function substitute(source: string, old: string, insert: string, instance?: number): string {
  if (old === '') return source;
  spendOnSearch(old, source);
  const parts = source.split(old);
  spend(parts.length);
  if (instance === undefined) return joinTexts(parts, [insert]);
  if (instance >= parts.length) return source;
  return joinTexts([parts.slice(0, instance).join(old), insert, parts.slice(instance).join(old)]);
}

function finder(name: string, summary: string, indexOf: typeof searchWildcards): FormulaFunction {
  const params = [scannedText('find_text'), scannedText('within_text'), optional(position('start'), 1)] as const;
  return define(name, summary, params, (wanted, within, start) => {
    if (start > 1 && start > countCharacters(within) + 1) return ERRORS.value;
    spendOnSearch(wanted, within);
    const index = indexOf(wanted, within, sliceCharacters(within, 0, start - 1).length);
    return index < 0 ? ERRORS.value : countCharacters(within.slice(0, index)) + 1;
  });
}

function cutter(name: string, summary: string, cut: (source: string, delimiter: TextSpan) => string): FormulaFunction {
  const params = [
    scannedText('text'),
    textList('delimiter'),
    optional(number('instance')),
    optional(toggle('ignore_case'), false),
    optional(toggle('match_end'), false),
    optional(scalarOrError('if_not_found'), ERRORS.na),
  ] as const;
  return define(name, summary, params, (source, delimiters, instance, ignoresCase, matchesEnd, fallback) => {
    const signed = Math.floor(instance ?? 1);
    const [limit, isBackward] = [Math.abs(signed), signed < 0];
    const cannotFit = limit > source.length || delimiters.every(({ length }) => length > source.length);
    if (limit === 0 || (instance !== undefined && cannotFit)) return ERRORS.value;
    const [near, far] = isBackward ? [source.length, 0] : [0, source.length];
    if (delimiters.every((delimiter) => delimiter === '')) return cut(source, { start: near, end: near });
    const spans = findDelimiters(source, delimiters, { ignoresCase, isBackward, limit });
    if (matchesEnd) spans.push({ start: far, end: far });
    return spans.length < limit ? (fallback ?? '') : cut(source, spans[limit - 1]);
  });
}

/** A function from text to text. */
export function rewriter(name: string, summary: string, rewrite: (source: string) => Scalar): FormulaFunction {
  return define(name, summary, [scannedText('text')], rewrite, GIVES_TEXT);
}

const fromOneEnd = [scannedText('text'), optional(count('count'), 1, 0)] as const;

export const textFunctions: Family = {
  category: 'Text',
  functions: [
    define('LEN', 'The number of characters.', [scannedText('text')], countCharacters),
    define('LEFT', 'The first characters.', fromOneEnd, (source, n) => sliceCharacters(source, 0, n), GIVES_TEXT),
    define(
      'RIGHT',
      'The last characters.',
      fromOneEnd,
      (source, n) => (n ? sliceCharacters(source, -n) : ''),
      GIVES_TEXT,
    ),
    define(
      'MID',
      'Characters from a position on.',
      [scannedText('text'), position('start'), count('count')],
      (source, start, length) => sliceCharacters(source, start - 1, start - 1 + length),
      GIVES_TEXT,
    ),
    rewriter('UPPER', 'Text in upper case.', upperCase),
    rewriter('LOWER', 'Text in lower case.', lowerCase),
    rewriter('PROPER', 'Text with each word capitalized.', proper),
    rewriter('TRIM', 'Removes all spaces but one between words.', trim),
    rewriter('CLEAN', 'Removes control characters.', (source) => source.replace(/[^ -\uffff]/g, '')),
    define('CHAR', 'The character with a Windows-1252 code.', [position('number')], character, GIVES_TEXT),
    define('CODE', 'The Windows-1252 code of the first character.', [scannedText('text')], codeOfFirst),
    define(
      'EXACT',
      'Whether two texts are the same, case included.',
      [scannedText('text1'), text('text2')],
      (a, b) => a === b,
      {
        returns: 'boolean',
      },
    ),
    finder('FIND', 'The position of one text in another, matching case.', (wanted, within, from) =>
      within.indexOf(wanted, from),
    ),
    finder('SEARCH', 'The position of a text with wildcards, in any case.', searchWildcards),
    define(
      'REPLACE',
      'Replaces the characters at a position.',
      [scannedText('text'), position('start'), count('count'), text('new_text')],
      replace,
      GIVES_TEXT,
    ),
    define(
      'SUBSTITUTE',
      'Replaces one text by another.',
      [scannedText('text'), text('old_text'), text('new_text'), optional(position('instance'))],
      substitute,
      GIVES_TEXT,
    ),
    define('REPT', 'Repeats text.', [scannedText('text'), count('times')], repeat, GIVES_TEXT),
    define('CONCATENATE', 'Joins texts.', [repeated(text('text'))], joinTexts, GIVES_TEXT),
    define(
      'CONCAT',
      'Joins texts and ranges.',
      [repeated(grid('text'))],
      (all) => joinTexts(textsIn(all, true)),
      GIVES_TEXT,
    ),
    define(
      'TEXTJOIN',
      'Joins texts and ranges with a delimiter.',
      [textList('delimiter'), optional(boolean('ignore_empty'), true), repeated(grid('text'))],
      (delimiters, skipsEmpty, all) => joinTexts(textsIn(all, skipsEmpty), delimiters),
      GIVES_TEXT,
    ),
    cutter('TEXTBEFORE', 'The text before a delimiter.', (source, { start }) => source.slice(0, start)),
    cutter('TEXTAFTER', 'The text after a delimiter.', (source, { end }) => source.slice(end)),
    define(
      'T',
      'A value if it is text, else empty text.',
      [scalar('value')],
      (value) => (typeof value === 'string' ? value : ''),
      GIVES_TEXT,
    ),
  ],
};
