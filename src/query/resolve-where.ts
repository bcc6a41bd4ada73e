import { fail } from '../failure.js';
import { checkFormula } from '../formula/expression.js';
import type { FormulaScope } from '../formula/scope.js';
import { checkLimit } from '../limits.js';
import { requireColumn } from '../store/lookup.js';
import type { Column } from '../store/workbook.js';
import { quote } from '../values/names.js';
import { isDateType, type ColumnType } from '../values/scalar.js';
import type { Condition, OneOf, Span } from './condition.js';
import { matchCells } from './match.js';
import { operandOf, type Operand } from './operand.js';
import type { Comparison, Where } from './view-types.js';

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

function oneOf(column: Column, operands: readonly Operand[]): OneOf {
  const spans = operands.flatMap(({ span }) => span ?? []).sort((a, b) => a.from - b.from);
  return { kind: 'oneOf', columnId: column.id, spans, values: operands.flatMap(({ values }) => values) };
}

function equalTo(scope: FormulaScope, column: Column, values: readonly unknown[], strictness: Strictness): OneOf {
  const operands = values.map((value) => operandOf(value, column.type) ?? refuseValue(column, value));
  const strays = operands.filter(({ fits }) => !fits);
  // One pass serves a whole list of stray values: a list is refused only if none of them is there.
  if (strictness === 'strict' && strays.length > 0) {
    const holders = matchCells(scope, oneOf(column, strays), scope.sheet.order.slots);
    if (holders.length === 0) refuseValue(column, values[operands.indexOf(strays[0])]);
  }
  return oneOf(column, operands);
}

interface Bound {
  readonly value: unknown;
  readonly isIncluded: boolean;
}

/** The numbers that a bound stands for, or its text if the comparison is one of text. */
function orderedValue(column: Column, value: unknown): Span | string {
  const isText = column.type === 'text' || column.type === 'select';
  const operand = operandOf(value, column.type);
  if (operand?.fits && operand.span && !isText) return operand.span;
  return typeof value === 'string' && (isText || column.type === 'any') ? value : refuseValue(column, value);
}

function within(column: Column, low?: Bound, high?: Bound): Condition {
  const [from, to] = [low, high].map((bound) => bound && orderedValue(column, bound.value));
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
  { column: name, op, value }: Comparison,
  strictness: Strictness,
): Condition {
  const column = requireColumn(scope.sheet, name);
  if (value === undefined && op !== 'is_null' && op !== 'is_not_null') {
    fail('invalid_argument', `The condition "${op}" on ${quote(column.id)} needs a value. For blanks use "is_null".`);
  }
  const equal = (values: readonly unknown[]): Condition => equalTo(scope, column, values, strictness);
  switch (op) {
    case 'eq':
      return equal([value]);
    case 'in':
      return equal(Array.isArray(value) ? value : [value]);
    case 'is_null':
      return equal([null]);
    case 'neq':
      return { kind: 'not', part: equal([value]) };
    case 'not_in':
      return { kind: 'not', part: equal(Array.isArray(value) ? value : [value]) };
    case 'is_not_null':
      return { kind: 'not', part: equal([null]) };
    case 'lt':
    case 'lte':
      return within(column, undefined, { value, isIncluded: op === 'lte' });
    case 'gt':
    case 'gte':
      return within(column, { value, isIncluded: op === 'gte' });
    case 'between':
      if (!Array.isArray(value) || value.length !== 2)
        fail('invalid_argument', '"between" takes the value [low, high].');
      return within(column, { value: value[0], isIncluded: true }, { value: value[1], isIncluded: true });
    case 'contains':
    case 'starts_with':
    case 'ends_with':
      if (typeof value === 'object')
        fail('invalid_argument', `"${op}" takes one text. For several, join conditions with "or".`);
      if ((column.type === 'number' || isDateType(column.type)) && /[^\d\s.:+\-eT]/.test(String(value))) {
        const condition: Condition = { kind: op, columnId: column.id, text: String(value) };
        if (strictness === 'strict' && matchCells(scope, condition, scope.sheet.order.slots).length === 0)
          refuseValue(column, value);
      }
      return { kind: op, columnId: column.id, text: String(value) };
  }
}

/** Checks a condition against the sheet, and gives its values their columns' types. */
export function resolveWhere(
  scope: FormulaScope,
  where: Where,
  strictness: Strictness = 'strict',
  depth = 1,
): Condition {
  checkLimit('nestingDepth', depth, 'Flatten the condition.');
  const resolve = (part: Where): Condition => resolveWhere(scope, part, strictness, depth + 1);
  if (typeof where === 'string') {
    checkFormula(where, scope);
    return { kind: 'formula', formula: where };
  }
  if ('and' in where) return { kind: 'and', parts: where.and.map(resolve) };
  if ('or' in where) return { kind: 'or', parts: where.or.map(resolve) };
  if ('not' in where) return { kind: 'not', part: resolve(where.not) };
  return resolveComparison(scope, where, strictness);
}
