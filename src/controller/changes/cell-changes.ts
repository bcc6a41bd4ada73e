import { isSameData } from '../../base/same.js';
import { SlotSet, type Slots } from '../../store/rows/slots.js';
import { createSheetColumn, type SheetColumn } from '../../store/workbook.js';

/** Slots by a column's key or id. */
export type CellSets = Map<string, SlotSet>;

export function addTo(sets: CellSets, name: string, slots: Slots): void {
  if (slots.length === 0) return;
  const set = sets.get(name) ?? new SlotSet();
  sets.set(name, set);
  set.addAll(slots);
}

export function countCells(sets: CellSets): number {
  return [...sets.values()].reduce((sum, { size }) => sum + size, 0);
}

/** The cells of a column that were entered or styled. */
export interface WrittenCells {
  readonly content: Slots[];
  readonly styles: Slots[];
  hasFormulas: boolean;
}

export const nothingWritten = (): WrittenCells => ({ content: [], styles: [], hasFormulas: false });

/** What was written, found by comparing two versions of a column. Patches can't tell once a shift has moved their cells. */
export function writtenBetween(before: SheetColumn | undefined, after: SheetColumn): WrittenCells {
  const old = before ?? createSheetColumn(after.key);
  const formulas = old.formulas.changedSlots(after.formulas, isSameData);
  return {
    content: [old.input.changedSlots(after.input), formulas],
    styles: [old.styles.changedSlots(after.styles, isSameData)],
    hasFormulas: formulas.length > 0,
  };
}
