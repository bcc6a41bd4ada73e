import type { Effect, EffectType, Source } from '../../operations/define.js';
import { isFormatting } from '../../store/cell-style.js';
import type { Patch } from '../../store/patches/patch.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet, type Slot } from '../../store/rows/slots.js';
import { tablesOrUsedCells } from '../../store/tables/range-table.js';
import { ID_COLUMN, type Table } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import type { CellSets } from '../changes/cell-changes.js';
import type { ChangeSet } from '../changes/change-set.js';
import { lettersOf } from '../changes/describe.js';
import type { LooseChanges } from '../changes/loose-changes.js';
import type { SheetChanges } from '../changes/sheet-changes.js';
import type { TableChanges } from '../changes/table-changes.js';

type Found = [type: EffectType, columnIds: Iterable<string>, rowCount: number, rowIds?: () => RowId[]];

const columnIdsOf = (table: Table): string[] => table.columns.map(({ id }) => id);
const withColumns = (found: Found[]): Found[] => found.filter(([, columnIds]) => [...columnIds].length > 0);
const mostSlots = (sets: CellSets): number => Math.max(0, ...[...sets.values()].map(({ size }) => size));
const idsIn =
  ({ rowIds }: Table, ...sets: Iterable<Slot>[]): (() => RowId[]) =>
  () =>
    Array.from(SlotSet.of(...sets.map((slots) => Uint32Array.from(slots))), (slot) => rowIds.idOf(slot));

function* effectsInTable(changes: TableChanges): Generator<Found> {
  const { before, after, addedRows, removedRows, changedRows, cells, styledCells, updatedColumns } = changes;
  if (changes.isRedefined) yield ['grid.set_object', [], 0];
  if (!after) {
    // The cells that it leaves would escape every rule that names its columns.
    for (const type of ['grid.delete_column', 'grid.set_cell'] as const)
      if (before) yield [type, columnIdsOf(before), before.order.count, idsIn(before, before.order.slots)];
    return;
  }
  const rowCount = after.order.count;
  const updated = (test: (properties: readonly string[]) => boolean): string[] =>
    [...updatedColumns].filter(([, properties]) => test(properties)).map(([id]) => id);
  const recomputed = updated((properties) => properties.includes('formula'));
  const computedAnew = [...changes.addedColumns].filter((id) => changes.columnsAfter.get(id)?.formula);
  const formatted = updated((properties) => isFormatting(properties) || properties.includes('style'));
  const filled = [...changes.filledColumns].filter((id) => id !== ID_COLUMN);
  const changedIds = idsIn(after, recomputed.length > 0 ? after.order.slots : changedRows);
  const addedIds = idsIn(after, addedRows);

  if (before && removedRows.size > 0)
    yield ['grid.delete_row', columnIdsOf(before), removedRows.size, idsIn(before, removedRows)];
  if (addedRows.size > 0) yield ['grid.add_row', changes.filledColumns, addedRows.size, addedIds];
  if (changes.movedRows > 0) yield ['grid.move_row', [], changes.movedRows];
  yield* withColumns([
    ['grid.delete_column', changes.removedColumns, before?.order.count ?? 0],
    ['grid.add_column', changes.addedColumns, rowCount],
    ['grid.update_column', updated((properties) => !isFormatting(properties)), rowCount],
    ['grid.move_column', changes.movedColumns, 0],
    [
      'grid.set_cell',
      new Set([...cells.keys(), ...recomputed]),
      recomputed.length > 0 ? rowCount : changedRows.size,
      changedIds,
    ],
    ['grid.set_cell', filled, addedRows.size, addedIds],
    [
      'grid.set_formula',
      new Set([...changes.formulaColumns, ...recomputed, ...computedAnew]),
      changes.rowsAffected,
      idsIn(after, recomputed.length + computedAnew.length > 0 ? after.order.slots : changedRows, addedRows),
    ],
    [
      'grid.set_format',
      new Set([...styledCells.keys(), ...formatted]),
      mostSlots(styledCells) || rowCount,
      idsIn(after, ...styledCells.values()),
    ],
  ]);
}

/** Columns that are no table's go by their letters. */
function* looseEffects(loose: LooseChanges): Generator<Found> {
  const { before, after, patches, appendedRows, appendedColumns, movedColumns } = loose.sheet;
  const letters = (keys: Iterable<string>, sheet = after): string[] =>
    Array.from(new Set(keys), (key) => lettersOf(sheet, key));
  // A host that forbids new rows or columns in its table means a grid that doesn't grow.
  const isHosts = before.tables.some(({ origin }) => origin === 'declared');
  const addedRows = loose.addedRows.length + (isHosts && !loose.sheet.hasShifts ? appendedRows.size : 0);
  if (loose.removedRows.length > 0) yield ['grid.delete_row', [], loose.removedRows.length];
  if (addedRows > 0) yield ['grid.add_row', [], addedRows];
  if (loose.movedRows > 0) yield ['grid.move_row', [], loose.movedRows];
  yield* withColumns([
    ['grid.delete_column', letters(loose.removedColumns, before), before.order.count],
    ['grid.add_column', letters([...loose.addedColumns, ...(isHosts ? appendedColumns : [])]), after.order.count],
    ['grid.move_column', letters(loose.hasMovedColumns ? movedColumns : []), 0],
    ['grid.set_cell', letters(loose.cells.keys()), loose.changedRows.size],
    ['grid.set_formula', letters(loose.formulaColumns), loose.changedRows.size],
    [
      'grid.set_format',
      letters([...loose.styledCells.keys(), ...loose.formattedColumns]),
      mostSlots(loose.styledCells) || after.order.count,
    ],
  ]);
  const has = (...kinds: Patch['kind'][]): boolean => patches.some(({ kind }) => kinds.includes(kind));
  const stylesTable = patches.some((patch) => patch.kind === 'updateTable' && 'look' in patch.changes);
  if (stylesTable || has('rowFormats', 'sheetSettings')) yield ['grid.set_format', [], 0];
  if (before.name !== after.name || has('moveSheet')) yield ['grid.rename_sheet', [], 0];
  if (patches.some((patch) => patch.kind === 'object' && !patch.isFollowing)) yield ['grid.set_object', [], 0];
}

/** A sheet that comes or goes brings or takes its rows and columns, so a rule on those covers it too. */
function* effectsOfWholeSheet(verb: 'add' | 'delete', sheet: Sheet): Generator<Found> {
  const tables = tablesOrUsedCells(sheet);
  const [columnIds, rowCount] = [tables.flatMap(columnIdsOf), tables.reduce((sum, { order }) => sum + order.count, 0)];
  yield [`grid.${verb}_sheet`, columnIds, rowCount];
  if (columnIds.length > 0) yield [`grid.${verb}_column`, columnIds, rowCount];
  if (rowCount > 0)
    yield [`grid.${verb}_row`, columnIds, rowCount, () => tables.flatMap((table) => idsIn(table, table.order.slots)())];
}

/** What a change does, in the terms in which `authorize` is asked. */
export function effectsOf(changes: ChangeSet, source: Source): Effect[] {
  const on = (sheet: Sheet | undefined, found: Iterable<Found>): Effect[] =>
    Array.from(found, ([type, ids, rowCount, listRowIds]) => {
      let rowIds: RowId[] | undefined;
      return {
        type,
        source,
        sheet: sheet?.name ?? '',
        columnIds: [...ids],
        rowCount,
        // There may be millions, and most rules never look at them.
        get rowIds() {
          return (rowIds ??= listRowIds?.() ?? []);
        },
      };
    });
  const isOfWorkbook = ({ kind }: Patch): boolean => kind === 'name' || kind === 'title' || kind === 'workbookSettings';
  return [
    ...changes.removedSheets.flatMap((sheet) => on(sheet, effectsOfWholeSheet('delete', sheet))),
    ...changes.addedSheets.flatMap((sheet) => on(sheet, effectsOfWholeSheet('add', sheet))),
    ...changes.loose.flatMap((loose) =>
      on(loose.sheet.before, [
        ...loose.sheet.tables.flatMap((table) => [...effectsInTable(table)]),
        ...looseEffects(loose),
      ]),
    ),
    ...changes.patches.filter(isOfWorkbook).flatMap(() => on(undefined, [['grid.set_name', [], 0]])),
  ];
}

function overwritesFormulas({ cells, columnsBefore, updatedColumns, patches }: SheetChanges): boolean {
  const followed = patches.filter((patch) => patch.kind === 'formulas').filter(({ isFollowing }) => isFollowing);
  const overwritesCell = [...cells].some(([key, slots]) => {
    const formulas = columnsBefore.get(key)?.formulas;
    if (!formulas?.size) return false;
    const kept = SlotSet.of(...followed.flatMap((patch) => (patch.columnKey === key ? [patch.slots] : [])));
    return slots.toSlots().some((slot) => formulas.get(slot) && !kept.has(slot));
  });
  return overwritesCell || [...updatedColumns.values()].some((properties) => properties.includes('formula'));
}

/** Whether entries are cleared, or those of several rows replaced. Correcting one record and filling blanks are neither. */
function wipesValues({ cells, columnsBefore, columnsAfter }: SheetChanges): boolean {
  let corrected: Slot | undefined;
  return [...cells].some(([key, slots]) => {
    const [before, after] = [columnsBefore.get(key), columnsAfter.get(key)];
    return slots.toSlots().some((slot) => {
      const [was, is] = [before?.input.get(slot) ?? null, after?.input.get(slot) ?? null];
      if (was === null || was === is) return false;
      const isCleared = (is === null || is === '') && !after?.formulas.get(slot);
      return isCleared || (corrected ??= slot) !== slot;
    });
  });
}

/** Whether a change removes rows, columns, cells or sheets, overwrites formulas, or wipes values. */
export function isDestructive({ removedSheets, sheets, patches }: ChangeSet): boolean {
  return (
    removedSheets.length > 0 ||
    patches.some((patch) => patch.kind === 'shiftColumns' && patch.deleted) ||
    [...sheets.values()].some(
      (sheet) =>
        sheet.removedRows.size + sheet.removedColumns.size > 0 || overwritesFormulas(sheet) || wipesValues(sheet),
    )
  );
}
