import { fail } from '../base/failure.js';
import { foldCase } from '../values/compare.js';
import { nearestNames, quote } from '../values/names.js';
import type { RowId } from './rows/row-ids.js';
import type { Slot } from './rows/slots.js';
import type { Column, ColumnDef, Sheet, Workbook } from './workbook.js';

export function sheetById(workbook: Workbook, id: string): Sheet | undefined {
  return workbook.sheets.find((sheet) => sheet.id === id);
}

/** A wide sheet that is searched this often gets an index, so that going through all its columns stays linear. */
const SEARCHES_BEFORE_INDEX = 8;
const FEW_COLUMNS = 64;
const columnIndexes = new WeakMap<readonly Column[], Map<string, Column> | number>();

export function columnById({ columns }: Sheet, id: string): Column | undefined {
  if (columns.length > FEW_COLUMNS) {
    const known = columnIndexes.get(columns) ?? 0;
    if (typeof known !== 'number') return known.get(id);
    columnIndexes.set(
      columns,
      known < SEARCHES_BEFORE_INDEX ? known + 1 : new Map(columns.map((column) => [column.id, column])),
    );
  }
  return columns.find((column) => column.id === id);
}

const loosely = (name: string): string => foldCase(name.trim());

/** The sheet that a name (in any case) or an id means. */
export function findSheet<S extends Pick<Sheet, 'id' | 'name'>>(sheets: readonly S[], name: string): S | undefined {
  return sheets.find((sheet) => loosely(sheet.name) === loosely(name)) ?? sheets.find((sheet) => sheet.id === name);
}

export function requireSheet(workbook: Workbook, name: string): Sheet {
  const sheet = findSheet(workbook.sheets, name);
  if (sheet) return sheet;
  const nearest = nearestNames(
    name,
    workbook.sheets.map((other) => other.name),
  );
  return fail('not_found', `There is no sheet ${quote(name)}. Use one of: ${nearest.map(quote).join(', ')}.`, {
    nearest,
  });
}

/** The column that an id or a header means. Exact matches come first, then those that ignore case. */
export function findColumn<C extends Pick<ColumnDef, 'id' | 'header'>>(
  columns: readonly C[],
  name: string,
): C | undefined {
  return (
    columns.find((column) => column.id === name) ??
    columns.find((column) => column.header === name) ??
    columns.find((column) => loosely(column.id) === loosely(name)) ??
    columns.find((column) => loosely(column.header) === loosely(name))
  );
}

/** Whether this is only a stand-in, for a column that the caller may not read. */
export function isForbidden(column: Column): boolean {
  return column.isForbidden === true;
}

/** The columns that the caller may read: what an operation uses when the caller names none. */
export function readableColumns(sheet: Sheet): readonly Column[] {
  return sheet.columns.filter((column) => !isForbidden(column));
}

/** The column that an id or a header means. Refuses an unknown one, and one that the caller may not read. */
export function requireColumn(sheet: Sheet, name: string): Column {
  const column = findColumn(sheet.columns, name);
  if (column && isForbidden(column)) {
    fail(
      'denied',
      `Column ${quote(column.id)} is private: agents can't read or change it. Work with the other columns.`,
    );
  }
  if (column) return column;
  const nearest = nearestNames(
    name,
    readableColumns(sheet).map(({ id }) => id),
  );
  const advice = nearest.length > 0 ? `Nearest: ${nearest.map(quote).join(', ')}.` : 'Add a column first.';
  return fail('not_found', `Sheet ${quote(sheet.name)} has no column ${quote(name)}. ${advice}`, {
    nearest,
    unknownColumn: name,
  });
}

/** The slot of a row in the sheet. Refuses an unknown id, and one that several rows share. `slot` spares the look-up. */
export function requireRow(sheet: Sheet, id: RowId, slot: Slot = sheet.rowIds.slotOf(id)): Slot {
  if (sheet.rowIds.repeated.size > 0 && sheet.rowIds.repeated.has(String(id))) {
    fail('conflict', `Several rows have the id ${quote(id)}. Give each row its own id, or address the cell by A1.`);
  }
  if (slot < 0 || !sheet.order.has(slot)) {
    fail(
      'not_found',
      `Sheet ${quote(sheet.name)} has no row with the id ${quote(id)}. Read the rows to get their ids.`,
    );
  }
  return slot;
}

/** The position of each column that is named by id or header, or -1. */
export function columnPositions(
  columns: readonly Pick<ColumnDef, 'id' | 'header'>[],
  names: readonly string[],
): number[] {
  return names.map((name) => columns.indexOf(findColumn(columns, name) as (typeof columns)[0]));
}
