import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { quote } from '../../values/names.js';
import { OPS, type Comparison, type Op, type Where } from '../view/view-types.js';

const SHAPE =
  'A condition is { column, op, value }, { and: […] }, { or: […] }, { not: … } or a formula such as "=[@a]>1".';

const OTHER_SPELLINGS: Partial<Record<Op, readonly string[]>> = {
  eq: ['=', '==', 'equals', 'equal', 'is'],
  neq: ['!=', '<>', 'ne', 'notequals', 'notequal'],
  lt: ['<', 'lessthan', 'before'],
  lte: ['<=', 'le'],
  gt: ['>', 'greaterthan', 'after'],
  gte: ['>=', 'ge'],
  contains: ['includes'],
  not_in: ['nin'],
  is_null: ['isblank', 'blank'],
  is_not_null: ['isnotblank', 'notblank', 'notnull'],
};

function parseOp(op: unknown): Op {
  const squeeze = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const name = typeof op === 'string' ? squeeze(op) : '';
  const found = OPS.find((known) => squeeze(known) === name || OTHER_SPELLINGS[known]?.includes(name));
  const problem = op === undefined ? 'A condition needs an op' : `There is no op ${quote(op)}`;
  return found ?? fail('invalid_argument', `${problem}. Use one of: ${OPS.join(', ')}.`);
}

function parseComparison(fields: Record<string, unknown>): Comparison {
  const { columnId, column = columnId, operator, op = operator, values, value = values, ...rest } = fields;
  const [unknown] = Object.keys(rest).filter((key) => rest[key] !== null && rest[key] !== undefined);
  if (unknown !== undefined)
    fail('invalid_argument', `A condition can't have the field ${quote(unknown)} here. ${SHAPE}`);
  if (typeof column !== 'string') fail('invalid_argument', `A condition needs a column. ${SHAPE}`);
  // A copy, so that the caller can't change a filter that is set.
  const copy: unknown = Array.isArray(value) ? [...value] : value;
  return value === undefined ? { column, op: parseOp(op) } : { column, op: parseOp(op), value: copy };
}

/** Checks the shape of a condition that comes from outside. A list of conditions means all of them. */
export function parseWhere(input: unknown, depth = 1): Where {
  checkLimit('nestingDepth', depth, 'Flatten the condition.');
  if (typeof input === 'string') return input;
  if (typeof input !== 'object' || input === null) return fail('invalid_argument', SHAPE);
  const fields = (Array.isArray(input) ? { and: input } : input) as Record<string, unknown>;
  const [key, ...others] = Object.keys(fields).filter((name) => fields[name] !== null && fields[name] !== undefined);
  if (others.length > 0) return parseComparison(fields);
  const content = fields[key];
  if (key === 'not') return { not: parseWhere(content, depth + 1) };
  if (key === 'formula' && typeof content === 'string') return content;
  if (key !== 'and' && key !== 'or') return parseComparison(fields);
  // An empty "and" would pass every row, which is never what a caller who deletes or updates meant.
  if (!Array.isArray(content) || content.length === 0)
    fail('invalid_argument', `"${key}" takes a list of at least one condition.`);
  const operands = content.map((item) => parseWhere(item, depth + 1));
  return key === 'and' ? { and: operands } : { or: operands };
}
