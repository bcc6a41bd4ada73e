// What the grid holds that the host's server doesn't, row by row.

import { columnById } from '../../store/lookup.js';
import type { RowId, RowIds } from '../../store/rows/row-ids.js';
import type { Slot } from '../../store/rows/slots.js';
import { holdsEntries, type Column, type Table } from '../../store/tables/table.js';
import type { CellFormula } from '../../store/workbook.js';
import { isError, type Scalar } from '../../values/scalar.js';
import { idSlotOf, type TableChanges } from '../changes/table-changes.js';

/** What was entered in a cell. `value` is a formula's result, and an option's value, since its label can change. */
export interface Content {
  readonly value: Scalar;
  readonly formula?: CellFormula;
}

export const BLANK: Content = { value: null };

export function contentAt(column: Column | undefined, slot: Slot): Content {
  if (!column) return BLANK;
  const cell = column.values.get(slot);
  return { value: column.labels?.optionOf(cell)?.value ?? cell, formula: column.formulas.get(slot) };
}

export function isSameContent(a: Content, b: Content): boolean {
  if (a.formula ?? b.formula) return a.formula?.template === b.formula?.template;
  return a.value === b.value || (isError(a.value) && isError(b.value) && a.value.code === b.value.code);
}

export interface UnsavedCell {
  /** What the server holds, as far as is known. */
  saved: Content;
  /** What the latest step entered. */
  wanted: Content;
  /** How many of the queue's steps enter it. */
  steps: number;
  /** The first of those is with the server now. It is `answered` once the host has fed a new value meanwhile. */
  flight?: 'sent' | 'answered';
}

export class UnsavedRow {
  readonly cells = new Map<string, UnsavedCell>();
  /** Whether the server has it and whether the grid should, if a step has added or deleted it. */
  exists?: { saved: boolean; wanted: boolean };
  steps = 0;
  readonly rowIds: RowIds;
  readonly idSlot: Slot;

  constructor(
    /** The latest version of its table that had it. */
    public table: Table,
    public slot: Slot,
  ) {
    this.rowIds = table.sheet.rowIds;
    this.idSlot = idSlotOf(table, slot);
  }

  /** It changes when the server gives the row one. */
  get id(): RowId {
    return this.rowIds.idOf(this.idSlot);
  }

  /** Its slot in a later version of its table, or -1. A made-up id means another row in data that was loaded afresh. */
  slotIn({ sheet, rowIds }: Table): Slot {
    const slot = rowIds.slotOf(this.id);
    return sheet.rowIds === this.rowIds || (slot >= 0 && rowIds.givenId(slot) !== undefined) ? slot : -1;
  }
}

/** What one step did to a row. `table` is the version after it or, for a deleted row, the one before. */
export interface RowEdit {
  readonly row: UnsavedRow;
  readonly kind: 'added' | 'deleted' | 'changed';
  readonly table: Table;
  readonly slot: Slot;
  readonly columns: readonly Column[];
}

/** The rows that the queue's steps touch. */
export class Unsaved {
  readonly #rows = new Map<RowIds, Map<Slot, UnsavedRow>>();

  get rows(): UnsavedRow[] {
    return [...this.#rows.values()].flatMap((rows) => [...rows.values()]);
  }

  at(table: Table, slot: Slot): UnsavedRow | undefined {
    return this.#rows.get(table.sheet.rowIds)?.get(idSlotOf(table, slot));
  }

  /** Notes a step's changes to a table. */
  note(changes: TableChanges & { readonly after: Table }): RowEdit[] {
    const { before = changes.after, after, cells, columnsBefore } = changes;
    const entered = after.columns.filter(holdsEntries);
    const edits = [
      ...Array.from(changes.removedRows, (slot) => this.#edit('deleted', before, slot, [])),
      ...Array.from(changes.addedRows, (slot) => {
        const filled = entered.filter((column) => !isSameContent(contentAt(column, slot), BLANK));
        return this.#edit('added', after, slot, filled);
      }),
      ...Array.from(changes.changedRows, (slot) => {
        const isChanged = (column: Column): boolean =>
          cells.get(column.id)?.has(slot) === true &&
          !isSameContent(contentAt(column, slot), contentAt(columnsBefore.get(column.id), slot));
        const changed = entered.filter(isChanged);
        return changed.length > 0 ? [this.#edit('changed', after, slot, changed)] : [];
      }).flat(),
    ];
    for (const { row, kind, slot, columns } of edits) {
      for (const column of columns) {
        const wanted = contentAt(column, slot);
        const saved = kind === 'added' ? wanted : contentAt(columnsBefore.get(column.id), slot);
        const cell = row.cells.get(column.id) ?? { saved, wanted, steps: 0 };
        row.cells.set(column.id, Object.assign(cell, { wanted, steps: cell.steps + 1 }));
      }
    }
    return edits;
  }

  /** Lets go of the cells and rows for which no step waits any more. */
  release(edits: readonly RowEdit[]): void {
    for (const { row } of edits) {
      for (const [id, { steps }] of row.cells) if (steps === 0) row.cells.delete(id);
      const rows = this.#rows.get(row.rowIds);
      if (row.steps === 0) rows?.delete(row.idSlot);
      if (rows?.size === 0) this.#rows.delete(row.rowIds);
    }
  }

  #edit(kind: RowEdit['kind'], table: Table, slot: Slot, columns: readonly Column[]): RowEdit {
    const row = Object.assign(this.at(table, slot) ?? new UnsavedRow(table, slot), { table, slot });
    const rows = this.#rows.get(row.rowIds) ?? new Map<Slot, UnsavedRow>();
    this.#rows.set(row.rowIds, rows.set(row.idSlot, row));
    row.steps++;
    if (kind !== 'changed') row.exists = { saved: row.exists?.saved ?? kind === 'deleted', wanted: kind === 'added' };
    return { row, kind, table, slot, columns };
  }
}

/** An edit's cells, each with what the edit entered. */
export function cellsOf({ row, slot, columns }: RowEdit): [column: Column, cell: UnsavedCell, entered: Content][] {
  return columns.map((column) => [column, row.cells.get(column.id) as UnsavedCell, contentAt(column, slot)]);
}

/** The cells of a row that a version of its table has. */
export function cellsIn(table: Table, { cells }: UnsavedRow): [Column, UnsavedCell][] {
  return [...cells].flatMap(([id, cell]): [Column, UnsavedCell][] => {
    const column = columnById(table, id);
    return column && holdsEntries(column) ? [[column, cell]] : [];
  });
}
