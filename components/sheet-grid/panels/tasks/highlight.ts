import { html, nothing } from 'lit';
import { writeColumns } from '../../../../src/formula/syntax/column-reference.js';
import { highlightsOf, type Highlight } from '../../../../src/operations/visuals/objects.js';
import type { Column } from '../../../../src/store/workbook.js';
import { button } from '../kit/button.js';
import { bind, checkField, fieldGroup, selectField, textField } from '../kit/fields.js';
import type { Form } from '../kit/forms.js';
import { ICONS } from '../kit/icons.js';
import { choicesOf } from '../kit/menu-item.js';
import type { Shell } from '../kit/shell.js';
import { columnField } from './shared.js';

interface Values {
  kind: 'rule' | 'scale' | 'bar';
  column: string;
  condition: string;
  color: string;
  isWholeRow?: boolean;
}

function describeRule(shell: Shell, { where, columnIds = [], scale, bar }: Highlight): string {
  const { highlightKinds } = shell.strings;
  const what = scale
    ? highlightKinds.scale
    : bar
      ? highlightKinds.bar
      : typeof where === 'string'
        ? where
        : JSON.stringify(where);
  return [columnIds.map((id) => shell.headerOf(id)).join(', '), what].filter(Boolean).join(': ');
}

function ruleList(shell: Shell, refresh: () => void): unknown {
  const { strings, screen } = shell;
  const rows = highlightsOf(screen.sheet).map((rule) => {
    const text = describeRule(shell, rule);
    const remove = (): unknown => shell.run('grid_remove_visual', { id: rule.id }).then(refresh);
    return html`<div class="sp-line">
      <span class="sv-rule" title=${text}>${text}</span
      >${button(strings.highlightRemove(text), remove, { icon: ICONS.trash })}
    </div>`;
  });
  return rows.length > 0 ? fieldGroup(strings.highlightRules, rows) : nothing;
}

export function highlightForm(shell: Shell, start: Column): Form<{ rowsMatching: number }> {
  const { strings } = shell;
  const cell = writeColumns({ columns: [start.header], isThisRow: true });
  const values: Values = {
    kind: 'rule',
    column: start.id,
    condition: start.type === 'number' ? `=${cell}<0` : `=${cell}=""`,
    color: '#ffe9a8',
    isWholeRow: false,
  };
  const isRule = (): boolean => values.kind === 'rule';
  const isWholeRow = (): boolean => isRule() && values.isWholeRow === true;
  return {
    title: strings.highlight,
    submit: strings.create,
    hasPreview: true,
    fields: (refresh) => [
      selectField(strings.highlightKind, bind(values, 'kind'), choicesOf(strings.highlightKinds)),
      isWholeRow() ? nothing : columnField(shell, values),
      isRule()
        ? [
            textField(strings.highlightCondition, bind(values, 'condition'), { code: 'formula', isRequired: true }),
            textField(strings.highlightColor, bind(values, 'color'), { type: 'color' }),
            checkField(strings.highlightWholeRow, bind(values, 'isWholeRow')),
          ]
        : nothing,
      ruleList(shell, refresh),
    ],
    call: () => [
      'grid_add_highlight',
      {
        columns: isWholeRow() ? undefined : [values.column],
        ...(isRule() ? { where: values.condition, background: values.color } : { [values.kind]: true }),
      },
    ],
    report: ({ rowsMatching }) => strings.highlightMatches(rowsMatching),
  };
}
