// Giving a table other data than it has: no row is matched, and only computed columns and locks are kept.

import type { Edit } from '../../store/edit.js';
import { columnById, requireColumn } from '../../store/lookup.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { loadSheet, type SheetInput } from '../../store/tables/load.js';
import { looseAreas } from '../../store/tables/loose-cells.js';
import { fieldOf, isUsedCells, mainTableOf } from '../../store/tables/range-table.js';
import { insertRecords, removeRecords, showRowIds } from '../../store/tables/records.js';
import { holdsEntries, type Column, type Table } from '../../store/tables/table.js';
import { cellsOf } from '../../store/vectors/cells.js';
import { Vector } from '../../store/vectors/vector.js';
import { createSheetColumn, type ColumnInput, type Field } from '../../store/workbook.js';
import { personLocksBeside } from '../columns/person-locks.js';
import { writeRecords } from '../rows/write-records.js';
import { receiveColumns } from './receive-columns.js';

/** Whether a table is all that its sheet holds, from A1 on. */
export function fillsSheet(table: Table): boolean {
  const { sheet, area, records } = table;
  if (isUsedCells(table)) return true;
  const isAtStart = area.top === 0 && area.left === 0;
  return isAtStart && sheet.tables.length === 1 && area.bottom === records.bottom && looseAreas(sheet).length === 0;
}

/** A loaded column's field, with the locks that were set on the old one by other means than the host's list. */
function withLocks(old: Table, column: Column, earlier: readonly ColumnInput[]): Field {
  const { agentReadable, agentWritable, validate, editable, strict } = columnById(old, column.id) ?? {};
  const wasListed = earlier.find(({ id }) => id === column.id);
  const kept = Object.entries({ agentReadable, agentWritable, validate, editable, strict }).filter(
    ([lock, value]) => value !== undefined && column[lock as keyof Column] === wasListed?.[lock as keyof ColumnInput],
  );
  return {
    ...fieldOf(column),
    ...Object.fromEntries(kept),
    ...personLocksBeside(columnById(old, column.id) ?? {}, column),
  };
}

function replaceSheet(
  edit: Edit,
  old: Table,
  loaded: Table,
  fields: readonly Field[],
  computed: readonly Column[],
): void {
  const { sheet, id } = old;
  const { order, rowIds, rowFormats, spills, tables } = loaded.sheet;
  const columns = [
    ...loaded.sheet.columns.map((column, i) => ({ ...column, fields: { [id]: fields[i] } })),
    ...computed.map((column) => ({
      ...createSheetColumn(column.id, Vector.from(cellsOf([column.header]))),
      width: column.width,
      fields: { [id]: fieldOf(column) },
    })),
  ];
  // Views, charts and formulas know the table by its id and its name.
  const defs = tables.map((def) => ({ ...def, id, name: old.def.name }));
  const replaced = {
    ...sheet,
    order,
    rowIds,
    rowFormats,
    spills,
    tables: defs,
    columns: defs.length > 0 ? columns : [],
  };
  edit.apply({ kind: 'addSheet', sheetId: sheet.id, index: 0, sheet: replaced });
}

/** Gives a table's records the ids of the loaded ones, row for row. */
function replaceRowIds(edit: Edit, { sheet, id, order }: Table, loaded: Table): void {
  const ids = Array.from({ length: sheet.rowIds.size }, (_, slot) =>
    order.has(slot) ? loaded.rowIds.givenId(loaded.order.slotAt(order.rowOf(slot))) : undefined,
  );
  const rowIds = new RowIds(ids.length, (slot) => ids[slot], sheet.rowIds.firstRecord);
  const tables = sheet.tables.map((def) => (def.id === id ? { ...def, idSlots: undefined } : def));
  edit.apply({ kind: 'addSheet', sheetId: sheet.id, index: 0, sheet: { ...sheet, rowIds, tables } });
}

/** The old rows take the new values, and records come or go at the end, so that references to the table go on working. */
function replaceRecords(
  edit: Edit,
  old: Table,
  loaded: Table,
  fields: readonly Field[],
  computed: readonly Column[],
): void {
  const [count, wanted] = [old.order.count, loaded.order.count];
  if (wanted < count) removeRecords(edit, old, old.order.slotsBetween(wanted, count));
  else insertRecords(edit, old, count, wanted - count);
  const columns = fields.map((field, i) => ({ ...field, width: loaded.columns[i].width }));
  receiveColumns(edit, old, columns, old.columns.filter((column) => !computed.includes(column)).map(fieldOf), []);
  replaceRowIds(edit, edit.table(old), loaded);
  const table = edit.table(old);
  const { slots } = table.order;
  showRowIds(edit, table, slots);
  for (const { id, input } of loaded.columns.filter(holdsEntries))
    writeRecords(edit, table, requireColumn(table, id), slots, input.gather(loaded.order.slots));
}

export function loadAfresh(edit: Edit, old: Table, data: SheetInput, earlier: readonly ColumnInput[]): void {
  const loaded = mainTableOf(loadSheet(data));
  const isHosts = (id: string): boolean => [...earlier, ...loaded.columns].some((column) => column.id === id);
  const computed = old.columns.filter(({ id, formula }) => formula !== undefined && !isHosts(id));
  const fields = loaded.columns.map((column) => withLocks(old, column, earlier));
  (fillsSheet(old) ? replaceSheet : replaceRecords)(edit, old, loaded, fields, computed);
}
