import { nothing } from 'lit';
import { fail } from '../../../../src/base/failure.js';
import type { PivotReport } from '../../../../src/operations/analysis/pivot.js';
import type { Period } from '../../../../src/query/query-types.js';
import type { ViewAggregate } from '../../../../src/query/view/view-types.js';
import { columnById, findSheet } from '../../../../src/store/lookup.js';
import type { Column } from '../../../../src/store/tables/table.js';
import { isDateType } from '../../../../src/values/scalar.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, columnChoices, listField, selectField, textField, type Choices } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';
import { likelyAmount } from './common-fields.js';

interface Key {
  column: string;
  bucket: Period;
}

interface Measure {
  fn: ViewAggregate;
  /** With no column, the pivot counts rows. */
  column: string | undefined;
}

const BARE = { isBare: true };

export function pivotForm(
  { strings, table, spec, screen: { workbook } }: PanelContext,
  start: Column,
): Form<PivotReport> {
  const choices = columnChoices(table.columns);
  const isDate = ({ column }: Key): boolean => isDateType(columnById(table, column)?.type ?? 'any');
  const [rows, columns]: Key[][] = [[], []];
  const nextKey = (): Key | undefined => {
    const free = [start, ...table.columns].filter(
      ({ id }) => ![...rows, ...columns].some(({ column }) => column === id),
    );
    const column = free.find(({ type }) => type !== 'number') ?? free.at(0);
    return column && { column: column.id, bucket: 'month' };
  };
  const nextMeasure = (): Measure => {
    const amount = likelyAmount(table, start);
    return { fn: amount ? 'sum' : 'count', column: amount?.id };
  };
  const measures = [nextMeasure()];
  const options: { name: string; totals?: boolean; isFiltered?: boolean } = {
    name: '',
    totals: true,
    isFiltered: true,
  };
  rows.push(nextKey() ?? { column: start.id, bucket: 'month' });

  const keyRow = (key: Key): unknown => [
    selectField(strings.column, bind(key, 'column'), choices, BARE),
    isDate(key) ? selectField(strings.period, bind(key, 'bucket'), choicesOf(strings.periods), BARE) : nothing,
  ];
  const measureRow = (measure: Measure): unknown => {
    if (measure.fn !== 'count') measure.column ??= start.id;
    const counted: Choices<string | undefined> = measure.fn === 'count' ? [[undefined, strings.countRows]] : [];
    return [
      selectField(strings.measure, bind(measure, 'fn'), choicesOf<ViewAggregate>(strings.aggregates), BARE),
      selectField(strings.column, bind(measure, 'column'), [...counted, ...choices], BARE),
    ];
  };
  // The operation would take a pivot's name to mean that this pivot is to be replaced.
  const freeName = (): string | undefined => {
    const name = options.name.trim();
    return findSheet(workbook.sheets, name) ? fail('conflict', strings.sheetExists(name)) : name || undefined;
  };
  const named = ({ fn, column }: Measure): object => {
    const header = column === undefined ? undefined : columnById(table, column)?.header;
    return {
      fn,
      column,
      as: header === undefined ? strings.aggregates[fn] : strings.measureName(strings.aggregates[fn], header),
    };
  };
  const written = (keys: Key[]): unknown[] => keys.map((key) => (isDate(key) ? key : key.column));
  return {
    title: strings.pivot,
    submit: strings.create,
    isWide: true,
    fields: () => [
      listField(strings, strings.pivotRows, { items: rows, row: keyRow, addLabel: strings.addField, next: nextKey }),
      listField(strings, strings.pivotColumns, {
        items: columns,
        row: keyRow,
        addLabel: strings.addField,
        next: nextKey,
      }),
      listField(strings, strings.values, {
        items: measures,
        row: measureRow,
        addLabel: strings.addMeasure,
        next: nextMeasure,
      }),
      textField(strings.sheetName, bind(options, 'name')),
      checkField(strings.pivotTotals, bind(options, 'totals')),
      spec.filter ? checkField(strings.useFilter, bind(options, 'isFiltered')) : nothing,
    ],
    call: () => [
      'grid_pivot',
      {
        rows: written(rows),
        columns: written(columns),
        values: measures.map(named),
        totals: options.totals,
        name: freeName(),
        where: (options.isFiltered && spec.filter) || undefined,
      },
    ],
    report: ({ notes = [] }) => notes.join(' '),
  };
}
