// The XML that ties a drawing to its cells.

import type { Drawing, Offset } from '../../../store/looks/drawings.js';
import { parseArea } from '../../../values/address.js';
import { setMarker } from '../drawing-xml.js';
import { NAMESPACES, UNITS_PER_PIXEL } from '../excel.js';
import { toFileAttribute } from '../package/text.js';
import { child, children, element, localName, removeChildren, setAttributes, type XmlNode } from '../package/xml.js';

const units = (pixels: number): number => Math.round(pixels * UNITS_PER_PIXEL);

const ANCHORS = { twoCellAnchor: ['from', 'to'], oneCellAnchor: ['from', 'ext'], absoluteAnchor: ['pos', 'ext'] };

/** Makes an anchor the kind that a drawing's place needs, as when one of a fixed size was resized. */
function reshape(anchor: XmlNode, { ranges, to }: Drawing): void {
  const kind = !ranges ? 'absoluteAnchor' : to ? 'twoCellAnchor' : 'oneCellAnchor';
  const old = localName(anchor.name);
  if (old === kind || !(old in ANCHORS)) return;
  const prefix = anchor.name.slice(0, -old.length);
  const fieldsOf = (name: string): XmlNode[] =>
    name === 'from' || name === 'to' ? ['col', 'colOff', 'row', 'rowOff'].map((field) => element(prefix + field)) : [];
  removeChildren(anchor, ({ name }) => ['from', 'to', 'pos', 'ext'].includes(localName(name)));
  anchor.children.unshift(...ANCHORS[kind].map((name) => element(prefix + name, {}, fieldsOf(name))));
  setAttributes(anchor, { editAs: undefined }).name = prefix + kind;
}

/** Puts an anchor where its drawing is now. */
export function place(anchor: XmlNode, drawing: Drawing): void {
  const { ranges = [], from, to, size } = drawing;
  const area = parseArea(ranges[0] ?? '');
  const mark = (name: string, row: number, col: number, { x, y }: Offset): void =>
    setMarker(child(anchor, name), { col, colOff: units(x), row, rowOff: units(y) });
  reshape(anchor, drawing);
  if (area) mark('from', area.top, area.left, from);
  if (area && to) mark('to', area.bottom - 1, area.right - 1, to);
  for (const position of children(anchor, 'pos')) setAttributes(position, { x: units(from.x), y: units(from.y) });
  for (const extent of size ? children(anchor, 'ext') : [])
    setAttributes(extent, { cx: units(size?.width ?? 0), cy: units(size?.height ?? 0) });
}

/** The anchor of a new chart, whose part the drawing's part links to by `linkId`. `id` is one that no other drawing there has. */
export function chartAnchor(drawing: Drawing, id: number, linkId: string): XmlNode {
  const { name = `Chart ${id}`, description, isHidden } = drawing;
  const about = {
    id,
    name: toFileAttribute(name),
    descr: description && toFileAttribute(description),
    hidden: isHidden,
  };
  const chart = element('c:chart', { 'xmlns:c': NAMESPACES.c, 'xmlns:r': NAMESPACES.r, 'r:id': linkId });
  const frame = element('xdr:graphicFrame', { macro: '' }, [
    element('xdr:nvGraphicFramePr', {}, [element('xdr:cNvPr', about), element('xdr:cNvGraphicFramePr')]),
    element('xdr:xfrm', {}, [element('a:off', { x: 0, y: 0 }), element('a:ext', { cx: 0, cy: 0 })]),
    element('a:graphic', {}, [element('a:graphicData', { uri: NAMESPACES.c }, [chart])]),
  ]);
  const namespaces = { 'xmlns:xdr': NAMESPACES.xdr, 'xmlns:a': NAMESPACES.a };
  const anchor = element('xdr:absoluteAnchor', namespaces, [
    element('xdr:pos'),
    element('xdr:ext'),
    frame,
    element('xdr:clientData'),
  ]);
  place(anchor, drawing);
  return anchor;
}
