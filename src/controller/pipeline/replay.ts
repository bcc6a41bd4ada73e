import { beginEdit } from '../../formula/edit.js';
import { convertValue } from '../../operations/columns/retype.js';
import { settle } from '../../operations/settle.js';
import type { Edit } from '../../store/edit.js';
import { columnById, sheetById } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import { filterSlots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { mapCells } from '../../store/vectors/cells.js';
import type { Workbook } from '../../store/workbook.js';

/** A settled edit that applies patches to a version. */
export function replay(workbook: Workbook, patches: readonly Patch[]): Edit {
  const edit = beginEdit(workbook);
  edit.applyAll(patches);
  settle(edit);
  return edit;
}

/** The column that a patch names, as a version has it. */
export function columnIn(
  workbook: Workbook,
  { sheetId, columnId }: { sheetId: string; columnId: string },
): Column | undefined {
  const sheet = sheetById(workbook, sheetId);
  return sheet && columnById(sheet, columnId);
}

/** The patches that convert what only the fork holds, in the columns that an edit gives another type. */
function conversions(fork: Workbook, { base, patches }: Edit): Patch[] {
  return patches.flatMap((patch): Patch | [] => {
    if (patch.kind !== 'updateColumn' || !patch.changes.type) return [];
    const {
      sheetId,
      columnId,
      changes: { type },
    } = patch;
    const [ours, theirs] = [columnIn(fork, patch), columnIn(base, patch)];
    if (!ours || !theirs) return [];
    const slots = filterSlots(theirs.input.changedSlots(ours.input), (slot) => ours.input.get(slot) !== null);
    const cells = mapCells(ours.input.gather(slots), (value) => convertValue(value, ours.type, type, fork.locale));
    return { kind: 'values', sheetId, columnId, slots, cells };
  });
}

/** Makes an edit on a fork too. Where the two differ on a column's type, values are converted: a date is no number. */
export function replayOnFork(fork: Workbook, edit: Edit): Edit {
  const converted = edit.patches.map((patch) => {
    if (patch.kind !== 'values') return patch;
    const [was, from, to] = [edit.base, edit.workbook, fork].map((version) => columnIn(version, patch)?.type);
    if (!from || !to || from === to || from !== was) return patch;
    return { ...patch, cells: mapCells(patch.cells, (value) => convertValue(value, from, to, fork.locale)) };
  });
  return replay(fork, [...conversions(fork, edit), ...converted]);
}
