import type { Item } from '../../../query/pivot/groups.js';
import type { PivotLayout } from '../../../query/pivot/layout.js';
import type { Line } from '../../../query/pivot/lines.js';
import type { PivotDefinition, PivotField } from '../../../store/looks/file-pivot.js';
import { countedList, element, putChildren, type XmlNode } from '../package/xml.js';
import { wordsOf } from '../sheet-xml.js';

const TABLE_ORDER = wordsOf(`location pivotFields rowFields rowItems colFields colItems pageFields dataFields formats
  conditionalFormats chartFormats pivotHierarchies pivotTableStyleInfo filters rowHierarchiesUsage colHierarchiesUsage extLst`);

/** Where an item stands among those of its field in the pivot table's part. */
export type ItemPlace = (field: PivotField, item: Item) => number;

function lineXml({ type, path, repeated, value }: Line, fields: PivotDefinition['rows'], placeOf: ItemPlace): XmlNode {
  const places = path.map((step, level) =>
    typeof step === 'number' ? step : placeOf(fields[level] as PivotField, step),
  );
  const steps = (type === 'grand' ? [0] : places.slice(repeated)).map((v) => element('x', { v: v || undefined }));
  return element(
    'i',
    { t: type === 'data' ? undefined : type, r: repeated || undefined, i: value || undefined },
    steps,
  );
}

/** Puts a layout's rows and columns into a pivot table's XML. */
export function putLines(xml: XmlNode, { definition, rows, columns }: PivotLayout, placeOf: ItemPlace): void {
  for (const [name, lines, fields] of [
    ['rowItems', rows, definition.rows],
    ['colItems', columns, definition.columns],
  ] as const) {
    const listed = fields.length + definition.values.length > 0 ? lines : [];
    putChildren(
      xml,
      TABLE_ORDER,
      name,
      countedList(
        name,
        listed.map((line) => lineXml(line, fields, placeOf)),
      ),
    );
  }
}
