import type { RowIds } from '../../store/rows/row-ids.js';
import type { Table } from '../../store/tables/table.js';

/** The validated columns that agents have deleted from a grid. Adding one again would shed its validator. */
export class DeletedValidators {
  /** By row ids, which all versions of a sheet share and a sheet that replaces it doesn't. */
  readonly #columnIds = new WeakMap<RowIds, Set<string>>();

  add({ sheet: { rowIds } }: Table, columnId: string): void {
    this.#columnIds.set(rowIds, (this.#columnIds.get(rowIds) ?? new Set<string>()).add(columnId));
  }

  has({ sheet: { rowIds } }: Table, columnId: string): boolean {
    return this.#columnIds.get(rowIds)?.has(columnId) === true;
  }
}
