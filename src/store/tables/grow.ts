// Tables take in what is entered right under or beside them, and their names follow their header cells, as in Excel.

import { overlaps, type Area } from '../../values/address.js';
import { unusedName } from '../../values/names.js';
import type { Edit } from '../edit.js';
import { growTo } from '../edits.js';
import { filledSlots } from '../filled-cells.js';
import { columnById, columnIn, findColumn, sheetById, tableById } from '../lookup.js';
import type { CellPatch } from '../patches/patch.js';
import type { Slots } from '../rows/slots.js';
import type { Field, Workbook } from '../workbook.js';
import { nameColumns } from './column-names.js';
import { headerText } from './range-table.js';
import { isTaken, showRowIds } from './records.js';
import { letterField, sheetIndexOfColumn, tablesOf, type Table } from './table.js';

/**
 * Before cells are entered in an area: grows the sheet to hold it, and has each table that it continues take in its rows,
 * so that the entries are typed and checked as records. Gives those tables, each with its new records.
 */
export function reachArea(edit: Edit, sheetId: string, area: Area): { table: Table; slots: Slots }[] {
  growTo(edit, sheetId, area.bottom, area.right);
  const grown = [];
  for (const table of tablesOf(edit.sheet(sheetId))) {
    const { sheet, records, def } = table;
    const added = { ...records, top: records.bottom, bottom: area.bottom };
    if (def.hasTotals || area.top > added.top || !overlaps(area, added) || isTaken(table, added, 'content')) continue;
    const slots = sheet.order.slotsBetween(added.top, added.bottom);
    edit.apply({ kind: 'resizeTable', sheetId, tableId: def.id, slots, isGrowing: true });
    showRowIds(edit, table, slots);
    grown.push({ table, slots });
  }
  return grown;
}

/** Gives a version without the results that nothing may be inferred from. */
export type Conceal = (workbook: Workbook) => Workbook;

/** A field for a column that joins a table, named for its header cell or else by its letters. */
function fieldFor(table: Table, index: number, locale: string): Field {
  const { sheet, def, columns } = table;
  const column = sheet.columns[index];
  // A formula's result may be private, and a name is not.
  const text =
    def.hasHeader && def.above !== undefined ? headerText({ ...column, values: column.input }, def.above, locale) : '';
  const [wanted] = text.trim() === '' ? [letterField(index)] : nameColumns([text]);
  const id = unusedName(wanted.id, (name) => findColumn(columns, name) !== undefined);
  return { id, header: wanted.header, type: 'any' };
}

/** Takes a column of the sheet into a table. */
export function adoptColumn(edit: Edit, table: Table, index: number): void {
  const { sheet, id: tableId } = table;
  const field = fieldFor(table, index, edit.workbook.locale);
  edit.apply({ kind: 'field', sheetId: sheet.id, tableId, columnKey: sheet.columns[index].key, field });
}

/** Whether the column to the right of a table was blank in its rows, and the edit has filled it there and nowhere else. */
function isContinuedRight(edit: Edit, table: Table, entered: readonly CellPatch[], conceal: Conceal): boolean {
  const { sheet, area } = table;
  const column = sheet.columns.at(area.right);
  const patches = entered.filter(({ sheetId, columnKey }) => sheetId === sheet.id && columnKey === column?.key);
  if (!column || patches.length === 0 || table.columns.length === 0) return false;
  const [next, rows] = [{ ...area, left: area.right, right: area.right + 1 }, sheet.order.slice(area.top, area.bottom)];
  if (tablesOf(sheet).some((other) => overlaps(other.area, next))) return false;
  if (!patches.some(({ slots }) => slots.some((slot) => column.input.get(slot) !== null || column.formulas.get(slot))))
    return false;
  if (patches.some(({ slots }) => rows.present(slots).length < slots.length)) return false;
  const [was, old] = [sheetById(edit.base, sheet.id), columnIn(conceal(edit.base), patches[0])];
  if (!was?.tables.some(({ id }) => id === table.id) || old?.fields[table.id]) return false;
  return !old || !filledSlots(old, 'content').some((slot) => rows.has(slot));
}

/** After a fresh edit: has each table take in the columns that were put between its own, or filled right beside it. */
export function adoptColumns(edit: Edit, conceal: Conceal): void {
  const entered = edit.patches.filter((patch) => patch.kind === 'values' || patch.kind === 'formulas');
  for (const sheet of edit.workbook.sheets.filter((other) => !edit.base.sheets.includes(other))) {
    for (const known of tablesOf(sheet)) {
      const { left, right } = known.area;
      for (let index = left; index < right && known.columns.length < right - left; index++) {
        if (!(known.id in sheet.columns[index].fields)) adoptColumn(edit, edit.table(known), index);
      }
      for (let table = edit.table(known); isContinuedRight(edit, table, entered, conceal); table = edit.table(known)) {
        adoptColumn(edit, table, table.area.right);
      }
    }
  }
}

/**
 * After a fresh edit has been calculated: renames the columns whose header cells show something else than before. A name
 * is no secret, so none is taken from a formula that `mayBePrivate`.
 */
export function followHeaders(edit: Edit, mayBePrivate: () => boolean): void {
  const { base, workbook } = edit;
  for (const table of workbook.sheets.filter((sheet) => !base.sheets.includes(sheet)).flatMap(tablesOf)) {
    const { sheet, def, id: tableId } = table;
    const old = tableById(base, tableId);
    if (!old || !def.hasHeader || def.above === undefined) continue;
    for (const column of table.columns) {
      const [value, was] = [column.values.get(def.above), columnById(old, column.id)];
      if (!was || (old.def.hasHeader && value === was.values.get(old.def.above ?? -1))) continue;
      const isComputed = value !== column.input.get(def.above);
      if (was.header !== column.header || (isComputed && mayBePrivate())) continue;
      const index = sheetIndexOfColumn(sheet, column);
      const [{ header }] = nameColumns([headerText(column, def.above, workbook.locale)], index);
      if (header !== column.header)
        edit.apply({ kind: 'updateField', sheetId: sheet.id, tableId, columnKey: column.key, changes: { header } });
    }
  }
}
