import { fail } from '../failure.js';
import type { Snapshot } from '../operations/define.js';
import type { Edit } from '../store/edit.js';
import { columnById, sheetById } from '../store/lookup.js';
import type { Patch } from '../store/patch.js';
import { transformTo } from '../store/transform.js';
import type { Column, ColumnDef, Workbook } from '../store/workbook.js';
import { quote } from '../values/names.js';
import { LOCK_FIELDS } from './locks.js';

const KEPT_BY_ID = 32;

type Locks = Pick<ColumnDef, (typeof LOCK_FIELDS)[number]>;

function pickLocks(from: Locks, isWanted: (field: keyof Locks) => boolean): Locks {
  return Object.fromEntries(LOCK_FIELDS.filter(isWanted).map((field) => [field, from[field]]));
}

/** Versions to go back to. One lives as long as someone holds its handle, and the latest few live by id alone. */
export class Snapshots {
  readonly #byId = new Map<string, WeakRef<Workbook>>();
  readonly #byHandle = new WeakMap<Snapshot, Workbook>();
  /** By sheet and column: the locks that the host last set. They outlast the column, which a restore may bring back. */
  readonly #locksSet = new Map<string, Locks>();
  #latest: Snapshot[] = [];
  #taken = 0;

  take(workbook: Workbook, revision: number): Snapshot {
    for (const [id, version] of this.#byId) if (!version.deref()) this.#byId.delete(id);
    const handle = Object.freeze({ id: `snapshot-${++this.#taken}`, revision });
    this.#byId.set(handle.id, new WeakRef(workbook));
    this.#byHandle.set(handle, workbook);
    this.#latest = [handle, ...this.#latest].slice(0, KEPT_BY_ID);
    return handle;
  }

  /** Notes the changes of locks among committed patches. */
  followLocks(patches: readonly Patch[]): void {
    for (const patch of patches) {
      if (patch.kind !== 'updateColumn' || !LOCK_FIELDS.some((field) => field in patch.changes)) continue;
      const key = `${patch.sheetId}/${patch.columnId}`;
      const changed = pickLocks(patch.changes, (field) => field in patch.changes);
      this.#locksSet.set(key, { ...this.#locksSet.get(key), ...changed });
    }
  }

  /** Brings back a version's data under the host's latest locks, so that no column comes back open by mistake. */
  restore(edit: Edit, id: string): void {
    const version = this.#get(id);
    const sheets = version.sheets.map((sheet) => {
      const present = sheetById(edit.workbook, sheet.id);
      const columns = sheet.columns.map((column) =>
        this.#withLatestLocks(sheet.id, column, present && columnById(present, column.id)),
      );
      return columns.every((column, i) => column === sheet.columns[i]) ? sheet : { ...sheet, columns };
    });
    transformTo(edit, { ...version, sheets });
    // A column that was added under a deleted one's id now holds that one's data, and so needs its locks.
    for (const { id: sheetId, columns } of sheets) {
      edit.sheet(sheetId).columns.forEach((restored) => {
        const wanted = columns.find((column) => column.id === restored.id) ?? restored;
        const changes = pickLocks(wanted, (field) => wanted[field] !== restored[field]);
        if (Object.keys(changes).length > 0)
          edit.apply({ kind: 'updateColumn', sheetId, columnId: restored.id, changes });
      });
    }
  }

  #withLatestLocks(sheetId: string, column: Column, present: Locks = {}): Column {
    const locks = {
      ...this.#locksSet.get(`${sheetId}/${column.id}`),
      ...pickLocks(present, (field) => present[field] !== undefined),
    };
    const latest = { ...column, ...locks };
    return LOCK_FIELDS.some((field) => latest[field] !== column[field]) ? latest : column;
  }

  #get(id: string): Workbook {
    const advice = `Only the latest ${KEPT_BY_ID} are kept by id; use undo, or take a new one.`;
    return this.#byId.get(id)?.deref() ?? fail('not_found', `There is no snapshot ${quote(id)}. ${advice}`);
  }
}
