import { LIMITS } from '../../base/limits.js';
import type { Field, Spill } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import type { LiveColumn } from '../evaluate/live-column.js';
import type { LiveWorkbook } from '../evaluate/reader.js';
import { AreaIndex } from '../graph/area-index.js';

/** A spill by position. Its formula is in its first cell. */
export interface PlacedSpill extends Area {
  readonly anchor: LiveColumn;
  readonly isBlocked: boolean;
  /** Blocked by nothing but the sheet's edge. */
  readonly needsRoom?: boolean;
}

/** Whether an agent's formula may fill cells of this column without getting round a lock. */
export function isOpenToAgents({
  agentWritable,
  agentReadable,
  validate,
  options,
  labels,
  editable = true,
}: Field): boolean {
  return agentWritable !== false && agentReadable !== false && !validate && !options && !labels && editable === true;
}

/** Of two spills that want the same cell, the one further left wins, then the higher one. */
export function comesFirst(a: Area, b: Area): boolean {
  return a.left < b.left || (a.left === b.left && a.top < b.top);
}

/** The spills of a workbook that is being calculated. */
export class Spills {
  readonly #byAnchor = new Map<LiveColumn, Map<number, PlacedSpill>>();
  /** Also holds spills that have been removed, which `#byAnchor` tells apart. */
  readonly #areas: (AreaIndex<PlacedSpill> | undefined)[] = [];

  constructor(readonly book: LiveWorkbook) {}

  at(anchor: LiveColumn, row: number): PlacedSpill | undefined {
    return this.#byAnchor.size === 0 ? undefined : this.#byAnchor.get(anchor)?.get(row);
  }

  add(spill: PlacedSpill): void {
    const { anchor } = spill;
    this.#byAnchor.set(anchor, (this.#byAnchor.get(anchor) ?? new Map<number, PlacedSpill>()).set(spill.top, spill));
    (this.#areas[anchor.sheet] ??= new AreaIndex()).add(spill);
  }

  /** Removes and gives the spills whose formulas are in these rows. */
  takeAnchoredIn(anchor: LiveColumn, top: number, bottom: number): PlacedSpill[] {
    const spills = this.#byAnchor.get(anchor);
    if (!spills) return [];
    const rows =
      bottom - top > spills.size ? [...spills.keys()] : Array.from({ length: bottom - top }, (_, i) => top + i);
    const taken = rows.flatMap((row) => (row >= top && row < bottom && spills.get(row)) || []);
    for (const spill of taken) spills.delete(spill.top);
    return taken;
  }

  /** The spills, blocked or not, that want any of these cells. */
  overlapping(sheet: number, { top, left, bottom, right }: Area): PlacedSpill[] {
    const index = this.#areas[sheet];
    if (!index) return [];
    const found = new Set<PlacedSpill>();
    for (let column = left; column < right; column++) {
      index.forEachOverlap(column, top, bottom, (spill) => {
        if (this.at(spill.anchor, spill.top) === spill) found.add(spill);
      });
    }
    return [...found];
  }

  /** Whether a value, a formula or a limit is in the way of a spill. Other spills are not looked at. */
  isObstructed(sheet: number, area: Area, isClosed: (column: number, top: number) => boolean): boolean {
    const { columns, order } = this.book.workbook.sheets[sheet];
    const [rows, width] = [Math.max(area.bottom, order.count), Math.max(area.right, columns.length)];
    const grows = rows > order.count || width > columns.length;
    if (grows && (rows > LIMITS.rowsInSheet || width > LIMITS.columnsInSheet || rows * width > LIMITS.cellsInSheet))
      return true;
    return columns.slice(area.left, area.right).some(({ input, formulas }, i) => {
      const top = i === 0 ? area.top + 1 : area.top;
      if (top === area.bottom) return false;
      if (isClosed(area.left + i, top)) return true;
      return order.slots.subarray(top, area.bottom).some((slot) => input.get(slot) !== null || formulas.get(slot));
    });
  }

  /** A sheet's spills in a fixed order. */
  inSheet(sheet: number): PlacedSpill[] {
    const spills = [...this.#byAnchor].flatMap(([anchor, byRow]) =>
      anchor.sheet === sheet ? [...byRow.values()] : [],
    );
    return spills.sort((a, b) => a.left - b.left || a.top - b.top);
  }
}

/** A spill as a sheet keeps it. */
export function storedSpill({ anchor, top, left, bottom, right, isBlocked }: PlacedSpill): Spill {
  return {
    columnKey: anchor.column.key,
    slot: anchor.order.slotAt(top),
    height: bottom - top,
    width: right - left,
    isBlocked,
  };
}

export function isSameSpill(a: Spill, b: Spill): boolean {
  return (
    a.columnKey === b.columnKey &&
    a.slot === b.slot &&
    a.height === b.height &&
    a.width === b.width &&
    a.isBlocked === b.isBlocked
  );
}
