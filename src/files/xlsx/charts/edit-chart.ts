// Brings a file's chart in line with its edits. What nobody changed keeps its XML, with all that isn't modelled.

import { isSameData } from '../../../base/same.js';
import type { ChartContent, ChartPlot, ChartSeries } from '../../../store/looks/drawings.js';
import {
  child,
  children,
  descendants,
  localName,
  numberOf,
  putChildren,
  removeChildren,
  setAttributes,
  type XmlNode,
} from '../package/xml.js';
import { axesOf, plotsOf } from '../read/charts.js';
import { wordsOf } from '../sheet-xml.js';
import { CHART_NAMESPACES, labelsXml, setting, type ChartWriter } from './chart-xml.js';

const CHART_ORDER = wordsOf(
  'title autoTitleDeleted pivotFmts view3D floor sideWall backWall plotArea legend plotVisOnly dispBlanksAs showDLblsOverMax extLst',
);
const AXIS_ORDER = wordsOf(
  'axId scaling delete axPos majorGridlines minorGridlines title numFmt majorTickMark minorTickMark tickLblPos spPr txPr crossAx',
);
const PLOT_ORDER =
  wordsOf(`barDir grouping scatterStyle varyColors ser dLbls dropLines hiLowLines upDownBars marker smooth gapWidth overlap
  gapDepth serLines shape bubble3D bubbleScale showNegBubbles sizeRepresents firstSliceAng holeSize axId extLst`);
const SERIES_ORDER =
  wordsOf(`idx order tx spPr invertIfNegative pictureOptions marker explosion dPt dLbls trendline errBars cat xVal val yVal
  bubbleSize bubble3D smooth shape extLst`);
/** The elements that each field of a series is written in. */
const SERIES_ELEMENTS: Readonly<Partial<Record<keyof ChartSeries, readonly string[]>>> = {
  name: ['tx'],
  color: ['spPr', 'marker'],
  hasMarkers: ['marker'],
  trendline: ['trendline'],
  categories: ['cat', 'xVal'],
  values: ['val', 'yVal'],
};

const listed = (item: XmlNode | undefined): XmlNode[] => (item ? [item] : []);

function remove(parent: XmlNode | undefined, ...names: string[]): void {
  removeChildren(parent, ({ name }) => names.includes(localName(name)));
}

function editSeries(xml: XmlNode, was: ChartSeries, series: ChartSeries, plot: ChartPlot, writer: ChartWriter): void {
  const fresh = writer.series(series, plot);
  for (const [field, names] of Object.entries(SERIES_ELEMENTS) as [keyof ChartSeries, string[]][]) {
    if (was[field] !== series[field])
      for (const name of names) putChildren(xml, SERIES_ORDER, name, children(fresh, name));
  }
  if (was.hasLabels !== series.hasLabels) putChildren(xml, SERIES_ORDER, 'dLbls', [labelsXml(series, plot)]);
}

function editPlot(xml: XmlNode, was: ChartPlot, plot: ChartPlot, writer: ChartWriter, nextIndex: () => number): void {
  const known = children(xml, 'ser');
  const unused = new Set(was.series.keys());
  const series = plot.series.map((one, at) => {
    const same = was.series.findIndex(({ values }, i) => values === one.values && unused.has(i));
    const isTaken = plot.series.some(({ values }) => values === was.series.at(at)?.values);
    const from = same >= 0 ? same : isTaken ? -1 : at;
    if (unused.delete(from)) {
      editSeries(known[from], was.series[from], one, plot, writer);
      return known[from];
    }
    const [added, val] = [writer.series(one, plot), nextIndex()];
    for (const name of ['idx', 'order']) putChildren(added, SERIES_ORDER, name, [setting(name, val)]);
    return added;
  });
  putChildren(xml, PLOT_ORDER, 'ser', series);
  if (was.stacking === plot.stacking) return;
  const fresh = writer.plot(plot);
  for (const name of xml.name.endsWith('3DChart') ? ['grouping'] : ['grouping', 'overlap'])
    putChildren(xml, PLOT_ORDER, name, children(fresh, name));
  // Excel takes a label outside a stacked bar for damage.
  for (const labels of [...descendants(xml, 'dLbls'), ...descendants(xml, 'dLbl')]) remove(labels, 'dLblPos');
}

const kindsOf = ({ plots }: ChartContent): unknown[] =>
  plots.map(({ type, isOnSecondAxis }) => [type, !!isOnSecondAxis]);
const cellsOf = ({ plots }: ChartContent): unknown[] =>
  plots.flatMap(({ series }) => series.map(({ values, categories }) => [values, categories]));

/** `was` is what the XML says, and `content` what it is to say. */
export function editChart(space: XmlNode, was: ChartContent, content: ChartContent, writer: ChartWriter): void {
  const chart = child(space, 'chart');
  const area = child(chart, 'plotArea');
  if (!chart || !area) return;
  setAttributes(space, CHART_NAMESPACES);
  // A title with no text of its own would follow the series.
  const isRetitled =
    was.title !== content.title || (!child(chart, 'title', 'tx') && !isSameData(was.plots, content.plots));
  if (isRetitled) {
    putChildren(chart, CHART_ORDER, 'title', listed(writer.mainTitle()));
    putChildren(chart, CHART_ORDER, 'autoTitleDeleted', [setting('autoTitleDeleted', content.title === undefined)]);
  }
  if (was.legend !== content.legend) putChildren(chart, CHART_ORDER, 'legend', listed(writer.legend()));
  // Excel would put a pivot chart's own cells back.
  if (!isSameData(cellsOf(was), cellsOf(content)))
    for (const parent of [space, chart]) remove(parent, 'pivotSource', 'pivotFmts');

  if (!isSameData(kindsOf(was), kindsOf(content))) {
    remove(chart, 'view3D', 'floor', 'sideWall', 'backWall');
    area.children = [...children(area, 'layout'), ...writer.plotsAndAxes(), ...children(area, 'spPr')];
    return;
  }
  const plots = plotsOf(area);
  const numbers = descendants(area, 'ser').flatMap((series) =>
    ['idx', 'order'].map((name) => numberOf(child(series, name), 'val') ?? 0),
  );
  let last = Math.max(0, ...numbers);
  plots.forEach((xml, at) => editPlot(xml, was.plots[at], content.plots[at], writer, () => ++last));
  for (const [at, key] of (['xTitle', 'yTitle'] as const).entries()) {
    const axis = axesOf(area, plots[0]).at(at);
    if (axis && was[key] !== content[key]) putChildren(axis, AXIS_ORDER, 'title', listed(writer.title(content[key])));
  }
}
