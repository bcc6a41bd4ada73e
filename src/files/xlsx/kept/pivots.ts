// A pivot cache holds a copy of its source, which is out of date once the source has changed.

import { areasOf, forEachValue, type SheetArea } from '../../../formula/cell-values.js';
import { objectsOf } from '../../../store/looks/objects.js';
import type { Sheet, Workbook } from '../../../store/workbook.js';
import { epochOf, isoFromSerial } from '../../../values/dates.js';
import type { Scalar } from '../../../values/scalar.js';
import { kindOf, linked, removeLinks, xmlOf, type Part } from '../package/parts.js';
import { child, children, descendants, linkIdOf, setAttributes, type XmlNode } from '../package/xml.js';
import { sourceFormulaOf } from '../pivots/read-definition.js';
import { valueOfItem } from '../pivots/shared-items.js';
import { cachesOf } from './references.js';

/** The cells of this workbook that a cache copies. None if it reads something else; empty if they can't be found. */
function sourceOf(cache: Part, workbook: Workbook): SheetArea[] | undefined {
  const source = child(xmlOf(cache), 'cacheSource');
  const nodes = [...descendants(source, 'worksheetSource'), ...descendants(source, 'rangeSet')];
  if (nodes.length === 0 || nodes.some((node) => linkIdOf(node))) return undefined;
  return nodes.flatMap((node) => areasOf(sourceFormulaOf(node), workbook) ?? []);
}

/** Results that are computed again may differ in their last digits. */
const keyOf = (value: Scalar): string =>
  typeof value === 'number' ? String(Number(value.toPrecision(11))) : String(value).toLowerCase();

/** A source that is a formula's result can't be told apart from others, so all of the workbook stands in for it. */
function cellsOf(source: readonly SheetArea[], { sheets }: Workbook): readonly SheetArea[] {
  return source.length > 0
    ? source
    : sheets.map((sheet) => ({ sheet, top: 0, left: 0, bottom: Infinity, right: Infinity }));
}

/** The 32-bit FNV-1a hash of the cells and their places. */
export function digestOf(areas: readonly SheetArea[]): number {
  let hash = 0x811c9dc5;
  const add = (number: number): void => void (hash = Math.imul(hash ^ number, 0x01000193));
  for (const area of areas) {
    forEachValue(area, (value, row, column) => {
      const text = typeof value === 'string' ? value : keyOf(value);
      for (let at = 0; at < text.length; at++) add(text.charCodeAt(at));
      add(row);
      add(column);
    });
  }
  return hash;
}

/** The sheet with a digest of each of its pivots' sources, as they are when the file is opened. */
export function withPivotSources(sheet: Sheet, workbook: Workbook, book: Part): Sheet {
  const [kept] = objectsOf(sheet, 'kept');
  const caches = linked(book).flatMap((part) => (part.path === kept.part ? cachesOf(part) : []));
  if (caches.length === 0) return sheet;
  const pivotSources = Object.fromEntries(
    caches.flatMap((cache) => {
      const source = sourceOf(cache, workbook);
      return source ? [[cache.path, digestOf(cellsOf(source, workbook))]] : [];
    }),
  );
  return { ...sheet, objects: sheet.objects.map((object) => (object === kept ? { ...kept, pivotSources } : object)) };
}

function keyOfItem(item: XmlNode, { settings }: Workbook): string | undefined {
  return ['n', 'd', 's'].includes(item.name) ? keyOf(valueOfItem(item, epochOf(settings))) : undefined;
}

/** Pivot tables name a field's items by position, so one whose value is gone gives way to a stand-in. */
function forgetMissingItems(items: XmlNode, present: ReadonlySet<string>, workbook: Workbook): void {
  const taken = new Set(children(items).map(({ attributes }) => attributes.v));
  let number = 61;
  for (const item of children(items)) {
    const key = keyOfItem(item, workbook);
    if (key === undefined || present.has(key)) continue;
    const standIn = (): string =>
      item.name === 'n' ? `${number}` : item.name === 'd' ? `${isoFromSerial(number)}T00:00:00` : `(removed ${number})`;
    while (taken.has(standIn())) number++;
    taken.add(standIn());
    item.attributes = { v: standIn(), u: '1' };
  }
  setAttributes(items, { minValue: undefined, maxValue: undefined, minDate: undefined, maxDate: undefined });
}

/** If a cache's source has changed since `digest`, has Excel refresh it on opening, and drops its copies of the cells. */
export function refreshIfChanged(cache: Part, digest: number | undefined, workbook: Workbook): void {
  const source = sourceOf(cache, workbook);
  if (!source || digestOf(cellsOf(source, workbook)) === digest) return;
  const xml = xmlOf(cache);
  const present = new Set<string>();
  for (const area of cellsOf(source, workbook)) forEachValue(area, (value) => void present.add(keyOf(value)));
  for (const items of descendants(xml, 'sharedItems')) forgetMissingItems(items, present, workbook);
  removeLinks(cache, (link) => kindOf(link) === 'pivotCacheRecords');
  const recordsLink = Object.keys(xml.attributes).find((key) => key.endsWith(':id')) ?? 'r:id';
  setAttributes(xml, {
    [recordsLink]: undefined,
    recordCount: undefined,
    saveData: false,
    refreshOnLoad: true,
    missingItemsLimit: 0,
  });
}
