import { nothing } from 'lit';
import { isSameData } from '../../../src/base/same.js';
import { chartAsInput } from '../../../src/operations/visuals/chart-content.js';
import type { SeriesInput } from '../../../src/operations/visuals/chart-input.js';
import type { Chart } from '../../../src/operations/visuals/objects.js';
import type { ChartDrawing } from '../../../src/store/looks/drawings.js';
import type { Grid } from '../grid.js';
import { inputOf, lookFields, rangeFields, typeField, type ChartValues } from '../panels/tasks/cell-chart.js';
import { bind, checkField, listField, selectField, textField } from '../panels/widgets/fields.js';
import type { Form } from '../panels/widgets/forms.js';

interface SeriesRow {
  name: string;
  values: string;
  type: SeriesInput['type'];
  secondAxis?: boolean;
  color: string;
}

/** What a colour field shows for a series that has no colour of its own. */
const NO_COLOR = '#808080';
const SERIES_TYPES = ['column', 'line', 'area'] as const;

function queryChartForm({ strings }: Grid, { id, type, title = '', isStacked = false }: Chart): Form {
  const values: { type: Chart['type']; title: string; stacked?: boolean } = { type, title, stacked: isStacked };
  const types = (['bar', 'line', 'area'] as const).map((name) => [name, strings.chartTypes[name]] as const);
  const canVary = types.some(([name]) => name === type);
  return {
    title: strings.chartEdit,
    fields: () => [
      canVary ? selectField<Chart['type']>(strings.chartType, bind(values, 'type'), types) : nothing,
      textField(strings.chartName, bind(values, 'title')),
      canVary ? checkField(strings.chartStackings.stacked, bind(values, 'stacked')) : nothing,
    ],
    call: () => ['grid_update_chart', canVary ? { id, ...values } : { id, title: values.title }],
  };
}

/** Sends only what the person changes, so that all else of a file's chart stays. */
export function editChartForm(grid: Grid, chart: ChartDrawing | Chart): Form {
  if (chart.kind === 'chart') return queryChartForm(grid, chart);
  const { strings, screen } = grid;
  const { series, stacked, ...given } = chartAsInput({ workbook: screen.drafted, sheet: screen.sheet }, chart);
  const shared = (key: 'labels' | 'markers'): boolean | undefined =>
    series.every((one) => one[key]) ? true : series.some((one) => one[key]) ? undefined : false;
  const start: ChartValues & { categories: string } = {
    type: given.type,
    range: '',
    seriesIn: 'auto',
    stacking: stacked === true ? 'stacked' : stacked || 'none',
    title: given.title ?? '',
    xTitle: given.xTitle ?? '',
    yTitle: given.yTitle ?? '',
    legend: given.legend ?? 'none',
    labels: shared('labels'),
    markers: shared('markers'),
    trendline: (series.find(({ trendline }) => trendline)?.trendline as ChartValues['trendline'] | undefined) ?? 'none',
    totals: given.totals?.join(', ') ?? '',
    categories: given.categories ?? '',
  };
  const values = { ...start };
  const rowOf = ({ name = '', values = '', type, secondAxis = false, color }: SeriesInput): SeriesRow => ({
    name,
    values,
    type,
    secondAxis,
    color: color?.startsWith('#') ? color : NO_COLOR,
  });
  const rows = series.map(rowOf);
  const before = new Map(rows.map((row) => [row, { ...row }]));
  const isCombined = (): boolean => values.type === 'combined';
  const typeChoices = [
    [undefined, strings.chartType] as const,
    ...SERIES_TYPES.map((type) => [type, strings.plotTypes[type]] as const),
  ];
  const bare = { isBare: true };
  const seriesFields = (): unknown[] => [
    textField(strings.chartCategories, bind(values, 'categories')),
    listField(strings, strings.chartSeriesList, {
      items: rows,
      addLabel: strings.chartSeriesAdd,
      next: () => rowOf({}),
      row: (row) => [
        textField(strings.chartSeriesName, bind(row, 'name'), { ...bare, placeholder: strings.chartSeriesName }),
        textField(strings.chartY, bind(row, 'values'), { ...bare, placeholder: strings.chartY }),
        textField(strings.chartColor, bind(row, 'color'), { ...bare, type: 'color' }),
        isCombined()
          ? selectField<SeriesRow['type']>(strings.chartType, bind(row, 'type'), typeChoices, bare)
          : nothing,
        isCombined() ? checkField(strings.chartSecondAxis, bind(row, 'secondAxis')) : nothing,
      ],
    }),
  ];
  const seriesInput = (row: SeriesRow): SeriesInput => {
    const was = before.get(row) ?? rowOf({});
    return {
      values: row.values || undefined,
      name: row.name === was.name ? undefined : row.name,
      color: row.color === was.color ? undefined : row.color,
      ...(isCombined() && { type: row.type, secondAxis: row.secondAxis }),
    };
  };
  const dataInput = (): object => ({
    categories: values.categories === start.categories ? undefined : values.categories,
    series: isSameData(rows, [...before.values()]) ? undefined : rows.map(seriesInput),
  });
  return {
    title: strings.chartEdit,
    isWide: true,
    fields: () => [
      typeField(strings, values),
      lookFields(strings, values),
      rangeFields(strings, values, strings.chartRangeKept),
      values.range ? nothing : seriesFields(),
    ],
    call: () => ['grid_update_chart', { id: chart.id, ...inputOf(values, start), ...(!values.range && dataInput()) }],
  };
}
