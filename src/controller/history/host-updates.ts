import type { Edit } from '../../store/edit.js';
import { columnIn } from '../../store/lookup.js';
import { isCellPatch, type Patch } from '../../store/patches/patch.js';
import { filterSlots, indexesWhere } from '../../store/rows/slots.js';
import { LOCK_FIELDS } from '../policy/locks.js';
import { firstOverlap, kindOfTouch, sparing, touchesOf, type Touch } from './footprint.js';
import { now } from './journal.js';

interface HostUpdate {
  readonly touch: Touch;
  latest: number;
  /** By slot, if the touch is of some rows. */
  ticks?: Uint32Array;
}

/** Writing the value that a cell already has isn't an update, and locks are tracked by `LatestLocks`. */
function newsIn({ base, workbook, patches }: Edit): Touch[] {
  return patches.flatMap((patch) => {
    if (patch.kind !== 'values')
      return touchesOf(patch).filter(({ aspect }) => !LOCK_FIELDS.some((field) => aspect === `field ${field}`));
    const [before, after] = [base, workbook].map((version) => columnIn(version, patch)?.values);
    return touchesOf({ ...patch, slots: filterSlots(patch.slots, (slot) => before?.get(slot) !== after?.get(slot)) });
  });
}

/**
 * When the host last updated each cell, row or column. It is exact, and its size doesn't depend on the number of
 * updates.
 */
export class HostUpdates {
  readonly #updates = new Map<string, HostUpdate>();

  note(edit: Edit): void {
    for (const { slots, ...touch } of newsIn(edit)) {
      const key = kindOfTouch({ ...touch, slots });
      const update: HostUpdate = this.#updates.get(key) ?? { touch, latest: 0 };
      this.#updates.set(key, update);
      update.latest = now();
      if (!slots) continue;
      const size = slots.reduce((end, slot) => Math.max(end, slot + 1), 0);
      let { ticks = new Uint32Array(size) } = update;
      if (ticks.length < size) (ticks = new Uint32Array(Math.ceil(size * 1.25))).set(update.ticks ?? []);
      for (const slot of slots) ticks[slot] = update.latest;
      update.ticks = ticks;
    }
  }

  /** Patches from an earlier moment, without those that would overwrite the host's updates since then. */
  spare(patches: readonly Patch[], tick: number): readonly Patch[] {
    const newer = this.since(tick);
    if (newer.length === 0) return patches;
    // A step's other patches depend on its changes to columns and sheets, so those can't be skipped on their own.
    if (
      firstOverlap(
        patches.filter((patch) => !('slots' in patch)),
        newer,
      )
    )
      return [];
    // A removed row keeps its cells and is restored with them, so updates to those cells needn't block either change.
    const ofWholeRows = newer.filter(({ columnKey }) => columnKey === undefined);
    return patches.flatMap((patch) => sparing([patch], isCellPatch(patch) ? newer : ofWholeRows));
  }

  /** What has arrived since a moment. */
  since(tick: number): Touch[] {
    return [...this.#updates.values()]
      .filter(({ latest }) => latest > tick)
      .map(({ touch, ticks }): Touch => ({ ...touch, slots: ticks && indexesWhere(ticks, (at) => at > tick) }))
      .filter(({ slots }) => slots?.length !== 0);
  }
}
