import { writeSheetName } from '../../../formula/syntax/area-reference.js';
import { canDraw, typeOfChart } from '../../../operations/visuals/figure.js';
import { isChartDrawing, type ChartDrawing, type Drawing } from '../../../store/looks/drawings.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { chartAnchor, place } from '../charts/anchors.js';
import { ChartWriter } from '../charts/chart-xml.js';
import { editChart } from '../charts/edit-chart.js';
import { chartContextOf, writeReference } from '../charts/references.js';
import { anchorsOf, chartsOf } from '../drawing-xml.js';
import { NAMESPACES } from '../excel.js';
import { refreshFilteredCaches, refreshLinkedText } from '../kept/chart-caches.js';
import { addLink, linkedById, linkedXml, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { child, children, descendants, element, linkIdOf, numberOf, textOf, type XmlNode } from '../package/xml.js';
import { readChart } from '../read/charts.js';
import { Palette } from '../styles/colors.js';
import type { SheetOutput } from './output.js';

const DRAWINGML = 'application/vnd.openxmlformats-officedocument.drawing';

function updateCharts(charts: readonly XmlNode[], drawing: Drawing, out: SheetOutput): void {
  const holders = new Map(
    charts.flatMap((chart) => descendants(chart)).flatMap((node) => children(node, 'f').map((f) => [f, node])),
  );
  for (const [at, f] of charts.flatMap((chart) => descendants(chart, 'f')).entries())
    writeReference(holders.get(f) ?? f, f, drawing.formulas?.[at] ?? `=${textOf(f)}`, out);
  for (const chart of charts) refreshFilteredCaches(chart, out.book.workbook);
  if (!drawing.isEdited || !isChartDrawing(drawing)) return;
  const was = readChart(charts[0], new Palette(linkedXml(out.book.part, 'theme'), undefined));
  editChart(charts[0], was, drawing.content, new ChartWriter(drawing.content, chartContextOf(drawing, out)));
}

const mentionsIn = (items: readonly XmlNode[]): Set<string> =>
  new Set(items.flatMap((item) => descendants(item)).flatMap(({ attributes }) => Object.values(attributes)));

/** Leaves a drawing part with these of its items, and without the parts that only the others showed. */
export function keepItems(drawing: Part, items: readonly XmlNode[]): void {
  const xml = xmlOf(drawing);
  const [before, after] = [mentionsIn(children(xml)), mentionsIn(items)];
  removeLinks(drawing, ({ id }) => before.has(id) && !after.has(id));
  xml.children = [...items];
}

export function drawingOf({ part, xml }: SheetOutput): Part | undefined {
  return linkedById(part, linkIdOf(child(xml, 'drawing')));
}

function addDrawingPart(out: SheetOutput): Part {
  const content = element('xdr:wsDr', { 'xmlns:xdr': NAMESPACES.xdr });
  const part = { path: 'xl/drawings/drawing1.xml', contentType: `${DRAWINGML}+xml`, content, links: [] };
  out.put('drawing', [element('drawing', out.link('drawing', part))]);
  return part;
}

function addChart(part: Part, drawing: ChartDrawing, id: number, out: SheetOutput): XmlNode {
  const content = new ChartWriter(drawing.content, chartContextOf(drawing, out)).chartSpace();
  const chart = { path: 'xl/charts/chart1.xml', contentType: `${DRAWINGML}ml.chart+xml`, content, links: [] };
  return chartAnchor(drawing, id, addLink(part, 'chart', chart));
}

/** Writes the drawings that came with the sheet, as and where they are now, and the charts that were made here. */
export function writeDrawings(out: SheetOutput): void {
  const drawings = objectsOf(out.sheet, 'drawing');
  const kept = drawingOf(out);
  const part = kept ?? (drawings.some(isChartDrawing) ? addDrawingPart(out) : undefined);
  if (!part) return;
  const known = children(xmlOf(part));
  const items = new Set<XmlNode>();
  let lastId = descendants(xmlOf(part), 'cNvPr').reduce((most, node) => Math.max(most, numberOf(node, 'id') ?? 0), 1);
  for (const drawing of drawings) {
    const item = drawing.source?.part === kept?.path ? known.at(drawing.source?.index ?? Infinity) : undefined;
    const charts = item ? chartsOf(item, part).map(xmlOf) : [];
    // The kinds of Excel 2016 have a format of their own, which is only carried through.
    const isReplaced = drawing.isEdited && charts.some((chart) => child(chart, 'chartData'));
    if (item && !items.has(item) && !isReplaced) {
      for (const anchor of anchorsOf(item)) place(anchor, drawing);
      updateCharts(charts, drawing, out);
      for (const shape of descendants(item, 'sp').filter(({ attributes }) => attributes.textlink))
        refreshLinkedText(shape, writeSheetName(out.sheet.name), out.book.workbook);
      items.add(item);
    } else if (isChartDrawing(drawing) && canDraw(drawing.content) && typeOfChart(drawing.content) !== 'waterfall') {
      items.add(addChart(part, drawing, ++lastId, out));
    } else continue;
    out.written.add(drawing);
  }
  keepItems(part, [...items]);
}
