import { fail } from '../../../base/failure.js';
import { randomId } from '../../../base/random-id.js';
import type { KeptPackage } from '../../../store/looks/kept.js';
import { bytesOf } from '../package/pack.js';
import { CONTENT_TYPES, isStrictPackage, linked, openParts, reachableFrom, type Part } from '../package/parts.js';
import { decoderFor, parseXml, type XmlNode } from '../package/xml.js';
import type { Entry } from '../package/zip.js';
import { SHEET_KINDS } from '../sheet-xml.js';

/** A workbook's file with all unpacked but the parts that hold cells, which are scanned as they are unpacked. */
export interface OpenPackage {
  readonly kept: KeptPackage;
  readonly workbook: Part;
  /** The sheets and the shared strings. */
  readonly streamed: ReadonlyMap<Part, Entry>;
  /** Keeps what is left of one of those once its cells are read. */
  keep(part: Part, rest: XmlNode): void;
}

function refuse(entries: readonly Entry[]): never {
  if (entries.some(({ path }) => path.endsWith('.iwa')))
    fail('unsupported', 'The file is a Numbers document. Save it as .xlsx or .csv.');
  fail('unsupported', 'The file is a ZIP archive with no worksheet in it. If it holds a table, unpack it first.');
}

export async function openPackage(entries: readonly Entry[], pause: () => Promise<void>): Promise<OpenPackage> {
  const parts = Object.fromEntries(entries.map(({ path }): [string, Uint8Array] => [path, new Uint8Array()]));
  const describesPackage = (path: string): boolean => path === CONTENT_TYPES || path.endsWith('.rels');
  for (const entry of entries) if (describesPackage(entry.path)) parts[entry.path] = await entry.bytes();
  const isStrict = isStrictPackage(parts);
  const root = openParts(parts);
  const workbook = linked(root, 'officeDocument').at(0);
  const sheets = SHEET_KINDS.flatMap((kind) => linked(workbook, kind));
  if (!workbook || workbook.path.endsWith('.bin') || sheets.length === 0) return refuse(entries);

  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const large = new Set([...sheets, ...linked(workbook, 'sharedStrings')]);
  const streamed = new Map<Part, Entry>();
  const keep = (part: Part, rest: XmlNode): void => void (parts[part.path] = bytesOf((part.content = rest)));
  for (const part of reachableFrom(root)) {
    const entry = byPath.get(part.path);
    if (!entry || linked(workbook, 'calcChain').includes(part)) continue;
    if (large.has(part)) {
      streamed.set(part, entry);
      continue;
    }
    const bytes = (parts[part.path] = part.content = await entry.bytes());
    // Parsing gives the ordinary namespaces, so that all parts of what is saved have the same.
    if (isStrict && part.path.endsWith('.xml')) keep(part, parseXml(decoderFor(bytes).decode(bytes)));
    await pause();
  }
  return { kept: { id: randomId(), parts }, workbook, streamed, keep };
}
