// Where things are in a drawing's XML, for reading and for writing.

import { linkedById, type Part } from './package/parts.js';
import { child, children, descendants, linkIdOf, localName, textOf, type XmlNode } from './package/xml.js';

/** The anchors of one item of a drawing: itself or, if it has a fallback, one for each version. */
export function anchorsOf(item: XmlNode): XmlNode[] {
  return localName(item.name) === 'AlternateContent' ? children(item).flatMap((version) => children(version)) : [item];
}

/** The chart parts that an item shows. A group can have several. */
export function chartsOf(item: XmlNode, drawing: Part): Part[] {
  return [...new Set(descendants(item, 'chart').flatMap((node) => linkedById(drawing, linkIdOf(node)) ?? []))];
}

const MARKER_FIELDS = ['col', 'colOff', 'row', 'rowOff'] as const;

/** A corner of an anchor: a cell, and how far into it. */
export type Marker = Record<(typeof MARKER_FIELDS)[number], number>;

export function readMarker(node: XmlNode): Marker {
  const [col, colOff, row, rowOff] = MARKER_FIELDS.map((name) => Number(textOf(child(node, name))) || 0);
  return { col: Math.max(0, col), colOff, row: Math.max(0, row), rowOff };
}

export function setMarker(node: XmlNode | undefined, marker: Partial<Marker>): void {
  for (const [name, value] of Object.entries(marker)) {
    for (const field of children(node, name)) field.children = [String(Math.round(value))];
  }
}
