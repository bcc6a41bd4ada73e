import type { Source } from '../../operations/define.js';
import type { Patch } from '../../store/patches/patch.js';
import { mergeTouches, touchesOf, type Touch } from './footprint.js';

/** Who made a change, and in which turn of a conversation. */
export interface Author {
  readonly source: Source;
  readonly turn?: string;
}

interface JournalRecord extends Author {
  readonly tick: number;
  readonly touches: readonly Touch[];
}

const RECORDS_KEPT_APART = 2048;
const SLOTS_KEPT_APART = 8_000_000;

let clock = 0;

/** Orders changes and reads. Unlike the revision, it also advances when a draft changes. */
export function now(): number {
  return clock;
}

/** Who touched what, and when. It holds no values, and stays small by merging old records, which errs towards "touched". */
export class TouchJournal {
  #records: JournalRecord[] = [];
  #slotsSinceMerge = 0;

  record({ source, turn }: Author, patches: readonly Patch[]): void {
    const touches = patches.flatMap(touchesOf);
    this.#records.push({ source, turn, tick: ++clock, touches });
    this.#slotsSinceMerge += touches.reduce((sum, { slots }) => sum + (slots?.length ?? 0), 0);
    if (this.#records.length > RECORDS_KEPT_APART || this.#slotsSinceMerge > SLOTS_KEPT_APART) this.#mergeOlderHalf();
  }

  /** What the chosen authors have touched after a moment. */
  since(tick: number, isChosen: (author: Author) => boolean): Touch[] {
    const from = this.#records.findLastIndex((record) => record.tick <= tick) + 1;
    return this.#records.slice(from).flatMap((record) => (isChosen(record) ? record.touches : []));
  }

  #mergeOlderHalf(): void {
    const older = this.#records.splice(0, this.#records.length >> 1);
    const byAuthor = new Map<string, JournalRecord[]>();
    for (const record of older) {
      const key = JSON.stringify([record.source.kind, record.source.name, record.turn]);
      byAuthor
        .set(key, byAuthor.get(key) ?? [])
        .get(key)
        ?.push(record);
    }
    const merged = Array.from(byAuthor.values(), (records) => ({
      source: records[0].source,
      turn: records[0].turn,
      tick: records[records.length - 1].tick,
      touches: mergeTouches(records.flatMap(({ touches }) => touches)),
    }));
    this.#records.unshift(...merged.sort((a, b) => a.tick - b.tick));
    this.#slotsSinceMerge = 0;
  }
}
