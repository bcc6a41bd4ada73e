// A slicer or a timeline is a frame in a drawing, an entry in its sheet's list, and a cache that names the tables or
// pivots that it filters. If any of these is gone the others must go too, or Excel offers to repair the file.

import { kindOf, linked, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { child, children, descendants, linkIdOf, removeChildren, type XmlNode } from '../package/xml.js';
import { drawingOf, keepItems } from './drawings.js';
import type { BookOutput, SheetOutput } from './output.js';

const slicerListsOf = (sheet: Part): Part[] => [...linked(sheet, 'slicer'), ...linked(sheet, 'timeline')];

function slicerShownBy(item: XmlNode): string | undefined {
  return [...descendants(item, 'slicer'), ...descendants(item, 'timeslicer')].at(0)?.attributes.name;
}

/** Removes the links to some parts, and the extensions that name nothing else. */
function unlink(owner: Part, xml: XmlNode, gone: readonly Part[]): void {
  const ids = owner.links.filter(({ target }) => gone.some((part) => part === target)).map(({ id }) => id);
  if (ids.length === 0) return;
  removeLinks(owner, ({ id }) => ids.includes(id));
  const isEmptied = (node: XmlNode): boolean => {
    const hadItems = children(node).length > 0;
    removeChildren(node, isEmptied);
    return ids.includes(linkIdOf(node) ?? '') || (hadItems && children(node).length === 0);
  };
  removeChildren(xml, (node) => node.name === 'extLst' && isEmptied(node));
}

/** Takes the pivots that are gone out of a cache, and says whether it still filters anything. */
function filtersAnything(cache: XmlNode, sheets: readonly SheetOutput[], sheetIds: readonly string[]): boolean {
  const has = (at: number, kind: string, test: (xml: XmlNode) => boolean): boolean =>
    sheets[at]?.origin === 'original' && linked(sheets[at].part, kind).map(xmlOf).some(test);
  const column = descendants(cache, 'tableSlicerCache').at(0)?.attributes;
  if (column) {
    const isFiltered = (table: XmlNode): boolean =>
      table.attributes.id === column.tableId &&
      children(child(table, 'tableColumns')).some(({ attributes }) => attributes.id === column.column);
    return sheets.some((_, at) => has(at, 'table', isFiltered));
  }
  const pivots = child(cache, 'pivotTables');
  removeChildren(
    pivots,
    ({ attributes: { tabId, name } }) =>
      !has(sheetIds.indexOf(tabId), 'pivotTable', (pivot) => pivot.attributes.name === name),
  );
  return !pivots || children(pivots).length > 0;
}

/** Leaves only the slicers that are whole. A copied sheet has none, since their names must not repeat. */
export function pruneSlicers({ part }: BookOutput, sheets: readonly SheetOutput[]): void {
  const book = xmlOf(part);
  const sheetIds = children(child(book, 'sheets')).map(({ attributes }) => attributes.sheetId);
  const caches = part.links.flatMap((link) =>
    /^(?:slicer|timeline)Cache$/.test(kindOf(link)) && typeof link.target !== 'string' ? link.target : [],
  );
  const live = caches.map(xmlOf).filter((cache) => filtersAnything(cache, sheets, sheetIds));
  const used = new Set<string>();
  for (const out of sheets.filter((other) => slicerListsOf(other.part).length > 0)) {
    const [drawing, lists] = [drawingOf(out), slicerListsOf(out.part)];
    const items = children(drawing && xmlOf(drawing));
    const isWhole = ({ attributes: { name, cache } }: XmlNode): boolean =>
      out.origin === 'original' &&
      live.some(({ attributes }) => attributes.name === cache) &&
      items.some((item) => slicerShownBy(item) === name);
    for (const list of lists) removeChildren(xmlOf(list), (slicer) => !isWhole(slicer));
    const slicers = lists.flatMap((list) => children(xmlOf(list))).map(({ attributes }) => attributes);
    for (const { cache } of slicers) used.add(cache);
    const kept = items.filter((item) => [undefined, ...slicers.map(({ name }) => name)].includes(slicerShownBy(item)));
    if (drawing) keepItems(drawing, kept);
    if (kept.length < items.length)
      out.note('left_out', 'Not carried over: slicers that were copied, or whose data is gone.');
    unlink(
      out.part,
      out.xml,
      lists.filter((list) => children(xmlOf(list)).length === 0),
    );
  }
  const gone = caches.filter((cache) => !used.has(xmlOf(cache).attributes.name));
  unlink(part, book, gone);
  // Each cache has a defined name.
  const names = gone.map((cache) => xmlOf(cache).attributes.name);
  removeChildren(child(book, 'definedNames'), ({ attributes }) => names.includes(attributes.name));
  removeChildren(book, (node) => node.name === 'definedNames' && children(node).length === 0);
}
