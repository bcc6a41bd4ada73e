import { checkLimit } from '../../base/limits.js';
import { afterDryRuns, isDryRun } from '../dry-run.js';
import { TEXTS_AT_ONCE, TextIndex } from '../vectors/text-index.js';
import { IdList } from './id-list.js';
import { currentLoan } from './slot-loan.js';
import { joinSlots, slotRange, type Slot, type Slots } from './slots.js';

/** A row's id as the host gave it. The number 7 and the text "7" name the same row. */
export type RowId = string | number;

/** Reads the id that a loaded row came with, if any. */
export type RowIdSource = (slot: Slot) => RowId | undefined;

export const MADE_UP = /^([rh])([1-9]\d*)_*$/;
const APPENDED_RUNS_KEPT = 16;

const textOf = (id: RowId | undefined): string => (typeof id === 'string' ? id : String(id ?? ''));

/**
 * Ties row ids to slots, for good. It only grows and every version of a sheet shares it, so a row that a draft
 * adds never collides with one that is committed meanwhile. Made-up ids take no memory.
 */
export class RowIds {
  /** Ids that more than one loaded row has. Complete once {@link indexMore} has nothing left. */
  readonly repeated = new Set<string>();
  #size: number;
  readonly #given = new IdList();
  #index?: TextIndex;
  #source?: RowIdSource;
  #indexed = 0;
  readonly #loaded: number;

  /** The ids that a server has given to rows in place of their first ones, and the slots of both kinds. */
  #renamed?: { readonly ids: Map<Slot, RowId>; readonly slots: Map<string, Slot> };

  /** Runs of slots that were appended as blank rows, each with the slot that it came after. */
  #appended: { readonly after: Slot; readonly first: Slot; end: Slot }[] = [];

  /** Goes back to before the slots that only dry runs have asked for. */
  #release?: () => void;
  /** The loan that the latest slots are on. */
  #loanId?: number;
  readonly #isOfDryRun = isDryRun();

  constructor(
    loaded = 0,
    source?: RowIdSource,
    /** The slot whose made-up id is r1. Those before it, of titles and headers, are h1, h2 and so on. */
    public firstRecord: Slot = 0,
  ) {
    this.#size = this.#loaded = loaded;
    this.#source = source;
  }

  /** How many slots have been handed out. */
  get size(): number {
    return this.#size;
  }

  /** The id that the row came with, if it came with one. */
  givenId(slot: Slot): RowId | undefined {
    return (
      this.#renamed?.ids.get(slot) ?? (this.#source && slot < this.#loaded ? this.#source(slot) : this.#given.get(slot))
    );
  }

  idOf(slot: Slot): RowId {
    const given = this.givenId(slot);
    if (given !== undefined) return given;
    let madeUp = slot < this.firstRecord ? `h${slot + 1}` : `r${slot - this.firstRecord + 1}`;
    while (this.#findGiven(madeUp) >= 0) madeUp += '_';
    return madeUp;
  }

  /** The slot of an id, whether or not its row is still in the sheet; -1 if there never was one. */
  slotOf(id: RowId): Slot {
    const text = textOf(id);
    const given = this.#findGiven(text);
    if (given >= 0) return given;
    const [, letter, number = 0] = MADE_UP.exec(text) ?? [];
    const slot = Number(number) - 1 + (letter === 'r' ? this.firstRecord : 0);
    return slot >= 0 && slot < this.#size && this.idOf(slot) === text ? slot : -1;
  }

  /** {@link slotOf} for many ids, which is quicker than one by one. */
  slotsOf(ids: readonly RowId[]): Int32Array {
    if (this.#renamed) return Int32Array.from(ids, (id) => this.slotOf(id));
    this.indexMore(Infinity);
    const slots = new Int32Array(ids.length);
    for (let from = 0; from < ids.length; from += TEXTS_AT_ONCE) {
      const texts = ids.slice(from, from + TEXTS_AT_ONCE).map(textOf);
      const slowly = (i: number): Slot => this.slotOf(texts[i]);
      slots.set(this.#index?.findAll(texts, slowly) ?? texts.map((_, i) => slowly(i)), from);
    }
    return slots;
  }

  /** Makes the first slot a header's, unless it has been handed out and so has its id. */
  startWithHeader(): void {
    this.#beforeHandingOut();
    if (this.#size === 0) this.firstRecord = 1;
  }

  /** Hands out `count` new slots with made-up ids, and gives the first. */
  allocate(count: number): Slot {
    this.#beforeHandingOut();
    return this.#grow(count);
  }

  /** Slots for blank rows after `last`. They are those that any version has appended there, for as long as they are free. */
  slotsAfter(last: Slot, count: number, isFree: (slot: Slot) => boolean): Slots {
    this.#beforeHandingOut();
    const run = this.#appended.findLast(({ after, first, end }) => after === last || (last >= first && last < end));
    const from = !run ? this.#size : run.after === last ? run.first : last + 1;
    let to = from;
    while (run && to < Math.min(run.end, from + count) && isFree(to)) to++;
    const missing = count - (to - from);
    const first = this.#grow(missing);
    if (missing === 0 || first === to) {
      if (run && run.end === first) run.end = this.#size;
      else if (missing > 0) this.#noteAppended(last, first);
      return slotRange(from, from + count);
    }
    this.#noteAppended(to > from ? to - 1 : last, first);
    return joinSlots(slotRange(from, to), slotRange(first, this.#size));
  }

  /** Ends every loan of its slots, for the sake of a version that lasts. */
  keepSlots(): void {
    this.#loanId = undefined;
  }

  #grow(count: number): Slot {
    checkLimit('rowsEverInSheet', this.#size + count, 'Export the sheet and open it again.');
    const loan = currentLoan();
    if (loan) loan.count += count;
    return (this.#size += count) - count;
  }

  #beforeHandingOut(): void {
    if (isDryRun()) {
      if (this.#release || this.#isOfDryRun) return;
      this.#release = this.#checkpoint();
      return afterDryRuns(() => this.#release?.());
    }
    // Real slots come after a running dry run's, which then have to stay.
    this.#release = undefined;
    const loan = currentLoan();
    if (loan && loan.id !== this.#loanId) {
      const [earlier, goBack] = [this.#loanId, this.#checkpoint()];
      loan.returns.push(() => {
        if (this.#loanId !== loan.id || this.#release) return;
        goBack();
        this.#loanId = earlier;
      });
    }
    this.#loanId = loan?.id;
  }

  /** Gives the function that takes back the slots which are handed out from now on. */
  #checkpoint(): () => void {
    const [size, firstRecord, appended] = [this.#size, this.firstRecord, this.#appended.map((run) => ({ ...run }))];
    return () => {
      [this.#size, this.firstRecord, this.#appended, this.#release] = [size, firstRecord, appended, undefined];
      this.#given.truncate(size);
    };
  }

  #noteAppended(after: Slot, first: Slot): void {
    this.#appended = [...this.#appended, { after, first, end: this.#size }].slice(-APPENDED_RUNS_KEPT);
  }

  /** The slot of an id, which gets a new one if it has none. */
  claim(id: RowId): Slot {
    this.#beforeHandingOut();
    const known = this.slotOf(id);
    if (known >= 0) return known;
    const slot = this.allocate(1);
    this.assign(id, slot);
    return slot;
  }

  /** Gives a slot that has no id one that {@link slotOf} doesn't know. */
  assign(id: RowId, slot: Slot): void {
    this.#enter([id], slot);
  }

  /** Gives a row another id, in every version. Its earlier one goes on naming it, for callers who haven't heard. */
  rename(slot: Slot, id: RowId): void {
    const { ids, slots } = (this.#renamed ??= { ids: new Map<Slot, RowId>(), slots: new Map<string, Slot>() });
    slots.set(textOf(this.idOf(slot)), slot).set(textOf(id), slot);
    ids.set(slot, id);
  }

  /** Indexes up to `count` more loaded ids, and says whether there were any. After the last it lets go of the source. */
  indexMore(count: number): boolean {
    const source = this.#source;
    if (!source) return false;
    const end = Math.min(this.#loaded, this.#indexed + count);
    for (let first = this.#indexed; first < end; first += TEXTS_AT_ONCE) {
      const ids: (RowId | undefined)[] = [];
      for (let slot = first; slot < Math.min(end, first + TEXTS_AT_ONCE); slot++) ids.push(source(slot));
      if (ids.some((id) => id !== undefined)) this.#enter(ids, first);
    }
    this.#indexed = end;
    if (end === this.#loaded) this.#source = undefined;
    return true;
  }

  #findGiven(id: string): Slot {
    if (this.#source) this.indexMore(Infinity);
    return this.#renamed?.slots.get(id) ?? (this.#index ? this.#index.find(id) : -1);
  }

  /** Gives the ids to the slots from `first`. */
  #enter(ids: readonly (RowId | undefined)[], first: Slot): void {
    const expected = (this.#source ? this.#loaded : 0) + 1024;
    const index = (this.#index ??= new TextIndex((at) => textOf(this.#given.get(at)), expected));
    const texts = ids.map(textOf);
    const hashes = index.prepare(texts);
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (id === undefined) continue;
      this.#given.add(first + i, id);
      if (index.findOrAdd(texts[i], first + i, hashes[i]) !== first + i) this.repeated.add(texts[i]);
    }
  }
}
