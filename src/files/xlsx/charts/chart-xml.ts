// A chart's part, written from the model. Elements stand in the order that the schema gives them.

import { hasXValues, isRound } from '../../../operations/visuals/figure.js';
import type { ChartAxis, ChartContent, ChartPlot, ChartSeries, ChartText } from '../../../store/looks/drawings.js';
import { NAMESPACES, UNITS_PER_PIXEL } from '../excel.js';
import { toFileText } from '../package/text.js';
import { element, type XmlNode } from '../package/xml.js';
import { argbOf } from '../styles/colors.js';

type Content = readonly (XmlNode | string | undefined | false)[];

export const CHART_NAMESPACES = { 'xmlns:c': NAMESPACES.c, 'xmlns:a': NAMESPACES.a };
const MOST_SLICES = 255;
const GRID_COLOR = '#d9d9d9';
const LABEL_FLAGS = {
  showLegendKey: '',
  showVal: 'value',
  showCatName: 'category',
  showSerName: 'series',
  showPercent: 'percent',
  showBubbleSize: '',
};

export const node = (name: string, ...content: Content): XmlNode => element(`c:${name}`, {}, content);
export const setting = (name: string, val: string | number | boolean): XmlNode => element(`c:${name}`, { val });
const optional = (name: string, val: number | undefined): XmlNode | false => val !== undefined && setting(name, val);

function paint(color: string): XmlNode {
  const rgb = argbOf(color)?.slice(2);
  return rgb ? element('a:solidFill', {}, [element('a:srgbClr', { val: rgb })]) : element('a:noFill');
}

function stroke(color: string, pixels: number, dash?: string): XmlNode {
  const dashes = dash !== undefined && element('a:prstDash', { val: dash });
  return element('a:ln', { w: Math.round(pixels * UNITS_PER_PIXEL) }, [paint(color), dashes]);
}

/** Without a format of its own, Excel follows that of the cells. LibreOffice shows the one that is named, linked or not. */
const numberFormat = (own: string | undefined, ofCells = 'General'): XmlNode =>
  element('c:numFmt', { formatCode: own ?? ofCells, sourceLinked: own === undefined });

export function labelsXml(
  { hasLabels, labelParts = ['value'], labelFormat }: ChartSeries,
  { type, stacking }: ChartPlot,
): XmlNode {
  const parts: readonly string[] = hasLabels ? labelParts : [];
  const isBar = type === 'column' || type === 'bar';
  const position = type === 'line' || type === 'scatter' ? 't' : isBar && (stacking ? 'ctr' : 'outEnd');
  return node(
    'dLbls',
    labelFormat !== undefined && numberFormat(labelFormat),
    position && setting('dLblPos', position),
    ...Object.entries(LABEL_FLAGS).map(([name, part]) => setting(name, parts.includes(part))),
  );
}

/** What a chart needs from the workbook that it is written into. */
export interface ChartContext {
  /** One of the drawing's formulas, with a copy of its cells. */
  reference(index: number, kind: 'numbers' | 'text' | 'categories'): XmlNode;
  /** How many cells one of the formulas means, and their number format if all are numbers. */
  describe(index: number | undefined): { readonly count: number; readonly format?: string };
  /** The colours that series get in turn. */
  readonly accents: readonly string[];
  /** Called for a colour that a file can't name. */
  loseColor(): void;
}

export class ChartWriter {
  readonly #series: readonly ChartSeries[];

  constructor(
    private readonly content: ChartContent,
    private readonly context: ChartContext,
  ) {
    this.#series = content.plots.flatMap(({ series }) => series);
  }

  chartSpace(): XmlNode {
    const { title, background = '#ffffff', skipsHidden = false } = this.content;
    const chart = node(
      'chart',
      this.mainTitle(),
      setting('autoTitleDeleted', title === undefined),
      node('plotArea', node('layout'), ...this.plotsAndAxes()),
      this.legend(),
      setting('plotVisOnly', skipsHidden),
      setting('dispBlanksAs', 'gap'),
    );
    const frame = node('spPr', paint(background), stroke(GRID_COLOR, 1));
    return element('c:chartSpace', CHART_NAMESPACES, [setting('roundedCorners', false), chart, frame]);
  }

  mainTitle(): XmlNode | undefined {
    const { title, titleFont } = this.content;
    return this.title(title, titleFont?.size ?? 14, titleFont?.bold ?? true);
  }

  /** `size` is in points. */
  title(text: ChartText | undefined, size = 10, isBold = false): XmlNode | undefined {
    if (text === undefined) return undefined;
    const style = (): XmlNode => element('a:pPr', {}, [element('a:defRPr', { sz: Math.round(size * 100), b: isBold })]);
    const body = (name: string, paragraphs: readonly XmlNode[]): XmlNode =>
      node(name, element('a:bodyPr'), ...paragraphs);
    const overlay = setting('overlay', false);
    if (typeof text === 'number')
      return node(
        'title',
        node('tx', this.context.reference(text, 'text')),
        overlay,
        body('txPr', [element('a:p', {}, [style()])]),
      );
    const lines = text
      .split('\n')
      .map((line) => element('a:p', {}, [style(), element('a:r', {}, [element('a:t', {}, [toFileText(line)])])]));
    return node('title', node('tx', body('rich', lines)), overlay);
  }

  legend(): XmlNode | undefined {
    const { legend } = this.content;
    return legend && node('legend', setting('legendPos', legend[0]), setting('overlay', false));
  }

  plotsAndAxes(): XmlNode[] {
    const { plots } = this.content;
    const sides = [plots[0], ...plots.filter(({ isOnSecondAxis }) => isOnSecondAxis).slice(0, 1)];
    return [...plots.map((plot) => this.plot(plot)), ...sides.flatMap((plot) => this.#axes(plot))];
  }

  plot(plot: ChartPlot): XmlNode {
    const { type, stacking, gap = 80, isOnSecondAxis } = plot;
    const isBar = type === 'column' || type === 'bar';
    const series = [setting('varyColors', isRound(type)), ...plot.series.map((one) => this.series(one, plot))];
    if (isRound(type))
      return node(
        `${type}Chart`,
        ...series,
        setting('firstSliceAng', 0),
        type === 'doughnut' && setting('holeSize', 50),
      );
    const axes = [1, 2].map((id) => setting('axId', isOnSecondAxis ? id + 2 : id));
    if (hasXValues(type))
      return node(`${type}Chart`, type === 'scatter' && setting('scatterStyle', 'lineMarker'), ...series, ...axes);
    const grouping = setting(
      'grouping',
      stacking === 'percent' ? 'percentStacked' : (stacking ?? (isBar ? 'clustered' : 'standard')),
    );
    if (!isBar) return node(`${type}Chart`, grouping, ...series, type === 'line' && setting('marker', true), ...axes);
    const direction = setting('barDir', type === 'bar' ? 'bar' : 'col');
    return node(
      'barChart',
      direction,
      grouping,
      ...series,
      setting('gapWidth', gap),
      setting('overlap', stacking ? 100 : 0),
      ...axes,
    );
  }

  series(series: ChartSeries, plot: ChartPlot): XmlNode {
    const { name, hasLine, hasMarkers, trendline, trendOrder = 2, pointColors = {} } = series;
    const { type } = plot;
    const index = this.#series.indexOf(series);
    const color = this.#usable(series.color) ?? this.context.accents[index % this.context.accents.length];
    const isPoints = type === 'line' || type === 'scatter';
    const line = hasLine
      ? stroke(color, series.lineWidth ?? 2.25, series.isDashed ? 'dash' : undefined)
      : stroke('transparent', 2);
    const marker = hasMarkers
      ? [setting('symbol', series.marker ?? 'circle'), setting('size', 5), node('spPr', paint(color), stroke(color, 1))]
      : [setting('symbol', 'none')];
    // A file with no theme has no colours of its own to give the slices.
    const { accents } = this.context;
    const length = isRound(type) ? Math.min(MOST_SLICES, this.context.describe(series.values).count) : 0;
    const slices = Array.from({ length }, (_, at) => accents[at % accents.length]).entries();
    const points = Object.entries<string>({ ...Object.fromEntries(slices), ...pointColors }).map(([at, own]) =>
      node('dPt', setting('idx', at), node('spPr', paint(own), isRound(type) && stroke('#ffffff', 1))),
    );
    const order =
      trendline === 'poly' ? setting('order', trendOrder) : trendline === 'movingAvg' && setting('period', trendOrder);
    const isXY = hasXValues(type);
    return node(
      'ser',
      setting('idx', index),
      setting('order', index),
      name !== undefined &&
        node('tx', typeof name === 'number' ? this.context.reference(name, 'text') : node('v', toFileText(name))),
      !isRound(type) && node('spPr', isPoints ? line : paint(color)),
      (type === 'column' || type === 'bar') && setting('invertIfNegative', false),
      isPoints && node('marker', ...marker),
      ...points,
      series.hasLabels && labelsXml(series, plot),
      trendline !== undefined &&
        node(
          'trendline',
          node('spPr', stroke(color, 1.5, 'sysDot')),
          setting('trendlineType', trendline),
          order,
          setting('dispRSqr', false),
          setting('dispEq', false),
        ),
      this.#data(isXY ? 'xVal' : 'cat', series.categories, series.saved?.categories),
      this.#data(isXY ? 'yVal' : 'val', series.values, series.saved?.values),
      type === 'bubble' && this.#data('bubbleSize', series.sizes),
      isPoints && setting('smooth', series.isSmooth ?? false),
    );
  }

  #usable(color: string | undefined): string | undefined {
    if (color === undefined || color === 'transparent' || argbOf(color)) return color;
    this.context.loseColor();
    return undefined;
  }

  #data(name: string, index: number | undefined, saved?: readonly (string | number | null)[]): XmlNode | undefined {
    const isText = name === 'cat';
    if (!saved)
      return index === undefined
        ? undefined
        : node(name, this.context.reference(index, isText ? 'categories' : 'numbers'));
    const points = saved.flatMap((value, idx) =>
      value === null ? [] : element('c:pt', { idx }, [node('v', String(value))]),
    );
    return node(name, node(isText ? 'strLit' : 'numLit', setting('ptCount', saved.length), ...points));
  }

  #axes({ type, stacking, series, isOnSecondAxis = false }: ChartPlot): XmlNode[] {
    if (isRound(type)) return [];
    const { axes: { x = {}, y = { hasGridlines: true }, secondY = {} } = {}, xTitle, yTitle } = this.content;
    const [xId, yId] = isOnSecondAxis ? [3, 4] : [1, 2];
    const first = series.at(0);
    const start = (axis: ChartAxis, id: number, position: string, title?: ChartText): Content => [
      setting('axId', id),
      node(
        'scaling',
        axis.isLogarithmic && setting('logBase', 10),
        setting('orientation', axis.isReversed ? 'maxMin' : 'minMax'),
        optional('max', axis.max),
        optional('min', axis.min),
      ),
      setting('delete', axis.isHidden ?? false),
      setting('axPos', position),
      axis.hasGridlines && node('majorGridlines', node('spPr', stroke(GRID_COLOR, 1))),
      this.title(title),
      numberFormat(axis.format, this.context.describe(id === xId ? first?.categories : first?.values).format),
      setting('majorTickMark', 'none'),
      setting('minorTickMark', 'none'),
      // Low keeps the categories clear of bars that go below zero.
      setting('tickLblPos', id === 1 ? 'low' : 'nextTo'),
      node('spPr', stroke(GRID_COLOR, 1)),
      setting('crossAx', id === xId ? yId : xId),
      setting('crosses', id === 4 ? 'max' : 'autoZero'),
    ];
    const isTight = hasXValues(type) || this.content.plots.every((plot) => plot.type === 'area');
    const values = (axis: ChartAxis, ...rest: [number, string, ChartText?]): XmlNode =>
      node(
        'valAx',
        ...start(axis, ...rest),
        setting('crossBetween', isTight ? 'midCat' : 'between'),
        optional('majorUnit', axis.step),
      );
    const [xSide, ySide, secondSide] = type === 'bar' ? 'lbt' : 'blr';
    const [across, acrossTitle] = isOnSecondAxis ? [{ isHidden: true }] : [x, xTitle];
    const format = stacking === 'percent' ? '0%' : undefined;
    return [
      hasXValues(type)
        ? values(across, xId, xSide, acrossTitle)
        : node('catAx', ...start(across, xId, xSide, acrossTitle)),
      isOnSecondAxis ? values({ format, ...secondY }, yId, secondSide) : values({ format, ...y }, yId, ySide, yTitle),
    ];
  }
}
