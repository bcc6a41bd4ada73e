import type { FormulaScope } from '../../../formula/scope.js';
import { chartData, type ChartData } from '../../../operations/visuals/chart-data.js';
import type { Chart } from '../../../operations/visuals/objects.js';
import type { FieldInput } from '../../../query/query-types.js';
import type { ChartContent, ChartSeries } from '../../../store/looks/drawings.js';
import { ERRORS } from '../../../values/scalar.js';
import type { DataCell, DataSheet } from './data-sheet.js';
import { formulasOfSeries, recordsOf } from './query-formulas.js';
import { DATE_FORMATS } from './references.js';

const BLANK = '(blank)';

/** The formulas for a chart's x values and for each series. */
interface Cells {
  readonly formulas: string[];
  /** They follow the table. */
  readonly isLive: boolean;
}

/** A scatter chart of two whole columns needs no cells of its own. */
function columnsOf(
  { table }: FormulaScope,
  { type, spec }: Chart,
  { rowsWithoutNumber }: ChartData,
): Cells | undefined {
  if (type !== 'scatter' || spec.where !== undefined || spec.columns.length > 0 || rowsWithoutNumber) return undefined;
  const [xs, ys] = [spec.rows[0], spec.values[0] as FieldInput].map((field) => recordsOf(table, field));
  return xs && ys ? { formulas: [`=${xs}`, `=${ys}`], isLive: true } : undefined;
}

function addCells({ table }: FormulaScope, chart: Chart, data: ChartData, sheet: DataSheet): Cells {
  const { xs, rest, axis } = data;
  const addsUp = chart.spec.values.every(({ fn }) => fn === 'sum' || fn === 'count');
  const hasGaps = chart.type === 'line' || !addsUp;
  const labels = [...xs.map((x) => (x === '' ? BLANK : x)), ...(rest === undefined ? [] : ['Other'])];
  const formulas = [
    sheet.add(
      data.xName,
      labels.map((value) => ({ value })),
      axis === 'date' ? DATE_FORMATS.date : undefined,
    ),
  ];
  let isLive = true;
  for (const series of data.series) {
    const hasFormulas = chart.type !== 'scatter' && (rest === undefined || addsUp);
    const texts = hasFormulas ? formulasOfSeries(table, chart, data, series, hasGaps) : undefined;
    const cells = series.values.map((value, at): DataCell =>
      texts ? { value: value ?? (hasGaps ? ERRORS.na : 0), formula: texts[at] } : { value },
    );
    const shown = `${sheet.addressOf(0)}:${sheet.addressOf(xs.length - 1)}`;
    if (rest !== undefined) cells.push({ value: rest, formula: texts && `${texts.at(-1)}-SUM(${shown})` });
    formulas.push(sheet.add(series.name || BLANK, cells));
    isLive &&= texts !== undefined;
  }
  return { formulas, isLive };
}

/** A query's chart as one of cells. None if it has nothing to show. */
export function asCellChart(
  scope: FormulaScope,
  chart: Chart,
  sheet: DataSheet,
): (Cells & { content: ChartContent }) | undefined {
  const data = chartData(scope, chart);
  const { xName, yName, axis } = data;
  if (data.xs.length === 0 || data.series.length === 0) return undefined;
  const isLine = chart.type === 'line';
  // Only a scatter chart puts numbers at their true distances.
  const isSpaced = isLine && axis !== 'category' && !chart.isStacked;
  const type = isSpaced ? 'scatter' : chart.type === 'bar' || chart.type === 'histogram' ? 'column' : chart.type;
  const series = data.series.map(({ name }, at): ChartSeries => ({
    name: name || BLANK,
    categories: 0,
    values: at + 1,
    hasLine: isLine,
    hasMarkers: chart.type === 'scatter',
  }));
  const content: ChartContent = {
    type: 'chart',
    plots: [
      {
        type,
        series,
        stacking: chart.isStacked ? 'stacked' : undefined,
        gap: chart.type === 'histogram' ? 4 : undefined,
      },
    ],
    title: chart.title ?? `${yName} by ${xName}`,
    legend: type === 'pie' || series.length > 1 ? 'bottom' : undefined,
    ...(chart.type === 'scatter' && { xTitle: xName, yTitle: yName }),
  };
  return { content, ...(columnsOf(scope, chart, data) ?? addCells(scope, chart, data, sheet)) };
}
