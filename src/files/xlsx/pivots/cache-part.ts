// The cache of a pivot that was made here: a list of its source's columns, and a copy of the records.

import { itemKey } from '../../../query/pivot/source-rows.js';
import type { Column, Table } from '../../../store/tables/table.js';
import { areaAddress, parseArea, type Area } from '../../../values/address.js';
import { isDateType } from '../../../values/scalar.js';
import { NAMESPACES } from '../excel.js';
import { addLink, newPart, type Part, type PartStream } from '../package/parts.js';
import { toFileAttribute } from '../package/text.js';
import { DECLARATION, countedList, element, toXml, type XmlNode } from '../package/xml.js';
import type { SheetOutput } from '../write/output.js';
import type { OwnPivot } from './own-pivots.js';
import { contentsOf, itemXml, timeText } from './shared-items.js';
import { excelFieldsOf, isSoundDate, type ExcelField } from './translate.js';

/** As Excel 2016 marks its own, which Excel 2007 can still refresh. */
export const VERSIONS = { createdVersion: 6, minRefreshableVersion: 3 } as const;
const RECORDS_IN_PIECE = 1000;

/** One of the source's columns, and the field that lists its values if the pivot has one. */
interface CachedColumn {
  readonly column: Column;
  readonly field?: ExcelField;
  /** 0 if its numbers are written as dates. */
  readonly epoch?: number;
}

function groupXml(field: ExcelField, all: readonly ExcelField[]): XmlNode | undefined {
  const { span, period, items, column, index } = field;
  if (!span) return undefined;
  const [base, parent] = all.filter((other) => other.column === column).toSorted((a, b) => a.index - b.index);
  return element('fieldGroup', { par: index === base.index ? parent?.index : undefined, base: base.index }, [
    element('rangePr', { groupBy: period, startDate: timeText(span[0]), endDate: timeText(span[1]) }),
    ...countedList(
      'groupItems',
      items.map(({ name = '' }) => itemXml(name)),
    ),
  ]);
}

function sharedItemsXml({ column, field, epoch }: CachedColumn, { order }: Table): XmlNode {
  if (field) {
    const items = field.distinct.map((value) => itemXml(value, epoch));
    return element('sharedItems', { ...contentsOf(items), count: items.length }, items);
  }
  function* items(): Generator<XmlNode> {
    for (const slot of order.slots) yield itemXml(column.values.get(slot), epoch);
  }
  return element('sharedItems', contentsOf(items()));
}

function recordsOf(columns: readonly CachedColumn[], { order }: Table, pause: () => Promise<void>): PartStream {
  const writers = columns.map(({ column: { values }, field, epoch }): ((slot: number) => string) => {
    if (!field) return (slot) => toXml(itemXml(values.get(slot), epoch));
    const places = new Map(field.distinct.map((value, at) => [itemKey(value), at]));
    return (slot) => `<x v="${places.get(itemKey(values.get(slot)))}"/>`;
  });
  return async function* () {
    const encoder = new TextEncoder();
    yield encoder.encode(`${DECLARATION}<pivotCacheRecords xmlns="${NAMESPACES.main}" count="${order.count}">`);
    for (let from = 0; from < order.count; from += RECORDS_IN_PIECE) {
      const slots = order.slots.subarray(from, from + RECORDS_IN_PIECE);
      yield encoder.encode(
        Array.from(slots, (slot) => `<r>${writers.map((write) => write(slot)).join('')}</r>`).join(''),
      );
      await pause();
    }
    yield encoder.encode('</pivotCacheRecords>');
  };
}

/** An Excel table is named, so that the pivot takes in the records that are added to it. */
function sourceXml({ source, reference }: OwnPivot, out: SheetOutput): XmlNode {
  const name = out.book.tables.get(source.id)?.name;
  const area = parseArea(out.spell(reference)) as Area & { sheet: string };
  const place = name ? { name } : { ref: areaAddress(area), sheet: toFileAttribute(area.sheet) };
  return element('cacheSource', { type: 'worksheet' }, [element('worksheetSource', place)]);
}

export function cachePart(pivot: OwnPivot, out: SheetOutput): Part {
  const { definition, source } = pivot;
  const { styles, job } = out.book;
  const fields = excelFieldsOf(definition);
  const fieldAt = (index: number): ExcelField | undefined => fields.find((field) => field.index === index);
  const columns = source.columns.map((column, index): CachedColumn => {
    const field = fieldAt(index);
    const isDate = (slot: number): boolean =>
      typeof column.values.get(slot) !== 'number' || isSoundDate(column.values.get(slot));
    const holdsDates = field?.period !== undefined || (isDateType(column.type) && source.order.slots.every(isDate));
    return { column, field, epoch: holdsDates ? 0 : undefined };
  });
  const cacheFields = definition.names.map((name, index) => {
    const [cached, field] = [columns.at(index), fieldAt(index)];
    const attributes = { name: toFileAttribute(name), numFmtId: styles.formatId(cached && field?.format) };
    return element('cacheField', { ...attributes, databaseField: cached ? undefined : false }, [
      cached && sharedItemsXml(cached, source),
      field && groupXml(field, fields),
    ]);
  });
  const xml = element(
    'pivotCacheDefinition',
    {
      xmlns: NAMESPACES.main,
      'xmlns:r': NAMESPACES.r,
      refreshOnLoad: true,
      ...VERSIONS,
      refreshedVersion: VERSIONS.createdVersion,
      recordCount: source.order.count,
    },
    [sourceXml(pivot, out), ...countedList('cacheFields', cacheFields)],
  );
  const part = newPart('xl/pivotCache/pivotCacheDefinition1.xml', 'pivotCacheDefinition', xml);
  const records = recordsOf(columns, source, () => job.step(0));
  const recordsPart = newPart('xl/pivotCache/pivotCacheRecords1.xml', 'pivotCacheRecords', records);
  xml.attributes['r:id'] = addLink(part, 'pivotCacheRecords', recordsPart);
  return part;
}
