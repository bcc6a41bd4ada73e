import { fail } from '../base/failure.js';
import { encloses, parseArea, type Area } from '../values/address.js';
import { foldCase } from '../values/compare.js';
import { nearestNames, quote } from '../values/names.js';
import { hasFilledCells, usedArea } from './filled-cells.js';
import type { RowId } from './rows/row-ids.js';
import type { Slot } from './rows/slots.js';
import { mainTableOf, tableOver, usedCellsOf } from './tables/range-table.js';
import { tableAt, tableOf, tablesOf, type Column, type Table } from './tables/table.js';
import { indexOfKey, type Field, type Sheet, type SheetColumn, type Workbook } from './workbook.js';

export function sheetById(workbook: Workbook, id: string): Sheet | undefined {
  return workbook.sheets.find((sheet) => sheet.id === id);
}

/** The table with an id. A sheet's id stands for its used cells. */
export function tableById(workbook: Workbook, id: string): Table | undefined {
  const sheet = workbook.sheets.find((other) => other.id === id || other.tables.some((def) => def.id === id));
  return sheet && (tablesOf(sheet).find((table) => table.id === id) ?? usedCellsOf(sheet));
}

/** A wide sheet that is searched this often gets an index, so that going through all its columns stays linear. */
const SEARCHES_BEFORE_INDEX = 8;
const FEW_COLUMNS = 64;

function columnFinderBy<C extends SheetColumn>(
  nameOf: (column: C) => string,
  search = (columns: readonly C[], name: string): C | undefined => columns.find((column) => nameOf(column) === name),
): (columns: readonly C[], name: string) => C | undefined {
  const indexes = new WeakMap<readonly C[], Map<string, C> | number>();
  return (columns, name) => {
    if (columns.length > FEW_COLUMNS) {
      const known = indexes.get(columns) ?? 0;
      if (typeof known !== 'number') return known.get(name);
      indexes.set(
        columns,
        known < SEARCHES_BEFORE_INDEX ? known + 1 : new Map(columns.map((column) => [nameOf(column), column])),
      );
    }
    return search(columns, name);
  };
}

const byKey = columnFinderBy<SheetColumn>(
  ({ key }) => key,
  (columns, key) => columns[indexOfKey(columns, key)],
);
const byId = columnFinderBy<Column>(({ id }) => id);

export function columnByKey({ columns }: Sheet, key: string): SheetColumn | undefined {
  return byKey(columns, key);
}

export function columnById({ columns }: Table, id: string): Column | undefined {
  return byId(columns, id);
}

/** The column that a patch names, as a version has it. */
export function columnIn(
  workbook: Workbook,
  { sheetId, columnKey }: { sheetId: string; columnKey: string },
): SheetColumn | undefined {
  const sheet = sheetById(workbook, sheetId);
  return sheet && columnByKey(sheet, columnKey);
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

/** The table that a name (in any case) or an id means. A sheet's name stands for its main table. */
export function findTable({ sheets }: Workbook, name: string): Table | undefined {
  const tables = sheets.flatMap(tablesOf);
  const named = tables.find((table) => loosely(table.name) === loosely(name)) ?? tables.find(({ id }) => id === name);
  const sheet = named ? undefined : findSheet(sheets, name);
  return sheet ? mainTableOf(sheet) : named;
}

/** The table that a name means, or an A1 range whose first row is its header. A range that names no sheet is on `home`. */
export function requireTable(workbook: Workbook, home: Sheet, nameOrRange: string): Table {
  const named = findTable(workbook, nameOrRange);
  if (named) return named;
  const area = parseArea(nameOrRange.trim());
  if (!area) {
    const nearest = nearestNames(
      nameOrRange,
      workbook.sheets.flatMap(tablesOf).map(({ name }) => name),
    );
    const choices = nearest.length > 0 ? `Use one of ${nearest.map(quote).join(', ')}, or` : 'Give';
    fail('not_found', `There is no table ${quote(nameOrRange)}. ${choices} a range such as "A1:F90".`, { nearest });
  }
  const sheet = area.sheet === undefined ? home : requireSheet(workbook, area.sheet);
  const used = usedArea(sheet) ?? { bottom: 0, right: 0 };
  const bottom = area.bottom === Infinity ? used.bottom : Math.min(area.bottom, sheet.order.count);
  const right = area.right === Infinity ? used.right : Math.min(area.right, sheet.columns.length);
  if (bottom <= area.top || right <= area.left)
    fail('invalid_argument', `The range ${quote(nameOrRange)} holds no cells.`);
  return tableOfRange(sheet, { top: area.top, left: area.left, bottom, right }, workbook);
}

/** A range that starts at a table's header keeps that table's columns, with their ids, types and locks. */
function tableOfRange(sheet: Sheet, area: Area, workbook: Workbook): Table {
  const known = tableAt(sheet, area.top, area.left);
  if (!known?.def.hasHeader || known.area.top !== area.top || area.right > known.area.right)
    return tableOver(sheet, area, workbook);
  const isAll = encloses(area, known.records) && !hasFilledCells(sheet, { ...area, top: known.area.bottom });
  if (isAll) return known;
  const bottom = area.bottom === known.area.bottom ? known.records.bottom : area.bottom;
  const { def } = tableOver(sheet, { ...area, bottom }, workbook, { idSlots: known.def.idSlots });
  return tableOf(sheet, def, ({ fields }, index) =>
    index >= area.left && index < area.right ? fields[known.id] : undefined,
  );
}

/** The column that an id or a header means. Exact matches come first, then those that ignore case. */
export function findColumn<C extends Pick<Field, 'id' | 'header'>>(columns: readonly C[], name: string): C | undefined {
  return (
    columns.find((column) => column.id === name) ??
    columns.find((column) => column.header === name) ??
    columns.find((column) => loosely(column.id) === loosely(name)) ??
    columns.find((column) => loosely(column.header) === loosely(name))
  );
}

/** The columns that the caller may read: what an operation uses when the caller names none. */
export function readableColumns(table: Table): readonly Column[] {
  return table.columns.filter(({ isForbidden }) => !isForbidden);
}

/** A table as a message names it. */
export function describeTable({ def, name }: Table): string {
  return `${def.name === undefined ? 'Sheet' : 'Table'} ${quote(name)}`;
}

/** Refuses a column that the caller may not read. */
export function checkReadable({ id, isForbidden }: Field): void {
  if (isForbidden)
    fail('denied', `Column ${quote(id)} is private: agents can't read or change it. Work with the other columns.`);
}

/** The column that an id or a header means. Refuses an unknown one, and one that the caller may not read. */
export function requireColumn(table: Table, name: string): Column {
  const column = findColumn(table.columns, name);
  if (column) return (checkReadable(column), column);
  const nearest = nearestNames(
    name,
    readableColumns(table).map(({ id }) => id),
  );
  const advice = nearest.length > 0 ? `Nearest: ${nearest.map(quote).join(', ')}.` : 'Add a column first.';
  return fail('not_found', `${describeTable(table)} has no column ${quote(name)}. ${advice}`, {
    nearest,
    unknownColumn: name,
  });
}

/** The slot of a record. Refuses an unknown id, and one that several rows share. `slot` spares the look-up. */
export function requireRow(table: Table, id: RowId, slot: Slot = table.rowIds.slotOf(id)): Slot {
  if (table.rowIds.repeated.size > 0 && table.rowIds.repeated.has(String(id))) {
    fail('conflict', `Several rows have the id ${quote(id)}. Give each row its own id, or address the cell by A1.`);
  }
  if (slot < 0 || !table.order.has(slot)) {
    fail('not_found', `${describeTable(table)} has no row with the id ${quote(id)}. Read the rows to get their ids.`);
  }
  return slot;
}

/** The position of each column that is named by id or header, or -1. */
export function columnPositions(columns: readonly Pick<Field, 'id' | 'header'>[], names: readonly string[]): number[] {
  return names.map((name) => columns.indexOf(findColumn(columns, name) as (typeof columns)[0]));
}
