import { CONTENT_TYPES, extensionOf, linksPathOf, reachableFrom, type Part } from './parts.js';
import { DECLARATION, element, toXml, type XmlNode } from './xml.js';
import { zip } from './zip.js';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';

export const bytesOf = (xml: XmlNode): Uint8Array => new TextEncoder().encode(DECLARATION + toXml(xml));

/** Each part keeps its path if no earlier one has it, and is otherwise numbered. */
function pathsOf(parts: readonly Part[]): Map<Part, string> {
  const taken = new Set<string>();
  return new Map(
    parts.map((part) => {
      let { path } = part;
      for (let number = 1; taken.has(path.toLowerCase()); number++)
        path = part.path.replace(/\d*(\.[^./]*)?$/, `${number}$1`);
      taken.add(path.toLowerCase());
      return [part, path];
    }),
  );
}

function relativePath(from: string, to: string): string {
  const [folders, steps] = [from.split('/').slice(0, -1), to.split('/')];
  let shared = 0;
  while (shared < folders.length && folders[shared] === steps[shared]) shared++;
  return '../'.repeat(folders.length - shared) + steps.slice(shared).join('/');
}

function linksXml(part: Part, paths: ReadonlyMap<Part, string>): XmlNode {
  const items = part.links.map(({ id, type, target, isExternal }) =>
    element('Relationship', {
      Id: id,
      Type: type,
      Target: typeof target === 'string' ? target : relativePath(paths.get(part) ?? '', paths.get(target) ?? ''),
      TargetMode: isExternal ? 'External' : undefined,
    }),
  );
  return element('Relationships', { xmlns: `${PACKAGE}/relationships` }, items);
}

function contentTypesXml(paths: ReadonlyMap<Part, string>): XmlNode {
  const defaults = new Map([
    ['rels', 'application/vnd.openxmlformats-package.relationships+xml'],
    ['xml', 'application/xml'],
  ]);
  const overrides = [...paths].flatMap(([{ contentType }, path]) => {
    const extension = extensionOf(path);
    if (path.includes('.') && !defaults.has(extension)) defaults.set(extension, contentType);
    const isCovered = path === '' || defaults.get(extension) === contentType;
    return isCovered ? [] : element('Override', { PartName: `/${path}`, ContentType: contentType });
  });
  return element('Types', { xmlns: `${PACKAGE}/content-types` }, [
    ...Array.from(defaults, ([Extension, ContentType]) => element('Default', { Extension, ContentType })),
    ...overrides,
  ]);
}

/** Packs all that can be reached from the root. The `last` parts are those that streaming the others adds to. */
export function pack(root: Part, last: readonly Part[]): Promise<Blob> {
  const parts = reachableFrom(root).toSorted((a, b) => last.indexOf(a) - last.indexOf(b));
  const paths = pathsOf(parts);
  function* files(): Generator<[string, Uint8Array | AsyncIterator<Uint8Array>]> {
    yield [CONTENT_TYPES, bytesOf(contentTypesXml(paths))];
    for (const [part, path] of paths) {
      const { content, links } = part;
      if (links.length > 0) yield [linksPathOf(path), bytesOf(linksXml(part, paths))];
      if (part === root) continue;
      yield [path, typeof content === 'function' ? content() : 'children' in content ? bytesOf(content) : content];
    }
  }
  return zip(files());
}
