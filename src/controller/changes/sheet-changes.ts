import { columnByKey } from '../../store/lookup.js';
import {
  isCellPatch,
  isRowPatch,
  isShift,
  type Patch,
  type RowPatch,
  type ShiftBand,
} from '../../store/patches/patch.js';
import { countAppendedRows } from '../../store/patches/transform.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet, filterSlots, joinSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { createSheetColumn, type Sheet, type SheetColumn } from '../../store/workbook.js';
import { addTo, nothingWritten, writtenBetween, type CellSets, type WrittenCells } from './cell-changes.js';
import { TableChanges } from './table-changes.js';

const byKey = (sheet: Sheet): Map<string, SheetColumn> => new Map(sheet.columns.map((column) => [column.key, column]));

/**
 * The net effect of some patches on a sheet that exists both before and after them. Columns go by key. Rows and columns
 * that were only appended, to reach a cell past the edge, count as blank ones that were there all along.
 */
export class SheetChanges {
  readonly addedRows = new SlotSet();
  readonly removedRows = new SlotSet();
  readonly appendedRows = new SlotSet();
  /** The rows with a changed cell, leaving out added and removed rows and columns. */
  readonly changedRows = new SlotSet();
  /** Those cells. */
  readonly cells: CellSets = new Map();
  readonly styledCells: CellSets = new Map();
  /** All that was entered or styled, in added rows and columns too. */
  readonly written = new Map<string, WrittenCells>();
  readonly addedColumns: Set<string>;
  readonly removedColumns: Set<string>;
  readonly appendedColumns = new Set<string>();
  /** The changed properties of each column that exists in both versions, and those of its fields. */
  readonly updatedColumns = new Map<string, string[]>();
  readonly movedColumns = new Set<string>();
  movedRows = 0;
  /** The columns before, with their cells in the slots that they have afterwards. */
  readonly columnsBefore: Map<string, SheetColumn>;
  readonly columnsAfter: Map<string, SheetColumn>;
  readonly hasShifts: boolean;
  /** One for each table that the sheet has before or after. */
  readonly tables: readonly TableChanges[];
  #addressed?: Sheet;

  constructor(
    readonly before: Sheet,
    readonly after: Sheet,
    readonly patches: readonly Patch[],
    /** `before`, with its cells in the slots that they have afterwards. */
    readonly baseline: Sheet,
  ) {
    [this.columnsBefore, this.columnsAfter] = [byKey(baseline), byKey(after)];
    this.hasShifts = patches.some(isShift);
    // A key that is removed and added again is another column, so it counts as both.
    const readded = new Set(
      patches.flatMap((patch) =>
        patch.kind === 'addColumns'
          ? patch.columns.flatMap(({ key }) => (patch.isAppended && columnByKey(before, key) ? [] : key))
          : [],
      ),
    );
    this.addedColumns = new Set([...readded].filter((key) => this.columnsAfter.has(key)));
    this.removedColumns = new Set(
      before.columns.flatMap(({ key }) => (!this.columnsAfter.has(key) || readded.has(key) ? key : [])),
    );
    for (const key of this.addedColumns) this.columnsBefore.delete(key);
    this.#noteRows();
    for (const patch of patches) this.#noteStructure(patch);
    this.#noteAppendedColumns();
    this.#noteWritten();
    for (const [key, { content, styles }] of this.written) {
      for (const slots of content) this.#noteCells(this.cells, key, slots);
      for (const slots of styles) this.#noteCells(this.styledCells, key, slots);
    }
    const ids = new Set([...before.tables, ...after.tables].map(({ id }) => id));
    this.tables = Array.from(ids, (id) => new TableChanges(id, this));
  }

  /** `before`, with the appended rows and columns as blank ones. Addresses on screen refer to it. */
  get addressed(): Sheet {
    const { before, after, appendedRows, appendedColumns } = this;
    if (appendedRows.size + appendedColumns.size === 0) return before;
    return (this.#addressed ??= {
      ...before,
      order: RowOrder.of(
        joinSlots(before.order.slots, after.order.slotsBetween(after.order.count - appendedRows.size, Infinity)),
      ),
      columns: [...before.columns, ...[...appendedColumns].reverse().map((key) => createSheetColumn(key))],
    });
  }

  /** The band within which a row was added or removed, unless the whole row was. */
  bandOf(slot: Slot): ShiftBand | undefined {
    const isIt = (patch: Patch): patch is RowPatch =>
      isRowPatch(patch) && patch.kind !== 'orderRows' && patch.slots.includes(slot);
    return this.hasShifts ? this.patches.findLast(isIt)?.within : undefined;
  }

  #noteRows(): void {
    const [before, after] = [this.before.order, this.after.order];
    const inserted = new SlotSet();
    for (const patch of this.patches) {
      if (patch.kind === 'insertRows')
        inserted.addAll(filterSlots(patch.slots, (slot) => !before.has(slot) && after.has(slot)));
      else if (patch.kind === 'removeRows')
        this.removedRows.addAll(filterSlots(patch.slots, (slot) => before.has(slot) && !after.has(slot)));
    }
    if (inserted.size === 0) return;
    const appended = countAppendedRows(this.before, this.after, after.rowsOf(inserted.toSlots()));
    this.appendedRows.addAll(after.slotsBetween(after.count - appended, after.count));
    this.addedRows.addAll(filterSlots(inserted.toSlots(), (slot) => !this.appendedRows.has(slot)));
  }

  #noteAppendedColumns(): void {
    for (const { key, fields } of this.after.columns.toReversed()) {
      const joinsTable =
        this.before.tables.some(({ id }) => id in fields) ||
        this.after.tables.some(({ id, origin }) => origin === 'declared' && id in fields);
      if (!this.addedColumns.has(key) || this.removedColumns.has(key) || joinsTable) return;
      this.addedColumns.delete(key);
      this.appendedColumns.add(key);
    }
  }

  #noteStructure(patch: Patch): void {
    if (patch.kind === 'orderRows') {
      this.movedRows = Math.max(this.movedRows, patch.slots.length);
    } else if (patch.kind === 'orderColumns') {
      for (const key of patch.columnKeys) this.movedColumns.add(key);
    } else if (
      (patch.kind === 'updateField' || patch.kind === 'formatColumn') &&
      this.columnsAfter.has(patch.columnKey)
    ) {
      const earlier = this.updatedColumns.get(patch.columnKey) ?? [];
      if (!this.addedColumns.has(patch.columnKey))
        this.updatedColumns.set(patch.columnKey, [...earlier, ...Object.keys(patch.changes)]);
    }
  }

  #noteWritten(): void {
    for (const column of this.after.columns) {
      const old = this.columnsBefore.get(column.key);
      if ((this.hasShifts && old !== column) || this.appendedColumns.has(column.key))
        this.written.set(column.key, writtenBetween(old, column));
    }
    for (const patch of this.hasShifts ? [] : this.patches.filter(isCellPatch)) {
      if (!this.columnsAfter.has(patch.columnKey) || this.appendedColumns.has(patch.columnKey)) continue;
      const written = this.written.get(patch.columnKey) ?? nothingWritten();
      this.written.set(patch.columnKey, written);
      (patch.kind === 'styles' ? written.styles : written.content).push(patch.slots);
      written.hasFormulas ||= patch.kind === 'formulas';
    }
  }

  #noteCells(sets: CellSets, key: string, written: Slots): void {
    if (this.addedColumns.has(key)) return;
    const present = this.after.order.present(written);
    const slots = this.addedRows.size === 0 ? present : filterSlots(present, (slot) => !this.addedRows.has(slot));
    addTo(sets, key, slots);
    if (sets === this.cells) this.changedRows.addAll(slots);
  }
}
