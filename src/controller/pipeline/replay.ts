import { beginEdit } from '../../formula/edit.js';
import { convertValue } from '../../operations/columns/retype.js';
import { settle } from '../../operations/settle.js';
import type { Edit } from '../../store/edit.js';
import { columnIn, tableById } from '../../store/lookup.js';
import { narrowPatch } from '../../store/patches/narrow.js';
import { isShift, type Patch, type ValuesPatch } from '../../store/patches/patch.js';
import { filterSlots } from '../../store/rows/slots.js';
import { mapCells } from '../../store/vectors/cells.js';
import type { SheetColumn, Workbook } from '../../store/workbook.js';
import { beginWithShifts, editTowards } from '../changes/shifts.js';

/** A settled edit that applies patches to a version. */
export function replay(workbook: Workbook, patches: readonly Patch[]): Edit {
  const edit = beginEdit(workbook);
  edit.applyAll(patches);
  settle(edit);
  return edit;
}

/** The patches that convert what only the fork holds, in the columns that an edit gives another type. */
function conversions(fork: Workbook, base: Workbook, patches: readonly Patch[]): Patch[] {
  return patches.flatMap((patch): Patch | [] => {
    if (patch.kind !== 'updateField' || !patch.changes.type) return [];
    const [{ sheetId, columnKey, tableId }, type] = [patch, patch.changes.type];
    const [ours, theirs, table] = [columnIn(fork, patch), columnIn(base, patch), tableById(fork, tableId)];
    const field = ours?.fields[tableId];
    if (!ours || !theirs || !field || !table) return [];
    const slots = filterSlots(
      table.order.present(theirs.input.changedSlots(ours.input)),
      (slot) => ours.input.get(slot) !== null,
    );
    const cells = mapCells(ours.input.gather(slots), (value) => convertValue(value, field.type, type, fork.locale));
    return { kind: 'values', sheetId, columnKey, slots, cells };
  });
}

/** Entered values as the fork's columns hold them. Where the two differ on a column's type, they are converted: a date is no number. */
function converted(patch: ValuesPatch, fork: Workbook, { base, workbook }: Edit): Patch[] {
  const fieldsIn = (version: Workbook): SheetColumn['fields'] => columnIn(version, patch)?.fields ?? {};
  const conversions = Object.entries(fieldsIn(fork)).flatMap(([tableId, { type: to }]) => {
    const [was, from] = [base, workbook].map((version) => fieldsIn(version)[tableId]?.type);
    if (!from || from === to || from !== was) return [];
    const records = narrowPatch(patch, (slot) => tableById(workbook, tableId)?.order.has(slot) === true) as ValuesPatch;
    return { ...records, cells: mapCells(records.cells, (value) => convertValue(value, from, to, fork.locale)) };
  });
  return [patch, ...conversions];
}

/** The same edit, as it would be had the fork's shifts been made before it. */
function afterShifts(edit: Edit, structure: readonly Patch[]): Edit {
  const [from, to] = [edit.base, edit.workbook].map((version) => beginWithShifts(version, structure).workbook);
  return editTowards(from, to, edit.patches);
}

/** Makes an edit on a fork too. `structure` is what the fork has itself done to rows, columns and tables. */
export function replayOnFork(fork: Workbook, made: Edit, structure: readonly Patch[]): Edit {
  const edit = structure.some(isShift) ? afterShifts(made, structure) : made;
  const merged = beginEdit(fork);
  merged.applyAll(conversions(fork, edit.base, edit.patches));
  merged.applyAll(edit.patches.flatMap((patch) => (patch.kind === 'values' ? converted(patch, fork, edit) : patch)));
  settle(merged);
  return merged;
}
