import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { rowId } from '../../operations/input/fields.js';
import { parseInput } from '../../operations/input/parse.js';
import { isRecord } from '../../operations/input/lenient.js';
import { narrowPatch } from '../../store/patches/narrow.js';
import { isCellPatch, type Patch } from '../../store/patches/patch.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet } from '../../store/rows/slots.js';
import { requireSheet } from '../../store/lookup.js';
import { findColumn } from '../../store/lookup.js';
import type { Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';

/** Some of the changes that await approval. */
export interface ChangeSubset {
  readonly rowIds?: readonly RowId[];
  /** Columns whose addition, removal or redefinition is meant. */
  readonly columnIds?: readonly string[];
  /** The sheet that the ids belong to, if it isn't the active one. */
  readonly sheet?: string;
}

const subsetSchema = v.strictObject({
  rowIds: v.optional(v.array(rowId)),
  columnIds: v.optional(v.array(v.string())),
  sheet: v.optional(v.string()),
});

/** Checks what a host gave as a subset, since a misspelt one would otherwise stand for all of the changes. */
export function readSubset(given: unknown): ChangeSubset {
  // A handler such as `onclick = draft.accept` is given the event.
  if (given === undefined || given === null || (typeof given === 'object' && 'preventDefault' in given)) return {};
  if (!isRecord(given)) fail('invalid_argument', 'Name a subset of the changes as { rowIds } or { columnIds }.');
  return parseInput(subsetSchema, given);
}

/** Keeps the patches on one side of a {@link ChangeSubset}. */
export type PatchFilter = (patches: readonly Patch[]) => Patch[];

function slotsOf({ rowIds: ids }: Sheet, rowIds: readonly RowId[]): SlotSet {
  const slots = new SlotSet();
  for (const id of rowIds) {
    const slot = ids.slotOf(id);
    if (slot < 0)
      fail('not_found', `No row has the id ${quote(id)}. The draft's changes() lists the rows that it touches.`);
    if (ids.repeated.has(String(id)))
      fail('conflict', `Several rows have the id ${quote(id)}. Accept or reject them together.`);
    slots.add(slot);
  }
  return slots;
}

/**
 * Divides changes into a subset and the rest. A change to a column goes whole, with all of its cells: when rows are
 * accepted, added and redefined columns go with them, since the rows' new values may need them.
 */
export function partition(
  changes: ChangeSet,
  subset: ChangeSubset,
  activeSheetId: string,
  purpose: 'accept' | 'reject',
): { inside: PatchFilter; outside: PatchFilter } {
  const named = subset.sheet === undefined ? undefined : requireSheet(changes.after, subset.sheet).id;
  const inSheet = changes.sheets.get(
    named ?? (changes.sheets.size === 1 ? [...changes.sheets.keys()][0] : activeSheetId),
  );
  if (!inSheet) fail('invalid_argument', 'That sheet has no changed rows. A new sheet is accepted or rejected whole.');
  const { before, after, addedColumns, updatedColumns } = inSheet;
  const rows = slotsOf(after, subset.rowIds ?? []);
  const reshaped = new Set([...addedColumns, ...updatedColumns.keys()]);
  const chosen = new Set(purpose === 'accept' && rows.size > 0 ? reshaped : []);
  for (const name of subset.columnIds ?? []) {
    const column = findColumn([...after.columns, ...before.columns], name);
    chosen.add(column?.id ?? fail('not_found', `There is no column ${quote(name)} in the changes.`));
  }
  const side =
    (wanted: boolean): PatchFilter =>
    (patches) =>
      patches.flatMap((patch): Patch | [] => {
        const keepIf = (isInside: boolean): Patch | [] => (isInside === wanted ? patch : []);
        if (!('sheetId' in patch) || patch.sheetId !== after.id) return keepIf(false);
        if (
          patch.kind === 'updateColumn' ||
          (isCellPatch(patch) && (reshaped.has(patch.columnId) || chosen.has(patch.columnId)))
        ) {
          return keepIf(chosen.has(patch.columnId));
        }
        if (patch.kind === 'removeColumns')
          return { ...patch, columnIds: patch.columnIds.filter((id) => chosen.has(id) === wanted) };
        if (patch.kind === 'addColumns') {
          const isKept = (_: unknown, i: number): boolean => chosen.has(patch.columns[i].id) === wanted;
          return patch.columns.some(isKept)
            ? { ...patch, columns: patch.columns.filter(isKept), places: patch.places.filter(isKept) }
            : [];
        }
        if (isCellPatch(patch) || patch.kind === 'insertRows' || patch.kind === 'removeRows') {
          return narrowPatch(patch, (slot) => rows.has(slot) === wanted);
        }
        return keepIf(false);
      });
  return { inside: side(true), outside: side(false) };
}
