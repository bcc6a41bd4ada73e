import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { runToEnd } from '../../base/slices.js';
import { readRowFormula } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { Column } from '../../store/tables/table.js';
import { scalarIn } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import { isDateType, type ColumnType, type Scalar } from '../../values/scalar.js';
import { onClockOf } from '../../values/zones.js';
import type { Comparison, Where } from '../view/view-types.js';
import { conditionColumn } from './condition-column.js';
import type { CellCondition, Condition, OneOf, Span, TextMatch } from './condition.js';
import { matchCells } from './match.js';
import { operandOf, type ValueMatch } from './operand.js';

/**
 * `strict` refuses a value that isn't of its column's type and that no cell holds either. A view that is already
 * set is read `lenient`ly, since its last "N/A" may have been mended since.
 */
export type Strictness = 'strict' | 'lenient';

const ISO_EXAMPLE = 'ISO text such as "2025-03-31", "2025-03" or "2025-03-31T14:30"';
const EXPECTED: Record<ColumnType, string> = {
  number: 'a number',
  date: ISO_EXAMPLE,
  datetime: ISO_EXAMPLE,
  boolean: 'true or false, with eq or neq',
  text: 'text, or convert the column to numbers first',
  select: 'text',
  any: 'a number or text',
};

function refuseValue(column: Column, value: unknown): never {
  const shown = typeof value === 'string' ? quote(value) : String(JSON.stringify(value)).slice(0, 80);
  const advice = Array.isArray(value)
    ? 'For a list of values use "in" or "not_in".'
    : `Pass ${EXPECTED[column.type]}${value === '' || value === null ? '; for blanks use "is_null"' : ''}.`;
  return fail(
    'invalid_argument',
    `${shown} can't be compared with the ${column.type} column ${quote(column.id)}. ${advice}`,
  );
}

function oneOf(column: Column, operands: readonly ValueMatch[]): OneOf {
  const spans = operands.flatMap(({ span }) => span ?? []).sort((a, b) => a.from - b.from);
  return { kind: 'oneOf', columnId: column.id, spans, values: operands.flatMap(({ values }) => values) };
}

/** The column that a comparison is about. */
interface Subject {
  readonly scope: FormulaScope;
  readonly column: Column;
  readonly strictness: Strictness;
}

/** Refuses a value that isn't of the column's type, unless some cell holds it. */
function requireHolder({ scope, column, strictness }: Subject, holder: CellCondition, value: unknown): void {
  if (strictness === 'strict' && runToEnd(matchCells(scope, holder, scope.table.order.slots)).length === 0)
    refuseValue(column, value);
}

function equalTo(subject: Subject, values: readonly unknown[]): OneOf {
  const { column } = subject;
  const operands = values.map(
    (value) => operandOf(onClockOf(column.zone, value), column.type) ?? refuseValue(column, value),
  );
  const strays = operands.filter(({ fits }) => !fits);
  if (strays.length > 0) requireHolder(subject, oneOf(column, strays), values[operands.indexOf(strays[0])]);
  return oneOf(column, operands);
}

function holding(subject: Subject, kind: TextMatch['kind'], value: unknown): TextMatch {
  const { id: columnId, type } = subject.column;
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean')
    fail('invalid_argument', `"${kind}" takes one text. For several, join conditions with "or".`);
  const condition = { kind, columnId, text: String(value) };
  if ((type === 'number' || isDateType(type)) && /[^\d\s.:+\-eT]/.test(condition.text))
    requireHolder(subject, condition, value);
  return condition;
}

interface Bound {
  readonly value: unknown;
  readonly isIncluded: boolean;
}

/** The numbers that a bound stands for, or its text if the comparison is one of text. */
function orderedValue(column: Column, value: unknown): Span | string {
  const isText = column.type === 'text' || column.type === 'select';
  const operand = operandOf(onClockOf(column.zone, value), column.type);
  if (operand?.fits && operand.span && !isText) return operand.span;
  return typeof value === 'string' && (isText || column.type === 'any') ? value : refuseValue(column, value);
}

/** An `any` column has no type to go by, so a bound is refused if the column has values and none is of its kind. */
function checkKindIsHeld({ scope, column, strictness }: Subject, kind: 'number' | 'string', value: unknown): void {
  if (strictness === 'lenient' || column.type !== 'any') return;
  const holds = (test: (cell: Scalar) => boolean): boolean =>
    scope.table.order.slots.some((slot) => test(column.values.get(slot)));
  if (holds((cell) => typeof cell === kind) || !holds((cell) => cell !== null)) return;
  const problem = `Column ${quote(column.id)} holds no ${kind === 'number' ? 'numbers' : 'text'} to compare with ${quote(value)}.`;
  fail('invalid_argument', `${problem} Convert the column, or pass a value of its kind.`);
}

function within(subject: Subject, low?: Bound, high?: Bound): Condition {
  const { column } = subject;
  const [from, to] = [low, high].map((bound) => bound && orderedValue(column, bound.value));
  checkKindIsHeld(subject, typeof (from ?? to) === 'string' ? 'string' : 'number', (low ?? high)?.value);
  if (typeof from !== 'string' && typeof to !== 'string') {
    const span = {
      from: from ? (low?.isIncluded ? from.from : from.to) : -Infinity,
      to: to ? (high?.isIncluded ? to.to : to.from) : Infinity,
    };
    if (span.from >= span.to) fail('invalid_argument', '"between" takes [low, high], and its low is above its high.');
    return { kind: 'oneOf', columnId: column.id, spans: [span], values: [] };
  }
  if (typeof from === 'object' || typeof to === 'object') {
    fail('invalid_argument', '"between" takes two numbers or two texts, not one of each.');
  }
  const [lowText, highText] = [low, high].map(
    (bound) => bound && { text: String(bound.value), isIncluded: bound.isIncluded },
  );
  return { kind: 'textRange', columnId: column.id, low: lowText, high: highText };
}

function resolveComparison(
  scope: FormulaScope,
  { column: name, op, value: given }: Comparison,
  strictness: Strictness,
): Condition {
  const column = conditionColumn(scope.table, name);
  const labelled = (item: unknown): unknown =>
    Array.isArray(item) ? item.map(labelled) : scalarIn(column, item, true);
  const value = column.labels && given !== undefined && /^(?:n?eq|(?:not_)?in)$/.test(op) ? labelled(given) : given;
  if (value === undefined && op !== 'is_null' && op !== 'is_not_null') {
    fail('invalid_argument', `The condition "${op}" on ${quote(column.id)} needs a value. For blanks use "is_null".`);
  }
  const subject = { scope, column, strictness };
  switch (op) {
    case 'eq':
      return equalTo(subject, [value]);
    case 'in':
      return equalTo(subject, Array.isArray(value) ? value : [value]);
    case 'is_null':
      return equalTo(subject, [null]);
    case 'neq':
      return { kind: 'not', operand: equalTo(subject, [value]) };
    case 'not_in':
      return { kind: 'not', operand: equalTo(subject, Array.isArray(value) ? value : [value]) };
    case 'is_not_null':
      return { kind: 'not', operand: equalTo(subject, [null]) };
    case 'lt':
    case 'lte':
      return within(subject, undefined, { value, isIncluded: op === 'lte' });
    case 'gt':
    case 'gte':
      return within(subject, { value, isIncluded: op === 'gte' });
    case 'between':
      if (!Array.isArray(value) || value.length !== 2)
        fail('invalid_argument', '"between" takes the value [low, high].');
      return within(subject, { value: value[0], isIncluded: true }, { value: value[1], isIncluded: true });
    case 'contains':
    case 'starts_with':
    case 'ends_with':
      return holding(subject, op, value);
  }
}

/** Checks a condition against the table, and gives its values their columns' types. */
export function resolveWhere(
  scope: FormulaScope,
  where: Where,
  strictness: Strictness = 'strict',
  depth = 1,
): Condition {
  checkLimit('nestingDepth', depth, 'Flatten the condition.');
  const resolve = (operand: Where): Condition => resolveWhere(scope, operand, strictness, depth + 1);
  if (typeof where === 'string') return { kind: 'formula', formula: readRowFormula(where, scope) };
  if ('and' in where) return { kind: 'and', operands: where.and.map(resolve) };
  if ('or' in where) return { kind: 'or', operands: where.or.map(resolve) };
  if ('not' in where) return { kind: 'not', operand: resolve(where.not) };
  return resolveComparison(scope, where, strictness);
}
