import { indexesWhere, pickSlots, type Slot } from '../rows/slots.js';
import { pickCells } from '../vectors/cells.js';
import type { CellPatch, InsertRowsPatch, RemoveRowsPatch, ResizeTablePatch, RowFormatsPatch } from './patch.js';

export type PerRowPatch = CellPatch | RowFormatsPatch | ResizeTablePatch | InsertRowsPatch | RemoveRowsPatch;

/** The part of a patch that concerns the rows which pass a test. */
export function narrowPatch(patch: PerRowPatch, isKept: (slot: Slot) => boolean): PerRowPatch {
  const kept = indexesWhere(patch.slots, isKept);
  if (kept.length === patch.slots.length) return patch;
  const slots = pickSlots(patch.slots, kept);
  switch (patch.kind) {
    case 'values':
      return { ...patch, slots, cells: pickCells(patch.cells, kept) };
    case 'formulas':
      return { ...patch, slots, formulas: Array.from(kept, (i) => patch.formulas[i]) };
    case 'styles':
      return { ...patch, slots, styles: Array.from(kept, (i) => patch.styles[i]) };
    case 'rowFormats':
      return { ...patch, slots, formats: Array.from(kept, (i) => patch.formats[i]) };
    case 'removeRows':
    case 'resizeTable':
      return { ...patch, slots };
    case 'insertRows': {
      // Each row is placed after the one before it, so a row that followed an omitted one now follows that one's
      // predecessor.
      const previous = patch.previous.slice();
      for (let i = 1; i < previous.length; i++) {
        if (previous[i] === patch.slots[i - 1] && !isKept(previous[i])) previous[i] = previous[i - 1];
      }
      const rows = kept.map((index, i) => patch.rows[index] - (index - i));
      return { ...patch, slots, rows, previous: Int32Array.from(kept, (i) => previous[i]) };
    }
  }
}
