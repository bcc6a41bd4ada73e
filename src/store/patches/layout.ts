import { isSameList } from '../../base/same.js';
import type { RowIds } from '../rows/row-ids.js';
import type { RowOrder } from '../rows/row-order.js';
import { mainTableOf } from '../tables/range-table.js';
import { tablesOf, type Table } from '../tables/table.js';
import type { Sheet, SheetColumn, Workbook } from '../workbook.js';

/** What the references in a formula mean: the names and positions of things, without their cells. */
export type Layout = readonly SheetLayout[];

export interface SheetLayout {
  readonly id: string;
  readonly name: string;
  readonly order: RowOrder;
  readonly columnKeys: readonly string[];
  readonly shiftLog?: object;
  /** The main table comes first. */
  readonly tables: readonly TableLayout[];
}

export interface TableLayout {
  readonly id: string;
  readonly name: string;
  /** The rows of the records. `bottom` is `Infinity` where they end the sheet, so adding one changes nothing here. */
  readonly top: number;
  readonly bottom: number;
  readonly hasHeader: boolean;
  readonly hasTotals: boolean;
  /** Each with its position on the sheet. */
  readonly columns: readonly { readonly id: string; readonly header: string; readonly index: number }[];
}

function tableLayoutOf({ id, name, def, sheet, records, area }: Table): TableLayout {
  return {
    id,
    name,
    top: records.top,
    bottom: def.below === undefined ? Infinity : records.bottom,
    hasHeader: area.top < records.top,
    hasTotals: area.bottom > records.bottom,
    columns: sheet.columns.flatMap(({ fields: { [id]: field } }, index) =>
      field ? { id: field.id, header: field.header, index } : [],
    ),
  };
}

export function isSameTable(a: TableLayout, b: TableLayout): boolean {
  const properties = ['id', 'name', 'top', 'bottom', 'hasHeader', 'hasTotals'] as const;
  return (
    properties.every((property) => a[property] === b[property]) &&
    isSameList(a.columns, b.columns, (x, y) => x.id === y.id && x.header === y.header && x.index === y.index)
  );
}

/** What a sheet's layout was made from, but for the names and keys that it holds itself. */
interface Made {
  readonly layout: SheetLayout;
  readonly defs: Sheet['tables'];
  readonly fields: readonly SheetColumn['fields'][];
}

/** By the row ids, which all versions of a sheet share. */
const latestLayouts = new WeakMap<RowIds, Made>();
const layoutsOfSheets = new WeakMap<Sheet, SheetLayout>();

function tableLayoutsOf(sheet: Sheet): TableLayout[] {
  const main = sheet.tables.length > 1 ? mainTableOf(sheet) : undefined;
  return tablesOf(sheet)
    .toSorted((a, b) => Number(b === main) - Number(a === main))
    .map(tableLayoutOf);
}

function isMadeFrom({ layout, defs, fields }: Made, { id, name, order, shiftLog, tables, columns }: Sheet): boolean {
  if (layout.id !== id || layout.name !== name || layout.order !== order || layout.shiftLog !== shiftLog) return false;
  const isSame = (column: SheetColumn, i: number): boolean =>
    column.fields === fields[i] && column.key === layout.columnKeys[i];
  return defs === tables && columns.length === fields.length && columns.every(isSame);
}

/** Every patch with a formula keeps a layout, so what is the same as in the version before is shared with it. */
function makeLayout(sheet: Sheet): SheetLayout {
  const known = latestLayouts.get(sheet.rowIds);
  if (known && isMadeFrom(known, sheet)) return known.layout;
  const { id, name, order, columns } = sheet;
  const [keys, tables, old] = [columns.map(({ key }) => key), tableLayoutsOf(sheet), known?.layout];
  const layout = {
    id,
    name,
    order,
    shiftLog: sheet.shiftLog,
    columnKeys: old && isSameList(old.columnKeys, keys) ? old.columnKeys : keys,
    tables: old && isSameList(old.tables, tables, isSameTable) ? old.tables : tables,
  };
  latestLayouts.set(sheet.rowIds, { layout, defs: sheet.tables, fields: columns.map(({ fields }) => fields) });
  return layout;
}

function sheetLayoutOf(sheet: Sheet): SheetLayout {
  let layout = layoutsOfSheets.get(sheet);
  if (!layout) layoutsOfSheets.set(sheet, (layout = makeLayout(sheet)));
  return layout;
}

const layouts = new WeakMap<readonly Sheet[], Layout>();

export function layoutOf({ sheets }: Workbook): Layout {
  let layout = layouts.get(sheets);
  if (!layout) layouts.set(sheets, (layout = sheets.map(sheetLayoutOf)));
  return layout;
}

/** Whether two sheets have the same name, columns and tables, whatever their rows. */
export function isSameShape(a: Omit<SheetLayout, 'order'>, b: Omit<SheetLayout, 'order'>): boolean {
  return (
    a.id === b.id &&
    a.name === b.name &&
    isSameList(a.columnKeys, b.columnKeys) &&
    isSameList(a.tables, b.tables, isSameTable)
  );
}

/** True only if every reference means the same in both. It may say false of equal layouts. */
export function isSameLayout(a: Layout, b: Layout): boolean {
  const isSameOrder = (x: RowOrder, y: RowOrder): boolean =>
    x === y || (x.isNatural && y.isNatural && x.count === y.count);
  return isSameList(a, b, (x, y) => isSameOrder(x.order, y.order) && x.shiftLog === y.shiftLog && isSameShape(x, y));
}
