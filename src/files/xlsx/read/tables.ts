import type { TableLook } from '../../../store/looks/settings.js';
import { filterSlots, slotRange } from '../../../store/rows/slots.js';
import { nameColumns } from '../../../store/tables/column-names.js';
import { withTable } from '../../../store/tables/define.js';
import { describedType, type RangeScope } from '../../../store/tables/range-table.js';
import { boundsAt, tableOf, tablesOf } from '../../../store/tables/table.js';
import { createSheet, createSheetColumn, type Field, type Sheet, type TableDef } from '../../../store/workbook.js';
import { columnLetters, overlaps, parseArea, type Area } from '../../../values/address.js';
import { COLUMN_COUNT, ROW_COUNT } from '../excel.js';
import { linked, xmlOf, type Part } from '../package/parts.js';
import { fromFileText } from '../package/text.js';
import { child, children, flagOf, numberOf, type XmlNode } from '../package/xml.js';
import { defined, ifSet, remembered } from '../plain.js';
import type { StyleReader } from '../styles/style-reader.js';
import { identity, type SheetSource } from './context.js';

/** What a table's or a pivot's style info says. */
export function lookOf(style: XmlNode | undefined, styles: StyleReader): TableLook {
  const shows = (what: string): true | undefined => ifSet(flagOf(style, `show${what}`));
  return defined({
    name: style?.attributes.name,
    rowStripes: shows('RowStripes'),
    columnStripes: shows('ColumnStripes') ?? shows('ColStripes'),
    firstColumn: shows('FirstColumn'),
    lastColumn: shows('LastColumn'),
    elements: styles.tableStyle(style?.attributes.name),
  });
}

/** A table can end in blank rows and columns, which the sheet then has to have. */
function reaching(sheet: Sheet, { bottom, right }: Area): Sheet {
  const { format, end = 0 } = sheet.settings.furtherColumns ?? {};
  const columns = Array.from(
    { length: Math.max(right, sheet.columns.length) },
    (_, index) => sheet.columns[index] ?? { ...createSheetColumn(columnLetters(index)), ...(index < end && format) },
  );
  const { order, rowIds } = bottom > sheet.order.count ? createSheet(sheet.name, [], bottom) : sheet;
  return { ...sheet, columns, order, rowIds };
}

function withExcelTable(sheet: Sheet, part: Part, area: Area, { settings }: RangeScope, styles: StyleReader): Sheet {
  const xml = xmlOf(part);
  const [hasHeader, hasTotals] = [numberOf(xml, 'headerRowCount') !== 0, Boolean(numberOf(xml, 'totalsRowCount'))];
  const top = area.top + Number(hasHeader);
  const bottom = Math.max(top, area.bottom - Number(hasTotals));
  const listed = children(child(xml, 'tableColumns'));
  const headers = Array.from({ length: area.right - area.left }, (_, at) => listed[at]?.attributes.name ?? '');
  const fields = nameColumns(headers.map(fromFileText), area.left).map((name, at): Field => {
    return { ...name, type: describedType(sheet.columns[area.left + at], sheet.order.slice(top, bottom), settings) };
  });
  const def: TableDef = defined({
    id: identity('table').id,
    name: xml.attributes.displayName ?? xml.attributes.name,
    origin: 'excel',
    hasHeader,
    hasTotals: ifSet(hasTotals),
    ...boundsAt(sheet.order, top, bottom),
    look: lookOf(child(xml, 'tableStyleInfo'), styles),
    source: { part: part.path, columnIds: fields.map(({ id }) => id) },
  });
  return withTable(
    sheet,
    tableOf(sheet, def, (_, index) => fields[index - area.left]),
  );
}

export function withExcelTables(given: Sheet, { part, styles }: SheetSource, scope: RangeScope): Sheet {
  const tables = linked(part, 'table').flatMap((table) => {
    const area = parseArea(xmlOf(table).attributes.ref ?? '');
    return area && area.bottom <= ROW_COUNT && area.right <= COLUMN_COUNT ? { table, area } : [];
  });
  let sheet = tables.reduce((grown, { area }) => reaching(grown, area), given);
  for (const { table, area } of tables) {
    if (!tablesOf(sheet).some((other) => overlaps(other.area, area)))
      sheet = withExcelTable(sheet, table, area, scope, styles);
  }
  return sheet;
}

/** A file only says that a row is hidden. It was filtered if it lies under a filter that has criteria. */
export function withFilteredRows(sheet: Sheet, { part, frame }: SheetSource): Sheet {
  let { rowFormats } = sheet;
  const filtered = new Map<object, object>();
  for (const filter of [frame, ...linked(part, 'table').map(xmlOf)].flatMap((xml) => children(xml, 'autoFilter'))) {
    const area = parseArea(filter.attributes.ref ?? '');
    if (!area || !children(filter, 'filterColumn').some((column) => children(column).length > 0)) continue;
    const rows = slotRange(Math.min(area.top + 1, sheet.order.count), Math.min(area.bottom, sheet.order.count));
    const slots = filterSlots(rows, (row) => Boolean(rowFormats.get(row)?.isHidden));
    const formats = rowFormats
      .gather(slots)
      .map((format = {}) => remembered(filtered, format, () => ({ ...format, isFiltered: true })));
    rowFormats = rowFormats.with(slots, formats);
  }
  return { ...sheet, rowFormats };
}
