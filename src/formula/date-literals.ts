import { fail } from '../base/failure.js';
import { partsFromSerial, serialFromIso } from '../values/dates.js';
import { quote } from '../values/names.js';
import { isDateType } from '../values/scalar.js';
import { typeOfNode } from './result-type.js';
import type { FormulaScope } from './scope.js';
import { FIRST_CELL } from './syntax/area-reference.js';
import { childrenOf, parse, type Node } from './syntax/parse.js';
import { rewriteTokens, tokenize } from './syntax/tokenize.js';
import { comparisonOf } from './syntax/comparison.js';

const ORDERINGS = new Set(['<', '<=', '>', '>=']);

/** DATE() takes an earlier year for a count of years since 1900, and has no time of day. */
function dateFormula(serial: number): string {
  const { year, month, day } = partsFromSerial(serial);
  return year > 1900 && Number.isInteger(serial) ? `DATE(${year},${month},${day})` : `(${serial})`;
}

/** The texts under `node` that are compared with a date: where each starts, and the formula for the date it spells. */
function comparedDates(node: Node, scope: FormulaScope): [at: number, formula: string][] {
  const inner = childrenOf(node).flatMap((child) => comparedDates(child, scope));
  const comparison = comparisonOf(node);
  if (!comparison) return inner;
  const { operator, left, right } = comparison;
  const [text, other] = right.kind === 'literal' ? [right, left] : [left, right];
  if (text.kind !== 'literal' || typeof text.value !== 'string' || !isDateType(typeOfNode(other, scope) ?? 'any'))
    return inner;
  const serial = serialFromIso(text.value);
  if (serial !== undefined) return [...inner, [text.at, dateFormula(serial)]];
  // A date column may hold stray text such as "N/A", which it makes sense to look for.
  if (!/^\d/.test(text.value) && (!ORDERINGS.has(operator) || text.value === '')) return inner;
  const advice = 'Write a whole day, as "2025-03-31" or DATE(2025,3,31), or compare TEXT(date,"yyyy-mm").';
  return fail('invalid_argument', `The formula compares a date with the text ${quote(text.value)}. ${advice}`);
}

/**
 * A well-written formula with DATE(…) in place of ISO text that it compares with a date. Dates read as ISO text, so
 * callers write them so; by Excel's rule every date is below any text, and `[@day]<"2020-01-01"` would pass all rows.
 */
export function withDateLiterals(text: string, scope: FormulaScope): string {
  if (!text.includes('"')) return text;
  const dates = new Map(comparedDates(parse(text, FIRST_CELL), scope));
  return rewriteTokens(tokenize(text, FIRST_CELL), ({ start }) => dates.get(start));
}
