import type { Comparison, Op, Where } from '../../../../src/query/view/view-types.js';
import { columnById } from '../../../../src/store/lookup.js';
import { isDateType, type ColumnType, type Value } from '../../../../src/values/scalar.js';
import { displayText } from '../../../../src/values/text.js';
import type { GridStrings } from '../../strings.js';
import type { PanelContext } from '../panel-context.js';
import { textOfValue } from '../widgets/value-text.js';
import { takesValue, type FilterOperator } from './column-filter.js';

const VALUES_NAMED = 3;

export function operatorLabel(strings: GridStrings, operator: FilterOperator | Op, type: ColumnType): string {
  return { ...strings.operators, ...(isDateType(type) && strings.dateOperators) }[operator];
}

function describeComparison(
  context: PanelContext,
  { column, op, value }: Comparison,
  operator: FilterOperator | Op = op,
): string {
  const { strings, screen, table } = context;
  const { type = 'any' } = columnById(table, column) ?? {};
  const values = takesValue(op) ? ([value].flat() as Value[]) : [];
  const textOf = (item: Value): string =>
    typeof item === 'number' ? displayText(item, { type, locale: screen.locale }) : textOfValue(item) || strings.blank;
  const isCounted = values.length > VALUES_NAMED || (op === 'in' && values.length === 0);
  const operand = isCounted
    ? strings.valueCount(values.length)
    : values.map(textOf).join(op === 'between' ? ` ${strings.joiners.and} ` : ', ');
  return `${context.headerOf(column)} ${operatorLabel(strings, operator, type)} ${operand}`.trim();
}

/** A condition in words. */
export function describeWhere(context: PanelContext, where: Where, isNested = false): string {
  const { joiners } = context.strings;
  if (typeof where === 'string') return where;
  if ('column' in where) return describeComparison(context, where);
  if ('not' in where) {
    const { not } = where;
    const isContains = typeof not === 'object' && 'op' in not && not.op === 'contains';
    return isContains
      ? describeComparison(context, not, 'not_contains')
      : `${joiners.not} (${describeWhere(context, not)})`;
  }
  const [clauses, joiner] = 'and' in where ? [where.and, joiners.and] : [where.or, joiners.or];
  const text = clauses.map((clause) => describeWhere(context, clause, true)).join(` ${joiner} `);
  return isNested ? `(${text})` : text;
}
