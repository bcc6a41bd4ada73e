import { isSameList } from '../../base/same.js';
import type { ScreenCell, ScreenRange, Selection } from '../../operations/view/selection.js';
import { mergedAreas } from '../../store/looks/merges.js';
import { encloses, hullOf, overlaps, type Area } from '../../values/address.js';
import type { Shown } from './sheet-views.js';
import { wholeRangeOf } from './shown-areas.js';

/** A merge on screen. It shows the first cell of `area`, even where that is hidden. */
export interface ShownMerge extends ScreenRange {
  readonly area: Area;
}

const ROWS_PER_BUCKET = 32;
const bucketOf = (row: number): number => Math.floor(row / ROWS_PER_BUCKET);

/** A sheet's merges by screen position, found at a cost that doesn't depend on their number. */
export class ShownMerges {
  readonly #buckets: (ShownMerge[] | undefined)[] = [];

  constructor(shown: Shown) {
    for (const area of mergedAreas(shown.sheet)) {
      const range = wholeRangeOf(shown, area);
      if (!range) continue;
      const bottom = range.bottom === Infinity ? Math.max(range.top + 1, shown.rows.count) : range.bottom;
      const right = range.right === Infinity ? Math.max(range.left + 1, shown.columns.length) : range.right;
      const merge = { ...range, bottom, right, area };
      for (let at = bucketOf(range.top); at <= bucketOf(bottom - 1); at++) (this.#buckets[at] ??= []).push(merge);
    }
  }

  at({ row, column }: ScreenCell): ShownMerge | undefined {
    return this.#buckets[bucketOf(row)]?.find(
      ({ top, left, bottom, right }) => row >= top && row < bottom && column >= left && column < right,
    );
  }

  /** Those that share a cell with a range. */
  within(range: ScreenRange): ShownMerge[] {
    const near = this.#buckets.slice(bucketOf(range.top), bucketOf(range.bottom - 1) + 1).flatMap((list) => list ?? []);
    return [...new Set(near)].filter((merge) => overlaps(merge, range));
  }

  /** The merge that a cell is in, else the cell alone. */
  rangeAt(cell: ScreenCell): ScreenRange {
    const { row, column } = cell;
    return this.at(cell) ?? { top: row, left: column, bottom: row + 1, right: column + 1 };
  }

  /** A range grown until it cuts no merge. Whole rows and columns stay as they are, as in Excel. */
  around(range: ScreenRange): ScreenRange {
    if (range.bottom === Infinity || range.right === Infinity) return range;
    const cut = this.within(range).filter((merge) => !encloses(range, merge));
    return cut.length === 0 ? range : this.around(cut.reduce<Area>(hullOf, range));
  }

  /** A selection that takes in its merges whole, with a merge's first cell as the active one. */
  select(selection: Selection): Selection {
    if (this.#buckets.length === 0) return selection;
    const ranges = selection.ranges.map((range) => this.around(range));
    const merge = this.at(selection.active);
    const { row, column } = selection.active;
    const isMoved = merge && (merge.top !== row || merge.left !== column) && encloses(ranges[ranges.length - 1], merge);
    if (!isMoved && isSameList(ranges, selection.ranges)) return selection;
    return { active: isMoved ? { row: merge.top, column: merge.left } : selection.active, ranges };
  }
}

const latest = new WeakMap<object, { readonly inputs: readonly unknown[]; readonly merges: ShownMerges }>();

export function mergesOf(shown: Shown): ShownMerges {
  const { sheet, rows, columns } = shown;
  let known = latest.get(sheet.objects);
  if (!known || !isSameList(known.inputs, [rows, columns]))
    latest.set(sheet.objects, (known = { inputs: [rows, columns], merges: new ShownMerges(shown) }));
  return known.merges;
}
