import type { Edit } from '../../store/edit.js';
import { isCellPatch, type Patch } from '../../store/patches/patch.js';
import { filterSlots, indexesWhere } from '../../store/rows/slots.js';
import { firstOverlap, kindOfTouch, sparing, touchesOf, type Touch } from './footprint.js';
import { now } from './journal.js';
import { LOCK_FIELDS } from '../policy/locks.js';
import { columnIn } from '../pipeline/replay.js';

interface HostUpdate {
  readonly touch: Touch;
  latest: number;
  /** By slot, if the touch is of some rows. */
  ticks?: Uint32Array;
}

/** A value that a host merely echoes is no news, and locks have a record of their own. */
function newsIn({ base, workbook, patches }: Edit): Touch[] {
  return patches.flatMap((patch) => {
    if (patch.kind !== 'values')
      return touchesOf(patch).filter(({ aspect }) => !LOCK_FIELDS.some((field) => aspect === `field ${field}`));
    const [before, after] = [base, workbook].map((version) => columnIn(version, patch)?.values);
    return touchesOf({ ...patch, slots: filterSlots(patch.slots, (slot) => before?.get(slot) !== after?.get(slot)) });
  });
}

/** When the host's data last changed each thing. Unlike a journal it stays exact, in memory that no feed makes grow. */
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

  /** Patches from an earlier moment, less those that would overwrite what has arrived since. */
  spare(patches: readonly Patch[], tick: number): readonly Patch[] {
    const newer = [...this.#updates.values()]
      .filter(({ latest }) => latest > tick)
      .map(({ touch, ticks }): Touch => ({ ...touch, slots: ticks && indexesWhere(ticks, (at) => at > tick) }))
      .filter(({ slots }) => slots?.length !== 0);
    if (newer.length === 0) return patches;
    // The rest of a step rests on what it does to columns and sheets, so that can't be left out alone.
    if (
      firstOverlap(
        patches.filter((patch) => !('slots' in patch)),
        newer,
      )
    )
      return [];
    // A row takes its cells along and brings them back, so their news is no reason to hold it.
    const ofWholeRows = newer.filter(({ columnId }) => columnId === undefined);
    return patches.flatMap((patch) => sparing([patch], isCellPatch(patch) ? newer : ofWholeRows));
  }
}
