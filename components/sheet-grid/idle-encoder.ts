import type { ReactiveController } from 'lit';
import type { RowIds } from '../../src/store/rows/row-ids.js';
import type { Workbook } from '../../src/store/workbook.js';
import type { BareGrid } from './grid.js';

const SLICE_MS = 20;
/** Encoding waits this long after each paint, so that it never competes with scrolling or typing. */
const QUIET_MS = 150;
/** Changes that keep coming, as from a feed, put it off no longer than this. */
const PATIENCE_MS = 1000;
const LISTED_IDS = 5;

/** Encodes loaded rows into columns in short slices while the page is quiet, to free the host's row objects. */
export class IdleEncoder implements ReactiveController {
  readonly #grid: BareGrid;
  readonly #reported = new WeakMap<RowIds, number>();
  #finished?: WeakRef<Workbook>;
  #waitingSince = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(grid: BareGrid) {
    this.#grid = grid;
    grid.element.addController(this);
  }

  hostUpdated(): void {
    if (!this.#grid.element.isConnected) return;
    if (this.#timer === undefined) this.#waitingSince = performance.now();
    if (performance.now() - this.#waitingSince < PATIENCE_MS) this.#wait(QUIET_MS);
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Puts off the next slice, because the person is busy. */
  yieldToInput(): void {
    if (this.#timer !== undefined) this.#wait(QUIET_MS);
  }

  #wait(delay: number): void {
    clearTimeout(this.#timer);
    const isFinished = this.#finished?.deref() === this.#grid.screen.committed;
    this.#timer = isFinished ? undefined : setTimeout(() => this.#encodeSlice(), delay);
  }

  #encodeSlice(): void {
    const { screen } = this.#grid;
    const end = performance.now() + SLICE_MS;
    while (screen.encodeMore()) if (performance.now() >= end) return this.#wait(0);
    this.#timer = undefined;
    this.#finished = new WeakRef(screen.committed);
    for (const { rowIds } of screen.committed.sheets) this.#reportRepeats(rowIds);
  }

  #reportRepeats(rowIds: RowIds): void {
    const { repeated } = rowIds;
    if (repeated.size === (this.#reported.get(rowIds) ?? 0)) return;
    this.#reported.set(rowIds, repeated.size);
    const message = this.#grid.strings.repeatedIds([...repeated].slice(0, LISTED_IDS), repeated.size);
    console.error(`<sheet-grid>: ${message}`);
    this.#grid.notify(message);
  }
}
