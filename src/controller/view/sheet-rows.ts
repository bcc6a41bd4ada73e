import { firstIndexWhere } from '../../base/search-sorted.js';
import type { ViewEntry, ViewRows } from '../../query/view/view-types.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import { except, joinSlots, slotRange, type DisplayRow, type Slot, type Slots } from '../../store/rows/slots.js';

const NO_SLOTS = slotRange(0, 0);
const ONE_PAGE = { index: 0, count: 1 };

/** Rows that are all at hand, so that nothing has to be waited for. */
abstract class LoadedRows {
  isLoaded(): boolean {
    return true;
  }

  waitFor(): void {
    // Every row is here.
  }
}

/** Rows in the order of a list, with no view over them. */
export class ListedRows extends LoadedRows implements ViewRows {
  readonly count: number;
  readonly total: number;
  readonly pinnedCount = 0;
  readonly page = ONE_PAGE;

  constructor(private readonly order: RowOrder<number>) {
    super();
    this.count = this.total = order.count;
  }

  get slots(): Slots {
    return this.order.slots;
  }

  entryAt(row: DisplayRow): ViewEntry {
    return { kind: 'data', slot: this.order.slotAt(row) };
  }

  rowOf(slot: Slot): DisplayRow {
    return this.order.rowOf(slot);
  }

  slotsBetween(from: DisplayRow, to: DisplayRow): Slots {
    return from < Math.min(to, this.count) ? this.order.slotsBetween(Math.max(from, 0), to) : NO_SLOTS;
  }
}

/** Several runs of rows, one under the other. */
export class StackedRows extends LoadedRows implements ViewRows {
  readonly count: number = 0;
  readonly total: number = 0;
  readonly pinnedCount: number;
  readonly page: ViewRows['page'];
  readonly #starts: number[] = [];
  #slots?: Slots;

  constructor(private readonly runs: readonly ViewRows[]) {
    super();
    for (const { count, total } of runs) {
      this.#starts.push(this.count);
      this.count += count;
      this.total += total;
    }
    this.pinnedCount = runs[0].pinnedCount;
    this.page = runs.find(({ page }) => page.count > 1)?.page ?? ONE_PAGE;
  }

  get slots(): Slots {
    return (this.#slots ??= this.runs.map(({ slots }) => slots).reduce(joinSlots));
  }

  entryAt(row: DisplayRow): ViewEntry {
    const run = firstIndexWhere(this.runs.length, (i) => this.#starts[i] > row) - 1;
    return this.runs[run].entryAt(row - this.#starts[run]);
  }

  rowOf(slot: Slot): DisplayRow {
    for (const [i, run] of this.runs.entries()) {
      const row = run.rowOf(slot);
      if (row >= 0) return this.#starts[i] + row;
    }
    return -1;
  }

  slotsBetween(from: DisplayRow, to: DisplayRow): Slots {
    const parts = this.runs.map((run, i) => {
      const [first, end] = [Math.max(0, from - this.#starts[i]), Math.min(run.count, to - this.#starts[i])];
      return first < end ? run.slotsBetween(first, end) : NO_SLOTS;
    });
    return parts.reduce(joinSlots);
  }
}

/** Some of the rows of another list. `picked` lists their display rows there, and `hidden` the slots left out. */
export class PickedRows extends LoadedRows implements ViewRows {
  readonly count: number;
  readonly pinnedCount: number;
  readonly page: ViewRows['page'];
  #slots?: Slots;

  constructor(
    private readonly whole: ViewRows,
    private readonly picked: RowOrder<number>,
    private readonly hidden: Slots,
  ) {
    super();
    this.count = picked.count;
    this.pinnedCount = picked.present(slotRange(0, whole.pinnedCount)).length;
    this.page = whole.page;
  }

  get slots(): Slots {
    if (this.#slots) return this.#slots;
    const [passing, shown] = [except(this.whole.slots, this.hidden), this.slotsBetween(0, this.count)];
    return (this.#slots = shown.length === passing.length ? shown : passing);
  }

  get total(): number {
    return this.slots.length;
  }

  entryAt(row: DisplayRow): ViewEntry {
    return this.whole.entryAt(this.picked.slotAt(row) as number);
  }

  rowOf(slot: Slot): DisplayRow {
    const row: number = this.whole.rowOf(slot);
    return row < 0 ? -1 : this.picked.rowOf(row);
  }

  slotsBetween(from: DisplayRow, to: DisplayRow): Slots {
    const [first, end] = [Math.max(0, from), Math.min(this.count, to)];
    const slots = new Uint32Array(Math.max(0, end - first));
    let count = 0;
    for (let row = first; row < end; row++) {
      const entry = this.entryAt(row);
      if (entry.kind === 'data') slots[count++] = entry.slot;
    }
    return slots.subarray(0, count);
  }
}
