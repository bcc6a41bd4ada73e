// Where the screen lays a sheet out otherwise than the workbook says.

import type { LineFormat } from '../../store/looks/settings.js';
import { SlotSet, filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import type { SheetChanges } from '../changes/sheet-changes.js';

/** Fields that lie over those of rows, by slot, and of columns, by key. */
export interface LineOverrides {
  readonly rows?: ReadonlyMap<Slot, LineFormat>;
  readonly columns?: ReadonlyMap<string, LineFormat>;
}

/** What a person has chosen where they may not change the sheet. It isn't saved. */
export interface ScreenLayout extends LineOverrides {
  readonly zoom?: number;
}

export const NO_OVERRIDES: ScreenLayout = {};

/** The rows that are hidden once the overrides count. */
export function hiddenWith(hidden: Slots, { rows }: LineOverrides): Slots {
  if (!rows?.size) return hidden;
  const candidates = SlotSet.of(hidden, Uint32Array.from(rows.keys())).toSlots();
  return filterSlots(candidates, (slot) => !rows.has(slot) || rows.get(slot)?.isHidden === true);
}

/** Keeps in sight the lines that a draft hides, since nobody could review them otherwise. */
export function withProposedLines(chosen: LineOverrides, { baseline, after, patches }: SheetChanges): LineOverrides {
  const [rows, columns] = [new Map(chosen.rows), new Map(chosen.columns)];
  for (const patch of patches) {
    if (patch.kind === 'formatColumn' && patch.changes.isHidden) columns.set(patch.columnKey, {});
    for (const slot of patch.kind === 'rowFormats' ? patch.slots : [])
      if (after.rowFormats.get(slot)?.isHidden && !baseline.rowFormats.get(slot)?.isHidden) rows.set(slot, {});
  }
  return rows.size + columns.size > 0 ? { rows, columns } : chosen;
}
