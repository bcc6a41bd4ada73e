import type { Slot } from '../../store/rows/slots.js';
import type { RowsRequest, TableSource } from '../source.js';
import type { FetchActivity } from './fetch-activity.js';
import type { CachedRows, RowCache } from './row-cache.js';
import type { ViewRequest } from './subsets.js';

const ROWS_PER_PAGE = 200;
/** Dragging the scrollbar passes many pages. Only those at which it rests this long are fetched. */
const SETTLING_MS = 40;
const PAGES_AT_ONCE = 4;
/** A request this many pages from all that is wanted now is of no more use. */
const NEAR_PAGES = 2;

export interface PageSupplies {
  readonly source: TableSource;
  readonly cache: RowCache;
  readonly activity: FetchActivity;
}

const pageOf = (position: number): number => Math.floor(position / ROWS_PER_PAGE);

/** The rows of one filter and order, fetched a page at a time as they are looked at. Positions count data rows from 0. */
export class Pages {
  readonly #loaded = new Map<number, CachedRows>();
  readonly #flights = new Map<number, { readonly stop: AbortController; readonly done: Promise<void> }>();
  /** Most recent last. */
  #wanted: number[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly supplies: PageSupplies,
    private readonly request: ViewRequest,
    readonly total: number,
  ) {}

  /** The row at a position if it is here. This doesn't count as looking at it. */
  peek(position: number): Slot | undefined {
    return this.#loaded.get(pageOf(position))?.slots[position % ROWS_PER_PAGE];
  }

  /** The row at a position. Its page is kept if it is here, and fetched if it isn't. */
  look(position: number): Slot | undefined {
    const page = pageOf(position);
    const batch = this.#loaded.get(page);
    if (batch) this.supplies.cache.touch(batch);
    else this.#want(page);
    return batch?.slots[position % ROWS_PER_PAGE];
  }

  positionOf(slot: Slot): number {
    for (const [page, { slots }] of this.#loaded) {
      const index = slots.indexOf(slot);
      if (index >= 0) return page * ROWS_PER_PAGE + index;
    }
    return -1;
  }

  /** Every row that is here, in order. */
  get slots(): Uint32Array {
    return Uint32Array.from([...this.#loaded].sort(([a], [b]) => a - b).flatMap(([, { slots }]) => [...slots]));
  }

  /** The pages that the positions `from` to `to` lie in and that aren't here. Those that are here are kept. */
  missing(from: number, to: number): number[] {
    const pages = Array.from({ length: from < to ? pageOf(to - 1) - pageOf(from) + 1 : 0 }, (_, i) => pageOf(from) + i);
    return pages.filter((page) => {
      const batch = this.#loaded.get(page);
      if (batch) this.supplies.cache.touch(batch);
      return !batch;
    });
  }

  load(page: number, isForCaller = false): Promise<void> {
    const known = this.#flights.get(page);
    if (known) return known.done;
    const stop = new AbortController();
    const done = this.supplies.activity.track(this.#fetch(page, stop.signal), isForCaller);
    this.#flights.set(page, { stop, done });
    return done;
  }

  /** Cancels every request, since the screen has gone on to another view. */
  stop(): void {
    this.#wanted = [];
    for (const { stop } of this.#flights.values()) stop.abort();
  }

  #want(page: number): void {
    if (this.#wanted.at(-1) === page || this.supplies.activity.problem) return;
    this.#wanted = [...this.#wanted.filter((other) => other !== page), page].slice(-PAGES_AT_ONCE);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#loadWanted(), SETTLING_MS);
  }

  #loadWanted(): void {
    const wanted = this.#wanted.splice(0);
    // What was wanted earlier and lies far from the last is where the screen has been, not where it is.
    const isNear = (page: number): boolean => Math.abs(page - wanted[wanted.length - 1]) <= NEAR_PAGES;
    for (const [page, { stop }] of this.#flights) if (!isNear(page) && !wanted.includes(page)) stop.abort();
    for (const page of wanted) if (isNear(page) && !this.#loaded.has(page)) this.load(page).catch(() => undefined);
  }

  async #fetch(page: number, signal: AbortSignal): Promise<void> {
    const { source, cache } = this.supplies;
    const offset = page * ROWS_PER_PAGE;
    const limit = Math.min(ROWS_PER_PAGE, this.total - offset);
    const fromEnd = this.total - offset - limit;
    const isFromEnd = offset > Math.max(fromEnd, ROWS_PER_PAGE * 50);
    const request: RowsRequest = { ...this.request, limit, offset: isFromEnd ? fromEnd : offset, isFromEnd };
    try {
      const batch = await cache.fetch(() => source.rows(request, signal));
      batch.onEvicted = () => this.#loaded.delete(page);
      this.#loaded.set(page, batch);
    } finally {
      this.#flights.delete(page);
    }
  }
}
