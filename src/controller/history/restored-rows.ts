// An inverse puts a row back after the one that was above it. Out of turn, that one may be gone, or others may be back.

import { sheetById } from '../../store/lookup.js';
import { applyRowPatch } from '../../store/patches/apply-rows.js';
import type { InsertRowsPatch, Patch } from '../../store/patches/patch.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet } from '../../store/rows/slots.js';
import type { Workbook } from '../../store/workbook.js';

const restoresRows = (patch: Patch): patch is InsertRowsPatch =>
  patch.kind === 'insertRows' && !patch.within && !patch.isAppended;

/** The rows with all that some inverses would restore, each where it was removed. The newest inverse comes first. */
export function withRemovedRows(order: RowOrder, sheetId: string, inverses: readonly Patch[]): RowOrder {
  return inverses
    .filter(restoresRows)
    .filter((patch) => patch.sheetId === sheetId)
    .reduce((rows, patch) => {
      const others = applyRowPatch(rows, { ...patch, kind: 'removeRows' }).result;
      return applyRowPatch(others, patch).result;
    }, order);
}

/** The patches, with each row that they restore going after the nearest that will be there, of those above it in `allRows`. */
export function inOldPlaces(
  workbook: Workbook,
  patches: readonly Patch[],
  allRows: (sheetId: string, present: RowOrder) => RowOrder | undefined,
): Patch[] {
  const sheets = new Map<string, { readonly all?: RowOrder; readonly restored: SlotSet }>();
  return patches.map((patch) => {
    if (!restoresRows(patch)) return patch;
    const { sheetId, slots } = patch;
    const present = sheetById(workbook, sheetId)?.order;
    const { all, restored } = sheets.get(sheetId) ?? {
      all: present && allRows(sheetId, present),
      restored: new SlotSet(),
    };
    sheets.set(sheetId, { all, restored });
    restored.addAll(slots);
    const previous = patch.previous.map((planned, i) => {
      let row = all?.rowOf(slots[i]) ?? -1;
      if (!all || row < 0) return planned;
      while (--row >= 0) if (present?.has(all.slotAt(row)) || restored.has(all.slotAt(row))) return all.slotAt(row);
      return -1;
    });
    return { ...patch, previous };
  });
}
