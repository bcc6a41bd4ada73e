// A chart of cells, laid out as Excel does.

import { Chart, type ChartConfiguration, type ChartDataset, type LegendItem, type TooltipItem } from 'chart.js';
import { shortened } from '../../src/base/shortened.js';
import { hasXValues, isRound, type Figure, type FigureSeries } from '../../src/operations/visuals/figure.js';
import type { ChartAxis } from '../../src/store/looks/drawings.js';
import { displayText, roundTo15Digits, type Notation } from '../../src/values/text.js';
import { familyOf } from '../font-family.js';
import { datasetsOf } from './cell-datasets.js';
import { dataLabels, hasLabelsOutside } from './data-labels.js';
import { backdropOf, faded, inkOn, textSizeOf, type ChartLook } from './look.js';
import type { Picture } from './picture.js';

const LONGEST_TICK = 28;
const PIXELS_PER_POINT = 4 / 3;

function lookOf({ content, accents, font, isFromFile }: Figure, theme: ChartLook): ChartLook {
  const series = accents ?? theme.series;
  if (!isFromFile) return { ...theme, series };
  const { background = '#ffffff', textSize = 10 } = content;
  const lettering = { font: font ? familyOf(font) : theme.font, textSize: textSize * PIXELS_PER_POINT };
  const ink = inkOn(background);
  return { ...theme, ...lettering, series, background, text: faded(ink, 72), line: faded(ink, 15) };
}

/** As in Excel, an axis starts at zero unless the values lie within a sixth of the largest. */
function startsAtZero(lists: readonly (readonly (number | null)[])[]): boolean {
  let [low, high] = [Infinity, -Infinity];
  for (const value of lists.flat()) if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return high - low > Math.max(Math.abs(low), Math.abs(high)) / 6;
}

function scalesOf(figure: Figure, look: ChartLook): object {
  const { axes = {} } = figure.content;
  const font = { family: look.font, size: textSizeOf(look) };
  const [{ plot, xNotation }] = figure.series;
  const isSideways = plot.type === 'bar';
  const hasBars = figure.series.some((series) => ['column', 'bar', 'waterfall'].includes(series.plot.type));
  const common = ({ isHidden, hasGridlines }: ChartAxis, title: string | undefined, ticks: object): object => ({
    title: { display: Boolean(title), text: title?.split('\n'), color: look.text, font },
    border: { color: look.line, display: !isHidden },
    grid: { display: hasGridlines === true, color: look.line, tickColor: 'transparent' },
    ticks: { display: !isHidden, color: look.text, font, ...ticks },
  });
  const numeric = (axis: ChartAxis, title: string | undefined, notation: Notation): object => ({
    ...common(axis, title, {
      // A step far finer than the values, as after they were changed, would give thousands of ticks.
      stepSize: axis.step,
      maxTicksLimit: axis.step ? 40 : 11,
      callback: (value: number) =>
        displayText(roundTo15Digits(value), { ...notation, format: axis.format ?? notation.format }),
    }),
    type: axis.isLogarithmic ? 'logarithmic' : 'linear',
    min: axis.min,
    max: axis.max,
    reverse: axis.isReversed,
  });
  const values = (axis: ChartAxis, title: string | undefined, own: readonly FigureSeries[]): object => {
    const isPercent = own.some((series) => series.plot.stacking === 'percent');
    const isFilled = own.some(
      (series) => series.plot.stacking ?? (series.plot.type !== 'line' && !hasXValues(series.plot.type)),
    );
    return {
      ...numeric(
        isPercent ? { format: '0%', ...axis, max: axis.max ?? 1 } : axis,
        title,
        (own.at(0) ?? figure.series[0]).notation,
      ),
      stacked: own.some((series) => series.plot.stacking),
      beginAtZero: !axis.isLogarithmic && (isFilled || startsAtZero(own.map((series) => series.values))),
      grace: own.some((series) => series.look.hasLabels) ? '12%' : '2%',
    };
  };
  const tick = (at: number): string => shortened(figure.categories[at] ?? '', LONGEST_TICK);
  // Slanting gains no room for the numbers of months or years, which are thinned out instead.
  const isTerse = figure.categories.every((label) => /^\d{0,4}$/.test(label));
  const { x = {}, y = { hasGridlines: true }, secondY = {} } = axes;
  const categories = figure.series.every((series) => hasXValues(series.plot.type))
    ? { ...numeric(x, figure.xTitle, xNotation), offset: plot.type === 'bubble' }
    : {
        ...common(x, figure.xTitle, { callback: tick, maxRotation: isTerse ? 0 : 45 }),
        type: 'category',
        stacked: true,
        offset: hasBars || plot.type === 'line',
        // Excel's bars start at the bottom, and those of Chart.js at the top.
        reverse: isSideways !== (x.isReversed === true),
      };
  const [first, second] = [false, true].map((side) =>
    figure.series.filter((series) => !!series.plot.isOnSecondAxis === side),
  );
  return {
    [isSideways ? 'y' : 'x']: categories,
    [isSideways ? 'x' : 'y']: values(y, figure.yTitle, first),
    ...(second.length > 0 && {
      second: {
        ...values(secondY, undefined, second),
        axis: isSideways ? 'x' : 'y',
        position: isSideways ? 'top' : 'right',
      },
    }),
  };
}

/** A line's key is a stroke, that of loose points their marker, and any other a square. */
function legendKeys(chart: Chart): LegendItem[] {
  return Chart.defaults.plugins.legend.labels.generateLabels(chart).map((item) => {
    const dataset = chart.data.datasets[item.datasetIndex ?? 0] as ChartDataset<'line'>;
    if (dataset.type !== 'line' || dataset.fill) return { ...item, pointStyle: 'rect', lineWidth: 0 };
    return dataset.showLine === false
      ? item
      : { ...item, pointStyle: 'line', lineWidth: 2, lineDash: dataset.borderDash as number[] };
  });
}

/** A picture that `standsAlone` has a fixed size, and holds the notes that the page would show under it. */
export function cellChartConfiguration(
  figure: Figure,
  { locale, notes }: Picture,
  theme: ChartLook,
  standsAlone: boolean,
): ChartConfiguration {
  const look = lookOf(figure, theme);
  const { title, content, series } = figure;
  const { type } = series[0].plot;
  const font = { family: look.font, size: textSizeOf(look) };
  const { size: titleSize, bold: isBold = true } = content.titleFont ?? {};
  const tooltip = ({ datasetIndex, dataIndex, dataset }: TooltipItem<'line'>): string => {
    const own = series.at(datasetIndex);
    return own ? `${own.name}: ${displayText(own.values[dataIndex], own.notation)}` : (dataset.label ?? '');
  };
  const configuration = {
    type: isRound(type) ? type : 'line',
    data: {
      labels: series.every(({ plot }) => hasXValues(plot.type)) ? undefined : figure.categories,
      datasets: datasetsOf(figure, look),
    },
    options: {
      locale,
      animation: false,
      maintainAspectRatio: false,
      ...(standsAlone && { responsive: false, devicePixelRatio: 2 }),
      indexAxis: type === 'bar' ? 'y' : 'x',
      layout: { padding: standsAlone ? 20 : 10 * look.zoom },
      ...(isRound(type) && hasLabelsOutside(series[0]) && { radius: '78%' }),
      interaction: { mode: 'nearest', intersect: isRound(type) },
      scales: isRound(type) ? {} : scalesOf(figure, look),
      plugins: {
        title: {
          display: Boolean(title),
          text: title?.split('\n'),
          color: look.text,
          font: {
            ...font,
            size: titleSize ? titleSize * PIXELS_PER_POINT * look.zoom : font.size * 1.45,
            weight: isBold ? 600 : 400,
          },
          padding: { bottom: font.size },
        },
        subtitle: { display: standsAlone && notes.length > 0, text: notes, position: 'bottom', color: look.text, font },
        legend: {
          display: content.legend !== undefined && type !== 'waterfall',
          position: content.legend,
          // A click selects the chart.
          onClick: null,
          labels: {
            color: look.text,
            font,
            boxWidth: 10 * look.zoom,
            boxHeight: 10 * look.zoom,
            ...(!isRound(type) && { usePointStyle: true, generateLabels: legendKeys }),
            sort: (a: LegendItem, b: LegendItem) => (a.datasetIndex ?? 0) - (b.datasetIndex ?? 0),
            filter: ({ datasetIndex = -1 }: LegendItem) => series[datasetIndex]?.look.color !== 'transparent',
          },
        },
        tooltip: { callbacks: { label: tooltip } },
      },
    },
    plugins: [backdropOf(look, content.plotBackground), dataLabels(figure, look)],
  };
  return configuration as unknown as ChartConfiguration;
}
