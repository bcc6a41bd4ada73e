import { fail } from '../../base/failure.js';
import type { Snapshot } from '../../operations/define.js';
import type { Workbook } from '../../store/workbook.js';
import { quote } from '../../values/names.js';

const KEPT_BY_ID = 32;

/** Versions to go back to. One lives as long as someone holds its handle, and the latest few live by id alone. */
export class Snapshots {
  readonly #byId = new Map<string, WeakRef<Workbook>>();
  readonly #byHandle = new WeakMap<Snapshot, Workbook>();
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

  get(id: string): Workbook {
    const advice = `Only the latest ${KEPT_BY_ID} are kept by id; use undo, or take a new one.`;
    return this.#byId.get(id)?.deref() ?? fail('not_found', `There is no snapshot ${quote(id)}. ${advice}`);
  }
}
