import { fail } from '../../base/failure.js';
import { RowIds, type RowId } from '../../store/rows/row-ids.js';
import type { Slot } from '../../store/rows/slots.js';

export const HEADER_SLOT: Slot = 0;

/** The ids of the rows that are here. A slot that is released serves another row, so memory doesn't grow with scrolling. */
export class CachedRowIds extends RowIds {
  /** The header's row has no id. */
  readonly #ids: (RowId | undefined)[] = [undefined];
  readonly #slots = new Map<string, Slot>();
  readonly #free: Slot[] = [];

  override get size(): number {
    return this.#ids.length;
  }

  override givenId(slot: Slot): RowId | undefined {
    return this.#ids[slot];
  }

  override slotOf(id: RowId): Slot {
    return this.#slots.get(String(id)) ?? -1;
  }

  override idOf(slot: Slot): RowId {
    return this.#ids[slot] ?? '';
  }

  /** The slot of a row that has arrived. */
  admit(id: RowId): Slot {
    const slot = this.#slots.get(String(id)) ?? this.#free.pop() ?? this.#ids.length;
    this.#ids[slot] = id;
    this.#slots.set(String(id), slot);
    return slot;
  }

  /** Releases every slot but these. */
  keepOnly(kept: { has(slot: Slot): boolean }): void {
    for (const [id, slot] of this.#slots) {
      if (!kept.has(slot) && this.#slots.delete(id)) this.#free.push(slot);
    }
  }

  /** A paste that runs past the fetched rows ends up here. */
  override slotsAfter(): never {
    return this.allocate();
  }

  /** A new row takes its id from the database. */
  override allocate(): never {
    return fail(
      'unsupported',
      "This reaches past the rows that are loaded. A database's table doesn't grow by entering cells.",
    );
  }
}
