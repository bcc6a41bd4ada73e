import { html, nothing } from 'lit';
import { writeColumns } from '../../../../src/formula/syntax/column-reference.js';
import { highlightsOf, tableOfVisual, type Highlight } from '../../../../src/operations/visuals/objects.js';
import { requireColumn } from '../../../../src/store/lookup.js';
import type { Column } from '../../../../src/store/tables/table.js';
import { describeWhere } from '../filter/describe.js';
import type { PanelContext } from '../panel-context.js';
import { button } from '../widgets/button.js';
import {
  bind,
  checkField,
  columnChoices,
  fieldGroup,
  selectField,
  textField,
  type Binding,
} from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf } from '../widgets/menu-item.js';
import { holdsNumbers } from './common-fields.js';

interface Values {
  kind: 'rule' | 'scale' | 'bar';
  column: string;
  /** Until the person types a condition, a default for the chosen column is used. */
  condition?: string;
  color: string;
  isWholeRow?: boolean;
}

const DEFAULT_FILL = '#ffe9a8';

/** A condition to start from. */
function conditionFor({ header, type }: Column): string {
  const cell = writeColumns({ columns: [header], isThisRow: true });
  return type === 'number' ? `=${cell}<0` : `=${cell}=""`;
}

function describeRule(context: PanelContext, { where, columnIds = [], scale, bar }: Highlight): string {
  const { highlightKinds } = context.strings;
  const what = scale ? highlightKinds.scale : bar ? highlightKinds.bar : where && describeWhere(context, where);
  return [columnIds.map((id) => context.headerOf(id)).join(', '), what].filter(Boolean).join(': ');
}

function ruleList(context: PanelContext, refresh: () => void): unknown {
  const { strings, screen } = context;
  const rows = highlightsOf(screen.sheet)
    .filter((rule) => tableOfVisual(screen.sheet, rule) === context.table)
    .map((rule) => {
      const text = describeRule(context, rule);
      const remove = (): unknown => context.run('grid_remove_visual', { id: rule.id }).then(refresh);
      return html`<div class="sp-line">
        <span class="sv-rule" title=${text}>${text}</span
        >${button(strings.highlightRemove(text), remove, { icon: ICONS.trash })}
      </div>`;
    });
  return rows.length > 0 ? fieldGroup(strings.highlightRules, rows) : nothing;
}

export function highlightForm(context: PanelContext, start: Column): Form<{ rowsMatching: number }> {
  const { strings } = context;
  const { table } = context;
  const values: Values = { kind: 'rule', column: start.id, color: DEFAULT_FILL, isWholeRow: false };
  const amounts = table.columns.filter(holdsNumbers);
  const kinds = choicesOf(strings.highlightKinds).filter(([kind]) => kind === 'rule' || amounts.length > 0);
  const kind: Binding<Values['kind']> = {
    get: () => values.kind,
    set(chosen) {
      values.kind = chosen;
      if (chosen !== 'rule' && !amounts.some(({ id }) => id === values.column)) values.column = amounts[0].id;
    },
  };
  const condition: Binding<string> = {
    get: () => values.condition ?? conditionFor(requireColumn(table, values.column)),
    set: (typed) => void (values.condition = typed),
  };
  const isRule = (): boolean => values.kind === 'rule';
  const isWholeRow = (): boolean => isRule() && values.isWholeRow === true;
  return {
    title: strings.highlight,
    submit: strings.create,
    hasPreview: true,
    fields: (refresh) => [
      selectField(strings.highlightKind, kind, kinds),
      isWholeRow()
        ? nothing
        : selectField(strings.column, bind(values, 'column'), columnChoices(isRule() ? table.columns : amounts)),
      isRule()
        ? [
            textField(strings.highlightCondition, condition, { code: 'formula', isRequired: true }),
            textField(strings.highlightColor, bind(values, 'color'), { type: 'color' }),
            checkField(strings.highlightWholeRow, bind(values, 'isWholeRow')),
          ]
        : nothing,
      ruleList(context, refresh),
    ],
    call: () => [
      'grid_add_highlight',
      {
        columns: isWholeRow() ? undefined : [values.column],
        ...(isRule() ? { where: condition.get(), background: values.color } : { [values.kind]: true }),
      },
    ],
    report: ({ rowsMatching }) => strings.highlightMatches(rowsMatching),
  };
}
