import type { ChartData } from '../../src/operations/visuals/chart-data.js';
import { canDraw, typeOfChart, type Figure } from '../../src/operations/visuals/figure.js';
import type { Chart } from '../../src/operations/visuals/objects.js';
import { isoFromSerial } from '../../src/values/dates.js';
import type { ChartStrings } from './strings.js';

/** A chart's data, with the words that go with it. */
export interface Picture {
  /** Its kind, in words. */
  readonly typeName: string;
  /** What it is drawn from: a query, or cells. */
  readonly source: Pick<Chart, 'type' | 'isStacked'> | Figure;
  readonly title: string;
  readonly data: ChartData;
  readonly locale: string;
  /** What the chart leaves out. */
  readonly notes: readonly string[];
  labelOf(x: string | number): string;
}

/** What to draw, or `undefined` if the data has no value at all. */
export function pictureOf(
  { type, title, isStacked }: Chart,
  computed: ChartData,
  locale: string,
  strings: ChartStrings,
): Picture | undefined {
  const { xs, series, rest, axis, cut, xName, yName } = computed;
  if (series.every(({ values }) => values.every((value) => value === null))) return undefined;
  const data =
    rest === undefined
      ? computed
      : {
          ...computed,
          xs: [...xs, strings.chartOther],
          series: [{ ...series[0], values: [...series[0].values, rest] }],
        };
  const labelOf = (x: string | number): string => {
    if (typeof x === 'string') return x || strings.chartBlank;
    return axis === 'date'
      ? isoFromSerial(Math.floor(x))
      : x.toLocaleString(locale, { useGrouping: Math.abs(x) >= 10_000 });
  };
  const notes = cut.map(({ what, shown, total }) =>
    strings.chartCut(what, shown.toLocaleString(locale), total.toLocaleString(locale)),
  );
  const [typeName, source] = [strings.chartTypes[type], { type, isStacked }];
  return { typeName, source, data, locale, notes, labelOf, title: title ?? strings.chartTitle(yName, xName) };
}

/** The same for a chart of cells, or why there is nothing to draw. */
export function pictureOfCells(given: Figure, locale: string, strings: ChartStrings): Picture | string {
  const type = typeOfChart(given.content);
  const typeName = strings.plotTypes[type] ?? type;
  if (!canDraw(given.content)) return strings.chartNotDrawn(typeName, given.title ?? '');
  if (given.series.every(({ values }) => values.every((value) => value === null))) {
    const error = given.series.find((one) => one.error)?.error;
    return error ? strings.chartErrors(error) : strings.chartEmpty;
  }
  const series = given.series.map((one, at) => {
    const name = one.name || strings.chartSeries(at + 1);
    return { ...one, name, trendName: strings.chartTrend(name) };
  });
  const { title, xTitle = strings.chartCategory, yTitle = '', categories, sample } = given;
  return {
    typeName,
    source: { ...given, series },
    title: title ?? series.map(({ name }) => name).join(', '),
    data: { xName: xTitle, yName: yTitle, axis: 'category', xs: categories, series, cut: [] },
    locale,
    notes: sample
      ? [strings.chartCut('points', sample.shown.toLocaleString(locale), sample.total.toLocaleString(locale))]
      : [],
    labelOf: String,
  };
}
