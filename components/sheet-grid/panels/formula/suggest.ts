import { functionNames } from '../../../../src/formula/functions/loading.js';
import { writeSheetName } from '../../../../src/formula/syntax/area-reference.js';
import { writeColumns } from '../../../../src/formula/syntax/column-reference.js';
import { findTable } from '../../../../src/store/lookup.js';
import { isDefined } from '../../../../src/store/tables/range-table.js';
import type { Table } from '../../../../src/store/tables/table.js';
import type { Workbook } from '../../../../src/store/workbook.js';
import { foldCase } from '../../../../src/values/compare.js';

export interface Suggestion {
  readonly kind: 'function' | 'column' | 'name' | 'sheet';
  readonly label: string;
  /** What takes the place of the text from `start` to `end`. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The function whose brackets the caret is in, and which argument that is, from 0. */
export interface OpenCall {
  readonly name: string;
  readonly argument: number;
}

const MOST_SUGGESTIONS = 8;
/** Common functions rank above shorter names, so that "co" offers COUNT and not COS. */
const COMMONEST = new Set(
  'SUM SUMIF SUMIFS COUNT COUNTA COUNTIF COUNTIFS AVERAGE MIN MAX IF IFERROR INDEX MATCH VLOOKUP XLOOKUP ROUND TEXT TRIM LEFT RIGHT DATE TODAY'.split(
    ' ',
  ),
);
const QUOTED = /"[^"]*"|'[^']*'|\[@?\[(?:'.|[^\]'])*\]\]|\[(?:'.|[^\]'])*\]/g;
const OPEN_COLUMN = /(?:([\p{L}\p{N}_.]+)|'((?:[^']|'')+)')?(\[(@?)\[?([^[\]]*))$/u;
const WORD = /(?<![\p{L}\p{N}_.$:#!])[\p{L}_][\p{L}\p{N}_.]*$/u;

/** Blanks out closed strings, sheet names and column references, keeping every offset the same. */
const masked = (formula: string): string => formula.replace(QUOTED, (quoted) => '#'.repeat(quoted.length));

/** Those that start with what was typed, shortest first; with `anywhere`, then those that hold it. */
function ranked<Item extends { label: string }>(items: Item[], typed: string, anywhere: boolean): Item[] {
  const sought = foldCase(typed);
  const rank = ({ label }: Item): number =>
    label.length === typed.length ? 0 : label.length / (COMMONEST.has(label) ? 4 : 1);
  const starting = items.filter(({ label }) => foldCase(label).startsWith(sought));
  const holding = anywhere ? items.filter(({ label }) => foldCase(label).indexOf(sought) > 0) : [];
  return [...(typed ? starting.sort((a, b) => rank(a) - rank(b)) : starting), ...holding].slice(0, MOST_SUGGESTIONS);
}

/** What could complete the word before the caret. */
export function suggest(formula: string, caret: number, workbook: Workbook, table: Table): Suggestion[] {
  const [before, after] = [formula.slice(0, caret), formula.slice(caret)];
  const bare = masked(before);
  if (!formula.startsWith('=') || bare.includes('"')) return [];

  const open = bare.includes('[') ? OPEN_COLUMN.exec(before) : null;
  if (open) {
    const [, plain, quoted, reference, at, typed] = open as (string | undefined)[];
    const owner = plain ?? quoted?.replaceAll("''", "'");
    const span = {
      start: caret - (reference?.length ?? 0),
      end: caret + (/^[^[\](),]*\]+/.exec(after)?.[0].length ?? 0),
    };
    const columns = (owner === undefined ? table : findTable(workbook, owner))?.columns ?? [];
    const all = columns.map(({ header }): Suggestion => ({
      kind: 'column',
      label: header,
      text: writeColumns({ columns: [header], isThisRow: at === '@' }),
      ...span,
    }));
    return ranked(all, typed ?? '', true);
  }

  const word = bare.includes("'") ? undefined : WORD.exec(bare)?.[0];
  if (!word || /^[\p{L}\p{N}_.(]/u.test(after)) return [];
  const item = (kind: Suggestion['kind'], label: string, text: string): Suggestion => ({
    kind,
    label,
    text,
    start: caret - word.length,
    end: caret,
  });
  const own = [
    ...workbook.names.map(({ name }) => item('name', name, name)),
    ...workbook.sheets.flatMap(({ tables }) => tables.flatMap(({ name }) => (name ? item('name', name, name) : []))),
    ...(isDefined(table) ? table.columns : []).map(({ header }) =>
      item('column', header, writeColumns({ columns: [header], isThisRow: true })),
    ),
    ...workbook.sheets
      .filter(({ id }) => id !== table.sheet.id)
      .map(({ name }) => item('sheet', name, `${writeSheetName(name)}!`)),
  ];
  const functions = functionNames().map((name) => item('function', name, `${name}(`));
  return ranked([...own, ...functions], word, false);
}

export function openCallAt(formula: string, caret: number): OpenCall | undefined {
  if (!formula.startsWith('=')) return undefined;
  const open: { name: string; argument: number }[] = [];
  const code = masked(formula.slice(0, caret)).replace(/["[][^]*/, '');
  for (const [token, name = ''] of code.matchAll(/([A-Za-z][\w.]*)?\(|[{},)]/g)) {
    const innermost = open.at(-1);
    if (token === ',' && innermost) innermost.argument++;
    else if (token === ')' || token === '}') open.pop();
    else if (token !== ',') open.push({ name: name.toUpperCase(), argument: 0 });
  }
  return open.findLast(({ name }) => name !== '');
}
