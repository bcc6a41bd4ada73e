import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { rowId } from '../../operations/input/fields.js';
import { isRecord } from '../../operations/input/lenient.js';
import { parseInput } from '../../operations/input/parse.js';
import { findColumn, requireSheet } from '../../store/lookup.js';
import { narrowPatch } from '../../store/patches/narrow.js';
import {
  isCellPatch,
  isShift,
  type AddColumnsPatch,
  type Patch,
  type RemoveColumnsPatch,
} from '../../store/patches/patch.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet, filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { tablesOf } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { SheetColumn } from '../../store/workbook.js';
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
export function isDivisible({ patches }: SheetChanges): boolean {
  const shifts = patches.filter(isShift);
  if (shifts.length === 0) return true;
  const bands = new Set(
    shifts.map((patch) =>
      patch.kind === 'shiftColumns' || patch.kind === 'orderRows' ? '' : JSON.stringify(patch.within),
    ),
  );
  const band = shifts[0].kind === 'shiftColumns' ? undefined : shifts[0].within;
  const isOutside = (patch: Patch): boolean => isCellPatch(patch) && !band?.columnKeys.includes(patch.columnKey);
  return bands.size === 1 && !bands.has('') && !patches.some(isOutside);
}

/** The part of a patch that concerns the columns which pass a test. */
export function withColumnsWhere(
  patch: AddColumnsPatch | RemoveColumnsPatch,
  isKept: (key: string) => boolean,
): Patch[] {
  if (patch.kind === 'removeColumns') return [{ ...patch, columnKeys: patch.columnKeys.filter(isKept) }];
  const isAt = (_: unknown, i: number): boolean => isKept(patch.columns[i].key);
  const columns = patch.columns.filter(isAt);
  return columns.length > 0 ? [{ ...patch, columns, places: patch.places.filter(isAt) }] : [];
}

/** A new column without its cells in some rows. */
function blankedAt(column: SheetColumn, slots: Slots): SheetColumn {
  const input = column.input.with(slots, repeatCell(null, slots.length));
  return {
    ...column,
    input,
    values: input,
    formulas: column.formulas.with(slots, []),
    styles: column.styles.with(slots, []),
  };
}

/** The keys of the columns that get a type or a formula, which holds for all of their records or for none. */
function redefinedColumns({ updatedColumns, addedColumns, columnsAfter }: SheetChanges): Set<string> {
  const updated = [...updatedColumns].filter(
    ([, properties]) => properties.includes('type') || properties.includes('formula'),
  );
  const isComputed = (key: string): boolean =>
    Object.values(columnsAfter.get(key)?.fields ?? {}).some(({ formula }) => formula);
  return new Set([...updated.map(([key]) => key), ...[...addedColumns].filter(isComputed)]);
}

/** Refuses a choice of rows whose changes can't be parted from those of the other rows. */
function checkSeparable(
  changes: SheetChanges,
  rows: SlotSet,
  redefined: readonly string[],
  purpose: 'accept' | 'reject',
): void {
  const { addedRows, removedRows, changedRows, cells, updatedColumns, columnsAfter, movedRows } = changes;
  // A row that goes, or never comes, needs no column.
  const slots = filterSlots(rows.toSlots(), (slot) => !(purpose === 'accept' ? removedRows : addedRows).has(slot));
  for (const key of redefined) {
    const isRetyped = updatedColumns.get(key)?.includes('formula') === false;
    const isMet = (slot: Slot): boolean =>
      !removedRows.has(slot) && (!isRetyped || addedRows.has(slot) || cells.get(key)?.has(slot) === true);
    if (!slots.some(isMet)) continue;
    const [{ id, header }] = Object.values(columnsAfter.get(key)?.fields ?? {});
    const message = `The column ${quote(header)} gets a new ${isRetyped ? 'type' : 'formula'}, which holds for every row. Accept or reject these changes together.`;
    fail('conflict', message, { columnIds: [id] });
  }
  const hasOwnChange = (slot: Slot): boolean => [addedRows, removedRows, changedRows].some((set) => set.has(slot));
  if (movedRows > 0 && !slots.every(hasOwnChange))
    fail('conflict', 'Rows change places with each other, so their order can only be accepted or rejected as a whole.');
}

/** Splits changes into a subset and the rest, or refuses if that can't be done exactly. */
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
  if (!isDivisible(inSheet))
    fail('conflict', 'These changes shift cells and build on that, so they can only be accepted or rejected together.');
  const { after, addedColumns, appendedRows, appendedColumns } = inSheet;

  const rows = slotsOf(inSheet, subset.rowIds ?? []);
  const chosen = new Set((subset.columnIds ?? []).map((name) => keyOf(inSheet, name)));
  const whole = redefinedColumns(inSheet);
  checkSeparable(
    inSheet,
    rows,
    [...whole].filter((key) => !chosen.has(key)),
    purpose,
  );
  // An accepted row brings the new columns that it has cells in, and leaves their other cells waiting.
  const staying = after.order.present(rows.toSlots());
  const isNeeded = (key: string): boolean =>
    purpose === 'accept' && staying.length > 0 && !whole.has(key) && !chosen.has(key);
  const brought = new Set([...addedColumns].filter(isNeeded));
  // A new name and the header cell that shows it go together.
  const headerRows = new Map(tablesOf(after).flatMap(({ id, def }) => (def.hasHeader ? [[id, def.above]] : [])));
  const isHeaderChosen = (key: string, tableId: string): boolean =>
    chosen.has(key) || brought.has(key) || rows.has(headerRows.get(tableId) ?? -1);
  const isCellChosen = (key: string, slot: Slot): boolean =>
    rows.has(slot) || (brought.has(key) && [...headerRows.values()].includes(slot));
  const withCellsOn = (wanted: boolean, column: SheetColumn): SheetColumn =>
    addedColumns.has(column.key) && !whole.has(column.key) && !chosen.has(column.key)
      ? blankedAt(
          column,
          filterSlots(after.order.slots, (slot) => isCellChosen(column.key, slot) !== wanted),
        )
      : column;
  const isColumnInside = (key: string): boolean => chosen.has(key) || brought.has(key);

  const side =
    (wanted: boolean) =>
    (patch: Patch): Patch | Patch[] => {
      const keepIf = (isInside: boolean): Patch | [] => (isInside === wanted ? patch : []);
      if (!('sheetId' in patch) || patch.sheetId !== after.id) return keepIf(false);
      switch (patch.kind) {
        case 'updateField':
          return keepIf(
            'header' in patch.changes
              ? isHeaderChosen(patch.columnKey, patch.tableId)
              : isColumnInside(patch.columnKey),
          );
        case 'formatColumn':
        case 'field':
          return keepIf(isColumnInside(patch.columnKey));
        case 'values':
        case 'formulas':
        case 'styles':
          if (whole.has(patch.columnKey) || chosen.has(patch.columnKey)) return keepIf(chosen.has(patch.columnKey));
          return narrowPatch(patch, (slot) => isCellChosen(patch.columnKey, slot) === wanted);
        case 'removeColumns':
          return withColumnsWhere(patch, (key) => isColumnInside(key) === wanted);
        case 'addColumns': {
          const columns = patch.columns.map((column) => withCellsOn(wanted, column));
          // Blank rows and columns past the edge go to both sides, so that every cell keeps its address.
          return withColumnsWhere(
            { ...patch, columns },
            (key) => appendedColumns.has(key) || isColumnInside(key) === wanted,
          );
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
