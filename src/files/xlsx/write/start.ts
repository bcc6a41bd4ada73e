// What a file and each of its sheets start from: a kept package, or nothing.

import { usedArea } from '../../../store/filled-cells.js';
import type { KeptPackage } from '../../../store/looks/kept.js';
import { objectsOf } from '../../../store/looks/objects.js';
import type { Sheet, Workbook } from '../../../store/workbook.js';
import { NAMESPACES } from '../excel.js';
import { followerOf } from '../kept/kept-sheet.js';
import { followKeptReferences } from '../kept/references.js';
import {
  addLink,
  copyPart,
  kindOf,
  linked,
  linkedXml,
  newPart,
  openParts,
  removeLinks,
  xmlOf,
} from '../package/parts.js';
import type { Part } from '../package/parts.js';
import { toFileText } from '../package/text.js';
import { child, children, descendants, element, setAttributes } from '../package/xml.js';
import { remembered } from '../plain.js';
import { SheetOutput, type BookOutput } from './output.js';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';

function blankPackage(title: string): Part {
  const root: Part = { path: '', contentType: '', content: new Uint8Array(), links: [] };
  addLink(
    root,
    'officeDocument',
    newPart('xl/workbook.xml', 'sheet.main', element('workbook', { xmlns: NAMESPACES.main })),
  );
  const namespaces = {
    'xmlns:cp': `${PACKAGE}/metadata/core-properties`,
    'xmlns:dc': 'http://purl.org/dc/elements/1.1/',
  };
  addLink(root, `${PACKAGE}/relationships/metadata/core-properties`, {
    path: 'docProps/core.xml',
    contentType: 'application/vnd.openxmlformats-package.core-properties+xml',
    content: element('cp:coreProperties', namespaces, [element('dc:title', {}, [toFileText(title)])]),
    links: [],
  });
  return root;
}

const blankSheet = (): Part =>
  newPart('xl/worksheets/sheet1.xml', 'worksheet', element('worksheet', { xmlns: NAMESPACES.main }));

/** A chart sheet has no cells, so one that was given some becomes a worksheet with the chart on it. */
function asWorksheet(chartSheet: Part): Part {
  const part = { ...blankSheet(), links: chartSheet.links.filter((link) => kindOf(link) === 'drawing') };
  const drawings = part.links.map(({ id }) => element('drawing', { 'xmlns:r': NAMESPACES.r, 'r:id': id }));
  xmlOf(part).children = drawings;
  return part;
}

/** Takes out what only one sheet of a workbook may have, or what names things of another workbook. */
function detach({ part, xml }: SheetOutput): void {
  removeLinks(part, (link) =>
    ['threadedComment', 'tableSingleCells', 'queryTable', 'namedSheetView'].includes(kindOf(link)),
  );
  for (const node of [xml, ...descendants(xml), ...linked(part, 'table').map(xmlOf)])
    setAttributes(node, { 'xr:uid': undefined, codeName: undefined });
}

/** Tables, filters and pivots name formats by their positions in their own package. */
function importFormats({ part, xml, book }: SheetOutput, from: Part): void {
  const dxfs = children(child(linkedXml(from, 'styles'), 'dxfs'));
  const roots = [xml, ...[...linked(part, 'table'), ...linked(part, 'pivotTable')].map(xmlOf)];
  for (const node of roots.flatMap((root) => [root, ...descendants(root)])) {
    for (const [key, value] of Object.entries(node.attributes)) {
      const dxf = /dxfId$/i.test(key) ? dxfs.at(Number(value)) : undefined;
      if (dxf) node.attributes[key] = String(book.styles.dxfOf(dxf));
      if (key.endsWith('CellStyle')) setAttributes(node, { [key]: undefined });
      if (node.name === 'phoneticPr' && key === 'fontId') node.attributes[key] = '0';
    }
  }
}

/** The kept packages of a workbook, as graphs that saving may change. */
export class Sources {
  /** The package that saving starts from. */
  readonly base?: KeptPackage;
  readonly root: Part;
  readonly book: Part;
  readonly #books = new Map<string, Part | undefined>();
  /** The sheets of each package as it was opened, by their paths. */
  readonly #sheets = new Map<Part | undefined, Map<string, Part>>();
  readonly #used = new Set<Part>();
  readonly #followedCaches = new Set<Part>();

  constructor(private readonly workbook: Workbook) {
    this.base = workbook.settings.packages?.at(0);
    this.root = this.base ? openParts(this.base.parts) : blankPackage(workbook.title);
    [this.book] = linked(this.root, 'officeDocument');
    if (this.base) this.#books.set(this.base.id, this.book);
  }

  /** The part that a sheet was opened from, and the workbook's part of that package. */
  of(sheet: Sheet): { part: Part; book: Part } | undefined {
    const [kept] = objectsOf(sheet, 'kept');
    const source = kept && this.workbook.settings.packages?.find(({ id }) => id === kept.package);
    if (!source) return undefined;
    const book = remembered(this.#books, source.id, () => linked(openParts(source.parts), 'officeDocument').at(0));
    const parts = remembered(this.#sheets, book, () => new Map(linked(book).map((part) => [part.path, part])));
    const part = parts.get(kept.part);
    return book && part && { part, book };
  }

  /** A sheet's own copy of its kept parts, with their references moved. */
  start(sheet: Sheet, book: BookOutput): SheetOutput {
    const source = this.of(sheet);
    const [kept] = objectsOf(sheet, 'kept');
    const copy = source ? copyPart(source.part) : blankSheet();
    const part = xmlOf(copy).name === 'chartsheet' && usedArea(sheet) ? asWorksheet(copy) : copy;
    const origin = !source
      ? 'new'
      : source.book !== this.book
        ? 'foreign'
        : this.#used.has(source.part)
          ? 'copy'
          : 'original';
    const out = new SheetOutput(book, sheet, part, xmlOf(part), origin);
    if (!source) return out;
    this.#used.add(source.part);
    followKeptReferences(
      part,
      followerOf(kept, (formula) => out.spell(formula)),
      this.#followedCaches,
    );
    if (origin !== 'original') detach(out);
    if (origin === 'foreign') importFormats(out, source.book);
    return out;
  }
}
