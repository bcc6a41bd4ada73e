import { planOf } from '../../controller/pipeline/guard.js';
import { replay } from '../../controller/pipeline/replay.js';
import type { GridState } from '../../controller/state.js';
import type { Source } from '../../operations/define.js';
import { sheetById } from '../../store/lookup.js';
import { insertionOf } from '../../store/patches/apply-rows.js';
import type { Patch, ValuesPatch } from '../../store/patches/patch.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet, filterSlots, slotRange, type Slot, type Slots } from '../../store/rows/slots.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import type { Column, Table } from '../../store/tables/table.js';
import { buildCells, mapCells, type Cells } from '../../store/vectors/cells.js';
import { Vector } from '../../store/vectors/vector.js';
import { withSheet, type Sheet, type SheetColumn, type Workbook } from '../../store/workbook.js';
import { toScalar } from '../../values/convert.js';
import type { SourceRow } from '../source.js';
import { HEADER_SLOT, type CachedRowIds } from './cached-row-ids.js';
import { valuesIn } from './write/row-changes.js';

/** The author of the changes that others made in the database, once they are seen here. */
export const DATABASE: Source = Object.freeze({ kind: 'system', name: 'database' });

const ROWS_KEPT = 5_000;
/** However large they are, the latest batches stay, since calls that are still running need them. */
const BATCHES_ALWAYS_KEPT = 6;

/** The rows that arrived together. They stay until the batch is among the least recently used. */
export interface CachedRows {
  readonly slots: Slots;
  /** Hears that its slots may now serve other rows. */
  onEvicted?(): void;
}

/** Keeps the rows that were fetched in every version of the sheet, within a bound. */
export class RowCache {
  /** Rows that were ever edited or staged. They stay, because undo steps and drafts name their slots. */
  readonly edited = new SlotSet();
  /** Those of them that were ever added or deleted. Each version says whether it has them; all have every other row. */
  readonly #comingOrGoing = new SlotSet();
  /** By slot: the database's own texts for the committed values. */
  readonly #texts: SourceRow['texts'][] = [];
  /** Least recently used first. */
  readonly #batches = new Set<CachedRows>();
  /** When each edited row was last saved. What was read before then is out of date. */
  readonly #savedAt = new Map<Slot, number>();
  #clock = 0;

  constructor(
    private readonly state: GridState,
    private readonly sheetId: string,
    readonly rowIds: CachedRowIds,
  ) {}

  /** The committed sheet. */
  get sheet(): Sheet {
    return sheetById(this.state.committed.workbook, this.sheetId) as Sheet;
  }

  get table(): Table {
    return mainTableOf(this.sheet);
  }

  /** A committed row as it was last seen. */
  rowAt(slot: Slot): SourceRow {
    return { id: this.rowIds.idOf(slot), values: valuesIn(this.table, slot), texts: this.#texts[slot] };
  }

  noteComingOrGoing(slots: Slots): void {
    this.edited.addAll(slots);
    this.#comingOrGoing.addAll(slots);
  }

  /** The rows that a version has and the committed one lacks, and the reverse. */
  rowsApart({ order }: Table): { added: Slots; deleted: Slots } {
    const committed = this.table.order;
    const apart = filterSlots(this.#comingOrGoing.toSlots(), (slot) => order.has(slot) !== committed.has(slot));
    return { added: order.present(apart), deleted: committed.present(apart) };
  }

  /** Gives slots to rows that are about to be added. */
  reserve(rows: readonly SourceRow[]): void {
    const unknown = rows.filter(({ id }) => this.rowIds.slotOf(id) < 0);
    this.noteComingOrGoing(Uint32Array.from(unknown, ({ id }) => this.rowIds.admit(id)));
    this.#lay(unknown, this.#evict());
    // The database has no row with these ids, so any that is still here has been deleted by someone else.
    this.dropDeleted(rows.map(({ id }) => id));
  }

  /** Takes rows that someone else has deleted out of the sheet, and says whether it had any. */
  dropDeleted(ids: readonly RowId[]): boolean {
    const known = ids.map((id) => this.rowIds.slotOf(id)).filter((slot) => slot >= 0);
    const slots = this.table.order.present(Uint32Array.from(known));
    this.noteComingOrGoing(slots);
    if (slots.length > 0) this.#commitTheirs([{ kind: 'removeRows', sheetId: this.sheetId, slots }]);
    return slots.length > 0;
  }

  /** Takes in rows as a save left them. The database may have rounded a value, or a default or a trigger set another. */
  adopt(rows: readonly SourceRow[]): void {
    const patches = this.#differences(rows);
    if (patches.length > 0) this.state.committed.recompute((workbook) => replay(workbook, patches).workbook);
  }

  /** Keeps rows that are here as if they had just arrived. */
  keep(slots: Slots): void {
    this.#batches.add({ slots });
  }

  touch(batch: CachedRows): void {
    if (this.#batches.delete(batch)) this.#batches.add(batch);
  }

  /** Runs a save of some rows. No read that overlaps it may change them. */
  async whileSaving<T>(slots: Slots, save: () => Promise<T>): Promise<T> {
    for (const slot of slots) this.#savedAt.set(slot, Infinity);
    try {
      return await save();
    } finally {
      this.#clock++;
      for (const slot of slots) this.#savedAt.set(slot, this.#clock);
    }
  }

  /**
   * Takes in the rows that `read` gives. A staged row keeps the values that its change was made from, so that
   * accepting it finds the conflict; `isConflict` then brings it up to date.
   */
  async fetch(read: () => Promise<readonly SourceRow[]>, isConflict = false): Promise<CachedRows> {
    const askedAt = this.#clock;
    const rows = await read();
    const isNew = rows.map(({ id }) => this.rowIds.slotOf(id) < 0);
    const batch = { slots: Uint32Array.from(rows, ({ id }) => this.rowIds.admit(id)) };
    const staged = this.state.draft?.review.changes.sheets.get(this.sheetId);
    const held = staged ? [staged.addedRows, ...(isConflict ? [] : [staged.changedRows, staged.removedRows])] : [];
    const isStale = (slot: Slot): boolean =>
      held.some((slots) => slots.has(slot)) || (this.#savedAt.get(slot) ?? 0) > askedAt;
    this.#batches.add(batch);
    this.#lay(
      rows.filter((_, i) => isNew[i]),
      this.#evict(),
    );
    const known = rows.filter((_, i) => !isNew[i] && !isStale(batch.slots[i]));
    const patches = [...this.#returning(known), ...this.#differences(known)];
    if (patches.length > 0) this.#commitTheirs(patches);
    return batch;
  }

  #commitTheirs(patches: readonly Patch[]): void {
    const plan = planOf(replay(this.state.committed.workbook, patches), 'replayed');
    this.state.commit({ plan, source: DATABASE, label: 'Changed in the database', recording: undefined });
  }

  /** The patch for those of some rows that were deleted here, and that someone else has added again. */
  #returning(rows: readonly SourceRow[]): Patch[] {
    const { order } = this.sheet;
    const slots = filterSlots(this.#slotsOf(rows), (slot) => !order.has(slot));
    if (slots.length === 0) return [];
    const longer = order.inserting(
      slots,
      slots.map(() => order.count),
    );
    return [insertionOf(this.sheetId, longer, longer.rowsOf(slots))];
  }

  /** The patches that give the committed sheet these rows' values. Their texts are taken in at once. */
  #differences(rows: readonly SourceRow[]): ValuesPatch[] {
    for (const { id, texts } of rows) this.#texts[this.rowIds.slotOf(id)] = texts;
    return this.table.columns.flatMap((column, index) => {
      const changed = rows.filter(
        ({ id, values }) => column.input.get(this.rowIds.slotOf(id)) !== toScalar(values[index], column.type),
      );
      if (changed.length === 0) return [];
      return {
        kind: 'values',
        sheetId: this.sheetId,
        columnKey: column.key,
        slots: this.#slotsOf(changed),
        cells: cellsIn(changed, column, index),
      } as const;
    });
  }

  #slotsOf(rows: readonly SourceRow[]): Slots {
    return Uint32Array.from(rows, ({ id }) => this.rowIds.slotOf(id));
  }

  /** Lets the oldest batches go, and gives the slots that stay. */
  #evict(): Slots {
    const { selection } = this.state.display;
    // Looking at the active cell keeps its row, which may be being edited far from where the screen is.
    if (selection && selection.selection.active.row < selection.shown.rows.count)
      selection.shown.rows.entryAt(selection.selection.active.row);
    let size = [...this.#batches].reduce((sum, { slots }) => sum + Math.max(slots.length, 1), 0);
    for (const batch of this.#batches) {
      if (size <= ROWS_KEPT || this.#batches.size <= BATCHES_ALWAYS_KEPT) break;
      size -= Math.max(batch.slots.length, 1);
      this.#batches.delete(batch);
      batch.onEvicted?.();
    }
    const kept = SlotSet.of(Uint32Array.of(HEADER_SLOT), this.edited.toSlots());
    for (const { slots } of this.#batches) kept.addAll(slots);
    if (selection?.requested?.sheetId === this.sheetId) kept.addAll(selection.requested.slots);
    this.rowIds.keepOnly(kept);
    return kept.toSlots();
  }

  /** New rows are no change of data, so they go into the draft and any batch as they do into what is committed. */
  #lay(rows: readonly SourceRow[], kept: Slots): void {
    const slots = this.#slotsOf(rows);
    rows.forEach(({ texts }, i) => (this.#texts[slots[i]] = texts));
    const orderIn = ({ order }: Sheet): RowOrder =>
      RowOrder.of(filterSlots(kept, (slot) => !this.#comingOrGoing.has(slot) || order.has(slot)));
    const { columns } = this.table;
    const laid = columns.map(() => new Map<Vector, Vector>());
    const withRows = (column: SheetColumn, index: number): SheetColumn => {
      const input =
        laid[index].get(column.input) ??
        compact(column.input.with(slots, cellsIn(rows, columns[index], index)), this.rowIds.size);
      laid[index].set(column.input, input);
      return { ...column, input, values: input };
    };
    this.state.committed.recompute((workbook: Workbook) => {
      const sheet = sheetById(workbook, this.sheetId) as Sheet;
      return withSheet(workbook, { ...sheet, order: orderIn(sheet), columns: sheet.columns.map(withRows) });
    });
  }
}

function cellsIn(rows: readonly SourceRow[], { type }: Column, index: number): Cells {
  return buildCells(rows.length, (i) => toScalar(rows[i].values[index], type));
}

/** A vector's dictionary keeps every text that it ever held, so it is rebuilt once most of them are gone. */
function compact(vector: Vector, size: number): Vector {
  const { dictionary } = vector.gather(slotRange(0, 0));
  if (dictionary.values.length < 2 * size + ROWS_KEPT) return vector;
  return Vector.from(mapCells(vector.gather(slotRange(0, size)), (value) => value));
}
