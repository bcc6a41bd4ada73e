import { tableById } from '../store/lookup.js';
import { isSameTable, type TableLayout } from '../store/patches/layout.js';
import type { Table } from '../store/tables/table.js';
import type { Sheet, Workbook } from '../store/workbook.js';
import { schemaOf, tableMeant, type Home, type WorkbookSchema } from './evaluate/schema.js';
import type { ColumnReference } from './syntax/column-reference.js';

/** Where a cell's formula is read: references that name no sheet mean `sheet`. */
export interface SheetScope {
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  /** An agent wrote it, so it may read only what agents may. */
  readonly byAgent?: boolean;
}

/** Where a formula over records is read: `[@price]` is a column of `table`, which its sheet need not know of. */
export interface FormulaScope extends Omit<SheetScope, 'sheet'> {
  readonly table: Table;
}

/** A scope as the compiler takes it. Its workbook has the table's sheet, though that be a temporary one. */
export function siteOf({ workbook: given, table }: FormulaScope): {
  workbook: Workbook;
  schema: WorkbookSchema;
  home: Required<Home>;
} {
  const { id, name, def, sheet, records, area } = table;
  const known = given.sheets.findIndex((other) => other.id === sheet.id);
  const at = known < 0 ? given.sheets.length : known;
  const workbook = given.sheets[at] === sheet ? given : { ...given, sheets: given.sheets.toSpliced(at, 1, sheet) };
  const schema = schemaOf(workbook);
  const indexes = new Map(sheet.columns.map(({ key }, index) => [key, index]));
  const layout: TableLayout = {
    id,
    name,
    top: records.top,
    bottom: def.below === undefined ? Infinity : records.bottom,
    hasHeader: area.top < records.top,
    hasTotals: area.bottom > records.bottom,
    columns: table.columns.map(({ id, header, key }) => ({ id, header, index: indexes.get(key) as number })),
  };
  const own = schema.sheets[at].tables.find((other) => isSameTable(other, layout));
  return { workbook, schema, home: { sheet: at, table: own ?? layout } };
}

/** The table that a reference by column name means. */
export function tableNamedBy(reference: ColumnReference, scope: FormulaScope): Table | undefined {
  const { workbook, schema, home } = siteOf(scope);
  const id = tableMeant(schema.sheets, reference, home)?.table?.id;
  return id === scope.table.id ? scope.table : id === undefined ? undefined : tableById(workbook, id);
}
