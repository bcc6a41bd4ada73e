import type { Source } from '../../operations/define.js';
import type { RowIds } from '../../store/rows/row-ids.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Table } from '../../store/tables/table.js';
import { idSlotOf } from '../changes/table-changes.js';
import { isSameSource } from '../policy/policy.js';
import type { Rejection } from './types.js';

/** The refusals that still show, by row, and those that their agents have yet to hear. */
export class Refusals {
  readonly #shown = new Map<RowIds | undefined, Map<Slot, Rejection[]>>();
  #untold: { readonly source: Source; readonly rejection: Rejection }[] = [];
  #list?: Rejection[];

  get list(): readonly Rejection[] {
    return (this.#list ??= [...this.#shown.values()].flatMap((rows) => [...rows.values()].flat()));
  }

  /** `place` is missing where the server names a row that wasn't sent. */
  show(rejection: Rejection, place?: { readonly table: Table; readonly slot: Slot }): void {
    const [rowIds, idSlot] = [place?.table.sheet.rowIds, place ? idSlotOf(place.table, place.slot) : -1];
    const rows = this.#shown.get(rowIds) ?? new Map<Slot, Rejection[]>();
    const others = rows.get(idSlot)?.filter(({ columnId }) => !place || columnId !== rejection.columnId) ?? [];
    this.#shown.set(rowIds, rows.set(idSlot, [...others, rejection]));
    this.#list = undefined;
  }

  reasonAt(table: Table, slot: Slot, id: string): string | undefined {
    const inRow = this.#shown.get(table.sheet.rowIds)?.get(idSlotOf(table, slot));
    return inRow?.find(({ columnId = id }) => columnId === id)?.reason;
  }

  /** Some cells of a row have been changed again. */
  forget(table: Table, slot: Slot, columnIds: readonly string[]): void {
    const [rows, idSlot] = [this.#shown.get(table.sheet.rowIds), idSlotOf(table, slot)];
    const left = rows?.get(idSlot)?.filter(({ columnId }) => columnId !== undefined && !columnIds.includes(columnId));
    if (!left) return;
    rows?.set(idSlot, left);
    this.#list = undefined;
  }

  dismiss(): void {
    this.#shown.clear();
    this.#list = undefined;
  }

  keepFor(source: Source, rejections: readonly Rejection[]): void {
    if (source.kind === 'agent') for (const rejection of rejections) this.#untold.push({ source, rejection });
  }

  untoldTo(agent: Source): Rejection[] {
    return this.#untold.flatMap(({ source, rejection }) => (isSameSource(source, agent) ? rejection : []));
  }

  noteTold(agent: Source): void {
    this.#untold = this.#untold.filter(({ source }) => !isSameSource(source, agent));
  }
}
