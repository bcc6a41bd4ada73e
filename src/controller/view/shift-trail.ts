// A shift leaves the cells beside it at their addresses by moving them to other slots. Whatever holds a cell has to follow.

import { sheetById } from '../../store/lookup.js';
import { applyPatch } from '../../store/patches/apply.js';
import { isRowPatch, isShift, type Patch, type RowPatch, type ShiftColumnsPatch } from '../../store/patches/patch.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet, type Slot } from '../../store/rows/slots.js';
import { Sparse } from '../../store/vectors/sparse.js';
import type { Workbook } from '../../store/workbook.js';
import { shiftsAmong } from '../changes/shifts.js';

/** A cell by where it is stored. */
export interface StoredCell {
  readonly key: string;
  readonly slot: Slot;
}

/** One shift, with the sheet's rows before and after it. */
interface Step {
  readonly patch: RowPatch | ShiftColumnsPatch;
  readonly before: RowOrder;
  readonly after: RowOrder;
  /** The patch's slots. */
  readonly rows: SlotSet;
}

/** The shifts that some patches make on one sheet, in order. */
export type Shifts = readonly Step[];

export function shiftsOf(workbook: Workbook, sheetId: string, patches: readonly Patch[]): Shifts {
  const own = shiftsAmong(patches).filter((patch) => 'sheetId' in patch && patch.sheetId === sheetId);
  const sheet = own.length > 0 ? sheetById(workbook, sheetId) : undefined;
  if (!sheet) return [];
  // Only the orders of rows are wanted, so they are worked out on a sheet with no cells to move.
  let bare: Workbook = { ...workbook, sheets: [{ ...sheet, columns: [], tables: [], rowFormats: Sparse.EMPTY }] };
  return own.flatMap((patch) => {
    const before = bare.sheets[0].order;
    if (isRowPatch(patch)) bare = applyPatch(bare, patch).result;
    return isShift(patch) ? { patch, before, after: bare.sheets[0].order, rows: SlotSet.of(patch.slots) } : [];
  });
}

function stepOver(
  cell: StoredCell | undefined,
  { patch, before, after, rows }: Step,
  isBack: boolean,
): StoredCell | undefined {
  if (!cell) return undefined;
  const { key, slot } = cell;
  if (patch.kind === 'shiftColumns') {
    const [from, to] = isBack ? [patch.to, patch.from] : [patch.from, patch.to];
    return from.includes(key) && rows.has(slot) ? { key: to[from.indexOf(key)], slot } : cell;
  }
  const [from, to] = isBack ? [after, before] : [before, after];
  const row = from.rowOf(slot);
  const { columnKeys = [], bottom = Infinity } = patch.within ?? {};
  if (row < 0 || (columnKeys.includes(key) && row < bottom)) return cell;
  return row < to.count ? { key, slot: to.slotAt(row) } : undefined;
}

/** Where a cell was before some shifts. Nowhere if it lay past the sheet's last row. */
export function beforeShifts(cell: StoredCell | undefined, shifts: Shifts): StoredCell | undefined {
  return shifts.reduceRight((at, step) => stepOver(at, step, true), cell);
}

function afterShifts(cell: StoredCell | undefined, shifts: Shifts): StoredCell | undefined {
  return shifts.reduce((at, step) => stepOver(at, step, false), cell);
}

/** A point in a sheet's committed history. It leads on to the shifts that came after it, and keeps no earlier ones alive. */
export interface ShiftMark {
  next?: { readonly shifts: Shifts; readonly mark: ShiftMark };
}

/** How a screen's slots came about: the committed sheet at a mark, and then the shifts of the draft laid over it. */
export interface ShiftTrail {
  readonly mark: ShiftMark;
  readonly drafted: Shifts;
}

/** Whether any cell may be stored elsewhere on a later screen. */
export function hasShifted(from: ShiftTrail, to: ShiftTrail): boolean {
  return from.mark !== to.mark || (from.drafted !== to.drafted && from.drafted.length + to.drafted.length > 0);
}

/** Where a cell of one screen is stored on a later one. */
export function followTrail(cell: StoredCell, from: ShiftTrail, to: ShiftTrail): StoredCell | undefined {
  if (!hasShifted(from, to)) return cell;
  let at = beforeShifts(cell, from.drafted);
  for (let { mark } = from; mark !== to.mark && mark.next; mark = mark.next.mark)
    at = afterShifts(at, mark.next.shifts);
  return afterShifts(at, to.drafted);
}
