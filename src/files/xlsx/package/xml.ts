// XML as a tree that can be changed and written back. Elements are looked up by their names without prefixes.

import { SaxesParser } from 'saxes';
import { NAMESPACES } from '../excel.js';
import { withinXml } from './text.js';

export interface XmlNode {
  name: string;
  attributes: Record<string, string>;
  children: (XmlNode | string)[];
}

/** Attributes to set. `undefined` removes one. */
export type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const STRICT = 'http://purl.oclc.org/ooxml/';

/** XML is in UTF-8, or starts with the byte order mark of UTF-16. */
export function decoderFor([first]: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(first === 0xff ? 'utf-16le' : first === 0xfe ? 'utf-16be' : 'utf-8');
}

export const isStrict = (uri: string): boolean => uri.startsWith(STRICT);

/** Strict files name the same things as ordinary ones, by other URIs. */
function transitional(uri: string): string {
  const [family, ...rest] = uri.slice(STRICT.length).split('/');
  const path = rest.join('/').replace(/(extended|custom)Properties$/, '$1-properties');
  return `http://schemas.openxmlformats.org/${family}/2006/${path}`;
}

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);
const prefixOf = (name: string): string => name.slice(0, Math.max(0, name.indexOf(':')));

/**
 * Parses a document. It comes out with ordinary namespaces, and SpreadsheetML without a prefix. `isLenient` is for
 * VML, in which Excel leaves HTML tags open.
 */
export function parseXml(text: string, isLenient = false): XmlNode {
  const open = [element('')];
  const parser = new SaxesParser({ position: false });
  let mainPrefix: string | undefined;
  if (isLenient) parser.on('error', () => undefined);
  parser.on('opentag', ({ name, attributes: given }) => {
    const attributes = { ...given } as Record<string, string>;
    for (const key in attributes) if (isStrict(attributes[key])) attributes[key] = transitional(attributes[key]);
    if (open.length === 1 && attributes[`xmlns:${prefixOf(name)}`] === NAMESPACES.main) {
      mainPrefix = prefixOf(name);
      attributes.xmlns = NAMESPACES.main;
    }
    const node = { name: prefixOf(name) === mainPrefix ? localName(name) : name, attributes, children: [] };
    open[open.length - 1].children.push(node);
    open.push(node);
  });
  const addText = (piece: string): void => void open[open.length - 1].children.push(piece);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => void (open.length > 1 && open.pop()));
  parser.write(text.trimStart()).close();
  return children(open[0])[0] ?? element('xml');
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const entity = (character: string): string => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`;

export const escapeText = (text: string): string => withinXml(text).replace(/[&<>\r]/g, entity);

export function attributesXml(attributes: Readonly<Record<string, string>>): string {
  let xml = '';
  for (const key in attributes) xml += ` ${key}="${withinXml(attributes[key]).replace(/[&<>"\t\n\r]/g, entity)}"`;
  return xml;
}

export function toXml(node: XmlNode | string): string {
  if (typeof node === 'string') return escapeText(node);
  const start = `<${node.name}${attributesXml(node.attributes)}`;
  return node.children.length === 0 ? `${start}/>` : `${start}>${node.children.map(toXml).join('')}</${node.name}>`;
}

export function setAttributes<Node extends Pick<XmlNode, 'attributes'>>(node: Node, attributes: Attributes): Node {
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) Reflect.deleteProperty(node.attributes, key);
    else node.attributes[key] = String(typeof value === 'boolean' ? Number(value) : value);
  }
  return node;
}

export function element(
  name: string,
  attributes: Attributes = {},
  content: readonly (XmlNode | string | undefined | false)[] = [],
): XmlNode {
  const present = content.filter((item) => item !== undefined && item !== false);
  return setAttributes({ name, attributes: {}, children: present }, attributes);
}

/** The elements directly in a node: all, or those of one name. */
export function children(node: XmlNode | undefined, name?: string): XmlNode[] {
  const matches = (item: XmlNode | string): item is XmlNode =>
    typeof item !== 'string' && (name === undefined || localName(item.name) === name);
  return node?.children.filter(matches) ?? [];
}

/** The first element at the end of a path of names. */
export function child(node: XmlNode | undefined, ...path: string[]): XmlNode | undefined {
  return path.reduce((parent, name) => children(parent, name).at(0), node);
}

/** The elements at any depth, in the document's order: all, or those of one name. */
export function descendants(node: XmlNode | undefined, name?: string, found: XmlNode[] = []): XmlNode[] {
  for (const item of node?.children ?? []) {
    if (typeof item === 'string') continue;
    if (name === undefined || localName(item.name) === name) found.push(item);
    descendants(item, name, found);
  }
  return found;
}

export function textOf(node: XmlNode | undefined): string {
  return node?.children.filter((item) => typeof item === 'string').join('') ?? '';
}

/** An attribute that is true or false, if it is there. */
export function flagOf(node: Pick<XmlNode, 'attributes'> | undefined, key: string): boolean | undefined {
  const value = node?.attributes[key];
  return value === undefined ? undefined : value === '1' || value === 'true';
}

export function numberOf(node: Pick<XmlNode, 'attributes'> | undefined, key: string): number | undefined {
  const value = parseFloat(node?.attributes[key] ?? '');
  return Number.isFinite(value) ? value : undefined;
}

/** The `val` of the element at the end of a path, which is how most settings are spelled. */
export const valOf = (node: XmlNode | undefined, ...path: string[]): string | undefined =>
  child(node, ...path)?.attributes.val;

/** The id of the relationship that an element names, whatever prefix its file uses for that. */
export function linkIdOf(node: XmlNode | undefined, name = 'id'): string | undefined {
  return Object.entries(node?.attributes ?? {}).find(([key]) => key.endsWith(`:${name}`))?.[1];
}

export function removeChildren(node: XmlNode | undefined, test: (item: XmlNode) => boolean): void {
  if (node) node.children = node.children.filter((item) => typeof item === 'string' || !test(item));
}

/** Puts elements in place of a node's children of one name, where the schema's `order` of names has them. */
export function putChildren(node: XmlNode, order: readonly string[], name: string, items: readonly XmlNode[]): void {
  removeChildren(node, (item) => localName(item.name) === name);
  // An element that has a fallback is wrapped, and stands where it would itself.
  const rankOf = (item: XmlNode | undefined): number =>
    item && localName(item.name) === 'AlternateContent'
      ? rankOf(children(child(item, 'Choice')).at(0))
      : order.indexOf(localName(item?.name ?? ''));
  const next = node.children.findIndex((item) => typeof item !== 'string' && rankOf(item) > order.indexOf(name));
  const at = next < 0 ? node.children.length : next;
  node.children = [...node.children.slice(0, at), ...items, ...node.children.slice(at)];
}

/** A node's child of some name, which is added where `order` has it if there is none. */
export function ensureChild(node: XmlNode, order: readonly string[], name: string): XmlNode {
  const found = child(node, name);
  if (found) return found;
  const added = element(name);
  putChildren(node, order, name, [added]);
  return added;
}

/** A list that says how long it is, or nothing if it is empty. */
export function countedList(name: string, items: readonly XmlNode[]): XmlNode[] {
  return items.length === 0 ? [] : [element(name, { count: items.length }, items)];
}

const declarationsOf = ({ attributes }: XmlNode): [string, string][] =>
  Object.entries(attributes).filter(([key]) => key.startsWith('xmlns:'));

/** Makes the function that gives the XML of a document's nodes so that it can stand in another document. */
export function fragmentsOf(document: XmlNode): (node: XmlNode) => string {
  let declared: Map<string, string> | undefined;
  return (original) => {
    declared ??= new Map([document, ...descendants(document)].flatMap(declarationsOf));
    const node = structuredClone(original);
    for (const { name, attributes } of [node, ...descendants(node)]) {
      // Excel's revision ids must not repeat, and a copy of the node would repeat them.
      delete attributes['xr:uid'];
      const prefixes = [name, ...Object.keys(attributes)].map(prefixOf).concat(attributes.Requires ?? []);
      for (const key of prefixes.map((prefix) => `xmlns:${prefix}`)) {
        const uri = declared.get(key);
        if (uri) node.attributes[key] ??= uri;
      }
    }
    return toXml(node);
  };
}
