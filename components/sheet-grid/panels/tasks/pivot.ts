import { nothing } from 'lit';
import { fail } from '../../../../src/base/failure.js';
import { pivotOf } from '../../../../src/operations/analysis/pivot-object.js';
import type { PivotReport } from '../../../../src/operations/analysis/pivot-changes.js';
import type { RefreshReport } from '../../../../src/operations/analysis/refresh-pivot.js';
import type { PivotSpec } from '../../../../src/query/group/pivot.js';
import type { FieldInput, MeasureInput } from '../../../../src/query/query-types.js';
import type { ViewAggregate, Where } from '../../../../src/query/view/view-types.js';
import { objectsOf } from '../../../../src/store/looks/objects.js';
import { columnById, findSheet, tableById } from '../../../../src/store/lookup.js';
import type { Column, Table } from '../../../../src/store/tables/table.js';
import { aggregateName } from '../../../../src/values/aggregate-names.js';
import { isDateType } from '../../../../src/values/scalar.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, columnChoices, listField, selectField, textField, type Choices } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, type Menu } from '../widgets/menu-item.js';
import { likelyAmount } from './common-fields.js';

type Key = Exclude<FieldInput, string>;
/** A column, or a formula that a tool has put in its place. */
type Subject = Pick<Key, 'column' | 'formula'>;

const BARE = { isBare: true };

/** The form for a new pivot of `table` or, with `edited`, for one that is there. */
function formFor(
  { strings, screen: { workbook } }: PanelContext,
  table: Table,
  start: Column,
  filter: Where | undefined,
  edited?: PivotSpec,
): Form<PivotReport> {
  const isDate = ({ column = '' }: Key): boolean => isDateType(columnById(table, column)?.type ?? 'any');
  const keysOf = (keys: readonly FieldInput[] = []): Key[] =>
    keys.map((key) => (typeof key === 'string' ? { column: key } : { ...key }));
  const [rows, columns] = [keysOf(edited?.rows), keysOf(edited?.columns)];
  const keyFor = (column: string): Key => ({ column, bucket: isDate({ column }) ? 'month' : undefined });
  const nextKey = (): Key | undefined => {
    const free = [start, ...table.columns].filter(
      ({ id }) => ![...rows, ...columns].some(({ column }) => column === id),
    );
    const column = free.find(({ type }) => type !== 'number') ?? free.at(0);
    return column && keyFor(column.id);
  };
  const nameOf = ({ fn, column }: MeasureInput): string | undefined => {
    const [calculation, header] = [strings.aggregates[fn as ViewAggregate], columnById(table, column ?? '')?.header];
    return header === undefined ? calculation : strings.measureName(calculation, header);
  };
  const named = (measure: MeasureInput): MeasureInput => ({
    ...measure,
    as: measure.fn in strings.aggregates && measure.formula === undefined ? nameOf(measure) : undefined,
  });
  const nextMeasure = (): MeasureInput => {
    const amount = likelyAmount(table, start);
    return named({ fn: amount ? 'sum' : 'count', column: amount?.id });
  };
  const measures = edited?.values.map((measure) => ({ ...measure })) ?? [nextMeasure()];
  const options: { name: string; totals?: boolean; isFiltered?: boolean } = {
    name: '',
    totals: edited?.totals ?? true,
    isFiltered: true,
  };
  if (!edited) rows.push(nextKey() ?? keyFor(start.id));

  const subjectField = (
    { column, formula }: Subject,
    others: Choices<string | undefined>,
    choose: (id?: string) => void,
  ): unknown => {
    const own: Choices<string> = formula === undefined ? [] : [[formula, formula]];
    const binding = {
      get: () => formula ?? column,
      set: (id?: string) => void (id !== (formula ?? column) && choose(id)),
    };
    return selectField<string | undefined>(
      strings.column,
      binding,
      [...own, ...others, ...columnChoices(table.columns)],
      BARE,
    );
  };
  const keyRow = (key: Key): unknown => [
    subjectField(key, [], (id = start.id) => Object.assign(key, keyFor(id), { formula: undefined, as: undefined })),
    isDate(key)
      ? selectField<Key['bucket']>(
          strings.period,
          bind(key, 'bucket'),
          [...choicesOf(strings.periods), [undefined, strings.eachDate]],
          BARE,
        )
      : nothing,
  ];
  const measureRow = (measure: MeasureInput): unknown => {
    const { fn, formula } = measure;
    // A measure keeps its name, and so the id and the look of its column, until it is changed.
    const change = (changes: Partial<MeasureInput>): void =>
      void Object.assign(measure, named({ ...measure, ...changes }));
    const choose = (chosen: MeasureInput['fn']): void => {
      const column = measure.column ?? (chosen === 'count' || formula !== undefined ? undefined : start.id);
      if (chosen !== fn) change({ fn: chosen, column, p: undefined });
    };
    const functions: Choices<MeasureInput['fn']> = [
      ...choicesOf<ViewAggregate>(strings.aggregates),
      ...(fn in strings.aggregates ? [] : [[fn, aggregateName(fn)] as const]),
    ];
    const counted: Choices<undefined> = fn === 'count' || fn === 'share' ? [[undefined, strings.countRows]] : [];
    return [
      selectField(strings.measure, { get: () => fn, set: choose }, functions, BARE),
      subjectField(measure, counted, (column) => change({ column, formula: undefined })),
    ];
  };
  // The operation would take a pivot's name to mean that this pivot is to be replaced.
  const freeName = (): string | undefined => {
    const name = options.name.trim();
    return findSheet(workbook.sheets, name) ? fail('conflict', strings.sheetExists(name)) : name || undefined;
  };
  const keyList = (label: string, items: Key[]): unknown =>
    listField(strings, label, { items, row: keyRow, addLabel: strings.addField, next: nextKey });
  return {
    title: edited ? strings.editPivot : strings.pivot,
    submit: edited ? strings.apply : strings.create,
    isWide: true,
    fields: () => [
      keyList(strings.pivotRows, rows),
      keyList(strings.pivotColumns, columns),
      listField(strings, strings.values, {
        items: measures,
        row: measureRow,
        addLabel: strings.addMeasure,
        next: nextMeasure,
      }),
      edited ? nothing : textField(strings.sheetName, bind(options, 'name')),
      checkField(strings.pivotTotals, bind(options, 'totals')),
      filter ? checkField(edited ? strings.keepCondition : strings.useFilter, bind(options, 'isFiltered')) : nothing,
    ],
    call() {
      const settings = { rows, columns, values: measures, totals: options.totals };
      const where = options.isFiltered ? filter : undefined;
      return edited
        ? ['grid_update_pivot', { ...settings, where: where ?? null }]
        : ['grid_pivot', { ...settings, where, name: freeName() }];
    },
    report: ({ notes = [] }) => notes.join(' '),
  };
}

export function pivotForm(context: PanelContext, start: Column): Form<PivotReport> {
  return formFor(context, context.table, start, context.spec.filter ?? undefined);
}

/** What can be done to the pivots of the sheet that is shown, and to those of its file. */
export function pivotItems(context: PanelContext): Menu[0] {
  const { strings, screen, grid } = context;
  const { sheet, workbook } = screen;
  const pivot = pivotOf(sheet);
  const source = pivot && tableById(workbook, pivot.tableId);
  const refresh = async (): Promise<void> => {
    const result = await context.run('grid_refresh_pivots', { allSheets: true });
    const report = result.ok ? (result.value as RefreshReport) : undefined;
    if (report && !report.note) grid.notify(strings.pivotsRefreshed(report.refreshed.length));
  };
  return [
    pivot && {
      label: `${strings.editPivot}…`,
      icon: ICONS.table,
      tool: 'grid_update_pivot',
      isDisabled: !source,
      run: () => source && context.openForm(formFor(context, source, source.columns[0], pivot.spec.where, pivot.spec)),
    },
    workbook.sheets.some((each) => objectsOf(each, 'filePivot').length > 0) && {
      label: strings.refreshPivots,
      icon: ICONS.table,
      tool: 'grid_refresh_pivots',
      run: refresh,
    },
  ];
}
