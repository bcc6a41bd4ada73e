import type { ColumnSchema } from '../../operations/sheets/schema.js';
import { show, Unclear } from './reply.js';
import { formulaReference, unquote, type DemoTable } from './table.js';

/** A `where` as the tools take it. */
export type WhereInput = string | object;

/** The words of each operator. Longer wordings come before those that they begin with. */
const OPERATORS = Object.entries({
  is_not_null: 'is(?: not|n.t) (?:blank|empty|missing)$',
  is_null: 'is (?:blank|empty|missing)$',
  between: '(?:is )?between ',
  contains: '(?:contains|includes) ',
  starts_with: '(?:starts|begins) with ',
  ends_with: 'ends with ',
  gte: '>=|(?:is )?at least ',
  lte: '<=|(?:is )?at most ',
  neq: '!=|<>|is(?: not|n.t) (?!over |above |under |below |between |at |\\w+ than )',
  gt: '>|(?:is )?(?:over|above|after|(?:greater|more|higher) than) ',
  lt: '<|(?:is )?(?:under|below|before|(?:less|fewer|lower) than) ',
  eq: '==?|(?:is equal to|equals|is(?! not )|are(?! not )) ',
});
const OPERATOR = new RegExp(`(?: |(?=[<>=!]))(?:${OPERATORS.map(([, words]) => `(${words})`).join('|')})`, 'gi');
const OUTSIDE_QUOTES = '(?=(?:[^"]*"[^"]*")*[^"]*$)';
const OR = new RegExp(` or ${OUTSIDE_QUOTES}`, 'i');
const AND = new RegExp(`(?<!between \\S+) and ${OUTSIDE_QUOTES}`, 'i');

/** Reads "region is West and price > 5". Empty text is no condition. */
export function parseCondition(text: string, table: DemoTable): WhereInput | undefined {
  if (!text) return undefined;
  const clauses = text.replace(/^(the |all )?rows (where|with|whose) /i, '').split(OR);
  const or = clauses.map((clause) =>
    allConditions(...clause.split(AND).map((comparison) => parseComparison(comparison, table))),
  );
  return or.length > 1 ? { or } : or[0];
}

/** Joins conditions, leaving out the missing ones. */
export function allConditions(...conditions: (WhereInput | undefined)[]): WhereInput | undefined {
  const and = conditions.filter(Boolean);
  return and.length > 1 ? { and } : and[0];
}

/** True where a column holds a number, so that blanks and notes such as "N/A" are passed over. */
export function holdsNumber(column: ColumnSchema): WhereInput {
  return `=ISNUMBER(${formulaReference(column)})`;
}

/** Reads a value as it would be typed into `column`. Quoted text stays text. */
export function parseValue(text: string, { type }: ColumnSchema): string | number | boolean {
  const digits = /^-?[$€£]?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?$/.test(text) ? text.replace(/[$€£,]/g, '') : '';
  if (/\d/.test(digits) && (type === 'number' || type === 'any')) return Number(digits);
  if (type === 'boolean' && /^(true|false|yes|no)$/i.test(text)) return /^(true|yes)$/i.test(text);
  return unquote(text);
}

function parseComparison(text: string, table: DemoTable): WhereInput {
  const matches = [...text.matchAll(OPERATOR)];
  // A header may itself hold an operator's word, as "Is active" does.
  const match = matches.findLast(({ index }) => table.candidates(text.slice(0, index)).length > 0) ?? matches[0];
  if (!match)
    throw new Unclear(`I can't read the condition “${show(text)}”. Write it as: column is value, or column > 5.`);
  const [op] = OPERATORS[match.slice(1).findIndex(Boolean)];
  const column = table.column(text.slice(0, match.index));
  const rest = text.slice(match.index + match[0].length).trim();
  if (op.endsWith('null')) return { column: column.id, op };
  const value =
    op === 'between' ? rest.split(/ and /i).map((end) => parseValue(end, column)) : parseValue(rest, column);
  return { column: column.id, op, value };
}
