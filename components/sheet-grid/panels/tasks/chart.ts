import { nothing } from 'lit';
import type { ChartType } from '../../../../src/operations/visuals/objects.js';
import type { Period } from '../../../../src/query/query-types.js';
import type { ViewAggregate } from '../../../../src/query/view/view-types.js';
import { columnById } from '../../../../src/store/lookup.js';
import type { Column } from '../../../../src/store/tables/table.js';
import { isDateType } from '../../../../src/values/scalar.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, columnChoices, selectField, textField, type Binding } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';
import { holdsNumbers, likelyAmount } from './common-fields.js';

interface Values {
  type: ChartType;
  x: string;
  bucket: Period;
  fn: ViewAggregate;
  /** When it is empty, the chart counts rows. */
  y: string;
  by: string;
  title: string;
  isFiltered?: boolean;
}

/** Whether a column can go along the x axis of a type of chart. */
function fitsAxis(type: ChartType, column: Column): boolean {
  if (type === 'scatter') return holdsNumbers(column) || isDateType(column.type);
  return type !== 'histogram' || holdsNumbers(column);
}

export function chartForm({ strings, table, spec }: PanelContext, start: Column): Form {
  const amount = likelyAmount(table, start);
  const columns = [start, ...table.columns];
  const key = columns.find(({ type }) => type !== 'number') ?? columns.find((column) => column !== amount) ?? start;
  const values: Values = {
    type: isDateType(key.type) ? 'line' : 'bar',
    x: key.id,
    bucket: 'month',
    fn: 'sum',
    y: amount && amount !== key ? amount.id : '',
    by: '',
    title: '',
    isFiltered: true,
  };
  const choices = columnChoices(table.columns);
  const numbers = columnChoices(table.columns.filter(holdsNumbers));
  const isGrouped = (): boolean => values.type !== 'scatter' && values.type !== 'histogram';
  const isByPeriod = (): boolean => isGrouped() && isDateType(columnById(table, values.x)?.type ?? 'any');
  const hasY = (): boolean => values.type !== 'histogram';
  const hasSeries = (): boolean => hasY() && values.type !== 'pie';
  const xColumns = (): Column[] => table.columns.filter((column) => fitsAxis(values.type, column));
  const types = choicesOf(strings.chartTypes).filter(
    ([type]) => numbers.length > 0 || (type !== 'scatter' && type !== 'histogram'),
  );
  const chartType: Binding<ChartType> = {
    get: () => values.type,
    set(type) {
      values.type = type;
      if (type === 'scatter') values.y ||= numbers[0][0];
      if (xColumns().some(({ id }) => id === values.x)) return;
      values.x = hasY() ? (numbers.find(([id]) => id !== values.y) ?? numbers[0])[0] : values.y || numbers[0][0];
    },
  };
  return {
    title: strings.chart,
    submit: strings.create,
    fields: () => [
      selectField(strings.chartType, chartType, types),
      selectField(strings.chartX, bind(values, 'x'), columnChoices(xColumns())),
      isByPeriod() ? selectField(strings.period, bind(values, 'bucket'), choicesOf(strings.periods)) : nothing,
      hasY()
        ? selectField(strings.chartY, bind(values, 'y'), isGrouped() ? [['', strings.countRows], ...numbers] : numbers)
        : nothing,
      isGrouped() && values.y
        ? selectField(strings.measure, bind(values, 'fn'), choicesOf<ViewAggregate>(strings.aggregates))
        : nothing,
      hasSeries()
        ? selectField(strings.chartBy, bind(values, 'by'), [['', strings.chartNoSeries], ...choices])
        : nothing,
      textField(strings.chartName, bind(values, 'title')),
      spec.filter ? checkField(strings.useFilter, bind(values, 'isFiltered')) : nothing,
    ],
    call: () => [
      'grid_add_chart',
      {
        type: values.type,
        x: { column: values.x, bucket: isByPeriod() ? values.bucket : undefined },
        y: hasY() && values.y ? { fn: values.fn, column: values.y } : undefined,
        by: (hasSeries() && values.by) || undefined,
        title: values.title.trim() || undefined,
        where: (values.isFiltered && spec.filter) || undefined,
      },
    ],
  };
}
