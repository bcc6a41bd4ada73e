import type { WriteReport } from '../../../../src/operations/write-report.js';
import type { Column } from '../../../../src/store/tables/table.js';
import { columnLabel } from '../../ranges.js';
import type { GridStrings } from '../../strings.js';
import type { PanelContext } from '../panel-context.js';
import { bind, textField } from '../widgets/fields.js';
import type { Form, FormCall } from '../widgets/forms.js';
import { splitLines } from '../widgets/value-text.js';

const update = ({ id }: Column, patch: object): FormCall => ['grid_update_column', { columnId: id, patch }];

const reportErrors =
  (strings: GridStrings) =>
  ({ errors }: WriteReport): string =>
    errors ? strings.errorResults(errors.count) : '';

export function renameColumnForm({ strings }: PanelContext, column: Column): Form {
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

/** Edits the cell in row 1 that names a column beside a fixed table. */
export function renameLooseColumnForm({ strings, screen }: PanelContext, index: number): Form {
  const slot = screen.sheet.order.slotAt(0);
  const values = {
    range: `${columnLabel(screen, index)}1`,
    text: screen.editTextAt(slot, screen.columnAt(slot, screen.columns[index])),
  };
  return {
    title: strings.renameColumn,
    submit: strings.save,
    fields: () => textField(strings.name, bind(values, 'text')),
    call: () => ['grid_enter_text', values],
  };
}

/** Makes a column one of choices. `seed` is offered where it has none yet. */
export function choicesForm({ strings }: PanelContext, column: Column, seed: readonly string[]): Form {
  const values = { lines: (column.options ?? seed).join('\n') };
  return {
    title: strings.editChoices,
    submit: strings.save,
    fields: () => textField(column.header, bind(values, 'lines'), { lines: 8, hint: strings.choicesHint }),
    call: () => update(column, { type: 'select', options: [...new Set(splitLines(values.lines))] }),
  };
}

export function columnFormulaForm({ strings }: PanelContext, column: Column): Form<WriteReport> {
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

export function newFormulaColumnForm({ strings }: PanelContext): Form<WriteReport & { columnId: string }> {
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
