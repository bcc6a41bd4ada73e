import { nothing } from 'lit';
import type { Where } from '../../../../src/query/view/view-types.js';
import type { Column } from '../../../../src/store/tables/table.js';
import { isDateType, type ColumnType } from '../../../../src/values/scalar.js';
import type { PanelContext } from '../panel-context.js';
import { bind, listField, selectField, textField } from '../widgets/fields.js';
import type { Form, FormCall } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';
import {
  clausesOf,
  joinClauses,
  readColumnFilter,
  takesValue,
  writeColumnFilter,
  type FilterCondition,
  type FilterOperator,
} from './column-filter.js';
import { operatorLabel } from './describe.js';
import { ValueChecklist } from './value-list.js';

const FOR_ALL: FilterOperator[] = ['eq', 'neq', 'is_null', 'is_not_null'];
const FOR_TEXT: FilterOperator[] = ['contains', 'not_contains', 'starts_with', 'ends_with'];
const FOR_AMOUNTS: FilterOperator[] = ['gt', 'gte', 'lt', 'lte', 'between'];

function operatorsFor(type: ColumnType): FilterOperator[] {
  if (type === 'number' || isDateType(type)) return [...FOR_AMOUNTS, ...FOR_ALL];
  return [...(type === 'boolean' ? [] : FOR_TEXT), ...FOR_ALL, ...(type === 'any' ? FOR_AMOUNTS : [])];
}

const filterCall = (filter: Where | null): FormCall => ['grid_set_view', { filter }];

/** One column's conditions and values. The rest of the filter stays. */
export function columnFilterForm(context: PanelContext, column: Column): Form {
  const { id, header, type } = column;
  const { strings, screen } = context;
  const notation = { type, locale: screen.locale };
  const filter = readColumnFilter(context.spec.filter, id, notation);
  const values = new ValueChecklist(context, column, joinClauses(filter.rest), filter.values);
  const operators = operatorsFor(type);
  const operand = { isBare: true, placeholder: isDateType(type) ? strings.datePlaceholder : strings.value };
  const row = (condition: FilterCondition): unknown => {
    const choices = [...new Set([...operators, condition.operator])].map(
      (key) => [key, operatorLabel(strings, key, type)] as const,
    );
    return [
      selectField(strings.condition, bind(condition, 'operator'), choices, { isBare: true }),
      takesValue(condition.operator) ? textField(strings.value, bind(condition, 'text'), operand) : nothing,
      condition.operator === 'between' ? textField(strings.upperValue, bind(condition, 'upper'), operand) : nothing,
    ];
  };
  return {
    title: strings.filterColumn(header),
    fields: (refresh) => [
      listField(strings, strings.conditions, {
        items: filter.conditions,
        row,
        addLabel: strings.addCondition,
        next: () => ({ operator: operators[0], text: '', upper: '' }),
      }),
      filter.conditions.length > 1
        ? selectField(strings.match, bind(filter, 'joiner'), choicesOf(strings.matches), { isBare: true })
        : nothing,
      values.render(refresh),
    ],
    call: async () => filterCall(writeColumnFilter({ ...filter, values: await values.choice() }, id, notation)),
    other: { label: strings.clear, call: () => filterCall(joinClauses(filter.rest)) },
  };
}

/** Adds a formula to the filter, or changes the one that is `present`. */
export function formulaFilterForm({ strings, spec }: PanelContext, present?: string): Form {
  const values = { formula: present ?? '=' };
  const rest = clausesOf(spec.filter).filter((clause) => clause !== present);
  return {
    title: strings.filterByFormula,
    fields: () =>
      textField(strings.formula, bind(values, 'formula'), {
        code: 'formula',
        isRequired: true,
        hint: strings.filterFormulaHint,
      }),
    call: () => filterCall(joinClauses([...rest, values.formula.trim().replace(/^=?/, '=')])),
  };
}
