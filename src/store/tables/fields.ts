// Adding, removing, reordering and redefining a table's columns. Cells above and below the table stay where they are.

import { isSameList } from '../../base/same.js';
import { overlaps, type Area } from '../../values/address.js';
import { unusedName } from '../../values/names.js';
import type { Edit } from '../edit.js';
import { blankColumns, eraseCells, growTo, insertColumns, removeColumns, setValues } from '../edits.js';
import { columnByKey } from '../lookup.js';
import type { ShiftColumnsPatch } from '../patches/patch.js';
import type { Slots } from '../rows/slots.js';
import { cellsOf, type Cells } from '../vectors/cells.js';
import { Vector } from '../vectors/vector.js';
import { createSheetColumn, type Field, type SheetColumn } from '../workbook.js';
import { checkOverlapsNoTable, defineTable } from './define.js';
import { checkSplitsNoTable, isTaken } from './records.js';
import { sheetIndexOfColumn, tablesOf, type Column, type Table } from './table.js';

/** A column to add to a table. */
export interface NewColumn {
  readonly field: Field;
  readonly width?: number;
  /** By slot. Only those of records may be filled. */
  readonly cells?: Vector;
}

/** Whether whole columns from `left` on can come, go or move without taking along anything but the table. */
function ownsColumnsFrom(table: Table, left: number): boolean {
  const { top, bottom, right } = table.area;
  const around = [
    { top: 0, bottom: top, left, right: Infinity },
    { top: bottom, bottom: Infinity, left, right: Infinity },
    { top, bottom, left: right, right: Infinity },
  ];
  return !around.some((area) => isTaken(table, area));
}

/** Puts the cells that the table's rows have in the columns `sequence` into those columns, from left to right. */
function shiftWithin(
  edit: Edit,
  { sheet, area, id }: Table,
  sequence: readonly string[],
  marks: Pick<ShiftColumnsPatch, 'deleted' | 'inserted'> = {},
): void {
  const listed = new Set(sequence);
  const to = sheet.columns.flatMap(({ key }) => (listed.has(key) ? key : []));
  if (isSameList(sequence, to) && !marks.deleted) return;
  const slots = sheet.order.slotsBetween(area.top, area.bottom);
  edit.apply({ kind: 'shiftColumns', sheetId: sheet.id, slots, from: sequence, to, tableIds: [id], ...marks });
}

/** Sees to it that so many columns to the right of a table are blank in its rows. */
function makeRoom(edit: Edit, table: Table, count: number): void {
  const { sheet, area } = table;
  if (!isTaken(table, { ...area, left: area.right, right: area.right + count }, 'content')) {
    return growTo(edit, sheet.id, 0, area.right + count);
  }
  const crossing = tablesOf(sheet).find((other) => other.area.left < area.right && other.area.right > area.right);
  if (!crossing) return insertColumns(edit, sheet.id, area.right, blankColumns(sheet, count));
  shiftCellsSideways(edit, sheet.id, { ...area, left: area.right, right: area.right + count }, 'right');
}

/** Inserts the cells of an area, pushing those in its rows to the right, or deletes them and pulls those to the left. */
export function shiftCellsSideways(edit: Edit, sheetId: string, area: Area, direction: 'left' | 'right'): void {
  const [{ top, bottom, left }, count] = [area, area.right - area.left];
  const band = { top, bottom, left, right: Infinity };
  checkSplitsNoTable(edit.sheet(sheetId), band, 'sideways');
  const tables = tablesOf(edit.sheet(sheetId)).filter((table) => overlaps(table.area, band));
  const end = Math.max(edit.sheet(sheetId).columns.length, area.right) + (direction === 'right' ? count : 0);
  growTo(edit, sheetId, 0, end);
  const { columns, order } = edit.sheet(sheetId);
  const [to, slots] = [columns.slice(left).map(({ key }) => key), order.slotsBetween(top, bottom)];
  const deleted = direction === 'left' ? to.slice(0, count) : undefined;
  for (const columnKey of deleted ?? []) {
    for (const { id: tableId } of tables) edit.apply({ kind: 'field', sheetId, tableId, columnKey });
    eraseCells(edit, { sheetId, columnKey, slots });
  }
  const turn = deleted ? count : -count;
  const from = [...to.slice(turn), ...to.slice(0, turn)];
  edit.apply({
    kind: 'shiftColumns',
    sheetId,
    slots,
    from,
    to,
    tableIds: tables.map(({ id }) => id),
    deleted,
    by: -turn,
  });
}

function headerCell({ def }: Table, header: string): [Slots, Cells] {
  return def.hasHeader && def.above !== undefined
    ? [Uint32Array.of(def.above), cellsOf([header])]
    : [new Uint32Array(0), cellsOf([])];
}

/** Inserts columns at a position among the table's own. */
export function insertFields(edit: Edit, given: Table, index: number, added: readonly NewColumn[]): void {
  const table = defineTable(edit, given);
  const { sheet, area, id: tableId } = table;
  const sheetId = sheet.id;
  const at = index < table.columns.length ? sheetIndexOfColumn(sheet, table.columns[index]) : area.right;
  const isBeforeBlankColumns = at === area.right && at < sheet.columns.length;
  if (!isBeforeBlankColumns && ownsColumnsFrom(table, at)) {
    const taken = new Set(sheet.columns.map(({ key }) => key));
    const columns = added.map(({ field, width, cells = Vector.EMPTY }): SheetColumn => {
      const key = unusedName(field.id, (name) => taken.has(name));
      taken.add(key);
      return {
        ...createSheetColumn(key, cells.with(...headerCell(table, field.header))),
        width,
        fields: { [tableId]: field },
      };
    });
    return insertColumns(edit, sheetId, at, columns);
  }
  makeRoom(edit, table, added.length);
  const keys = edit
    .sheet(sheetId)
    .columns.slice(at, area.right + added.length)
    .map(({ key }) => key);
  const inserted = keys.slice(-added.length);
  shiftWithin(edit, edit.table(table), [...inserted, ...keys.slice(0, -added.length)], { inserted });
  added.forEach(({ field, width, cells }, i) => {
    const [columnKey, [slots, header]] = [keys[i], headerCell(table, field.header)];
    edit.apply({ kind: 'field', sheetId, tableId, columnKey, field });
    if (width !== undefined) edit.apply({ kind: 'formatColumn', sheetId, columnKey, changes: { width } });
    setValues(edit, { sheetId, columnKey, slots }, header);
    if (cells) setValues(edit, { sheetId, columnKey, slots: table.order.slots }, cells.gather(table.order.slots));
  });
}

export function removeFields(edit: Edit, given: Table, columns: readonly Column[]): void {
  if (columns.length === 0) return;
  const table = edit.table(given);
  checkOverlapsNoTable(table);
  const { sheet, area, id: tableId } = table;
  const [sheetId, columnKeys] = [sheet.id, [...new Set(columns.map(({ key }) => key))]];
  const left = Math.min(...columns.map((column) => sheetIndexOfColumn(sheet, column)));
  if (ownsColumnsFrom(table, left)) return removeColumns(edit, sheetId, columnKeys);
  const slots = sheet.order.slotsBetween(area.top, area.bottom);
  for (const columnKey of columnKeys) {
    edit.apply({ kind: 'field', sheetId, tableId, columnKey });
    eraseCells(edit, { sheetId, columnKey, slots });
  }
  const kept = sheet.columns.slice(left, area.right).flatMap(({ key }) => (columnKeys.includes(key) ? [] : key));
  shiftWithin(edit, table, [...kept, ...columnKeys], { deleted: columnKeys });
}

/** Gives the listed columns, in this sequence, the positions that they hold between them. */
export function orderFields(edit: Edit, given: Table, columns: readonly Column[]): void {
  const table = edit.table(given);
  checkOverlapsNoTable(table);
  const { top, bottom, left, right } = table.area;
  const columnKeys = columns.map(({ key }) => key);
  const isShared =
    isTaken(table, { top: 0, bottom: top, left, right }) ||
    isTaken(table, { top: bottom, bottom: Infinity, left, right });
  if (isShared) shiftWithin(edit, table, columnKeys);
  else edit.apply({ kind: 'orderColumns', sheetId: table.sheet.id, columnKeys });
}

/** Changes the listed properties of a table's column. A new header goes into its header cell, and a width to the sheet's column. */
export function updateField(
  edit: Edit,
  given: Table,
  { key: columnKey }: Column,
  changes: Partial<Omit<Field, 'id'> & { width: number }>,
): void {
  const { width, ...rest } = changes;
  const sheetId = given.sheet.id;
  if ('width' in changes) edit.apply({ kind: 'formatColumn', sheetId, columnKey, changes: { width } });
  if (Object.keys(rest).length === 0) return;
  const table = defineTable(edit, given);
  // With no format of its own, the column would show that of the sheet's.
  if ('format' in rest && !rest.format && columnByKey(table.sheet, columnKey)?.format)
    edit.apply({ kind: 'formatColumn', sheetId, columnKey, changes: { format: undefined } });
  edit.apply({ kind: 'updateField', sheetId, tableId: table.id, columnKey, changes: rest });
  if (rest.header === undefined) return;
  const [slots, header] = headerCell(table, rest.header);
  setValues(edit, { sheetId, columnKey, slots }, header);
}
