import { atOnce, mapInTurn, reporting, type Sliced } from '../../base/slices.js';
import type { FormulaScope } from '../../formula/scope.js';
import { requireColumn } from '../../store/lookup.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import { joinSlots, type DisplayRow, type Slot, type Slots } from '../../store/rows/slots.js';
import type { Table } from '../../store/tables/table.js';
import type { TableDef } from '../../store/workbook.js';
import { resolveWhere } from '../filter/resolve-where.js';
import { matchingRows, searchRows } from '../filter/where.js';
import { sortSlots } from '../sort/sort.js';
import { groupSlots, without, type Arrangement, type DirectedColumn } from './arrangement.js';
import { Outline } from './outline.js';
import { place, updatePlacement, type RowPlacement } from './placement.js';
import { applicableSpec, shownColumns } from './view-spec.js';
import type { SortKey, ViewEntry, ViewRows, ViewSpec } from './view-types.js';

function pinnedSlots({ rowIds, order }: Table, { pinnedRows }: ViewSpec): Slots {
  return Uint32Array.from(
    new Set(pinnedRows.map((id) => rowIds.slotOf(id)).filter((slot) => slot >= 0 && order.has(slot))),
  );
}

export class PlacedRows implements ViewRows {
  readonly count: number;
  readonly page: ViewRows['page'];
  /** Changes when a shift beside the table moves its records to other slots. */
  readonly idSlots: TableDef['idSlots'];
  readonly #pinned: Slots;
  readonly #body: Arrangement;
  #slots?: Slots;
  readonly #outline: Outline;
  /** What to add to a display row to get its line in the outline. */
  readonly #offset: number;

  constructor(
    readonly placement: RowPlacement,
    readonly spec: ViewSpec,
    table: Table,
  ) {
    this.idSlots = table.def.idSlots;
    const whole = placement.present;
    const pinned = (this.#pinned = pinnedSlots(table, spec));
    const body = (this.#body = without(whole, pinned));
    this.#outline = new Outline(body, whole, spec.collapsed);
    const lines = this.#outline.count;
    const size = spec.page?.size ?? Math.max(lines, 1);
    const pageCount = Math.max(1, Math.ceil(lines / size));
    this.page = { index: Math.min(spec.page?.index ?? 0, pageCount - 1), count: pageCount };
    this.#offset = this.page.index * size - pinned.length;
    this.count = pinned.length + Math.min(size, lines - this.page.index * size);
  }

  /** Listed only when asked for, since painting a plain view needs no list. */
  get slots(): Slots {
    return (this.#slots ??= joinSlots(this.placement.present.rows.present(this.#pinned), this.#body.rows.slots));
  }

  get pinnedCount(): number {
    return this.#pinned.length;
  }

  get total(): number {
    return this.placement.present.rows.count;
  }

  isLoaded(): boolean {
    return true;
  }

  waitFor(): void {
    // Every row is here.
  }

  entryAt(row: DisplayRow): ViewEntry {
    return row < this.pinnedCount
      ? { kind: 'data', slot: this.#pinned[row] }
      : this.#outline.entryAt(row + this.#offset);
  }

  rowOf(slot: Slot): DisplayRow {
    const line = this.#outline.lineOf(slot);
    if (line < 0) return this.#pinned.indexOf(slot);
    const row = line - this.#offset;
    return row >= this.pinnedCount && row < this.count ? row : -1;
  }

  slotsBetween(from: DisplayRow, to: DisplayRow): Slots {
    if (from <= 0 && to >= this.count && this.count === this.total && this.#isFlat) return this.slots;
    const lineOf = (row: number): number => Math.min(Math.max(row, this.pinnedCount), this.count) + this.#offset;
    const pinned = this.#pinned.subarray(Math.max(from, 0), Math.max(to, 0));
    return joinSlots(pinned, this.#outline.slotsBetween(lineOf(from), lineOf(to)));
  }

  get #isFlat(): boolean {
    return this.pinnedCount === 0 && this.placement.present.levels.length === 0;
  }
}

export function* passingRows(scope: FormulaScope, spec: ViewSpec, candidates: Slots): Sliced<Slots> {
  const { filter, search } = spec;
  const slots =
    filter === null
      ? candidates
      : yield* matchingRows(scope, resolveWhere(scope, filter, 'lenient'), candidates, 'lenient');
  if (search === '') return slots;
  const searched = shownColumns(scope.table, spec).filter((column) => !column.isForbidden);
  return yield* searchRows(searched, search, slots, scope.workbook);
}

/** The slots in the order of the keys. Rows that tie keep theirs. */
export function* sortByKeys({ table, workbook }: FormulaScope, keys: readonly SortKey[], slots: Slots): Sliced<Slots> {
  const columns = yield* mapInTurn(keys, function* ({ columnId, direction }) {
    const { values, type } = requireColumn(table, columnId);
    return { cells: yield* values.gathering(slots), type, isDescending: direction === 'desc' };
  });
  return yield* sortSlots(slots, columns, workbook.locale);
}

/** All that decides the order of a view's rows: its groups, then its sort. */
export function orderKeysOf({ groupBy, sort }: ViewSpec): SortKey[] {
  const ofGroup = (id: string): SortKey =>
    sort.find(({ columnId }) => columnId === id) ?? { columnId: id, direction: 'asc' };
  return [...groupBy.map(ofGroup), ...sort];
}

/** Filters, sorts and groups the candidates, by default all rows. Fields of the spec that no longer make sense are left out, never refused. */
export function* buildingViewRows(scope: FormulaScope, wanted: ViewSpec, candidates?: Slots): Sliced<ViewRows> {
  const { table, workbook } = scope;
  const spec = applicableSpec(scope, wanted);
  const keys = orderKeysOf(spec).map(({ columnId, direction }): DirectedColumn => ({
    column: requireColumn(table, columnId),
    isDescending: direction === 'desc',
  }));
  const isPlain =
    !candidates && spec.filter === null && spec.search === '' && spec.sort.length + spec.groupBy.length === 0;
  const passing = isPlain ? undefined : yield* reporting(0, passingRows(scope, spec, candidates ?? table.order.slots));
  const slots = passing && (yield* reporting(0.3, sortByKeys(scope, spec.sort, passing)));
  const arrangement =
    !slots || (slots === table.order.slots && spec.groupBy.length === 0)
      ? { rows: table.order as RowOrder<number>, levels: [] }
      : yield* reporting(0.7, groupSlots(slots, keys.slice(0, spec.groupBy.length), workbook.locale));
  return new PlacedRows(
    place(
      table.order,
      arrangement,
      keys.map(({ column }) => column.values),
    ),
    wanted,
    table,
  );
}

export const buildViewRows = atOnce(buildingViewRows);

/**
 * Brings a view up to date without filtering or sorting again, so that rows stay where the person saw them.
 * Gives `previous` itself if nothing that it depends on has changed.
 */
export function updateViewRows(previous: ViewRows, scope: FormulaScope, spec: ViewSpec): ViewRows {
  if (!(previous instanceof PlacedRows) || previous.idSlots !== scope.table.def.idSlots)
    return buildViewRows(scope, spec);
  const { placement, spec: old } = previous;
  const isSameLayout = old.page === spec.page && old.collapsed === spec.collapsed && old.pinnedRows === spec.pinnedRows;
  if (placement.stored === scope.table.order && isSameLayout) return previous;
  return new PlacedRows(updatePlacement(placement, scope.table.order), spec, scope.table);
}
