// The pivot table of a pivot that was made here: in tabular form, with no subtotals.

import { itemKey } from '../../../query/pivot/source-rows.js';
import type { PivotField } from '../../../store/looks/file-pivot.js';
import { areaAddress } from '../../../values/address.js';
import { NAMESPACES } from '../excel.js';
import { addLink, newPart } from '../package/parts.js';
import { toFileAttribute } from '../package/text.js';
import { countedList, element, type XmlNode } from '../package/xml.js';
import type { StyleWriter } from '../styles/style-writer.js';
import type { SheetOutput } from '../write/output.js';
import { VERSIONS, cachePart } from './cache-part.js';
import { putLines } from './lines-xml.js';
import { VALUES_CAPTION, type OwnPivot } from './own-pivots.js';
import { FUNCTIONS } from './read-definition.js';
import { excelFieldsOf, type ExcelField, type ExcelPivot } from './translate.js';

const FIELD_EXTENSION = '{2946ED86-A175-432a-8AC1-64E0C546D7DE}';

const repeatedLabels = (): XmlNode =>
  element('extLst', {}, [
    element('ext', { uri: FIELD_EXTENSION, 'xmlns:x14': NAMESPACES.x14 }, [
      element('x14:pivotField', { fillDownLabels: true }),
    ]),
  ]);

/** The position of a filter's item, if it lets only one through. */
function onlyItemOf({ items }: ExcelField): number | undefined {
  const shown = items.flatMap(({ isHidden }, at) => (isHidden ? [] : at));
  return shown.length === 1 ? shown[0] : undefined;
}

function fieldXml(index: number, definition: ExcelPivot, styles: StyleWriter): XmlNode {
  const { rows, filters, values, names } = definition;
  const field = excelFieldsOf(definition).find((other) => other.index === index);
  const dataField = values.some((value) => value.index === index) || undefined;
  const plain = { dataField, compact: false, outline: false, showAll: false, defaultSubtotal: false };
  if (!field) return element('pivotField', plain);
  const isFilter = filters.includes(field);
  const isChosen = isFilter && onlyItemOf(field) !== undefined;
  const items = field.items.map(({ isHidden }, x) => element('item', { h: (isHidden && !isChosen) || undefined, x }));
  const attributes = {
    name: field.caption === names[index] ? undefined : toFileAttribute(field.caption),
    axis: isFilter ? 'axisPage' : rows.includes(field) ? 'axisRow' : 'axisCol',
    numFmtId: styles.formatId(field.format) || undefined,
    multipleItemSelectionAllowed: (isFilter && !isChosen) || undefined,
  };
  return element('pivotField', { ...attributes, ...plain }, [
    ...countedList('items', items),
    field.repeatsLabels && repeatedLabels(),
  ]);
}

function tableXml({ definition, layout }: OwnPivot, styles: StyleWriter): XmlNode {
  const { rows, columns, filters, values, names, labelRows, labelColumns } = definition;
  const axis = (fields: ExcelPivot['columns']): XmlNode[] =>
    fields.map((field) => element('field', { x: field?.index ?? -2 }));
  const dataFields = values.map(({ name, index, fn, shareOf, format }) =>
    element('dataField', {
      name: toFileAttribute(name),
      fld: index,
      subtotal: [...FUNCTIONS].find(([, other]) => other === fn)?.[0],
      showDataAs: shareOf && 'percentOfTotal',
      baseField: 0,
      baseItem: 0,
      numFmtId: styles.formatId(format) || undefined,
    }),
  );
  const attributes = {
    xmlns: NAMESPACES.main,
    name: 'PivotTable1',
    dataCaption: VALUES_CAPTION,
    grandTotalCaption: definition.totalCaption,
    ...VERSIONS,
    updatedVersion: VERSIONS.createdVersion,
    rowGrandTotals: definition.hasTotalColumn,
    colGrandTotals: definition.hasTotalRow,
    indent: 0,
    compact: false,
    compactData: false,
    multipleFieldFilters: false,
  };
  return element('pivotTableDefinition', attributes, [
    element('location', {
      ref: areaAddress(layout.area),
      firstHeaderRow: 1,
      firstDataRow: labelRows,
      firstDataCol: labelColumns,
      ...(filters.length > 0 && { rowPageCount: filters.length, colPageCount: 1 }),
    }),
    ...countedList(
      'pivotFields',
      names.map((_, index) => fieldXml(index, definition, styles)),
    ),
    ...countedList('rowFields', axis(rows)),
    ...countedList('colFields', axis(columns)),
    ...countedList(
      'pageFields',
      filters.map((field) => element('pageField', { fld: field.index, item: onlyItemOf(field), hier: -1 })),
    ),
    ...countedList('dataFields', dataFields),
    element('pivotTableStyleInfo', {
      name: 'PivotStyleLight16',
      showRowHeaders: true,
      showColHeaders: true,
      showLastColumn: true,
    }),
  ]);
}

/** Gives a sheet the parts of its pivot. The workbook's list of caches numbers them later. */
export function writeOwnPivot(pivot: OwnPivot, out: SheetOutput): void {
  const xml = tableXml(pivot, out.book.styles);
  const places = new Map(
    excelFieldsOf(pivot.definition).map((field): [PivotField, Map<unknown, number>] => [
      field,
      new Map(field.items.map(({ value }, at) => [itemKey(value), at])),
    ]),
  );
  putLines(xml, pivot.layout, (field, { value }) => places.get(field)?.get(itemKey(value)) as number);
  const part = newPart('xl/pivotTables/pivotTable1.xml', 'pivotTable', xml);
  addLink(part, 'pivotCacheDefinition', cachePart(pivot, out));
  addLink(out.part, 'pivotTable', part);
}
