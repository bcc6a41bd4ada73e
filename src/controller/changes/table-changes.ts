import { columnById } from '../../store/lookup.js';
import { isInBand, withCellsMoved } from '../../store/patches/apply-shifts.js';
import type { Patch } from '../../store/patches/patch.js';
import { SlotSet, filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { tablesOf, type Column, type Table } from '../../store/tables/table.js';
import { Vector } from '../../store/vectors/vector.js';
import type { Sheet } from '../../store/workbook.js';
import { addTo, writtenBetween, type CellSets, type WrittenCells } from './cell-changes.js';

/** What {@link TableChanges} reads of the changes to its sheet. */
interface InSheet {
  readonly before: Sheet;
  readonly after: Sheet;
  readonly baseline: Sheet;
  readonly patches: readonly Patch[];
  readonly hasShifts: boolean;
  readonly addedRows: SlotSet;
  readonly removedRows: SlotSet;
  readonly addedColumns: ReadonlySet<string>;
  readonly written: ReadonlyMap<string, WrittenCells>;
}

const byId = (table: Table | undefined): Map<string, Column> =>
  new Map(table?.columns.map((column) => [column.id, column]));

/** The slot that a record's id is tied to, which no shift changes. */
export const idSlotOf = ({ def }: Table, slot: Slot): Slot => (def.idSlots?.get(slot) as number | null) ?? slot;

/** The columns of `old`, with each record's cells in the slot that the same record has in `table`. */
function alignedColumns(old: Table, table: Table): Map<string, Column> {
  const oldSlots = new Map(Array.from(old.order.slots, (slot) => [idSlotOf(old, slot), slot]));
  const to = filterSlots(table.order.slots, (slot) => oldSlots.has(idSlotOf(table, slot)));
  const from = to.map((slot) => oldSlots.get(idSlotOf(table, slot)) as Slot);
  return new Map(
    old.columns.map((column) => [
      column.id,
      { ...column, ...withCellsMoved(column, table.order.slots, column, from, to) },
    ]),
  );
}

/** The records of `table` whose row ids `other` doesn't have. */
function recordsOnlyIn(table: Table, other: Table): Slots {
  const known = SlotSet.of(other.order.slots.map((slot) => idSlotOf(other, slot)));
  return filterSlots(table.order.slots, (slot) => !known.has(idSlotOf(table, slot)));
}

/** The net effect of some patches on a table's records. Columns go by id. A table that comes or goes has no other changes. */
export class TableChanges {
  readonly before: Table | undefined;
  readonly after: Table | undefined;
  readonly addedRows = new SlotSet();
  /** In the slots that they had before. */
  readonly removedRows = new SlotSet();
  /** The records with a changed cell, counting only records and columns that exist in both versions. */
  readonly changedRows = new SlotSet();
  /** Those cells. */
  readonly cells: CellSets = new Map();
  readonly styledCells: CellSets = new Map();
  /** The columns in which added records got values, and those in which any cell got a formula. */
  readonly filledColumns = new Set<string>();
  readonly formulaColumns = new Set<string>();
  readonly addedColumns = new Set<string>();
  readonly removedColumns = new Set<string>();
  /** The changed properties of each column that exists in both versions. */
  readonly updatedColumns = new Map<string, string[]>();
  readonly movedColumns = new Set<string>();
  movedRows = 0;
  /** Its records have changed slots by no shift among the patches, so those rewrite cells that only moved. */
  readonly hasOtherSlots: boolean = false;
  /** The columns before, with their cells in the slots that they have afterwards. */
  readonly columnsBefore: Map<string, Column>;
  readonly columnsAfter: Map<string, Column>;

  constructor(
    readonly id: string,
    sheet: InSheet,
  ) {
    const [before, baseline, after] = [sheet.before, sheet.baseline, sheet.after].map((version) =>
      tablesOf(version).find((table) => table.id === id),
    );
    [this.before, this.after] = [before, after];
    [this.columnsBefore, this.columnsAfter] = [byId(baseline ?? before), byId(after)];
    if (!after || (!before && after.def.origin !== 'declared')) return;
    for (const { id: columnId, key } of after.columns) {
      if (!before || !columnById(before, columnId) || (sheet.addedColumns.has(key) && !sheet.hasShifts))
        this.addedColumns.add(columnId);
    }
    if (!before) {
      this.addedRows.addAll(after.order.slots);
      return;
    }
    for (const { id: columnId } of before.columns) {
      if (!this.columnsAfter.has(columnId) || this.addedColumns.has(columnId)) this.removedColumns.add(columnId);
    }
    this.hasOtherSlots =
      (after.def.idSlots ?? Vector.EMPTY).changedSlots((baseline ?? before).def.idSlots ?? Vector.EMPTY).length > 0;
    if (this.hasOtherSlots) this.columnsBefore = alignedColumns(baseline ?? before, after);
    this.#noteRows(before, after, sheet);
    for (const patch of sheet.patches) this.#noteStructure(patch, before, after);
    for (const column of after.columns) {
      const written =
        sheet.hasShifts || this.hasOtherSlots
          ? writtenBetween(this.columnsBefore.get(column.id), column)
          : sheet.written.get(column.key);
      if (written) this.#noteCells(after, column.id, written);
    }
  }

  /** Whether the table was made or unmade, or has another name, header or totals row. */
  get isRedefined(): boolean {
    const [was, is] = [this.before?.def, this.after?.def];
    if (!was || !is) return is?.origin !== 'declared';
    return was.name !== is.name || was.hasHeader !== is.hasHeader || !was.hasTotals !== !is.hasTotals;
  }

  get rowsAffected(): number {
    const isRecomputed = [...this.updatedColumns.values()].some((properties) => properties.includes('formula'));
    const isWhole = isRecomputed || this.addedColumns.size + this.removedColumns.size > 0;
    const lasting = isWhole
      ? (this.after?.order.count ?? 0) - this.addedRows.size
      : Math.max(this.changedRows.size, this.movedRows);
    return lasting + this.addedRows.size + this.removedRows.size;
  }

  #noteRows(before: Table, after: Table, sheet: InSheet): void {
    const hasOtherBounds = before.def.above !== after.def.above || before.def.below !== after.def.below;
    if (before.def.idSlots !== after.def.idSlots || hasOtherBounds) {
      this.addedRows.addAll(recordsOnlyIn(after, before));
      this.removedRows.addAll(recordsOnlyIn(before, after));
    } else {
      this.addedRows.addAll(after.order.present(sheet.addedRows.toSlots()));
      this.removedRows.addAll(before.order.present(sheet.removedRows.toSlots()));
    }
  }

  #noteStructure(patch: Patch, before: Table, after: Table): void {
    const lasting = (keys: readonly string[]): string[] =>
      after.columns.flatMap(({ id, key }) => (keys.includes(key) && !this.addedColumns.has(id) ? id : []));
    if (patch.kind === 'orderRows' && (!patch.within || isInBand(before, patch.within))) {
      this.movedRows = Math.max(this.movedRows, after.order.present(patch.slots).length);
    } else if (patch.kind === 'orderColumns') {
      for (const id of lasting(patch.columnKeys)) this.movedColumns.add(id);
    } else if (patch.kind === 'shiftColumns') {
      const [was, is] = [before, after].map(({ columns }) =>
        columns.filter(({ id }) => this.columnsAfter.has(id) && !this.addedColumns.has(id)),
      );
      for (const { id } of is.filter((column, i) => column.id !== was[i]?.id)) this.movedColumns.add(id);
    } else if (patch.kind === 'formatColumn' || (patch.kind === 'updateField' && patch.tableId === this.id)) {
      for (const id of lasting([patch.columnKey])) {
        this.updatedColumns.set(id, [...(this.updatedColumns.get(id) ?? []), ...Object.keys(patch.changes)]);
      }
    }
  }

  #noteCells({ order }: Table, columnId: string, { content, styles, hasFormulas }: WrittenCells): void {
    const note = (sets: CellSets, written: Slots): void => {
      const present = order.present(written);
      if (hasFormulas && sets === this.cells && present.length > 0) this.formulaColumns.add(columnId);
      if (this.addedColumns.has(columnId)) return;
      const slots = this.addedRows.size === 0 ? present : filterSlots(present, (slot) => !this.addedRows.has(slot));
      if (slots.length < present.length) this.filledColumns.add(columnId);
      addTo(sets, columnId, slots);
      if (sets === this.cells) this.changedRows.addAll(slots);
    };
    for (const slots of content) note(this.cells, slots);
    for (const slots of styles) note(this.styledCells, slots);
  }
}
