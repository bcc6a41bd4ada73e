import { isCellPatch, type Patch } from '../../store/patches/patch.js';
import { SlotSet, filterSlots, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';

const byId = (sheet: Sheet): Map<string, Column> => new Map(sheet.columns.map((column) => [column.id, column]));

function addTo(sets: Map<string, SlotSet>, key: string, slots: Slots): void {
  if (slots.length > 0)
    sets
      .set(key, sets.get(key) ?? new SlotSet())
      .get(key)
      ?.addAll(slots);
}

/** The net effect of some patches on a sheet that exists both before and after them. */
export class SheetChanges {
  readonly addedRows = new SlotSet();
  readonly removedRows = new SlotSet();
  /** The rows with a changed cell, counting only rows and columns that exist in both versions. */
  readonly changedRows = new SlotSet();
  /** Those cells, by column id. */
  readonly cells = new Map<string, SlotSet>();
  readonly styledCells = new Map<string, SlotSet>();
  /** The columns in which added rows got values, and those in which any cell got a formula. */
  readonly filledColumns = new Set<string>();
  readonly formulaColumns = new Set<string>();
  readonly addedColumns: Set<string>;
  readonly removedColumns: Set<string>;
  /** The changed fields of each column that exists in both versions, by id. */
  readonly updatedColumns = new Map<string, string[]>();
  readonly movedColumns = new Set<string>();
  movedRows = 0;
  readonly columnsBefore: Map<string, Column>;
  readonly columnsAfter: Map<string, Column>;

  constructor(
    readonly before: Sheet,
    readonly after: Sheet,
    patches: readonly Patch[],
  ) {
    [this.columnsBefore, this.columnsAfter] = [byId(before), byId(after)];
    // An id that is removed and added again is another column, so it counts as both.
    const readded = new Set(
      patches.flatMap((patch) => (patch.kind === 'addColumns' ? patch.columns.map(({ id }) => id) : [])),
    );
    this.addedColumns = new Set([...readded].filter((id) => this.columnsAfter.has(id)));
    this.removedColumns = new Set(
      [...this.columnsBefore.keys()].filter((id) => !this.columnsAfter.has(id) || readded.has(id)),
    );
    for (const patch of patches) this.#noteStructure(patch);
    for (const patch of patches) if (isCellPatch(patch)) this.#noteCells(patch.kind, patch.columnId, patch.slots);
  }

  get rowsAffected(): number {
    const isWhole = this.addedColumns.size + this.removedColumns.size > 0;
    const lasting = isWhole
      ? this.after.order.count - this.addedRows.size
      : Math.max(this.changedRows.size, this.movedRows);
    return lasting + this.addedRows.size + this.removedRows.size;
  }

  #isLasting(columnId: string): boolean {
    return this.columnsAfter.has(columnId) && !this.addedColumns.has(columnId);
  }

  #noteStructure(patch: Patch): void {
    const [before, after] = [this.before.order, this.after.order];
    if (patch.kind === 'insertRows') {
      this.addedRows.addAll(filterSlots(patch.slots, (slot) => !before.has(slot) && after.has(slot)));
    } else if (patch.kind === 'removeRows') {
      this.removedRows.addAll(filterSlots(patch.slots, (slot) => before.has(slot) && !after.has(slot)));
    } else if (patch.kind === 'orderRows') {
      this.movedRows = Math.max(this.movedRows, patch.slots.length);
    } else if (patch.kind === 'orderColumns') {
      for (const id of patch.columnIds) this.movedColumns.add(id);
    } else if (patch.kind === 'updateColumn' && this.#isLasting(patch.columnId)) {
      const earlier = this.updatedColumns.get(patch.columnId) ?? [];
      this.updatedColumns.set(patch.columnId, [...earlier, ...Object.keys(patch.changes)]);
    }
  }

  #noteCells(kind: Patch['kind'], columnId: string, written: Slots): void {
    if (kind === 'formulas') this.formulaColumns.add(columnId);
    if (!this.#isLasting(columnId)) return;
    const present = this.after.order.present(written);
    const slots = this.addedRows.size === 0 ? present : filterSlots(present, (slot) => !this.addedRows.has(slot));
    if (slots.length < present.length) this.filledColumns.add(columnId);
    addTo(kind === 'styles' ? this.styledCells : this.cells, columnId, slots);
    if (kind !== 'styles') this.changedRows.addAll(slots);
  }
}
