import { fail } from '../../base/failure.js';
import { beginEdit } from '../../formula/edit.js';
import { convertValue } from '../../operations/columns/retype.js';
import { settle } from '../../operations/settle.js';
import type { Edit } from '../../store/edit.js';
import { columnIn, sheetById, tableById } from '../../store/lookup.js';
import { applyPatch } from '../../store/patches/apply.js';
import { narrowPatch } from '../../store/patches/narrow.js';
import { isShift, type FormulasPatch, type Patch, type ValuesPatch } from '../../store/patches/patch.js';
import { filterSlots } from '../../store/rows/slots.js';
import { mapCells, repeatCell } from '../../store/vectors/cells.js';
import type { SheetColumn, Workbook } from '../../store/workbook.js';
import { beginWithShifts, clashingShift, editTowards } from '../changes/shifts.js';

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

/** An edit's base with an unlikely number in each cell that it enters, so that a comparison finds every entry. */
function withEntriesMarked({ base, patches }: Edit): Workbook {
  if (patches.some(isShift)) return base;
  const marks = patches
    .filter((patch) => patch.kind === 'values' || patch.kind === 'formulas')
    .map(({ sheetId, columnKey, slots }): Patch => {
      const present = sheetById(base, sheetId)?.order.present(slots) ?? slots;
      return {
        kind: 'values',
        sheetId,
        columnKey,
        slots: present,
        cells: repeatCell(-Number.MAX_VALUE, present.length),
      };
    });
  return marks.reduce((workbook, mark) => applyPatch(workbook, mark).result, base);
}

/** The same edit, as it would be had the fork's shifts been made before it. */
function afterShifts(edit: Edit, structure: readonly Patch[]): Edit {
  if (clashingShift(structure, edit.patches)) fail('conflict', 'Both sides have shifted the same rows.');
  const [from, to] = [withEntriesMarked(edit), edit.workbook].map(
    (version) => beginWithShifts(version, structure).workbook,
  );
  return editTowards(from, to, edit.patches);
}

/** A formula takes the place of a value that only the fork holds, too, unless it merely follows another change. */
function overValues(patch: FormulasPatch, fork: Workbook): Patch[] {
  const { sheetId, columnKey, formulas } = patch;
  if (patch.isFollowing) return [narrowPatch(patch, (slot) => columnIn(fork, patch)?.input.get(slot) === null)];
  const input = columnIn(fork, patch)?.input;
  const slots = filterSlots(patch.slots, (slot, i) => formulas[i] !== undefined && input?.get(slot) !== null);
  return [{ kind: 'values', sheetId, columnKey, slots, cells: repeatCell(null, slots.length) }, patch];
}

/** Makes an edit on a fork too. `structure` is what the fork has itself done to rows, columns and tables. */
export function replayOnFork(fork: Workbook, made: Edit, structure: readonly Patch[]): Edit {
  const edit = structure.some(isShift) ? afterShifts(made, structure) : made;
  const merged = beginEdit(fork);
  merged.applyAll(conversions(fork, edit.base, edit.patches));
  merged.applyAll(
    edit.patches.flatMap((patch) =>
      patch.kind === 'values'
        ? converted(patch, fork, edit)
        : patch.kind === 'formulas'
          ? overValues(patch, fork)
          : patch,
    ),
  );
  settle(merged);
  return merged;
}
