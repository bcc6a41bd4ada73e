import { nothing } from 'lit';
import type { Screen } from '../../../../src/controller/view/screen.js';
import { CELL_CHART_TYPES, type ChartInput, type TRENDLINES } from '../../../../src/operations/visuals/chart-input.js';
import { usedArea } from '../../../../src/store/filled-cells.js';
import { areaAddress } from '../../../../src/values/address.js';
import { addressOf, bounded, currentRange, isOneCell } from '../../ranges.js';
import type { GridStrings } from '../../strings.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, selectField, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';

/** What the forms for adding and editing a chart of cells both ask. */
export interface ChartValues {
  type: string;
  range: string;
  seriesIn: 'auto' | 'rows' | 'columns';
  stacking: 'none' | 'stacked' | 'percent';
  title: string;
  xTitle: string;
  yTitle: string;
  legend: NonNullable<ChartInput['legend']> | 'auto';
  labels?: boolean;
  markers?: boolean;
  trendline: (typeof TRENDLINES)[number];
  totals: string;
}

const canStack = ({ type }: ChartValues): boolean => ['column', 'bar', 'line', 'area', 'combined'].includes(type);
const hasAxes = ({ type }: ChartValues): boolean => type !== 'pie' && type !== 'doughnut';
const hasPoints = ({ type }: ChartValues): boolean => ['line', 'scatter', 'combined'].includes(type);
const canTrend = (values: ChartValues): boolean =>
  hasAxes(values) && values.type !== 'waterfall' && !(canStack(values) && values.stacking !== 'none');

export function typeField(strings: GridStrings, values: ChartValues): unknown {
  const types = [...new Set([...CELL_CHART_TYPES, values.type])];
  return selectField(
    strings.chartType,
    bind(values, 'type'),
    types.map((type) => [type, strings.plotTypes[type] ?? type]),
  );
}

export function rangeFields(strings: GridStrings, values: ChartValues, hint: string): unknown[] {
  return [
    textField(strings.chartRange, bind(values, 'range'), { hint }),
    values.range
      ? selectField(strings.chartSeriesIn, bind(values, 'seriesIn'), choicesOf(strings.chartDirections))
      : nothing,
  ];
}

export function lookFields(strings: GridStrings, values: ChartValues): unknown[] {
  return [
    textField(strings.chartName, bind(values, 'title')),
    hasAxes(values) ? textField(strings.chartXTitle, bind(values, 'xTitle')) : nothing,
    hasAxes(values) ? textField(strings.chartYTitle, bind(values, 'yTitle')) : nothing,
    canStack(values)
      ? selectField(strings.chartStacking, bind(values, 'stacking'), choicesOf(strings.chartStackings))
      : nothing,
    values.type === 'waterfall'
      ? textField(strings.chartTotals, bind(values, 'totals'), { hint: strings.chartTotalsHint })
      : selectField(strings.chartLegend, bind(values, 'legend'), choicesOf(strings.chartLegends)),
    canTrend(values)
      ? selectField(strings.chartTrendline, bind(values, 'trendline'), choicesOf(strings.chartTrendlines))
      : nothing,
    checkField(strings.chartLabels, bind(values, 'labels')),
    hasPoints(values) ? checkField(strings.chartMarkers, bind(values, 'markers')) : nothing,
  ];
}

/** The tool's input for the values that differ from those that the form started with. */
export function inputOf(values: ChartValues, start: ChartValues): Record<string, unknown> {
  const { type, range, seriesIn, stacking, title, xTitle, yTitle, legend, labels, markers, trendline, totals } = values;
  const ifChanged = (key: keyof ChartValues, value: unknown): unknown =>
    values[key] === start[key] ? undefined : value;
  return {
    type: ifChanged('type', type),
    range: range.trim() || undefined,
    seriesIn: range.trim() && seriesIn !== 'auto' ? seriesIn : undefined,
    stacked: canStack(values)
      ? ifChanged('stacking', stacking === 'percent' ? stacking : stacking === 'stacked')
      : undefined,
    title: ifChanged('title', title),
    xTitle: ifChanged('xTitle', xTitle),
    yTitle: ifChanged('yTitle', yTitle),
    legend: legend === 'auto' ? undefined : ifChanged('legend', legend),
    labels: ifChanged('labels', labels),
    markers: hasPoints(values) ? ifChanged('markers', markers) : undefined,
    trendline: canTrend(values) ? ifChanged('trendline', trendline) : start.trendline === 'none' ? undefined : 'none',
    totals: type === 'waterfall' ? ifChanged('totals', totals.match(/\d+/g)?.map(Number) ?? []) : undefined,
  };
}

/** The selected cells. From one cell alone it is that cell's table, or all that the sheet holds. */
function selectedRange(screen: Screen): string {
  const { selection, activeTable, sheet } = screen;
  if (selection.ranges.length === 1 && isOneCell(currentRange(selection))) {
    const area = activeTable?.area ?? usedArea(sheet);
    return area ? areaAddress(area) : '';
  }
  const parts = selection.ranges.map((range) => {
    const { top, left, bottom, right } = bounded(screen, range);
    const whole = range.top === 0 && bottom >= screen.rows.count && screen.fixedTable;
    const corners = [
      addressOf(screen, { row: top, column: left }),
      addressOf(screen, { row: bottom - 1, column: right - 1 }),
    ];
    // All of a column's records mean the column, with the header that can't be selected, in whatever order they are shown.
    return (whole ? corners.map((corner) => corner.replace(/\d+/, '')) : corners).join(':');
  });
  return parts.join(',');
}

export function cellChartForm({ strings, screen }: PanelContext): Form {
  const start: ChartValues = {
    type: 'column',
    range: selectedRange(screen),
    seriesIn: 'auto',
    stacking: 'none',
    title: '',
    xTitle: '',
    yTitle: '',
    legend: 'auto',
    labels: false,
    markers: false,
    trendline: 'none',
    totals: '',
  };
  const values = { ...start, categories: '' };
  return {
    title: strings.chartOfCells,
    submit: strings.create,
    fields: () => [
      typeField(strings, values),
      rangeFields(strings, values, strings.chartRangeHint),
      textField(strings.chartCategories, bind(values, 'categories'), { hint: strings.chartCategoriesHint }),
      lookFields(strings, values),
    ],
    call: () => [
      'grid_add_chart',
      { ...inputOf(values, start), type: values.type, categories: values.categories.trim() || undefined },
    ],
  };
}
