import { isSameList } from '../../base/same.js';
import { isCounting, shiftedRow, shiftedSlot, shiftedSlots, type Lineage, type Shift } from './lineage.js';
import {
  smallestSlot,
  SlotSet,
  filterSlots,
  largestSlot,
  pickSlots,
  slotRange,
  type Slot,
  type Slots,
  type StoredRow,
} from './slots.js';

/** Looking for fewer rows than this, a scan for each beats building the whole reverse index. */
const SCANS_BEFORE_INDEX = 4;
const MOST_SHIFTS = 128;
/** A list this short is quick to copy and index afresh. */
const FEW_ROWS = 1024;
const SLICES_KEPT = 256;

/** Which slots are in a list of rows, and in what order. Immutable. `Row` is how its positions are numbered. */
export class RowOrder<Row extends number = StoredRow> {
  #slots?: Slots;
  #rows?: Int32Array;
  #scans = 0;
  #lineage?: Lineage;
  /** For a {@link slice}: the list that it is some rows of. */
  #window?: { readonly whole: RowOrder<Row>; readonly top: number };
  #slices?: Map<string, RowOrder<Row>>;

  private constructor(
    readonly count: number,
    /** Row `n` is known to be slot `n` throughout, as after loading. */
    readonly isNatural: boolean,
    slots?: Slots,
  ) {
    this.#slots = slots;
  }

  static natural<Row extends number = StoredRow>(count: number): RowOrder<Row> {
    return new RowOrder(count, true);
  }

  static of<Row extends number = StoredRow>(slots: Slots): RowOrder<Row> {
    return isCounting(slots) ? RowOrder.natural(slots.length) : new RowOrder(slots.length, false, slots);
  }

  /** The slot of each row. */
  get slots(): Slots {
    if (this.#window)
      return (this.#slots ??= this.#window.whole.slots.subarray(this.#window.top, this.#window.top + this.count));
    return (this.#slots ??= this.#lineage ? shiftedSlots(this.#lineage) : slotRange(0, this.count));
  }

  /** The slots of the rows `from` to `to`, end left out. A few of them are found without listing all. */
  slotsBetween(from: number, to: number): Slots {
    const end = Math.min(to, this.count);
    if (this.isNatural) return slotRange(from, end);
    if (this.#window) return this.#window.whole.slotsBetween(from + this.#window.top, end + this.#window.top);
    if (this.#slots || end - from > FEW_ROWS) return this.slots.subarray(from, end);
    return new Uint32Array(Math.max(0, end - from)).map((_, i) => this.slotAt((from + i) as Row));
  }

  /** The slot of a row that exists. */
  slotAt(row: Row): Slot {
    if (this.isNatural) return row;
    if (this.#window) return this.#window.whole.slotAt((row + this.#window.top) as Row);
    const lineage = this.#slots ? undefined : this.#lineageIfCheaper();
    return lineage ? shiftedSlot(lineage, row) : this.slots[row];
  }

  /** The slots of rows that exist. */
  slotsAt(rows: Uint32Array): Slots {
    return rows.length > FEW_ROWS ? pickSlots(this.slots, rows) : rows.map((row) => this.slotAt(row as Row));
  }

  /** The position of a slot, or -1 if it isn't in the list. */
  rowOf(slot: Slot): Row {
    if (this.isNatural) return (slot < this.count ? slot : -1) as Row;
    if (this.#window) {
      const row = this.#window.whole.rowOf(slot) - this.#window.top;
      return (row >= 0 && row < this.count ? row : -1) as Row;
    }
    if (!this.#rows) {
      const lineage = this.#lineageIfCheaper();
      if (lineage) return shiftedRow(lineage, slot) as Row;
      if (this.#scans++ < SCANS_BEFORE_INDEX) return this.slots.indexOf(slot) as Row;
    }
    const rows = (this.#rows ??= this.#reverse());
    return (slot >= 0 && slot < rows.length ? rows[slot] : -1) as Row;
  }

  has(slot: Slot): boolean {
    return this.rowOf(slot) >= 0;
  }

  /** Those of `slots` that are in the list. */
  present(slots: Slots): Slots {
    if (slots === this.#slots || (this.isNatural && largestSlot(slots) < this.count)) return slots;
    if (this.#window?.whole.isNatural && this.has(smallestSlot(slots)) && this.has(largestSlot(slots))) return slots;
    return filterSlots(slots, (slot) => this.has(slot));
  }

  /** The positions of those of `slots` that are in the list, ascending and without repeats. */
  rowsOf(slots: Slots): Uint32Array {
    const rows = new Uint32Array(slots.length);
    let [count, isAscending] = [0, true];
    for (let i = 0; i < slots.length; i++) {
      const row = this.rowOf(slots[i]);
      if (row < 0) continue;
      if (count > 0 && row <= rows[count - 1]) isAscending = false;
      rows[count++] = row;
    }
    const found = rows.subarray(0, count);
    return isAscending ? found : SlotSet.of(found).toSlots();
  }

  /** The rows `top` to `bottom`, end left out, as a list of their own. It copies nothing, and is the same object each time. */
  slice(top: number, bottom: number): RowOrder<Row> {
    if (top === 0 && bottom === this.count) return this;
    const [slices, key] = [(this.#slices ??= new Map<string, RowOrder<Row>>()), `${top}:${bottom}`];
    let slice = slices.get(key);
    if (slice) return slice;
    if (slices.size === SLICES_KEPT) slices.clear();
    slices.set(key, (slice = new RowOrder<Row>(bottom - top, this.isNatural && top === 0)));
    slice.#window = { whole: this, top };
    return slice;
  }

  /** The rows that were put in or taken out to make this list of `earlier`, if that is known without comparing them. */
  shiftedSince(earlier: RowOrder<Row>): Slots | undefined {
    if (this.#window) return this.#shiftedInSlice(earlier);
    const [mine, theirs] = [this.#lineage, earlier.#lineage];
    const shared = mine?.base === earlier ? [] : mine?.base === theirs?.base ? theirs?.shifts : undefined;
    if (!mine || !shared?.every((shift, i) => shift === mine.shifts[i])) return undefined;
    return Uint32Array.from(new Set(mine.shifts.slice(shared.length).map(({ slot }) => slot)));
  }

  /** This list with `slots[i]` put in after the first `gaps[i]` of its present rows. Gaps don't descend. */
  inserting(slots: Slots, gaps: Uint32Array): RowOrder<Row> {
    const { count } = this;
    if (this.isNatural && gaps[0] === count && slots.every((slot, i) => slot === count + i)) {
      return RowOrder.natural(count + slots.length);
    }
    const shifted = this.#shifted(slots.length, (i) => ({ slot: slots[i], row: gaps[i] + i, step: 1 }));
    if (shifted) return shifted;
    const result = new Uint32Array(count + slots.length);
    let from = 0;
    for (let i = 0; i < slots.length; i++) {
      copyRun(this.slots, from, gaps[i], result, from + i);
      from = gaps[i];
      result[from + i] = slots[i];
    }
    copyRun(this.slots, from, count, result, from + slots.length);
    return RowOrder.of(result);
  }

  /** This list without the rows at the given ascending positions. */
  removing(rows: Uint32Array): RowOrder<Row> {
    const remaining = this.count - rows.length;
    if (this.isNatural && rows[0] === remaining) return RowOrder.natural(remaining);
    const shifted = this.#shifted(rows.length, (i) => ({
      slot: this.slotAt(rows[i] as Row),
      row: rows[i] - i,
      step: -1,
    }));
    if (shifted) return shifted;
    const result = new Uint32Array(remaining);
    for (let i = 0, from = 0; i <= rows.length; from = rows[i++] + 1) {
      copyRun(this.slots, from, i < rows.length ? rows[i] : this.count, result, from - i);
    }
    return RowOrder.of(result);
  }

  /** Between the same two rows, a slice differs by no more than its whole list does. */
  #shiftedInSlice(earlier: RowOrder<Row>): Slots | undefined {
    const [mine, theirs] = [this.#window, earlier.#window];
    const shifted = mine && theirs && mine.whole.shiftedSince(theirs.whole);
    if (!shifted) return undefined;
    const neighbours = ({ whole, top }: typeof mine, count: number): Slot[] =>
      [top - 1, top + count].map((row) => (row >= 0 && row < whole.count ? whole.slotAt(row as Row) : -1));
    const bounds = neighbours(mine, this.count);
    if (!isSameList(bounds, neighbours(theirs, earlier.count)) || bounds.some((slot) => shifted.includes(slot)))
      return undefined;
    return filterSlots(shifted, (slot) => this.has(slot) || earlier.has(slot));
  }

  /** This list after some shifts, if they are few enough to be noted instead of carried out. */
  #shifted(shiftCount: number, shiftAt: (index: number) => Shift): RowOrder<Row> | undefined {
    const { base, shifts } = this.#lineage ?? { base: this, shifts: [] };
    if (this.count <= FEW_ROWS || shifts.length + shiftCount > MOST_SHIFTS) return undefined;
    const added = Array.from({ length: shiftCount }, (_, i) => shiftAt(i));
    const derived = new RowOrder<Row>(
      added.reduce((count, { step }) => count + step, this.count),
      false,
    );
    derived.#lineage = { base, shifts: [...shifts, ...added] };
    return derived;
  }

  /** The lineage, or nothing once reading through it has cost as much as listing or indexing every row would. */
  #lineageIfCheaper(): Lineage | undefined {
    const lineage = this.#lineage;
    return lineage && (this.#scans += lineage.shifts.length + 16) < this.count ? lineage : undefined;
  }

  #reverse(): Int32Array {
    const { slots } = this;
    const rows = new Int32Array(largestSlot(slots) + 1).fill(-1);
    for (let row = 0; row < slots.length; row++) rows[slots[row]] = row;
    return rows;
  }
}

function copyRun(source: Slots, from: number, to: number, target: Slots, at: number): void {
  if (to - from > 64) target.set(source.subarray(from, to), at);
  else for (let i = from; i < to; i++) target[at++] = source[i];
}
