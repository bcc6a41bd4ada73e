// The series of a chart of cells, as Chart.js takes them.

import { hasXValues, isRound, type Figure, type FigureSeries } from '../../src/operations/visuals/figure.js';
import { trendOf } from '../../src/operations/visuals/trendline.js';
import { WATERFALL_COLORS } from '../../src/store/looks/drawings.js';
import { faded, type ChartLook } from './look.js';

const USUAL_GAP = 80;
const LARGEST_BUBBLE = 28;
/** Chart.js draws the lowest in front. */
const DEPTHS: Readonly<Record<string, number>> = { area: 3, column: 2, bar: 2 };

/** By Excel's names. Those that are only strokes need a border to be seen. */
const FILLED_MARKERS = new Map(Object.entries({ square: 'rect', diamond: 'rectRot', triangle: 'triangle' }));
const STROKED_MARKERS = new Map(
  Object.entries({ x: 'crossRot', plus: 'cross', star: 'star', dash: 'line', dot: 'dash' }),
);

/** Past the last colour they start again, darker and then lighter. */
function colorAt({ series }: ChartLook, index: number): string {
  const [color, round] = [series[index % series.length], Math.floor(index / series.length)];
  return round === 0 ? color : `color-mix(in srgb, ${color} 60%, ${round % 2 ? 'black' : 'white'})`;
}

const axisOf = ({ plot }: FigureSeries): object =>
  plot.isOnSecondAxis ? { [plot.type === 'bar' ? 'xAxisID' : 'yAxisID']: 'second' } : {};

/** The heights to draw. Bars are stacked by Chart.js, and lines and areas here, so that a gap doesn't break the stack. */
function heightsOf(figure: Figure, series: FigureSeries): (number | null)[] {
  const { stacking, type } = series.plot;
  if (!stacking) return series.values;
  const stack = figure.series.filter(({ plot }) => plot === series.plot);
  const below = type === 'line' || type === 'area' ? stack.slice(0, stack.indexOf(series) + 1) : [series];
  return series.values.map((_, at) => {
    const whole = stacking === 'percent' ? stack.reduce((sum, { values }) => sum + Math.abs(values[at] ?? 0), 0) : 1;
    return below.reduce((sum, { values }) => sum + (values[at] ?? 0), 0) / (whole || 1);
  });
}

function waterfall({ values, look: { totals = [], pointColors = {} } }: FigureSeries): object {
  let level = 0;
  const data = values.map((value, at) => {
    const from = totals.includes(at) ? 0 : level;
    return [from, (level = from + (value ?? 0))];
  });
  const { rise, fall, total } = WATERFALL_COLORS;
  const colors = values.map(
    (value, at) => pointColors[at] ?? (totals.includes(at) ? total : (value ?? 0) < 0 ? fall : rise),
  );
  return { data, backgroundColor: colors, hoverBackgroundColor: colors };
}

function datasetOf(figure: Figure, series: FigureSeries, look: ChartLook): object {
  const { plot, name, values, xs, sizes } = series;
  const { color = colorAt(look, series.index), pointColors, lineWidth = 2.25, marker = '', ...flags } = series.look;
  const { type } = plot;
  const varies = isRound(type) || (plot.variesColors && figure.series.length === 1 && !series.look.color);
  const fills = values.map((_, at) => pointColors?.[at] ?? (varies ? colorAt(look, at) : color));
  const fill = (varies || pointColors) && type !== 'area' && type !== 'line' ? fills : color;
  const shared = {
    label: name,
    data: heightsOf(figure, series),
    order: DEPTHS[type] ?? 1,
    backgroundColor: fill,
    hoverBackgroundColor: fill,
    borderColor: color,
    hoverBorderColor: color,
    ...axisOf(series),
  };
  if (isRound(type)) {
    const isHidden = type === 'pie' && series !== figure.series[0];
    return {
      ...shared,
      type,
      hidden: isHidden,
      borderWidth: 1,
      borderColor: look.background,
      hoverBorderColor: look.text,
    };
  }
  if (type === 'column' || type === 'bar' || type === 'waterfall') {
    const bars = plot.stacking ? 1 : plot.series.length;
    return {
      ...shared,
      type: 'bar',
      stack: `${figure.content.plots.indexOf(plot)} ${plot.stacking ?? series.index}`,
      barPercentage: 1,
      categoryPercentage: bars / (bars + (plot.gap ?? USUAL_GAP) / 100),
      ...(type === 'waterfall' && waterfall(series)),
    };
  }
  const points = values.map((y, at) => ({ x: xs[at] ?? null, y }));
  if (type === 'bubble') {
    const largest = Math.max(...figure.series.map((one) => Math.max(0, ...one.sizes.map(Number))));
    const data = points.map((point, at) => ({
      ...point,
      r: Math.sqrt(Math.max(0, sizes[at] ?? 1) / (largest || 1)) * LARGEST_BUBBLE,
    }));
    return { ...shared, type, data, backgroundColor: fills.map((one) => faded(one, 80)), borderWidth: 0 };
  }
  const isOnAnother = plot.stacking && figure.series.find((other) => other.plot === plot) !== series;
  return {
    ...shared,
    type: 'line',
    stack: `line ${series.index}`,
    ...(hasXValues(type) && { data: points }),
    // Of areas that lie over each other, the last is in front.
    ...(type === 'area' && {
      fill: isOnAnother ? '-1' : 'origin',
      order: DEPTHS.area + figure.series.length - figure.series.indexOf(series),
    }),
    ...(type === 'area' && !plot.stacking && !figure.isFromFile && { backgroundColor: faded(color, 65) }),
    showLine: type === 'area' || flags.hasLine === true,
    borderWidth: type === 'area' ? 0 : lineWidth,
    borderDash: flags.isDashed ? [6, 4] : [],
    borderJoinStyle: 'round',
    pointStyle: FILLED_MARKERS.get(marker) ?? STROKED_MARKERS.get(marker) ?? 'circle',
    pointBorderWidth: STROKED_MARKERS.has(marker) ? 2 : 0,
    pointRadius: flags.hasMarkers ? (values.length > 1000 ? 1.5 : marker ? 4.5 : 3.5) : 0,
    tension: flags.isSmooth ? 0.35 : 0,
  };
}

function trendDataset(series: FigureSeries, look: ChartLook): object[] {
  const { trendline, trendOrder, color = colorAt(look, series.index) } = series.look;
  if (!trendline) return [];
  const isCurve = hasXValues(series.plot.type);
  const known = series.values.flatMap((y, at) => {
    const x = isCurve ? (series.xs[at] ?? null) : at + 1;
    return x === null || y === null ? [] : { x, y };
  });
  const trend = trendOf(known, trendline, trendOrder, isCurve);
  const heights = new Map(trend.map(({ x, y }) => [x, y]));
  const data = isCurve ? trend : series.values.map((_, at) => heights.get(at + 1) ?? null);
  const line = {
    borderColor: color,
    backgroundColor: 'transparent',
    borderWidth: 1.5,
    borderDash: [3, 3],
    pointRadius: 0,
  };
  return [
    {
      type: 'line',
      label: series.trendName,
      stack: `trend ${series.index}`,
      data,
      spanGaps: true,
      ...line,
      ...axisOf(series),
    },
  ];
}

/** One for each series, and then the trendlines. */
export function datasetsOf(figure: Figure, look: ChartLook): object[] {
  return [
    ...figure.series.map((series) => datasetOf(figure, series, look)),
    ...figure.series.flatMap((series) => trendDataset(series, look)),
  ];
}
