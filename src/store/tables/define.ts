// Making and unmaking tables. Neither changes what a cell shows.

import { fail } from '../../base/failure.js';
import { areaAddress, overlaps } from '../../values/address.js';
import { foldCase } from '../../values/compare.js';
import { quote } from '../../values/names.js';
import type { Edit } from '../edit.js';
import { growTo } from '../edits.js';
import type { Patch } from '../patches/patch.js';
import type { Sheet, SheetColumn, TableDef, Workbook } from '../workbook.js';
import { fieldOf, isDefined } from './range-table.js';
import { boundsAt, tablesOf, type Table } from './table.js';

/** A name that no table, sheet or named range has: Table1, Table2 and so on. */
export function unusedTableName({ sheets, names }: Pick<Workbook, 'sheets' | 'names'>): string {
  const taken = new Set(
    [...sheets, ...sheets.flatMap(({ tables }) => tables), ...names].map(({ name = '' }) => foldCase(name)),
  );
  let number = 1;
  while (taken.has(`table${number}`)) number++;
  return `Table${number}`;
}

/** The patches that make a range's table one of its sheet's own. */
export function definitionOfTable({ sheet, def, columns }: Table): Patch[] {
  const at = { sheetId: sheet.id, tableId: def.id };
  return [
    { kind: 'table', ...at, table: def },
    ...columns.map((column): Patch => ({ kind: 'field', ...at, columnKey: column.key, field: fieldOf(column) })),
  ];
}

/** For a reader that builds a sheet: the sheet with a range's table as one of its own. */
export function withTable(sheet: Sheet, { def, columns }: Table): Sheet {
  const fields = new Map(columns.map((column) => [column.key, fieldOf(column)]));
  const withField = (column: SheetColumn): SheetColumn => {
    const field = fields.get(column.key);
    return field ? { ...column, fields: { ...column.fields, [def.id]: field } } : column;
  };
  return { ...sheet, tables: [...sheet.tables, def], columns: sheet.columns.map(withField) };
}

/** Refuses a range that takes in cells of one of its sheet's own tables. */
export function checkOverlapsNoTable({ sheet, area, id }: Table): void {
  const other = tablesOf(sheet).find((known) => known.id !== id && overlaps(known.area, area));
  if (other)
    fail(
      'conflict',
      `${areaAddress(area)} overlaps the table ${quote(other.name)}. Name that table, or unmake it first.`,
    );
}

/** Makes a range's table one of its sheet's own, unless it is, so that it can hold definitions. A blank sheet gets one at A1. */
export function defineTable(edit: Edit, given: Table, changes: Partial<TableDef> = {}): Table {
  const table = edit.table(given);
  if (isDefined(table)) return table;
  const { sheet } = table;
  checkOverlapsNoTable(table);
  let def: TableDef = { ...table.def, name: unusedTableName(edit.workbook), ...changes };
  if (table.columns.length === 0) {
    sheet.rowIds.startWithHeader();
    growTo(edit, sheet.id, 1, 0);
    def = { id: def.id, origin: 'declared', hasHeader: true, ...boundsAt(edit.sheet(sheet.id).order, 1, 1) };
  }
  edit.applyAll(definitionOfTable({ ...table, def }));
  return edit.table(table);
}

/** Leaves a table's cells as plain cells. Its column formulas must have been written into them first. */
export function undefineTable(edit: Edit, given: Table): void {
  const { sheet, id: tableId, columns } = edit.table(given);
  edit.apply({ kind: 'table', sheetId: sheet.id, tableId });
  for (const { key } of columns) edit.apply({ kind: 'field', sheetId: sheet.id, tableId, columnKey: key });
}
