import { FIRST_CELL, writeSheetName } from '../../../formula/syntax/area-reference.js';
import type { Drawing } from '../../../store/looks/drawings.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { parseArea } from '../../../values/address.js';
import { anchorsOf, chartsOf, setMarker } from '../drawing-xml.js';
import { UNITS_PER_PIXEL } from '../excel.js';
import { refreshCache, refreshLinkedText } from '../kept/chart-caches.js';
import { linkedById, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { child, children, descendants, linkIdOf, setAttributes, textOf, type XmlNode } from '../package/xml.js';
import type { SheetOutput } from './output.js';

function place(anchor: XmlNode, { ranges = [], from, to, size }: Drawing): void {
  const area = parseArea(ranges[0] ?? '');
  const units = (pixels: number): number => Math.round(pixels * UNITS_PER_PIXEL);
  if (area)
    setMarker(child(anchor, 'from'), { col: area.left, colOff: units(from.x), row: area.top, rowOff: units(from.y) });
  if (area && to)
    setMarker(child(anchor, 'to'), {
      col: area.right - 1,
      colOff: units(to.x),
      row: area.bottom - 1,
      rowOff: units(to.y),
    });
  for (const position of children(anchor, 'pos')) setAttributes(position, { x: units(from.x), y: units(from.y) });
  for (const extent of size ? children(anchor, 'ext') : [])
    setAttributes(extent, { cx: units(size?.width ?? 0), cy: units(size?.height ?? 0) });
}

function updateCharts(charts: readonly XmlNode[], { formulas = [] }: Drawing, out: SheetOutput): void {
  const holders = new Map(
    charts.flatMap((chart) => descendants(chart)).flatMap((node) => children(node, 'f').map((f) => [f, node])),
  );
  charts
    .flatMap((chart) => descendants(chart, 'f'))
    .forEach((node, at) => {
      const formula = formulas[at] ?? `=${textOf(node)}`;
      const origin = { sheet: out.index, anchor: FIRST_CELL, isLegacy: true, isQualified: true };
      const inFile = out.book.formulas.prepare(formula, origin);
      const text = inFile.textAt(FIRST_CELL);
      if (text.replaceAll("'", '') !== textOf(node).replaceAll("'", '')) node.children = [text];
      // `[0]!Sales` is how a chart names a name of its own workbook.
      const own = formula.replaceAll('[0]!', '');
      if (!inFile.namesOtherFile || own !== formula) refreshCache(holders.get(node) ?? node, own, out.book.workbook);
    });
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

/** Writes the drawings that came with the sheet, where they are now. */
export function writeDrawings(out: SheetOutput): void {
  const part = drawingOf(out);
  if (!part) return;
  const known = children(xmlOf(part));
  const items = new Set<XmlNode>();
  for (const drawing of objectsOf(out.sheet, 'drawing')) {
    const item = drawing.source?.part === part.path ? known.at(drawing.source.index) : undefined;
    if (!item || items.has(item)) continue;
    for (const anchor of anchorsOf(item)) place(anchor, drawing);
    updateCharts(chartsOf(item, part).map(xmlOf), drawing, out);
    for (const shape of descendants(item, 'sp').filter(({ attributes }) => attributes.textlink))
      refreshLinkedText(shape, writeSheetName(out.sheet.name), out.book.workbook);
    items.add(item);
    out.written.add(drawing);
  }
  keepItems(part, [...items]);
}
