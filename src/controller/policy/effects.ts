import type { EffectType, Source } from '../../operations/define.js';
import type { Sheet } from '../../store/workbook.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { Effect } from '../../operations/define.js';
import type { SheetChanges } from '../changes/sheet-changes.js';
import { isFormatting } from '../../store/cell-style.js';

type Found = [type: EffectType, columnIds: Iterable<string>, rowCount: number];

const columnIdsOf = (sheet: Sheet): string[] => sheet.columns.map(({ id }) => id);

function* effectsInSheet(changes: SheetChanges): Generator<Found> {
  const { before, after, addedRows, removedRows, changedRows, cells, styledCells, updatedColumns } = changes;
  const rowCount = after.order.count;
  const updated = (test: (fields: readonly string[]) => boolean): string[] =>
    [...updatedColumns].filter(([, fields]) => test(fields)).map(([id]) => id);
  const recomputed = updated((fields) => fields.includes('formula'));
  const computedAnew = [...changes.addedColumns].filter((id) => changes.columnsAfter.get(id)?.formula);
  const byColumn: Found[] = [
    ['grid.delete_column', changes.removedColumns, before.order.count],
    ['grid.add_column', changes.addedColumns, rowCount],
    ['grid.update_column', updated((fields) => !isFormatting(fields)), rowCount],
    ['grid.move_column', changes.movedColumns, 0],
    ['grid.set_cell', new Set([...cells.keys(), ...recomputed]), recomputed.length > 0 ? rowCount : changedRows.size],
    ['grid.set_formula', new Set([...changes.formulaColumns, ...recomputed, ...computedAnew]), changes.rowsAffected],
    [
      'grid.set_format',
      new Set([...styledCells.keys(), ...updated((fields) => isFormatting(fields) || fields.includes('style'))]),
      Math.max(0, ...[...styledCells.values()].map(({ size }) => size)) || rowCount,
    ],
  ];
  if (removedRows.size > 0) yield ['grid.delete_row', columnIdsOf(before), removedRows.size];
  if (addedRows.size > 0) yield ['grid.add_row', changes.filledColumns, addedRows.size];
  if (changes.movedRows > 0) yield ['grid.move_row', [], changes.movedRows];
  yield* byColumn.filter(([, columnIds]) => [...columnIds].length > 0);
  if (before.name !== after.name) yield ['grid.rename_sheet', [], 0];
}

/** A sheet that comes or goes brings or takes its rows and columns, so a rule on those covers it too. */
function* effectsOfWholeSheet(verb: 'add' | 'delete', sheet: Sheet): Generator<Found> {
  const [columnIds, rowCount] = [columnIdsOf(sheet), sheet.order.count];
  yield [`grid.${verb}_sheet`, columnIds, rowCount];
  if (columnIds.length > 0) yield [`grid.${verb}_column`, columnIds, rowCount];
  if (rowCount > 0) yield [`grid.${verb}_row`, columnIds, rowCount];
}

/** What a change does, in the terms in which `authorize` is asked. */
export function effectsOf(changes: ChangeSet, source: Source): Effect[] {
  const on = (sheet: Sheet | undefined, found: Iterable<Found>): Effect[] =>
    Array.from(found, ([type, ids, rowCount]) => ({
      type,
      source,
      sheet: sheet?.name ?? '',
      columnIds: [...ids],
      rowCount,
    }));
  return [
    ...changes.removedSheets.flatMap((sheet) => on(sheet, effectsOfWholeSheet('delete', sheet))),
    ...changes.addedSheets.flatMap((sheet) => on(sheet, effectsOfWholeSheet('add', sheet))),
    ...[...changes.sheets.values()].flatMap((sheet) => on(sheet.before, effectsInSheet(sheet))),
    ...changes.patches.flatMap((patch) => {
      if (patch.kind === 'object') return on(changes.sheets.get(patch.sheetId)?.before, [['grid.set_object', [], 0]]);
      return patch.kind === 'name' || patch.kind === 'title' ? on(undefined, [['grid.set_name', [], 0]]) : [];
    }),
  ];
}

function overwritesFormulas({ cells, columnsBefore, updatedColumns }: SheetChanges): boolean {
  const overwritesCell = [...cells].some(([id, slots]) => {
    const formulas = columnsBefore.get(id)?.formulas;
    return formulas !== undefined && formulas.size > 0 && slots.toSlots().some((slot) => formulas.get(slot));
  });
  return overwritesCell || [...updatedColumns.values()].some((fields) => fields.includes('formula'));
}

/** Whether a change removes rows, columns or sheets, or overwrites formulas. */
export function isDestructive({ removedSheets, sheets }: ChangeSet): boolean {
  return (
    removedSheets.length > 0 ||
    [...sheets.values()].some(
      (sheet) => sheet.removedRows.size + sheet.removedColumns.size > 0 || overwritesFormulas(sheet),
    )
  );
}
