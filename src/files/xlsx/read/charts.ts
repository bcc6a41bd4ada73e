import type { ChartContent, ChartPlot, ChartSeries, ChartText } from '../../../store/looks/drawings.js';
import { child, children, descendants, localName, textOf, valOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import type { Palette } from '../styles/colors.js';

const LEGENDS: Readonly<Record<string, ChartContent['legend']>> = { t: 'top', b: 'bottom', l: 'left' };
const STACKINGS: Readonly<Record<string, ChartPlot['stacking']>> = { stacked: 'stacked', percentStacked: 'percent' };

/** The text of a shape or a title, with a line for each paragraph. */
export function paragraphsOf(node: XmlNode | undefined): string | undefined {
  const lines = descendants(node, 'p').map((paragraph) => descendants(paragraph, 't').map(textOf).join(''));
  return lines.join('\n').trim() === '' ? undefined : lines.join('\n');
}

const isOn = (node: XmlNode | undefined, ...path: string[]): boolean =>
  child(node, ...path) !== undefined && !['0', 'false'].includes(valOf(node, ...path) ?? '');

/** Reads what is needed to draw a chart. References become indexes of its `f` elements. */
class ChartReader {
  readonly #formulas: XmlNode[];

  constructor(
    private readonly space: XmlNode,
    private readonly palette: Palette,
  ) {
    this.#formulas = descendants(space, 'f');
  }

  read(): ChartContent {
    const chart = child(this.space, 'chart');
    const area = child(chart, 'plotArea');
    const axes = children(area).filter(({ name }) => /(?:Ax|axis)$/.test(name));
    const region = child(area, 'plotAreaRegion');
    const plots = children(area).filter(({ name }) => name.endsWith('Chart'));
    const legend = child(chart, 'legend');
    const [xAxis, yAxis] = children(plots.at(0), 'axId').map(({ attributes: { val } }) =>
      axes.find((axis) => valOf(axis, 'axId') === val),
    );
    return defined({
      type: 'chart',
      plots: region ? this.#newerPlots(region) : plots.map((plot) => this.#plot(plot, plots[0])),
      title: this.#text(child(chart, 'title', 'tx')),
      xTitle: this.#text(child(xAxis ?? axes[0], 'title', 'tx')),
      yTitle: this.#text(child(yAxis ?? axes[1], 'title', 'tx')),
      legend: legend && (LEGENDS[valOf(legend, 'legendPos') ?? legend.attributes.pos] ?? 'right'),
    });
  }

  #reference(node: XmlNode | undefined): number | undefined {
    const at = this.#formulas.indexOf(descendants(node, 'f')[0]);
    return at < 0 ? undefined : at;
  }

  #text(node: XmlNode | undefined): ChartText | undefined {
    return this.#reference(node) ?? paragraphsOf(node) ?? (textOf(descendants(node, 'v').at(0)) || undefined);
  }

  #plot(plot: XmlNode, first: XmlNode): ChartPlot {
    const kind = localName(plot.name).replace(/(?:3D)?Chart$/, '');
    return defined({
      type: kind === 'bar' && valOf(plot, 'barDir') !== 'bar' ? 'column' : kind,
      stacking: STACKINGS[valOf(plot, 'grouping') ?? ''],
      isOnSecondAxis: ifSet(valOf(plot, 'axId') !== valOf(first, 'axId')),
      series: children(plot, 'ser').map((series) => this.#series(series, plot, kind === 'line' || kind === 'scatter')),
    });
  }

  #series(series: XmlNode, plot: XmlNode, isPoints: boolean): ChartSeries {
    const shape = child(series, 'spPr');
    const labels = child(series, 'dLbls') ?? child(plot, 'dLbls');
    return defined({
      name: this.#text(child(series, 'tx')),
      categories: this.#reference(child(series, 'cat') ?? child(series, 'xVal')),
      values: this.#reference(child(series, 'val') ?? child(series, 'yVal')),
      color: this.palette.fill(shape) ?? this.palette.fill(child(shape, 'ln')),
      hasLabels: ifSet(isOn(labels, 'showVal') || isOn(labels, 'showPercent')),
      hasMarkers: ifSet(isPoints && valOf(series, 'marker', 'symbol') !== 'none'),
      hasLine: ifSet(isPoints && !child(shape, 'ln', 'noFill')),
      isSmooth: ifSet(isOn(series, 'smooth')),
      trendline: valOf(series, 'trendline', 'trendlineType'),
    });
  }

  /** Waterfalls and the other kinds of Excel 2016 keep their data apart from their series. */
  #newerPlots(region: XmlNode): ChartPlot[] {
    const sets = children(child(this.space, 'chartData'), 'data');
    return children(region, 'series').map((node) => {
      const data = sets.find(({ attributes }) => attributes.id === valOf(node, 'dataId'));
      const series = defined({
        name: this.#text(child(node, 'tx')),
        categories: this.#reference(child(data, 'strDim')),
        values: this.#reference(child(data, 'numDim')),
        hasLabels: ifSet(child(node, 'dataLabels')),
      });
      return { type: node.attributes.layoutId, series: [series] };
    });
  }
}

export function readChart(space: XmlNode, palette: Palette): ChartContent {
  return new ChartReader(space, palette).read();
}
