// A shift moves cells to other slots, so two versions can be compared slot by slot only once both have had it.

import { unlessRefused } from '../../base/failure.js';
import { isSameList } from '../../base/same.js';
import { beginEdit } from '../../formula/edit.js';
import type { Edit } from '../../store/edit.js';
import { eraseCells } from '../../store/edits.js';
import { isRowPatch, isShift, type Patch } from '../../store/patches/patch.js';
import { transformTo } from '../../store/patches/transform.js';
import type { Workbook } from '../../store/workbook.js';

const STRUCTURE: readonly Patch['kind'][] = [
  'insertRows',
  'removeRows',
  'orderRows',
  'addColumns',
  'removeColumns',
  'orderColumns',
  'shiftColumns',
  'field',
  'table',
  'updateTable',
  'resizeTable',
];

export const isStructural = ({ kind }: Patch): boolean => STRUCTURE.includes(kind);

/** The shifts among some patches, with the changes of structure that lead up to them. */
export function shiftsAmong(patches: readonly Patch[]): Patch[] {
  const lastShifts = new Map<string, number>();
  patches.forEach((patch, i) => isShift(patch) && lastShifts.set(patch.sheetId, i));
  return patches.filter(
    (patch, i) => isStructural(patch) && 'sheetId' in patch && i <= (lastShifts.get(patch.sheetId) ?? -1),
  );
}

/** The keys of the columns in which a patch shifts rows. */
export const bandOf = (patch: Patch | undefined): readonly string[] =>
  (patch && isRowPatch(patch) && patch.within?.columnKeys) || [];

/** The first of our patches that shifts rows in other columns of a sheet than one of theirs does. */
export function clashingShift(ours: readonly Patch[], theirs: readonly Patch[]): Patch | undefined {
  const [own, others] = [ours, theirs].map((patches) => patches.filter(isRowPatch).filter(({ within }) => within));
  return own.find((a) => others.some((b) => a.sheetId === b.sheetId && !isSameList(bandOf(a), bandOf(b))));
}

/** An edit that has made the shifts among some patches. If they no longer fit the workbook, it has made none. */
export function beginWithShifts(workbook: Workbook, patches: readonly Patch[]): Edit {
  const edit = beginEdit(workbook);
  const shifted = unlessRefused(() => {
    for (const patch of shiftsAmong(patches)) {
      if (patch.kind === 'shiftColumns') {
        for (const columnKey of patch.deleted ?? []) eraseCells(edit, { ...patch, columnKey });
      }
      edit.apply(patch);
    }
    return edit;
  });
  return shifted ?? beginEdit(workbook);
}

/** The edit that turns a workbook into `target`, which was reached from it or from an earlier version by `patches`. */
export function editTowards(workbook: Workbook, target: Workbook, patches: readonly Patch[]): Edit {
  const edit = beginWithShifts(workbook, patches);
  transformTo(edit, target);
  return edit;
}

/** A workbook with each cell in the slot that the patches' shifts of rows move it to. Its formulas keep their results. */
export function inShiftedSlots(workbook: Workbook, patches: readonly Patch[]): Workbook {
  const ofRows = patches.filter(({ kind }) => kind !== 'shiftColumns' && kind !== 'removeColumns' && kind !== 'field');
  return ofRows.some(isShift) ? beginWithShifts(workbook, ofRows).workbook : workbook;
}
