import { withColumnIds } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import { conditionColumn } from './condition-column.js';
import type { Comparison, Where } from '../view/view-types.js';

/** The condition with every column named by its id, so that it can be kept while headers change. */
export function whereWithIds(scope: FormulaScope, where: Where): Where {
  if (typeof where === 'string') return withColumnIds(where, scope);
  if ('and' in where) return { and: where.and.map((operand) => whereWithIds(scope, operand)) };
  if ('or' in where) return { or: where.or.map((operand) => whereWithIds(scope, operand)) };
  if ('not' in where) return { not: whereWithIds(scope, where.not) };
  return { ...where, column: conditionColumn(scope.table, where.column).id };
}

/** The comparisons and formulas that a condition is made of. */
export function leavesOf(where: Where): (Comparison | string)[] {
  if (typeof where === 'string' || 'column' in where) return [where];
  return ('not' in where ? [where.not] : 'and' in where ? where.and : where.or).flatMap(leavesOf);
}
