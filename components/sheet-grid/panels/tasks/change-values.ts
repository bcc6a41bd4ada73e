import { nothing } from 'lit';
import { writeColumns } from '../../../../src/formula/syntax/column-reference.js';
import type { WriteReport } from '../../../../src/operations/write-report.js';
import { requireColumn } from '../../../../src/store/lookup.js';
import type { Column } from '../../../../src/store/tables/table.js';
import { joinClauses } from '../filter/column-filter.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';
import { columnField, defaultScope, scopeField } from './common-fields.js';

const TEXT_CHANGES = {
  trim: (cell: string): string => `=TRIM(${cell})`,
  proper: (cell: string): string => `=PROPER(TRIM(${cell}))`,
  upper: (cell: string): string => `=UPPER(${cell})`,
  lower: (cell: string): string => `=LOWER(${cell})`,
};

/** Rewrites a column's values in place: tidies its text, or computes each anew. A cell's own formula is spared. */
export function changeValuesForm(context: PanelContext, start: Column): Form<WriteReport> {
  const { strings } = context;
  const { table } = context;
  const values = {
    column: start.id,
    change: (start.type === 'number' ? 'formula' : 'trim') as keyof typeof strings.changes,
    formula: '',
    // In arithmetic a blank counts as 0, and would become one.
    sparesBlanks: true as boolean | undefined,
    scope: defaultScope(context),
  };
  return {
    title: strings.changeValues,
    hasPreview: true,
    fields: () => [
      columnField(context, values),
      selectField(strings.change, bind(values, 'change'), choicesOf(strings.changes)),
      values.change === 'formula'
        ? [
            textField(strings.formula, bind(values, 'formula'), {
              code: 'formula',
              isRequired: true,
              placeholder: '=',
              hint: strings.changeFormulaHint,
            }),
            checkField(strings.spareBlanks, bind(values, 'sparesBlanks')),
          ]
        : nothing,
      scopeField(context, values),
    ],
    call() {
      const { column, change, sparesBlanks, scope } = values;
      const cell = writeColumns({ columns: [column], isThisRow: true });
      const formula = change === 'formula' ? values.formula : TEXT_CHANGES[change](cell);
      const conditions = [
        // A text function would turn blanks and numbers into text.
        change === 'formula' ? sparesBlanks && `=NOT(ISBLANK(${cell}))` : `=ISTEXT(${cell})`,
        requireColumn(table, column).formulas.size > 0 && `=NOT(ISFORMULA(${cell}))`,
      ];
      const where = joinClauses(conditions.filter((condition) => typeof condition === 'string')) ?? undefined;
      return ['grid_update_rows', { scope, where, set: [{ column, formula }] }];
    },
    report: ({ rowsAffected, rowsChanged = rowsAffected, errors }) =>
      [strings.cellsChanged(rowsChanged), ...(errors ? [strings.errorResults(errors.count)] : [])].join(' '),
  };
}
