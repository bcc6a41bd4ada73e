// A chart of cells, between the terms of the tools and those in which it is stored.

import { fail } from '../../base/failure.js';
import type { SheetScope } from '../../formula/scope.js';
import { writeSheetName } from '../../formula/syntax/area-reference.js';
import type { ChartContent, ChartDrawing, ChartPlot, ChartSeries, ChartText } from '../../store/looks/drawings.js';
import { areaAddress } from '../../values/address.js';
import { countOf } from '../../values/names.js';
import { areasIn } from './chart-cells.js';
import type { ChartInput, SeriesInput } from './chart-input.js';
import { referenceTo, requireAreas, seriesInRange } from './chart-range.js';
import { canDraw, hasXValues, isRound, textIn, typeOfChart } from './figure.js';

/** A series, with how it is plotted. */
interface Item {
  readonly plot: Omit<ChartPlot, 'series'>;
  readonly look: ChartSeries;
}

const MIXABLE = ['column', 'line', 'area'];
const STACKABLE = [...MIXABLE, 'bar'];

const itemsOf = ({ plots }: ChartContent): Item[] =>
  plots.flatMap(({ series, ...plot }) => series.map((look) => ({ plot, look })));

function plotsOf(items: readonly Item[]): ChartPlot[] {
  const keyOf = ({ plot }: Item): string => `${plot.type} ${plot.isOnSecondAxis}`;
  const groups = Array.from(new Set(items.map(keyOf)), (key) => items.filter((item) => keyOf(item) === key));
  const plots = groups.map((own) => ({ ...own[0].plot, series: own.map(({ look }) => look) }));
  if (plots.every(({ isOnSecondAxis }) => isOnSecondAxis))
    fail('invalid_argument', 'One series must stay on the first axis.');
  return plots.sort((a, b) => Number(a.isOnSecondAxis ?? 0) - Number(b.isOnSecondAxis ?? 0));
}

function retyped({ plot, look }: Item, type: string): Item {
  if (plot.type === type) return { plot, look };
  const hasAxes = !isRound(type) && type !== 'waterfall';
  return {
    plot: {
      type,
      stacking: STACKABLE.includes(type) && type !== 'line' ? plot.stacking : undefined,
      isOnSecondAxis: hasAxes ? plot.isOnSecondAxis : undefined,
    },
    look: {
      ...look,
      hasLine: type === 'line' || undefined,
      hasMarkers: type === 'scatter' || undefined,
      labelParts: isRound(type) ? ['percent'] : undefined,
      ...(!hasAxes && { trendline: undefined, color: undefined }),
    },
  };
}

function restyled(look: ChartSeries, { labels, markers, trendline, color }: Omit<SeriesInput, 'type'>): ChartSeries {
  const trend = trendline === true ? 'linear' : trendline && trendline !== 'none' ? trendline : undefined;
  return {
    ...look,
    ...(color !== undefined && { color: color || undefined }),
    ...(labels !== undefined && { hasLabels: labels || undefined }),
    ...(markers !== undefined && { hasMarkers: markers || undefined }),
    ...(trendline !== undefined && trend !== look.trendline && { trendline: trend, trendOrder: undefined }),
  };
}

/** Refuses what Excel has no chart for. */
function checkPlots(plots: readonly ChartPlot[]): void {
  for (const { type, stacking, series } of plots) {
    if (plots.length > 1 && !MIXABLE.includes(type) && plots.some((other) => other.type !== type))
      fail('invalid_argument', `Only column, line and area series can be combined, and not ${type}.`);
    if ((type === 'pie' || type === 'waterfall') && series.length > 1)
      fail(
        'invalid_argument',
        `A ${type} chart has one series, and this has ${series.length}. Give the labels and one row or column, such as A1:A9,C1:C9.`,
      );
    if (series.some(({ trendline }) => trendline) && (stacking || isRound(type) || type === 'waterfall'))
      fail('invalid_argument', `A ${stacking ? 'stacked' : type} chart can't have a trendline.`);
  }
}

/** A chart with the given settings changed, and all else as it was. */
export function changedChart(
  scope: SheetScope,
  chart: Pick<ChartDrawing, 'content' | 'formulas'>,
  input: ChartInput,
): Pick<ChartDrawing, 'content' | 'formulas'> {
  const { content } = chart;
  const { range, series = [], stacked, legend, totals } = input;
  const formulas = [...(chart.formulas ?? [])];
  const indexOf = (formula: string | undefined): number | undefined =>
    formula === undefined
      ? undefined
      : formulas.includes(formula)
        ? formulas.indexOf(formula)
        : formulas.push(formula) - 1;
  const cellsOf = (text: string | undefined): number | undefined => {
    if (!text) return undefined;
    const known = formulas.findIndex((formula) => rangeText(scope, formula) === text);
    if (known >= 0) return known;
    const parts = requireAreas(scope, text).map((area) => referenceTo(scope.workbook, area));
    return indexOf(parts.length > 1 ? `=(${parts.join(',')})` : `=${parts[0]}`);
  };
  /** Text that is what the chart shows already keeps its tie to a cell. */
  const textOf = (text: string | undefined, was: ChartText | undefined): ChartText | undefined => {
    if (text === undefined || text === textIn(scope, { formulas }, was)) return was;
    return text.startsWith('=') && areasIn(scope, text) ? cellsOf(text) : text || undefined;
  };

  const before = itemsOf(content);
  const type = input.type ?? typeOfChart(content);
  if (type === 'histogram' && input.type)
    fail('invalid_argument', 'A histogram takes x, the column to count, in place of range.');
  if (!input.type && !canDraw(content))
    fail('unsupported', `A ${type} chart can only be moved, deleted, or given another type.`);
  if (input.seriesIn && !range) fail('invalid_argument', 'Give "range" with "seriesIn".');
  const fresh = (): Item =>
    retyped(
      { plot: { type: '', stacking: before.at(0)?.plot.stacking }, look: {} },
      before.at(-1)?.plot.type ?? 'column',
    );
  let items = before;
  if (range) {
    const found = seriesInRange(scope, range, input.seriesIn, hasXValues(type));
    const labels = cellsOf(input.categories);
    // Numbers that are given as the categories are no series as well.
    const others = found.filter(({ values }) => labels === undefined || values !== formulas[labels]);
    items = (others.length > 0 ? others : found).map(({ name, categories, values }, at) => {
      const { plot, look } = before.at(at) ?? fresh();
      return {
        plot,
        look: {
          ...look,
          saved: undefined,
          name: indexOf(name),
          categories: indexOf(categories),
          values: indexOf(values),
        },
      };
    });
  } else if (series.some(({ values }) => values)) {
    items = series.map(({ values }, at) => {
      const cells = cellsOf(values);
      const same = cells === undefined ? undefined : before.find(({ look }) => look.values === cells);
      const { plot, look } = same ?? (series.length === before.length ? before[at] : fresh());
      if (cells === undefined && look.values === undefined && !look.saved)
        fail('invalid_argument', `Series ${at + 1} needs "values", its range.`);
      const categories = look.categories ?? before.at(0)?.look.categories;
      return (
        same ?? { plot, look: cells === undefined ? look : { ...look, saved: undefined, values: cells, categories } }
      );
    });
  }
  if (items.length === 0) fail('invalid_argument', 'Give "range", the cells to show.');
  if (series.length > items.length)
    fail('invalid_argument', `"series" has ${countOf(series.length, 'item')}, and the chart has ${items.length}.`);
  if (stacked && type !== 'combined' && !STACKABLE.includes(type))
    fail('invalid_argument', `A ${type} chart can't be stacked.`);

  const isRetyped = before.length === 0 || type !== typeOfChart(content);
  const changed = items.map((item, at): Item => {
    const own = series.at(at) ?? {};
    const usual = type !== 'combined' ? type : at > 0 && at === items.length - 1 ? 'line' : 'column';
    const { plot, look } = retyped(item, own.type ?? (isRetyped ? usual : item.plot.type));
    const categories = own.categories ?? input.categories;
    const stacks = STACKABLE.includes(plot.type) && (plot.type !== 'line' || type === 'line');
    return {
      plot: {
        ...plot,
        ...(stacked !== undefined && stacks && { stacking: stacked === true ? 'stacked' : stacked || undefined }),
        ...(own.secondAxis !== undefined && { isOnSecondAxis: own.secondAxis || undefined }),
      },
      look: {
        ...restyled(restyled(look, input), own),
        name: textOf(own.name, look.name),
        ...(categories !== undefined && { categories: cellsOf(categories) }),
        ...(totals && { totals: totals.map((position) => position - 1) }),
      },
    };
  });
  const plots = plotsOf(changed);
  checkPlots(plots);
  const needsLegend = changed.length > 1 || isRound(type);
  const hadNoNeed = before.length <= 1 && !isRound(typeOfChart(content));
  const usualLegend = content.legend ?? (needsLegend && hadNoNeed ? 'bottom' : undefined);
  const next: ChartContent = {
    ...content,
    plots,
    // Limits and formats that suit one kind of chart mislead on another.
    axes: isRetyped ? undefined : content.axes,
    title: textOf(input.title, before.length === 0 && changed.length === 1 ? changed[0].look.name : content.title),
    xTitle: textOf(input.xTitle, content.xTitle),
    yTitle: textOf(input.yTitle, content.yTitle),
    legend: legend === 'none' ? undefined : (legend ?? usualLegend),
  };
  return { content: next, formulas };
}

/** A chart's formula as a caller would give it. */
function rangeText(scope: SheetScope, formula: string): string {
  const parts = areasIn(scope, formula)?.map(
    (area) => (area.sheet.id === scope.sheet.id ? '' : `${writeSheetName(area.sheet.name)}!`) + areaAddress(area),
  );
  return parts?.join(',') ?? formula.slice(1);
}

/** A chart in the terms in which it is changed. */
export function chartAsInput(
  scope: SheetScope,
  chart: ChartDrawing,
): Omit<ChartInput, 'type'> & { type: string; series: SeriesInput[] } {
  const { content, formulas = [] } = chart;
  const [items, type] = [itemsOf(content), typeOfChart(content)];
  const cells = (index: number | undefined): string | undefined =>
    index === undefined ? undefined : rangeText(scope, formulas[index]);
  const categories = cells(items.at(0)?.look.categories);
  const stacking = content.plots.find((plot) => plot.stacking)?.stacking;
  const totals = type === 'waterfall' ? items[0].look.totals : undefined;
  return {
    type,
    title: textIn(scope, chart, content.title),
    xTitle: textIn(scope, chart, content.xTitle),
    yTitle: textIn(scope, chart, content.yTitle),
    legend: content.legend ?? 'none',
    stacked: stacking && (stacking === 'percent' ? stacking : true),
    categories,
    totals: totals?.map((position) => position + 1),
    series: items.map(({ plot, look }) => ({
      name: textIn(scope, chart, look.name),
      values: cells(look.values),
      categories: cells(look.categories) === categories ? undefined : cells(look.categories),
      type: type === 'combined' && MIXABLE.includes(plot.type) ? (plot.type as SeriesInput['type']) : undefined,
      secondAxis: plot.isOnSecondAxis,
      color: look.color,
      labels: look.hasLabels,
      markers: look.hasMarkers,
      trendline: look.trendline as SeriesInput['trendline'],
    })),
  };
}
