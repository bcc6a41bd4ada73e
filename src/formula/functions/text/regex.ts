import { RE2JS, RE2JSException, type Matcher } from 're2js';
import { LIMITS } from '../../../base/limits.js';
import { CellError, ERRORS } from '../../../values/scalar.js';
import { buildGrid, type Operand } from '../../grid.js';
import { Abort, limitError, orRaise, raise, spend } from '../../runtime.js';
import { GIVES_TEXT, define, integer, optional, text } from '../define.js';
import { toggle } from './delimiters.js';
import type { Family } from '../family.js';
import { joinTexts } from './everyday.js';

const PATTERNS_KEPT = 100;
/** Compiling is slow for wide character classes, and this is the share of one character of such a pattern. */
const STEPS_TO_COMPILE = 20_000;
const INVALID_PATTERN = CellError.of('#VALUE!', 'The pattern is invalid, or uses a lookahead or a backreference.');

const compiled = new Map<string, RE2JS | CellError>();

function compile(pattern: string): RE2JS | CellError {
  if (pattern.length > LIMITS.charactersInPattern) {
    throw new Abort(
      limitError(`A pattern holds at most ${LIMITS.charactersInPattern.toLocaleString('en')} characters.`),
    );
  }
  spend(pattern.length * STEPS_TO_COMPILE);
  try {
    return RE2JS.compile(pattern, RE2JS.LOOKBEHINDS);
  } catch (error) {
    if (error instanceof RE2JSException) return INVALID_PATTERN;
    throw error;
  }
}

function regexFor(pattern: string, ignoresCase: boolean): RE2JS {
  const source = ignoresCase ? `(?i)${pattern}` : pattern;
  let regex = compiled.get(source);
  if (!regex) {
    if (compiled.size >= PATTERNS_KEPT) compiled.clear();
    compiled.set(source, (regex = compile(source)));
  }
  return orRaise(regex);
}

/** RE2 never backtracks, so at worst one search tries each instruction on each character and copies the groups. */
function spendOnMatch(regex: RE2JS, characters: number): void {
  spend((characters + 1) * regex.programSize() * (1 + regex.groupCount() / 16));
}

/** Yields one matcher again and again, standing on each match in turn. */
function* matchesOf(regex: RE2JS, source: string): Generator<Matcher, undefined> {
  const matcher = regex.matcher(source);
  for (let position = 0; ; position = matcher.end()) {
    spendOnMatch(regex, source.length - position);
    if (!matcher.find()) return;
    yield matcher;
  }
}

const groupOf = (match: Matcher, group: number | string = 0): string => match.group(group) ?? '';

function test(source: string, pattern: string, ignoresCase: boolean): boolean {
  const regex = regexFor(pattern, ignoresCase);
  spendOnMatch(regex, source.length);
  return regex.test(source);
}

function extract(source: string, pattern: string, mode: number, ignoresCase: boolean): Operand {
  if (mode < 0 || mode > 2) return ERRORS.value;
  const matches = matchesOf(regexFor(pattern, ignoresCase), source);
  if (mode === 1) {
    const all = Array.from(matches, (match) => groupOf(match));
    return all.length === 0 ? ERRORS.na : buildGrid(1, all.length, (_, index) => all[index]);
  }
  const first = matches.next().value;
  if (!first) return ERRORS.na;
  if (mode === 0 || first.groupCount() === 0) return groupOf(first);
  return buildGrid(1, first.groupCount(), (_, index) => groupOf(first, index + 1));
}

/** Reads `$1`, `${1}`, `${name}` and `$$` in a replacement. */
function templateOf(replacement: string, regex: RE2JS): (match: Matcher) => string {
  const pieces = replacement.split(/\$(\$|\d+|\{\w{1,32}\})/).map((piece, index) => {
    if (index % 2 === 0 || piece === '$') return piece;
    const name = piece.replace(/[{}]/g, '');
    const group = /^\d+$/.test(name) ? +name : regex.namedGroups()[name];
    return group <= regex.groupCount() ? group : raise(ERRORS.value);
  });
  return (match) => {
    spend(pieces.length);
    return joinTexts(pieces.map((piece) => (typeof piece === 'string' ? piece : groupOf(match, piece))));
  };
}

function replace(
  source: string,
  pattern: string,
  replacement: string,
  occurrence: number,
  ignoresCase: boolean,
): string {
  const regex = regexFor(pattern, ignoresCase);
  const fill = templateOf(replacement, regex);
  const all = Array.from(matchesOf(regex, source), (match) => ({
    start: match.start(),
    end: match.end(),
    insert: fill(match),
  }));
  const chosen = occurrence === 0 ? all : [all.at(occurrence > 0 ? occurrence - 1 : occurrence) ?? []].flat();
  const parts = chosen.flatMap(({ start, insert }, index) => [source.slice(chosen[index - 1]?.end, start), insert]);
  return joinTexts([...parts, source.slice(chosen.at(-1)?.end)]);
}

const subject = [text('text'), text('pattern')] as const;
const ignoreCase = optional(toggle('ignore_case'), false);

export const regex: Family = {
  category: 'Text',
  functions: [
    define('REGEXTEST', 'Whether a regular expression matches any part of text.', [...subject, ignoreCase], test, {
      returns: 'boolean',
    }),
    define(
      'REGEXEXTRACT',
      'The first match of a regular expression; with mode 1 all matches, with mode 2 the groups of the first.',
      [...subject, optional(integer('mode'), 0), ignoreCase],
      extract,
      GIVES_TEXT,
    ),
    define(
      'REGEXREPLACE',
      'Replaces the matches of a regular expression. $1 stands for the first group.',
      [...subject, text('replacement'), optional(integer('occurrence'), 0), ignoreCase],
      replace,
      GIVES_TEXT,
    ),
  ],
};
