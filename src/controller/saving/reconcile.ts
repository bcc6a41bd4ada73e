// Bringing the workbook in line with what is unsaved: keeping it over the host's data, and taking back what was refused.

import { CellWrites } from '../../operations/cells/write-values.js';
import type { Edit } from '../../store/edit.js';
import { columnById, sheetById } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import type { Slot } from '../../store/rows/slots.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { removeRecords, showRowIds, transformRecords } from '../../store/tables/records.js';
import { holdsEntries, type Column, type Table } from '../../store/tables/table.js';
import {
  BLANK,
  cellsIn,
  contentAt,
  isSameContent,
  type Content,
  type UnsavedCell,
  type UnsavedRow,
} from './unsaved.js';

/** What a row should be. `undefined` leaves its presence, or a cell, as it is. */
interface Goal {
  exists(row: UnsavedRow): boolean | undefined;
  content(cell: UnsavedCell, present: Content): Content | undefined;
}

function* byTable<T>(edit: Edit, items: readonly T[], rowOf: (item: T) => UnsavedRow): Generator<[Table, T[]]> {
  for (const id of new Set(items.map((item) => rowOf(item).table.sheet.id))) {
    const sheet = sheetById(edit.workbook, id);
    if (sheet) yield [mainTableOf(sheet), items.filter((item) => rowOf(item).table.sheet.id === id)];
  }
}

function write(writes: CellWrites, { key, labels }: Column, slot: Slot, { value, formula }: Content): void {
  if (formula) writes.setFormula(key, slot, formula);
  else
    writes.setValue(
      key,
      slot,
      labels && (typeof value === 'string' || typeof value === 'number') ? labels.labelOf(value) : value,
    );
}

/** Puts rows back where they were. Feeding a removed row has emptied the cells that the feed didn't name. */
function bringBack(edit: Edit, given: Table, rows: readonly UnsavedRow[], writes: CellWrites): void {
  if (rows.length === 0) return;
  const table = edit.table(given);
  const placed = rows.map((row) => ({ row, at: row.table.order.rowOf(row.slot) })).sort((a, b) => a.at - b.at);
  const slots = Uint32Array.from(placed, ({ row }) => row.slotIn(table));
  const gaps = Uint32Array.from(placed, ({ at }, i) => Math.min(Math.max(at - i, 0), table.order.count));
  transformRecords(edit, table, table.order.inserting(slots, gaps.sort()));
  for (const column of edit.table(table).columns.filter(holdsEntries)) {
    placed.forEach(({ row }, i) => {
      const held = contentAt(columnById(row.table, column.id), row.slot);
      if (isSameContent(contentAt(column, slots[i]), BLANK) && !isSameContent(held, BLANK))
        write(writes, column, slots[i], held);
    });
  }
}

function reconcile(edit: Edit, all: readonly UnsavedRow[], goal: Goal): void {
  for (const [start, rows] of byTable(edit, all, (row) => row)) {
    const isPresent = (row: UnsavedRow): boolean => row.slotIn(start) >= 0 && start.order.has(row.slotIn(start));
    const leaving = rows.filter((row) => goal.exists(row) === false && isPresent(row));
    const returning = rows.filter((row) => goal.exists(row) && row.rowIds === start.sheet.rowIds && !isPresent(row));
    const [refills, writes] = [new CellWrites(), new CellWrites()];
    removeRecords(
      edit,
      start,
      Uint32Array.from(leaving, (row) => row.slotIn(start)),
    );
    bringBack(edit, start, returning, refills);
    refills.applyTo(edit, start.sheet.id);
    const table = edit.table(start);
    for (const row of rows) {
      const slot = row.slotIn(table);
      for (const [column, cell] of slot >= 0 && table.order.has(slot) ? cellsIn(table, row) : []) {
        const present = contentAt(column, slot);
        const content = goal.content(cell, present);
        if (content && !isSameContent(content, present)) write(writes, column, slot, content);
      }
    }
    writes.applyTo(edit, table.sheet.id);
  }
}

/**
 * Lays unsaved changes over the host's data in an edit. What the host brings for their cells is what a refusal goes back
 * to. A new value that arrives while the cell is being saved is the server's version of the entry, and stays.
 */
export function keepUnsaved(edit: Edit, rows: readonly UnsavedRow[]): void {
  reconcile(edit, rows, {
    exists: ({ exists }) => (exists?.saved === exists?.wanted ? undefined : exists?.wanted),
    content(cell, present) {
      const isNews =
        !isSameContent(present, cell.saved) && (cell.flight === 'answered' || !isSameContent(present, cell.wanted));
      if (isNews) Object.assign(cell, { saved: present, flight: cell.flight && 'answered' });
      return cell.flight === 'answered' && cell.steps === 1 ? undefined : cell.wanted;
    },
  });
}

/** Gives the cells and rows for which no step waits any more what the server has. */
export function restoreSaved(edit: Edit, rows: readonly UnsavedRow[]): void {
  reconcile(edit, rows, {
    exists: ({ exists, steps }) => (steps > 0 || exists?.saved === exists?.wanted ? undefined : exists?.saved),
    content: ({ steps, saved }) => (steps === 0 ? saved : undefined),
  });
}

/** Gives new rows the server's ids. If the host has fed the server's copy of one already, the two become one row. */
export function swapIds(edit: Edit, swaps: readonly (readonly [UnsavedRow, RowId])[]): void {
  for (const [table, own] of byTable(edit, swaps, ([row]) => row)) {
    const { rowIds, order, sheet } = table;
    const [writes, twins, slots] = [new CellWrites(), [] as Slot[], [] as Slot[]];
    for (const [row, id] of own.filter(([row]) => row.rowIds === sheet.rowIds)) {
      const [slot, twin] = [row.slotIn(table), rowIds.slotOf(id)];
      slots.push(slot);
      if (twin < 0 || twin === slot || !order.has(twin) || rowIds.givenId(twin) === undefined) continue;
      twins.push(twin);
      for (const column of table.columns.filter(holdsEntries)) {
        const [cell, theirs] = [row.cells.get(column.id), contentAt(column, twin)];
        if (isSameContent(theirs, BLANK)) continue;
        if (cell) cell.saved = theirs;
        if (!cell?.steps) write(writes, column, slot, theirs);
      }
    }
    for (const [row, id] of own) row.rowIds.rename(row.idSlot, id);
    writes.applyTo(edit, sheet.id);
    removeRecords(edit, table, Uint32Array.from(twins));
    showRowIds(edit, edit.table(table), Uint32Array.from(slots));
  }
  // Rows of data that has been replaced since still have steps to send.
  for (const [row, id] of swaps) row.rowIds.rename(row.idSlot, id);
}
