// A column's `editable`, which binds people and agents. The host's own calls pass.

import { Failure, fail } from '../../base/failure.js';
import type { Source } from '../../operations/define.js';
import { readRow } from '../../operations/rows/read-rows.js';
import { columnById, tableById } from '../../store/lookup.js';
import type { Slot } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import { limitsEditing, type Row, type Workbook } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { TableChanges } from '../changes/table-changes.js';

/** A rule that throws, or that answers with a promise, allows nothing. */
function allows({ editable = true }: Column, row: () => Row): boolean {
  try {
    const answer: unknown = typeof editable === 'function' ? editable(row()) : editable;
    return Boolean(answer) && !(answer instanceof Promise);
  } catch (error) {
    console.error(error);
    return false;
  }
}

export function isEditable(table: Table, column: Column, slot: Slot): boolean {
  return allows(column, () => readRow(table, table.columns, slot));
}

export function editRefusal({ rowIds }: Table, { id: columnId, editable }: Column, slot: Slot): Failure {
  const rowId = rowIds.idOf(slot);
  const where = editable === false ? '' : ` in row ${quote(rowId)}`;
  return new Failure('read_only', `Column ${quote(columnId)} can't be edited${where}.`, { rowId, columnId });
}

/** Refuses a change to a cell that couldn't be edited before it, unless `isExcused` says otherwise. */
function checkCells(changes: TableChanges, isExcused?: (table: Table, column: Column, slot: Slot) => boolean): void {
  const { after, columnsBefore, cells } = changes;
  const columns = [...columnsBefore.values()];
  for (const column of columns.filter(limitsEditing)) {
    for (const slot of cells.get(column.id) ?? []) {
      if (after && !allows(column, () => readRow(after, columns, slot)) && !isExcused?.(after, column, slot))
        throw editRefusal(after, column, slot);
    }
  }
}

/** A new row may fill a cell that could be edited either while the row is blank or as it is given. */
function checkNewRows({ after, addedRows, filledColumns }: TableChanges): void {
  for (const column of after?.columns.filter(limitsEditing) ?? []) {
    if (!after || column.id === ID_COLUMN || !filledColumns.has(column.id)) continue;
    const blank = Object.fromEntries(after.columns.map(({ id }) => [id, null]));
    for (const slot of addedRows) {
      if (column.input.get(slot) === null && !column.formulas.get(slot)) continue;
      if (!isEditable(after, column, slot) && !allows(column, () => ({ ...blank, id: after.rowIds.idOf(slot) })))
        throw editRefusal(after, column, slot);
    }
  }
}

/** Deleting, retyping or computing a column would change its cells all at once. */
function checkColumnsKept({ columnsBefore, columnsAfter, updatedColumns, removedColumns }: TableChanges): void {
  for (const { id, type } of [...columnsBefore.values()].filter(limitsEditing)) {
    const isRecomputed = updatedColumns.get(id)?.includes('formula');
    if (columnsAfter.get(id)?.type !== type || isRecomputed || removedColumns.has(id))
      fail('read_only', `Column ${quote(id)} has cells that can't be edited, so it has to stay as it is.`);
  }
}

export function checkEditable({ tables }: ChangeSet): void {
  for (const changes of tables) {
    checkColumnsKept(changes);
    checkCells(changes);
    checkNewRows(changes);
  }
}

/** Undo may reopen the row that its step closed. It may not alter one that something else has closed since. */
export function checkMayTakeBack({ tables }: ChangeSet, source: Source): void {
  for (const changes of source.kind === 'system' ? [] : tables)
    checkCells(changes, (table, column, slot) => column.editable === false || isEditable(table, column, slot));
}

/** Refuses changes that were planned on `earlier`, if their cells could be edited then and can't now. */
export function checkStillEditable({ tables }: ChangeSet, earlier: Workbook): void {
  for (const changes of tables) {
    const old = tableById(earlier, changes.id);
    checkCells(changes, (table, { id }, slot) => {
      const [column, was] = [old && columnById(old, id), old?.rowIds.slotOf(table.rowIds.idOf(slot)) ?? -1];
      return old?.order.has(was) === true && column !== undefined && !isEditable(old, column, was);
    });
  }
}
