import { nothing } from 'lit';
import type { AiColumnReport } from '../../../../src/operations/ai-column/fill.js';
import type { Column } from '../../../../src/store/tables/table.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checklistField, columnChoices, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';
import { splitLines } from '../widgets/value-text.js';
import { defaultScope, scopeField } from './common-fields.js';

export function aiColumnForm(context: PanelContext, start: Column): Form<AiColumnReport> {
  const { strings } = context;
  const sendable = context.table.columns.filter(({ agentReadable }) => agentReadable !== false);
  const values = {
    prompt: '',
    columns: sendable.includes(start) ? [start.id] : [],
    into: '',
    type: 'text' as keyof typeof strings.aiTypes,
    options: '',
    scope: defaultScope(context),
  };
  return {
    title: strings.aiColumn,
    submit: strings.aiStart,
    runsAlone: true,
    fields: () => [
      textField(strings.aiPrompt, bind(values, 'prompt'), {
        lines: 3,
        isProse: true,
        placeholder: strings.aiPromptExample,
        isRequired: true,
      }),
      checklistField(strings, strings.aiColumns, bind(values, 'columns'), columnChoices(sendable)),
      textField(strings.aiInto, bind(values, 'into'), { hint: strings.aiIntoHint, isRequired: true }),
      selectField(strings.aiType, bind(values, 'type'), choicesOf(strings.aiTypes)),
      values.type === 'select'
        ? textField(strings.aiOptions, bind(values, 'options'), { lines: 3, isRequired: true })
        : nothing,
      scopeField(context, values),
    ],
    call() {
      const { type, options, ...rest } = values;
      const choices = splitLines(options).map((line) => line.trim());
      return ['grid_ai_column', { ...rest, ...(type === 'select' ? { options: choices } : { type }) }];
    },
    added: ({ columnId }) => [columnId],
    report: ({ rowsAffected, rowsLeft, stopped }) => strings.aiReport(rowsAffected, rowsLeft, stopped),
  };
}
