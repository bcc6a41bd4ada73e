import type { ChartAxis, ChartContent, ChartPlot, ChartSeries, ChartText } from '../../../store/looks/drawings.js';
import { UNITS_PER_PIXEL } from '../excel.js';
import { fromFileText } from '../package/text.js';
import {
  child,
  children,
  descendants,
  flagOf,
  localName,
  numberOf,
  textOf,
  valOf,
  type XmlNode,
} from '../package/xml.js';
import { defined, ifSet } from '../plain.js';
import type { Palette } from '../styles/colors.js';

const LEGENDS: Readonly<Record<string, ChartContent['legend']>> = { t: 'top', b: 'bottom', l: 'left' };
const STACKINGS: Readonly<Record<string, ChartPlot['stacking']>> = { stacked: 'stacked', percentStacked: 'percent' };

/** The text of a shape or a title, with a line for each paragraph. */
export function paragraphsOf(node: XmlNode | undefined): string | undefined {
  const lines = descendants(node, 'p').map((paragraph) => descendants(paragraph, 't').map(textOf).join(''));
  return lines.join('\n').trim() === '' ? undefined : fromFileText(lines.join('\n'));
}

const isOn = (node: XmlNode | undefined, ...path: string[]): boolean =>
  child(node, ...path) !== undefined && !['0', 'false'].includes(valOf(node, ...path) ?? '');

const LABEL_PARTS = {
  showSerName: 'series',
  showCatName: 'category',
  showVal: 'value',
  showPercent: 'percent',
} as const;
const MOST_SAVED_POINTS = 5000;

const numberAt = (node: XmlNode | undefined, ...path: string[]): number | undefined =>
  numberOf(child(node, ...path), 'val');

function ownFormatOf(node: XmlNode | undefined): string | undefined {
  const format = child(node, 'numFmt');
  return flagOf(format, 'sourceLinked') ? undefined : format?.attributes.formatCode;
}

/** The shapes that Excel gives series in turn. */
const MARKERS = ['diamond', 'square', 'triangle', 'x', 'star', 'circle', 'plus', 'dot', 'dash'];

function markerOf(symbol = 'auto', index = 0): string | undefined {
  const shape = symbol === 'auto' ? MARKERS[index % MARKERS.length] : symbol;
  return shape !== 'circle' && MARKERS.includes(shape) ? shape : undefined;
}

/** The font that an element's text starts in. That of a run goes before its paragraph's. */
function fontOf(node: XmlNode | undefined): ChartContent['titleFont'] {
  const fonts = ['rPr', 'defRPr'].flatMap((name) => descendants(node, name).slice(0, 1));
  const [sized, weighted] = ['sz', 'b'].map((name) => fonts.find(({ attributes }) => name in attributes));
  const size = (numberOf(sized, 'sz') ?? 0) / 100;
  return (
    (sized ?? weighted) && defined({ size: size >= 1 ? size : undefined, bold: weighted && flagOf(weighted, 'b') })
  );
}

/** The axes of a plot: that of its categories, and that of its values. */
export function axesOf(area: XmlNode | undefined, plot: XmlNode | undefined): (XmlNode | undefined)[] {
  const axes = children(area).filter(({ name }) => /(?:Ax|axis)$/.test(name));
  if (!plot) return axes;
  return children(plot, 'axId').map(({ attributes: { val } }) => axes.find((axis) => valOf(axis, 'axId') === val));
}

export const plotsOf = (area: XmlNode | undefined): XmlNode[] =>
  children(area).filter(({ name }) => name.endsWith('Chart'));

function readAxis(axis: XmlNode | undefined): ChartAxis | undefined {
  return (
    axis &&
    defined({
      min: numberAt(axis, 'scaling', 'min'),
      max: numberAt(axis, 'scaling', 'max'),
      step: numberAt(axis, 'majorUnit'),
      format: ownFormatOf(axis),
      isHidden: ifSet(isOn(axis, 'delete') || flagOf(axis, 'hidden') || valOf(axis, 'tickLblPos') === 'none'),
      isReversed: ifSet(valOf(axis, 'scaling', 'orientation') === 'maxMin'),
      isLogarithmic: ifSet(child(axis, 'scaling', 'logBase')),
      hasGridlines: child(axis, 'majorGridlines') !== undefined,
    })
  );
}

/** The points that a chart holds itself. Its copies of this workbook's cells aren't read, as those may be private. */
function savedPoints(node: XmlNode | undefined): (string | number | null)[] | undefined {
  const [formula, points] = [descendants(node, 'f').at(0), descendants(node, 'pt')];
  if (points.length === 0 || (formula && !/^\(?'?\[[1-9]\d*\]/.test(textOf(formula)))) return undefined;
  const isNumeric = children(node).some(({ name }) => localName(name).startsWith('num'));
  const texts = new Map(points.map((point) => [numberOf(point, 'idx') ?? 0, textOf(child(point, 'v'))]));
  const length = Math.min(MOST_SAVED_POINTS, numberOf(descendants(node, 'ptCount').at(0), 'val') ?? points.length);
  return Array.from({ length }, (_, at) => {
    const text = texts.get(at);
    return text !== undefined && isNumeric && Number.isFinite(+text) ? +text : (text ?? null);
  });
}

/** Reads what is needed to draw a chart. References become indexes of its `f` elements. */
class ChartReader {
  readonly #formulas: XmlNode[];
  readonly #allSeries: XmlNode[];

  constructor(
    private readonly space: XmlNode,
    private readonly palette: Palette,
  ) {
    this.#formulas = descendants(space, 'f');
    this.#allSeries = descendants(space, 'ser');
  }

  read(): ChartContent {
    const chart = child(this.space, 'chart');
    const area = child(chart, 'plotArea');
    const region = child(area, 'plotAreaRegion');
    const nodes = plotsOf(area);
    const plots = region ? this.#newerPlots(region) : nodes.map((plot) => this.#plot(plot, nodes[0]));
    const legend = child(chart, 'legend');
    const [xAxis, yAxis] = axesOf(area, nodes.at(0));
    const second = nodes.find((_, at) => plots[at].isOnSecondAxis);
    const series = plots.flatMap((plot) => plot.series);
    // A title with no text of its own names the one series.
    const usualTitle = child(chart, 'title') && series.length === 1 ? series[0].name : undefined;
    return defined({
      type: 'chart',
      plots,
      title: this.#text(child(chart, 'title', 'tx')) ?? usualTitle,
      xTitle: this.#text(child(xAxis, 'title', 'tx')),
      yTitle: this.#text(child(yAxis, 'title', 'tx')),
      axes: defined({ x: readAxis(xAxis), y: readAxis(yAxis), secondY: second && readAxis(axesOf(area, second)[1]) }),
      background: this.#paint(child(this.space, 'spPr')),
      plotBackground: this.#paint(child(area, 'spPr')),
      titleFont: fontOf(child(chart, 'title')),
      textSize: [yAxis, xAxis, legend, this.space].map((node) => fontOf(child(node, 'txPr'))?.size).find(Boolean),
      skipsHidden: ifSet(region ?? isOn(chart, 'plotVisOnly')),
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
      gap: numberAt(plot, 'gapWidth'),
      variesColors: ifSet(isOn(plot, 'varyColors')),
      series: children(plot, 'ser').map((series) => this.#series(series, plot, kind === 'line' || kind === 'scatter')),
    });
  }

  /** A shape's colour. A gradient or a pattern counts as one of its colours. */
  #paint(shape: XmlNode | undefined): string | undefined {
    const stops = children(child(shape, 'gradFill', 'gsLst'));
    const other = stops.at(stops.length >> 1) ?? child(shape, 'pattFill', 'fgClr');
    return this.palette.fill(shape) ?? this.palette.drawingColor(other);
  }

  #series(series: XmlNode, plot: XmlNode, isPoints: boolean): ChartSeries {
    const shape = child(series, 'spPr');
    const line = child(shape, 'ln');
    const [marker, symbol] = [child(series, 'marker', 'spPr'), valOf(series, 'marker', 'symbol')];
    const labels = child(series, 'dLbls') ?? child(plot, 'dLbls');
    const parts = Object.entries(LABEL_PARTS).flatMap(([name, part]) => (isOn(labels, name) ? part : []));
    const name = child(series, 'tx');
    const categories = child(series, 'cat') ?? child(series, 'xVal');
    const values = child(series, 'val') ?? child(series, 'yVal');
    const saved = defined({
      name: savedPoints(name),
      categories: savedPoints(categories),
      values: savedPoints(values),
    });
    const points = children(series, 'dPt').flatMap((point) => {
      const color = this.#paint(child(point, 'spPr'));
      return color ? [[numberAt(point, 'idx') ?? 0, color] as const] : [];
    });
    const width = numberOf(line, 'w');
    // With no colour of its own, a series takes the accent of its number, which needn't be its position.
    const number = numberAt(series, 'idx') ?? 0;
    const isInPlace = this.#allSeries.indexOf(series) === number;
    const accent = isInPlace ? undefined : this.palette.theme.slice(4, 10).at(number);
    const fill = child(shape, 'noFill') ? 'transparent' : this.#paint(shape);
    return defined({
      name: this.#text(name),
      categories: this.#reference(categories),
      values: this.#reference(values),
      sizes: this.#reference(child(series, 'bubbleSize')),
      saved: Object.keys(saved).length > 0 ? saved : undefined,
      color:
        (isPoints ? [line, marker, child(marker, 'ln')].map((part) => this.#paint(part)).find(Boolean) : fill) ??
        accent,
      pointColors: points.length > 0 ? Object.fromEntries(points) : undefined,
      lineWidth: isPoints && width ? width / UNITS_PER_PIXEL : undefined,
      isDashed: ifSet(isPoints && (valOf(line, 'prstDash') ?? 'solid') !== 'solid'),
      hasLabels: ifSet(parts.length > 0),
      labelParts: parts.some((part) => part !== 'value') ? parts : undefined,
      labelFormat: ownFormatOf(labels),
      hasMarkers: ifSet(isPoints && symbol !== 'none'),
      marker: isPoints ? markerOf(symbol, numberAt(series, 'idx')) : undefined,
      hasLine: ifSet(isPoints && !child(line, 'noFill')),
      isSmooth: ifSet(isOn(series, 'smooth')),
      trendline: valOf(series, 'trendline', 'trendlineType'),
      trendOrder: numberAt(series, 'trendline', 'order') ?? numberAt(series, 'trendline', 'period'),
    });
  }

  /** Waterfalls and the other kinds of Excel 2016 keep their data apart from their series. */
  #newerPlots(region: XmlNode): ChartPlot[] {
    const sets = children(child(this.space, 'chartData'), 'data');
    const shown = children(region, 'series').filter((node) => !flagOf(node, 'hidden'));
    return shown.map((node) => {
      const data = sets.find(({ attributes }) => attributes.id === valOf(node, 'dataId'));
      const series = defined({
        name: this.#text(child(node, 'tx')),
        categories: this.#reference(child(data, 'strDim')),
        values: this.#reference(child(data, 'numDim')),
        hasLabels: ifSet(child(node, 'dataLabels')),
        totals: children(child(node, 'layoutPr', 'subtotals')).map((total) => numberOf(total, 'val') ?? 0),
      });
      const { layoutId } = node.attributes;
      return { type: layoutId === 'clusteredColumn' ? 'histogram' : layoutId, series: [series] };
    });
  }
}

export function readChart(space: XmlNode, palette: Palette): ChartContent {
  return new ChartReader(space, palette).read();
}
