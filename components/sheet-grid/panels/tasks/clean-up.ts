import { nothing } from 'lit';
import { fail } from '../../../../src/base/failure.js';
import type { ConvertReport } from '../../../../src/operations/clean-up/convert-column.js';
import type { FillReport } from '../../../../src/operations/clean-up/fill-blanks.js';
import type { SplitReport } from '../../../../src/operations/clean-up/split-column.js';
import type { WriteReport } from '../../../../src/operations/write-report.js';
import { requireColumn } from '../../../../src/store/lookup.js';
import { ID_COLUMN, type Column } from '../../../../src/store/tables/table.js';
import { isDateType, type ColumnType } from '../../../../src/values/scalar.js';
import type { GridStrings } from '../../strings.js';
import { typedValue } from '../filter/column-filter.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, checklistField, columnChoices, note, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';
import { columnField, defaultScope, reportOf, scopeField } from './common-fields.js';

const SEPARATORS = { space: ' ', comma: ',', semicolon: ';', hyphen: '-' };
/** One locale for each way of writing numbers. */
const NUMBER_LOCALES = ['en-US', 'de-DE', 'fr-FR', 'de-CH'];

export function removeDuplicatesForm(context: PanelContext): Form<WriteReport> {
  const { strings } = context;
  const columns = context.table.columns.filter(({ id }) => id !== ID_COLUMN);
  const values = { duplicatesBy: columns.map(({ id }) => id), scope: defaultScope(context) };
  return {
    title: strings.removeDuplicates,
    submit: strings.remove,
    hasPreview: true,
    fields: () => [
      note(strings.duplicatesHint),
      checklistField(strings, strings.columns, bind(values, 'duplicatesBy'), columnChoices(columns)),
      scopeField(context, values),
    ],
    call: () =>
      values.duplicatesBy.length > 0 ? ['grid_delete_rows', values] : fail('invalid_argument', strings.chooseColumn),
    report: ({ rowsAffected }) => strings.rowsRemoved(rowsAffected),
  };
}

export function splitForm(context: PanelContext, { id }: Column): Form<SplitReport> {
  const { strings } = context;
  const values = {
    column: id,
    separator: 'space' as keyof GridStrings['separators'],
    other: '',
    names: '',
    isFromEnd: false as boolean | undefined,
  };
  return {
    title: strings.split,
    hasPreview: true,
    fields: () => [
      columnField(context, values),
      selectField(strings.separator, bind(values, 'separator'), choicesOf(strings.separators)),
      values.separator === 'other'
        ? textField(strings.separators.other, bind(values, 'other'), { isRequired: true })
        : nothing,
      textField(strings.splitInto, bind(values, 'names'), { hint: strings.splitIntoHint }),
      checkField(strings.splitFromEnd, bind(values, 'isFromEnd')),
    ],
    call() {
      const { column, separator, other, names, isFromEnd } = values;
      const into = names.split(',').flatMap((name) => name.trim() || []);
      const at = separator === 'other' ? other : SEPARATORS[separator];
      return [
        'grid_split_column',
        { column, separator: at, from: isFromEnd ? 'end' : 'start', ...(into.length > 0 && { into }) },
      ];
    },
    added: ({ columnIds }) => columnIds,
    report: ({ columnIds, fewerParts, moreParts }) =>
      reportOf(
        strings,
        strings.columnsAdded(columnIds.length),
        [strings.fewerParts, fewerParts],
        [strings.moreParts, moreParts],
      ),
  };
}

export function fillBlanksForm(context: PanelContext, { id }: Column): Form<FillReport> {
  const { strings, screen } = context;
  const { table } = context;
  const { locale } = screen;
  const values = {
    column: id,
    method: 'down' as keyof GridStrings['fillMethods'],
    text: '',
    scope: defaultScope(context),
  };
  return {
    title: strings.fillBlanks,
    hasPreview: true,
    fields: () => [
      columnField(context, values),
      selectField(strings.fillWith, bind(values, 'method'), choicesOf(strings.fillMethods)),
      values.method === 'value' ? textField(strings.value, bind(values, 'text'), { isRequired: true }) : nothing,
      scopeField(context, values),
    ],
    call() {
      const { column, method, text, scope } = values;
      const value = typedValue(text, { type: requireColumn(table, column).type, locale });
      return ['grid_fill_blanks', { columns: [column], method, scope, ...(method === 'value' && { value }) }];
    },
    report: ({ cellsChanged, unfilled }) =>
      reportOf(strings, strings.cellsChanged(cellsChanged), [strings.stillBlank, unfilled]),
  };
}

export function convertForm(context: PanelContext, column: Column): Form<ConvertReport> {
  const { strings, screen } = context;
  const values = {
    column: column.id,
    type: (column.type === 'text' || column.type === 'any' ? 'number' : column.type) as ColumnType,
    locale: screen.locale,
    dateOrder: 'auto' as keyof GridStrings['dateOrders'],
  };
  const byExample = new Map(
    [...NUMBER_LOCALES, screen.locale].map((locale) => [(1234567.89).toLocaleString(locale), locale]),
  );
  const notations = [...byExample].map(([text, locale]) => [locale, text] as const);
  return {
    title: strings.convert,
    hasPreview: true,
    fields: () => [
      columnField(context, values),
      selectField(strings.columnType, bind(values, 'type'), choicesOf(strings.columnTypes)),
      values.type === 'number' ? selectField(strings.writtenAs, bind(values, 'locale'), notations) : nothing,
      isDateType(values.type)
        ? selectField(strings.dateOrder, bind(values, 'dateOrder'), choicesOf(strings.dateOrders))
        : nothing,
    ],
    call() {
      const { type, locale, dateOrder } = values;
      const reading = type === 'number' ? { locale } : isDateType(type) && dateOrder !== 'auto' && { dateOrder };
      return ['grid_convert_column', { column: values.column, type, ...reading }];
    },
    report: ({ cellsChanged, unconverted, dateOrder }) =>
      reportOf(strings, strings.cellsChanged(cellsChanged), [strings.unconverted, unconverted]) +
      (dateOrder ? ` ${strings.dateOrder}: ${strings.dateOrders[dateOrder]}.` : ''),
  };
}
