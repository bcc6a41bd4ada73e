import type { Comparison, Op, Where } from '../../../../src/query/view/view-types.js';
import { toValue } from '../../../../src/values/convert.js';
import { editText } from '../../../../src/values/reading/edit-text.js';
import { parseEntry } from '../../../../src/values/reading/entry.js';
import { isDateType, type Value } from '../../../../src/values/scalar.js';
import type { Notation } from '../../../../src/values/text.js';

export type FilterOperator = Exclude<Op, 'in' | 'not_in'> | 'not_contains';

/** A condition as it is typed. */
export interface FilterCondition {
  operator: FilterOperator;
  text: string;
  /** The upper end, for `between`. */
  upper: string;
}

/** The values that pass: only those listed, or all but them. */
export interface ValueChoice {
  isOnly: boolean;
  listed: Value[];
}

/** A view's filter as one column's menu sees it. */
export interface ColumnFilter {
  joiner: 'and' | 'or';
  readonly conditions: FilterCondition[];
  values: ValueChoice;
  /** The clauses that this menu can't show, which it leaves as they are. */
  readonly rest: Where[];
}

const PERIOD = /^\d{4}(?:-(?:Q[1-4]|\d\d))?$/i;
const TEXT_OPERATORS: readonly FilterOperator[] = ['contains', 'not_contains', 'starts_with', 'ends_with'];

/** The clauses of a filter that must all hold. */
export function clausesOf(where: Where | null): Where[] {
  if (where === null) return [];
  return typeof where === 'object' && 'and' in where ? where.and.flatMap(clausesOf) : [where];
}

export function joinClauses(clauses: Where[]): Where | null {
  return clauses.length > 1 ? { and: clauses } : (clauses.at(0) ?? null);
}

export function takesValue(operator: FilterOperator | Op): boolean {
  return operator !== 'is_null' && operator !== 'is_not_null';
}

function comparisonOn(where: Where, columnId: string): Comparison | undefined {
  return typeof where === 'object' && 'column' in where && where.column === columnId ? where : undefined;
}

function conditionOf(where: Where, columnId: string, notation: Notation): FilterCondition | undefined {
  const isNegated = typeof where === 'object' && 'not' in where;
  const { op, value } = comparisonOn(isNegated ? where.not : where, columnId) ?? {};
  if (!op || op === 'in' || op === 'not_in' || (isNegated && op !== 'contains')) return undefined;
  const given: unknown[] = takesValue(op) ? [value].flat() : [];
  if (given.some((end) => typeof end === 'object' || end === '')) return undefined;
  const [text = '', upper = ''] = given.map((end) => (typeof end === 'number' ? editText(end, notation) : String(end)));
  return { operator: isNegated ? 'not_contains' : op, text, upper };
}

export function readColumnFilter(where: Where | null, columnId: string, notation: Notation): ColumnFilter {
  const filter: ColumnFilter = { joiner: 'and', conditions: [], values: { isOnly: false, listed: [] }, rest: [] };
  let hasValues = false;
  for (const clause of clausesOf(where)) {
    const { op, value } = comparisonOn(clause, columnId) ?? {};
    const isAny = typeof clause === 'object' && 'or' in clause;
    const conditions = (isAny ? clause.or : [clause]).map((item) => conditionOf(item, columnId, notation));
    const hasRoom = isAny ? filter.conditions.length === 0 && conditions.length > 0 : filter.joiner === 'and';
    if ((op === 'in' || op === 'not_in') && !hasValues) {
      filter.values = { isOnly: op === 'in', listed: [value].flat() as Value[] };
      hasValues = true;
    } else if (hasRoom && conditions.every((condition) => condition !== undefined)) {
      filter.conditions.push(...conditions);
      filter.joiner = isAny ? 'or' : 'and';
    } else {
      filter.rest.push(clause);
    }
  }
  return filter;
}

/** What typed text means in a column, as a value of the API. */
export function typedValue(text: string, notation: Notation): Value {
  return toValue(parseEntry(text, notation), notation.type);
}

function whereOf({ operator, text, upper }: FilterCondition, column: string, notation: Notation): Where | [] {
  const read = (typed: string): Value =>
    TEXT_OPERATORS.includes(operator) || (isDateType(notation.type) && PERIOD.test(typed))
      ? typed
      : typedValue(typed, notation);
  if (operator === 'is_null' || operator === 'is_not_null') return { column, op: operator };
  if (operator === 'between' && text && upper) return { column, op: operator, value: [read(text), read(upper)] };
  if (operator === 'between' && upper) return { column, op: 'lte', value: read(upper) };
  if (text === '') return [];
  if (operator === 'not_contains') return { not: { column, op: 'contains', value: text } };
  return { column, op: operator === 'between' ? 'gte' : operator, value: read(text) };
}

/** The whole filter again. Conditions that were left empty count for nothing. */
export function writeColumnFilter(
  { joiner, conditions, values, rest }: ColumnFilter,
  column: string,
  notation: Notation,
): Where | null {
  const compared = conditions.flatMap((condition) => whereOf(condition, column, notation));
  const listing: Where = { column, op: values.isOnly ? 'in' : 'not_in', value: values.listed };
  return joinClauses([
    ...rest,
    ...(joiner === 'or' && compared.length > 1 ? [{ or: compared }] : compared),
    ...(values.isOnly || values.listed.length > 0 ? [listing] : []),
  ]);
}
