import type { WriteReport } from '../../../../src/controller/pipeline/report.js';
import type { Column } from '../../../../src/store/workbook.js';
import type { GridStrings } from '../../strings.js';
import { bind, textField } from '../kit/fields.js';
import type { Form, ToolCall } from '../kit/forms.js';
import type { Shell } from '../kit/shell.js';
import { linesOf } from '../kit/value-text.js';

const update = ({ id }: Column, patch: object): ToolCall => ['grid_update_column', { columnId: id, patch }];

const reportErrors =
  (strings: GridStrings) =>
  ({ errors }: WriteReport): string =>
    errors ? strings.errorResults(errors.count) : '';

export function renameColumnForm({ strings }: Shell, column: Column): Form {
  const values = { header: column.header, description: column.description ?? '' };
  return {
    title: strings.renameColumn,
    submit: strings.save,
    fields: () => [
      textField(strings.name, bind(values, 'header'), { isRequired: true }),
      textField(strings.description, bind(values, 'description')),
    ],
    call: () =>
      update(column, { header: values.header.trim(), description: values.description || (column.description && '') }),
  };
}

/** Makes a column one of choices. `seed` is offered where it has none yet. */
export function choicesForm({ strings }: Shell, column: Column, seed: readonly string[]): Form {
  const values = { lines: (column.options ?? seed).join('\n') };
  return {
    title: strings.editChoices,
    submit: strings.save,
    fields: () => textField(column.header, bind(values, 'lines'), { lines: 8, hint: strings.choicesHint }),
    call: () => update(column, { type: 'select', options: [...new Set(linesOf(values.lines))] }),
  };
}

export function columnFormulaForm({ strings }: Shell, column: Column): Form<WriteReport> {
  const values = { formula: column.formula ?? '' };
  const hint = `${strings.columnFormulaHint} ${column.formula ? strings.formulaRemovalHint : strings.formulaReplacesValues}`;
  return {
    title: strings.columnFormula,
    submit: strings.save,
    isWide: true,
    fields: () => textField(column.header, bind(values, 'formula'), { code: 'formula', placeholder: '=', hint }),
    call: () => update(column, { formula: values.formula.trim() }),
    report: reportErrors(strings),
  };
}

export function newFormulaColumnForm({ strings }: Shell): Form<WriteReport & { columnId: string }> {
  const def = { header: '', formula: '' };
  return {
    title: strings.newFormulaColumn,
    submit: strings.create,
    isWide: true,
    fields: () => [
      textField(strings.name, bind(def, 'header'), { isRequired: true }),
      textField(strings.formula, bind(def, 'formula'), {
        code: 'formula',
        isRequired: true,
        placeholder: '=',
        hint: strings.columnFormulaHint,
      }),
    ],
    call: () => ['grid_add_column', { def }],
    added: ({ columnId }) => [columnId],
    report: reportErrors(strings),
  };
}
