// A package as a graph: parts that link to one another, from one root. What nothing links to isn't saved.

import { NAMESPACES } from '../excel.js';
import { children, decoderFor, isStrict, parseXml, type XmlNode } from './xml.js';

/** Gives a large part piece by piece, when its turn comes to be packed. */
export type PartStream = () => AsyncIterator<Uint8Array>;

export interface Part {
  /** Where it was, or would like to be. Packing gives it another path if that one is taken. */
  path: string;
  contentType: string;
  content: Uint8Array | XmlNode | PartStream;
  links: PartLink[];
}

/** A relationship. */
export interface PartLink {
  readonly id: string;
  readonly type: string;
  /** Text names something that isn't in the package. It is never fetched. */
  readonly target: Part | string;
  readonly isExternal?: boolean;
}

export const CONTENT_TYPES = '[Content_Types].xml';

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
export const extensionOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1).toLowerCase();
export const linksPathOf = (path: string): string => `${folderOf(path)}_rels/${path.slice(folderOf(path).length)}.rels`;

/** The last word of a link's type, such as `worksheet`. */
export const kindOf = ({ type }: PartLink): string => type.slice(type.lastIndexOf('/') + 1);

/** Paths are the same in any case, and with or without percent signs for spaces. */
const keyOf = (path: string): string => path.replace(/^\//, '').replaceAll('%20', ' ').toLowerCase();

function resolve(from: string, target: string): string {
  const path = target.replaceAll('\\', '/');
  const steps: string[] = [];
  for (const step of (path.startsWith('/') ? path : folderOf(from) + path).split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

const textIn = (bytes: Uint8Array): string => decoderFor(bytes).decode(bytes);

/** The root of a new graph of a package's files. Changing the graph leaves the files as they are. */
export function openParts(files: Readonly<Record<string, Uint8Array>>): Part {
  const paths = new Map(Object.keys(files).map((path) => [keyOf(path), path]));
  const listAt = (wanted: string): XmlNode['attributes'][] => {
    const path = paths.get(keyOf(wanted));
    return path && files[path].length > 0 ? children(parseXml(textIn(files[path]))).map((item) => item.attributes) : [];
  };
  const types = new Map(
    listAt(CONTENT_TYPES).map(({ PartName, Extension, ContentType }) => [
      keyOf(PartName ?? `.${Extension}`),
      ContentType,
    ]),
  );
  const parts = new Map<string, Part>();
  const partAt = (path: string): Part => {
    const known = parts.get(path);
    if (known) return known;
    const contentType = types.get(keyOf(path)) ?? types.get(`.${extensionOf(path)}`) ?? 'application/octet-stream';
    const part: Part = { path, contentType, content: files[path] ?? new Uint8Array(), links: [] };
    parts.set(path, part);
    part.links = listAt(linksPathOf(path)).map(({ Id: id, Type: type = '', Target = '', TargetMode }) => {
      const isExternal = TargetMode === 'External';
      const found = isExternal ? undefined : paths.get(keyOf(resolve(path, Target)));
      return { id, type, isExternal, target: found === undefined ? Target : partAt(found) };
    });
    return part;
  };
  return partAt('');
}

/** Whether the package is in the strict variant of the format. */
export function isStrictPackage(files: Readonly<Record<string, Uint8Array>>): boolean {
  return textIn(files[linksPathOf('')] ?? new Uint8Array())
    .split(/["']/)
    .some(isStrict);
}

/** A part's XML. From then on the part is saved from this tree, with any changes made to it. */
export function xmlOf(part: Part): XmlNode {
  const { content, path } = part;
  if (content instanceof Uint8Array) return (part.content = parseXml(textIn(content), extensionOf(path) === 'vml'));
  if (typeof content === 'function') throw new TypeError('A part that is streamed has no tree.');
  return content;
}

/** The parts that a part links to: all, or those of one kind. */
export function linked(part: Part | undefined, kind?: string): Part[] {
  return (part?.links ?? []).flatMap((link) =>
    typeof link.target !== 'string' && (kind === undefined || kindOf(link) === kind) ? link.target : [],
  );
}

export function linkedXml(part: Part | undefined, kind: string): XmlNode | undefined {
  const target = linked(part, kind).at(0);
  return target && xmlOf(target);
}

export function linkedById(part: Part, id: string | undefined): Part | undefined {
  const target = part.links.find((link) => link.id === id)?.target;
  return typeof target === 'string' ? undefined : target;
}

/** A part, and all that can be reached from it. */
export function reachableFrom(root: Part): Part[] {
  const found = new Set([root]);
  for (const part of found) for (const target of linked(part)) found.add(target);
  return [...found];
}

/** Adds a link and gives its id. `type` is a whole URI, or the last word of a standard one. */
export function addLink(part: Part, type: string, target: Part | string): string {
  let number = part.links.length + 1;
  while (part.links.some(({ id }) => id === `rId${number}`)) number++;
  const [id, isExternal] = [`rId${number}`, typeof target === 'string'];
  part.links.push({ id, type: type.includes('/') ? type : `${NAMESPACES.r}/${type}`, target, isExternal });
  return id;
}

export function removeLinks(part: Part, test: (link: PartLink) => boolean): void {
  part.links = part.links.filter((link) => !test(link));
}

/** A part of SpreadsheetML, whose content type is made from `kind`. */
export function newPart(path: string, kind: string, content: Part['content']): Part {
  const contentType = `application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml`;
  return { path, contentType, content, links: [] };
}

/** What several sheets may link to. Everything else belongs to one. */
const SHARED_KINDS = new Set(['image', 'hdphoto', 'pivotCacheDefinition']);

/** A copy of a part and of the parts that belong to it. */
export function copyPart(part: Part, copies = new Map<Part, Part>()): Part {
  const known = copies.get(part);
  if (known) return known;
  const { content } = part;
  const copy = { ...part, content: 'children' in content ? structuredClone(content) : content };
  copies.set(part, copy);
  copy.links = part.links.map((link) =>
    typeof link.target === 'string' || SHARED_KINDS.has(kindOf(link))
      ? link
      : { ...link, target: copyPart(link.target, copies) },
  );
  return copy;
}
