import { fail } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import { firstIndexWhere } from '../../base/search-sorted.js';
import type { GroupEntry, ViewEntry, ViewRows, ViewSpec } from '../../query/view/view-types.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import { SlotList, joinSlots, type DisplayRow, type Slot, type Slots } from '../../store/rows/slots.js';
import { layOut, type RemoteGroup, type Section } from './groups.js';
import type { Pages } from './pages.js';
import type { RemoteView } from './remote-view.js';

const PENDING: ViewEntry = { kind: 'pending' };
/** A selection's rows all have to be here at once, beside those on screen. */
const MOST_ROWS_AT_ONCE = 4_000;

/** A view of a table in a database, as display rows. Looking at a pending row is what fetches it. */
export class RemoteRows implements ViewRows {
  readonly count: number;
  readonly total: number;
  readonly pinnedCount = 0;
  readonly page: ViewRows['page'];
  readonly #pages: Pages | undefined;
  readonly #sections: readonly Section[];
  /** The line of the first display row after the added ones. */
  readonly #offset: number;
  #slots?: Slots;

  constructor(
    private readonly view: RemoteView,
    private readonly spec: ViewSpec,
    private readonly order: RowOrder,
    /** The rows that a draft adds. The database can't place them, so they come first on every page. */
    private readonly added: Slots,
  ) {
    const { groups = [], pages } = view.extent ?? {};
    this.#pages = pages;
    this.total = (pages?.total ?? 0) + added.length;
    const { sections, lines } = layOut(groups, pages?.total ?? 0, spec);
    const size = spec.page?.size ?? Math.max(lines, 1);
    const pageCount = Math.max(1, Math.ceil(lines / size));
    this.page = { index: Math.min(spec.page?.index ?? 0, pageCount - 1), count: pageCount };
    this.#sections = sections;
    this.#offset = this.page.index * size;
    this.count = added.length + Math.min(size, lines - this.#offset);
  }

  get slots(): Slots {
    return (this.#slots ??= this.order.present(joinSlots(this.added, this.#pages?.slots ?? new Uint32Array(0))));
  }

  readonly remoteAggregate = this.#aggregateOf(undefined);

  entryAt(row: DisplayRow): ViewEntry {
    if (row < this.added.length) return { kind: 'data', slot: this.added[row] };
    const { section, position } = this.#locate(row - this.added.length);
    if (section.group && position < section.start) return this.#header(section, section.group);
    const slot = this.#pages?.look(position);
    // A deleted row is still in its page until the rows have been counted again.
    return slot === undefined || !this.order.has(slot) ? PENDING : { kind: 'data', slot };
  }

  rowOf(slot: Slot): DisplayRow {
    if (this.added.includes(slot)) return this.added.indexOf(slot);
    const position = this.#pages?.positionOf(slot) ?? -1;
    const section = this.#sections.find(({ start, shown }) => position >= start && position < start + shown);
    const row = section ? section.line + (section.group ? 1 : 0) + position - section.start - this.#offset : -1;
    return row >= 0 && row + this.added.length < this.count ? row + this.added.length : -1;
  }

  /** It ends at the first pending row, so that what it gives are always neighbours. */
  slotsBetween(from: DisplayRow, to: DisplayRow): Slots {
    const slots = new SlotList();
    for (const slot of this.added.subarray(Math.max(from, 0), to)) slots.push(slot);
    for (const [start, end] of this.#spans(from, to)) {
      for (let position = start; position < end; position++) {
        const slot = this.#pages?.peek(position);
        if (slot === undefined) return slots.finish();
        slots.push(slot);
      }
    }
    return slots.finish();
  }

  isLoaded(from: DisplayRow, to: DisplayRow): boolean {
    return (
      this.slotsBetween(from, to).length ===
      this.added.subarray(Math.max(from, 0), to).length + rowsIn(this.#spans(from, to))
    );
  }

  waitFor(from: DisplayRow, to: DisplayRow): void {
    if (this.spec.pinnedRows.length > 0)
      fail('unsupported', "Rows in a database can't be pinned. Filter for them instead.");
    const { pages } = this.view.requireExtent();
    const spans = this.#spans(from, to);
    if (rowsIn(spans) > MOST_ROWS_AT_ONCE)
      fail(
        'limit_exceeded',
        `At most ${MOST_ROWS_AT_ONCE} rows of a database can be selected for this. Select fewer, or use a condition.`,
      );
    const missing = new Set(spans.flatMap(([start, end]) => pages.missing(start, end)));
    if (missing.size > 0)
      throw new StillLoading('The selection', Promise.all(Array.from(missing, (page) => pages.load(page, true))));
  }

  /** A header's position is one before its first row's. */
  #locate(row: DisplayRow): { section: Section; position: number } {
    const line = row + this.#offset;
    const sections = this.#sections;
    const section = sections[firstIndexWhere(sections.length, (i) => sections[i].line > line) - 1];
    return { section, position: section.start + line - section.line - (section.group ? 1 : 0) };
  }

  /** The positions of the data rows among some display rows. */
  #spans(from: DisplayRow, to: DisplayRow): [start: number, end: number][] {
    const [first, last] = [from, Math.min(to, this.count)].map(
      (row) => Math.max(row - this.added.length, 0) + this.#offset,
    );
    return this.#sections.flatMap(({ line, group, start, shown }) => {
      const top = line + (group ? 1 : 0);
      const [low, high] = [Math.max(first, top), Math.min(last, top + shown)];
      return low < high ? [[start + low - top, start + high - top] as [number, number]] : [];
    });
  }

  #header({ isCollapsed }: Section, group: RemoteGroup): GroupEntry {
    const { path, level, key, size } = group;
    const slots = new Uint32Array(0);
    const remoteAggregate = this.#aggregateOf(group);
    return {
      kind: 'group',
      path,
      level,
      key,
      size,
      isCollapsed,
      slots,
      remoteAggregate,
      columnId: this.spec.groupBy[level],
    };
  }

  #aggregateOf(group: RemoteGroup | undefined): ViewRows['remoteAggregate'] {
    return (column, fn) => this.view.aggregate(this.spec, group, column, fn);
  }
}

function rowsIn(spans: readonly (readonly [number, number])[]): number {
  return spans.reduce((sum, [start, end]) => sum + end - start, 0);
}
