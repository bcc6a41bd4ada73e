import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { rowId } from '../../operations/input/fields.js';
import { isRecord } from '../../operations/input/lenient.js';
import { parseInput } from '../../operations/input/parse.js';
import { findColumn, requireSheet } from '../../store/lookup.js';
import { narrowPatch } from '../../store/patches/narrow.js';
import { isCellPatch, isShift, type Patch } from '../../store/patches/patch.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet } from '../../store/rows/slots.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { tablesOf } from '../../store/tables/table.js';
import { columnIndexOf } from '../../values/address.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { SheetChanges } from '../changes/sheet-changes.js';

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

export interface Partition {
  readonly inside: PatchFilter;
  readonly outside: PatchFilter;
}

/** An id names a record of whichever table the changes touch it in, else a row of the sheet. */
function slotsOf({ after, tables }: SheetChanges, rowIds: readonly RowId[]): SlotSet {
  const slots = new SlotSet();
  const moved = tables.filter((table) => table.after?.def.idSlots);
  for (const id of rowIds) {
    const inTables = moved.flatMap(({ after: table, changedRows }) => {
      const slot = table?.rowIds.slotOf(id) ?? -1;
      return slot >= 0 && changedRows.has(slot) ? slot : [];
    });
    const slot = inTables.at(0) ?? after.rowIds.slotOf(id);
    if (slot < 0)
      fail('not_found', `No row has the id ${quote(id)}. The draft's changes() lists the rows that it touches.`);
    if (after.rowIds.repeated.has(String(id)))
      fail('conflict', `Several rows have the id ${quote(id)}. Accept or reject them together.`);
    slots.add(slot);
  }
  return slots;
}

/** The key of a column that is named by id, header or letters. */
function keyOf({ before, after }: SheetChanges, name: string): string {
  const columns = [after, before].flatMap((sheet) =>
    [mainTableOf(sheet), ...tablesOf(sheet)].flatMap((table) => table.columns),
  );
  const column =
    findColumn(columns, name) ?? (/^[A-Z]{1,3}$/.test(name) ? after.columns.at(columnIndexOf(name)) : undefined);
  return column?.key ?? fail('not_found', `There is no column ${quote(name)} in the changes.`);
}

/** Leaving out some of a shift would put the cells that were written after it in the wrong places. */
function checkDivisible({ patches }: SheetChanges): void {
  const shifts = patches.filter(isShift);
  if (shifts.length === 0) return;
  const bands = new Set(
    shifts.map((patch) =>
      patch.kind === 'shiftColumns' || patch.kind === 'orderRows' ? '' : JSON.stringify(patch.within),
    ),
  );
  const band = shifts[0].kind === 'shiftColumns' ? undefined : shifts[0].within;
  const isOutside = (patch: Patch): boolean => isCellPatch(patch) && !band?.columnKeys.includes(patch.columnKey);
  if (bands.size > 1 || bands.has('') || patches.some(isOutside)) {
    fail('conflict', 'These changes shift cells and build on that, so they can only be accepted or rejected together.');
  }
}

/**
 * Splits changes into a subset and the rest. A column that is added, retyped or given a formula goes whole, with all of
 * its cells: when rows are accepted it goes with them, since the rows' new values may need it.
 */
export function partition(
  changes: ChangeSet,
  subset: ChangeSubset,
  activeSheetId: string,
  purpose: 'accept' | 'reject',
): Partition {
  const named = subset.sheet === undefined ? undefined : requireSheet(changes.after, subset.sheet).id;
  const inSheet = changes.sheets.get(
    named ?? (changes.sheets.size === 1 ? [...changes.sheets.keys()][0] : activeSheetId),
  );
  if (!inSheet) fail('invalid_argument', 'That sheet has no changed rows. A new sheet is accepted or rejected whole.');
  checkDivisible(inSheet);
  const { after, addedColumns, updatedColumns, appendedRows, appendedColumns } = inSheet;

  const rows = slotsOf(inSheet, subset.rowIds ?? []);
  const redefined = [...updatedColumns].flatMap(([key, properties]) =>
    properties.includes('type') || properties.includes('formula') ? key : [],
  );
  const whole = new Set([...addedColumns, ...redefined]);
  const chosen = new Set([
    ...(purpose === 'accept' && rows.size > 0 ? whole : []),
    ...(subset.columnIds ?? []).map((name) => keyOf(inSheet, name)),
  ]);
  // A new name and the header cell that shows it go together.
  const headerRows = new Map(tablesOf(after).flatMap(({ id, def }) => (def.hasHeader ? [[id, def.above]] : [])));
  const isHeaderChosen = (key: string, tableId: string): boolean =>
    chosen.has(key) || rows.has(headerRows.get(tableId) ?? -1);

  const side =
    (wanted: boolean) =>
    (patch: Patch): Patch | [] => {
      const keepIf = (isInside: boolean): Patch | [] => (isInside === wanted ? patch : []);
      if (!('sheetId' in patch) || patch.sheetId !== after.id) return keepIf(false);
      switch (patch.kind) {
        case 'updateField':
          return keepIf(
            'header' in patch.changes ? isHeaderChosen(patch.columnKey, patch.tableId) : chosen.has(patch.columnKey),
          );
        case 'formatColumn':
        case 'field':
          return keepIf(chosen.has(patch.columnKey));
        case 'values':
        case 'formulas':
        case 'styles':
          if (whole.has(patch.columnKey) || chosen.has(patch.columnKey)) return keepIf(chosen.has(patch.columnKey));
          return narrowPatch(patch, (slot) => rows.has(slot) === wanted);
        case 'removeColumns':
          return { ...patch, columnKeys: patch.columnKeys.filter((key) => chosen.has(key) === wanted) };
        case 'addColumns': {
          // Blank rows and columns past the edge go to both sides, so that every cell keeps its address.
          const isKept = (_: unknown, i: number): boolean =>
            appendedColumns.has(patch.columns[i].key) || chosen.has(patch.columns[i].key) === wanted;
          return patch.columns.some(isKept)
            ? { ...patch, columns: patch.columns.filter(isKept), places: patch.places.filter(isKept) }
            : [];
        }
        case 'insertRows':
        case 'removeRows':
        case 'rowFormats':
        case 'resizeTable':
          return narrowPatch(
            patch,
            (slot) => rows.has(slot) === wanted || (patch.kind === 'insertRows' && appendedRows.has(slot)),
          );
        default:
          return keepIf(false);
      }
    };
  return { inside: (patches) => patches.flatMap(side(true)), outside: (patches) => patches.flatMap(side(false)) };
}
