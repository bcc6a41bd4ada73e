import { SlotSet, filterSlots, largestSlot, slotRange, type Slot, type Slots, type StoredRow } from './slots.js';

/** Looking for fewer rows than this, a scan for each beats building the whole reverse index. */
const SCANS_BEFORE_INDEX = 4;
const MOST_SHIFTS = 128;
/** A list this short is quick to index afresh. */
const FEW_ROWS = 1024;

/** One row put in (`step` 1) or taken out (-1) at a position. */
interface Shift {
  readonly slot: Slot;
  readonly row: number;
  readonly step: 1 | -1;
}

/** How a list came from another, so that a few changes to a long list don't each need a new reverse index. */
interface Lineage {
  readonly base: RowOrder<number>;
  readonly shifts: readonly Shift[];
}

function shiftedRow({ base, shifts }: Lineage, slot: Slot): number {
  let row = base.rowOf(slot);
  for (const shift of shifts) {
    if (shift.slot === slot) row = shift.step === 1 ? shift.row : -1;
    else if (row >= shift.row) row += shift.step;
  }
  return row;
}

/** Which slots are in a list of rows, and in what order. Immutable. `Row` is how its positions are numbered. */
export class RowOrder<Row extends number = StoredRow> {
  #slots?: Slots;
  #rows?: Int32Array;
  #scans = 0;
  #lineage?: Lineage;

  private constructor(
    readonly count: number,
    /** Whether row `n` is slot `n` throughout, as after loading. */
    readonly isNatural: boolean,
    slots?: Slots,
  ) {
    this.#slots = slots;
  }

  static natural<Row extends number = StoredRow>(count: number): RowOrder<Row> {
    return new RowOrder(count, true);
  }

  static of<Row extends number = StoredRow>(slots: Slots): RowOrder<Row> {
    let row = 0;
    while (row < slots.length && slots[row] === row) row++;
    return row === slots.length ? RowOrder.natural(row) : new RowOrder(slots.length, false, slots);
  }

  /** The slot of each row. */
  get slots(): Slots {
    return (this.#slots ??= slotRange(0, this.count));
  }

  /** The slots of the rows `from` to `to`, end left out. A natural order lists no more than that. */
  slotsBetween(from: number, to: number): Slots {
    return this.isNatural ? slotRange(from, Math.min(to, this.count)) : this.slots.subarray(from, to);
  }

  /** The slot of a row that exists. */
  slotAt(row: Row): Slot {
    return this.isNatural ? row : this.slots[row];
  }

  /** The position of a slot, or -1 if it isn't in the list. */
  rowOf(slot: Slot): Row {
    if (this.isNatural) return (slot < this.count ? slot : -1) as Row;
    if (!this.#rows) {
      const lineage = this.#lineage;
      if (lineage && (this.#scans += lineage.shifts.length + 16) < this.count) return shiftedRow(lineage, slot) as Row;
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

  /** The rows that were put in or taken out to make this list of `earlier`, if that is known without comparing them. */
  shiftedSince(earlier: RowOrder<Row>): Slots | undefined {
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
    const result = new Uint32Array(count + slots.length);
    let from = 0;
    for (let i = 0; i < slots.length; i++) {
      copyRun(this.slots, from, gaps[i], result, from + i);
      from = gaps[i];
      result[from + i] = slots[i];
    }
    copyRun(this.slots, from, count, result, from + slots.length);
    return this.#derive(result, slots.length, (i) => ({ slot: slots[i], row: gaps[i] + i, step: 1 }));
  }

  /** This list without the rows at the given ascending positions. */
  removing(rows: Uint32Array): RowOrder<Row> {
    const remaining = this.count - rows.length;
    if (this.isNatural && rows[0] === remaining) return RowOrder.natural(remaining);
    const result = new Uint32Array(remaining);
    for (let i = 0, from = 0; i <= rows.length; from = rows[i++] + 1) {
      copyRun(this.slots, from, i < rows.length ? rows[i] : this.count, result, from - i);
    }
    return this.#derive(result, rows.length, (i) => ({ slot: this.slots[rows[i]], row: rows[i] - i, step: -1 }));
  }

  #derive(slots: Slots, shiftCount: number, shiftAt: (index: number) => Shift): RowOrder<Row> {
    const derived = RowOrder.of<Row>(slots);
    const { base, shifts } = this.#lineage ?? { base: this, shifts: [] };
    if (!derived.isNatural && slots.length > FEW_ROWS && shifts.length + shiftCount <= MOST_SHIFTS) {
      derived.#lineage = { base, shifts: [...shifts, ...Array.from({ length: shiftCount }, (_, i) => shiftAt(i))] };
    }
    return derived;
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
