// A file's own pivot tables are saved as a refresh leaves them.

import { Failure } from '../../../base/failure.js';
import { beginEdit } from '../../../formula/edit.js';
import { recalculate } from '../../../formula/recalculate.js';
import { tryRefresh } from '../../../operations/analysis/refresh-pivot.js';
import type { PivotLayout } from '../../../query/pivot/layout.js';
import { itemKey, sourceAreaOf } from '../../../query/pivot/source-rows.js';
import type { FilePivot, PivotField, PivotItem } from '../../../store/looks/file-pivot.js';
import { objectsOf } from '../../../store/looks/objects.js';
import type { Sheet, Workbook } from '../../../store/workbook.js';
import { epochOf } from '../../../values/dates.js';
import type { WriteJob } from '../../types.js';
import { digestOf, refreshIfChanged } from '../kept/pivots.js';
import { cachesOf } from '../kept/references.js';
import { linked, xmlOf, type Part } from '../package/parts.js';
import { child, children, element, flagOf, numberOf, setAttributes, type XmlNode } from '../package/xml.js';
import { remembered } from '../plain.js';
import type { BookOutput, SheetOutput } from '../write/output.js';
import { putLines, type ItemPlace } from './lines-xml.js';
import { dataItemsOf } from './read-definition.js';
import { contentsOf, itemXml, valueOfItem } from './shared-items.js';

/** The layouts of the pivots that saving has refreshed, by {@link keyOf}. */
export type Refreshed = ReadonlyMap<string, PivotLayout>;

const keyOf = (sheet: Sheet, pivot: FilePivot): string => `${sheet.id} ${pivot.id}`;

const digestAtOpening = (sheet: Sheet, cache = ''): number | undefined =>
  objectsOf(sheet, 'kept').at(0)?.pivotSources?.[cache];

function isDue(sheet: Sheet, pivot: FilePivot, workbook: Workbook): boolean {
  const source = sourceAreaOf(pivot, workbook);
  const hasChanged = source && digestOf([source]) !== digestAtOpening(sheet, pivot.parts?.cache);
  return Boolean(pivot.isRefreshed || hasChanged);
}

/** The workbook with the cells of each pivot whose source has changed brought up to date. */
export function withRefreshedPivots(workbook: Workbook, job: WriteJob): { workbook: Workbook; refreshed: Refreshed } {
  const refreshed = new Map<string, PivotLayout>();
  const edit = beginEdit(workbook);
  for (const sheet of workbook.sheets) {
    for (const pivot of objectsOf(sheet, 'filePivot').filter((each) => isDue(sheet, each, edit.workbook))) {
      const { length } = edit.patches;
      const layout = tryRefresh(edit, sheet, pivot, edit.workbook);
      if (layout instanceof Failure) {
        const message = `${layout.message} Its cells show old results until Excel refreshes it on opening.`;
        job.notes.push({ kind: 'saved_value', message, sheet: sheet.name });
      } else {
        refreshed.set(keyOf(sheet, pivot), layout);
      }
      if (edit.patches.length > length) recalculate(edit);
    }
  }
  return { workbook: edit.workbook, refreshed };
}

const fieldAt = (part: Part, list: string, index: number): XmlNode | undefined =>
  children(child(xmlOf(part), list)).at(index);

/** Adds an item to a cache's field, and to that field in every pivot table that reads the cache. */
function addItem(shared: XmlNode, fields: readonly XmlNode[], item: XmlNode): void {
  const x = numberOf(shared, 'count') ?? children(shared).length;
  shared.children.push(item);
  setAttributes(shared, { count: x + 1 });
  for (const items of fields.flatMap((field) => child(field, 'items') ?? [])) {
    const last = items.children.findLastIndex((other) => typeof other !== 'string' && 'x' in other.attributes);
    items.children.splice(last + 1, 0, element('item', { x }));
    setAttributes(items, { count: (numberOf(items, 'count') ?? 0) + 1 });
  }
}

/** Writes a pivot's new lines. Other parts name items by position, so new ones go last. */
function writeLines(part: Part, layout: PivotLayout, tables: readonly Part[], epoch: number): void {
  const [cache] = linked(part, 'pivotCacheDefinition');
  const readers = tables.filter((table) => linked(table, 'pivotCacheDefinition').includes(cache));
  const sharedOf = ({ index }: PivotField): XmlNode =>
    child(fieldAt(cache, 'cacheFields', index), 'sharedItems') ?? element('sharedItems');
  const valuesOf = (field: PivotField): PivotItem['value'][] => {
    if (field.period) return field.items.map(({ value }) => value);
    const shared = children(sharedOf(field));
    const items = dataItemsOf(fieldAt(part, 'pivotFields', field.index));
    return items.map((item) => valueOfItem(shared.at(numberOf(item, 'x') ?? 0), epoch));
  };
  const known = new Map<PivotField, { count: number; places: Map<unknown, number> }>();
  const grown = new Set<XmlNode>();
  const placeOf: ItemPlace = (field, { value }) => {
    const listed = remembered(known, field, () => {
      const values = valuesOf(field);
      return { count: values.length, places: new Map(values.map((each, at) => [itemKey(each), at])) };
    });
    return remembered(listed.places, itemKey(value), () => {
      // A year that the file doesn't list is among its last item, that of all later dates.
      if (field.period) return listed.count - 1;
      const shared = sharedOf(field);
      const fields = readers.flatMap((reader) => fieldAt(reader, 'pivotFields', field.index) ?? []);
      addItem(shared, fields, itemXml(value, flagOf(shared, 'containsDate') ? epoch : undefined));
      grown.add(shared);
      return listed.count++;
    });
  };
  putLines(xmlOf(part), layout, placeOf);
  for (const shared of grown) setAttributes(shared, contentsOf(children(shared)));
}

/** Has the parts of a file's pivots describe their cells, and sees to the caches whose sources have changed. */
export function writeFilePivots({ workbook }: BookOutput, sheets: readonly SheetOutput[], refreshed: Refreshed): void {
  const tables = sheets.flatMap(({ part }) => linked(part, 'pivotTable'));
  const digests = new Map<Part, number | undefined>();
  for (const { sheet, part } of sheets)
    for (const cache of cachesOf(part)) remembered(digests, cache, () => digestAtOpening(sheet, cache.path));
  for (const { sheet, part } of sheets) {
    for (const pivot of objectsOf(sheet, 'filePivot')) {
      const table = linked(part, 'pivotTable').find(({ path }) => path === pivot.parts?.table);
      const layout = refreshed.get(keyOf(sheet, pivot));
      if (!table || !(layout || pivot.isRefreshed)) continue;
      setAttributes(child(xmlOf(table), 'location') as XmlNode, { ref: pivot.ranges[0] });
      if (layout) writeLines(table, layout, tables, epochOf(workbook.settings));
      for (const cache of linked(table, 'pivotCacheDefinition')) digests.set(cache, undefined);
    }
  }
  for (const [cache, digest] of digests) refreshIfChanged(cache, digest, workbook);
}
