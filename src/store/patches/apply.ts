import { LIMITS, checkLimit } from '../../base/limits.js';
import { foldCase } from '../../values/compare.js';
import { sheetById } from '../lookup.js';
import { tablesOf } from '../tables/table.js';
import {
  indexOfKey,
  withColumn,
  withSheet,
  type Field,
  type NamedFormula,
  type Sheet,
  type SheetColumn,
  type Workbook,
} from '../workbook.js';
import { applyCellPatch } from './apply-cells.js';
import { applyColumnPatch } from './apply-columns.js';
import { resizeTable, spareColumns, spareRows, tablesAfterAppending } from './apply-growth.js';
import { applyObjectPatches } from './apply-objects.js';
import { applyRowPatch } from './apply-rows.js';
import { keepAddresses, shiftColumns } from './apply-shifts.js';
import { keepBounds } from './keep-bounds.js';
import {
  isCellPatch,
  type AddSheetPatch,
  type MoveSheetPatch,
  type Patch,
  type Patched,
  type RemoveSheetPatch,
  type RowPatch,
} from './patch.js';

type SheetPatch = Exclude<Extract<Patch, { sheetId: string }>, AddSheetPatch | RemoveSheetPatch | MoveSheetPatch>;

/** Refuses a sheet of this size if it is past a limit. */
export function checkSheetSize(rows: number, columns: number, cells = 0): void {
  checkLimit('rowsInSheet', rows, 'Split the data over several sheets, or keep it in a database.');
  checkLimit('columnsInSheet', columns);
  checkLimit('cellsInSheet', cells, 'Leave out some rows or columns.');
}

/** Blank stretches of a column count for nothing, which is worth finding out only near the limit. */
function checked(sheet: Sheet): Sheet {
  const { order, columns } = sheet;
  const computed = (): number =>
    tablesOf(sheet).reduce(
      (sum, table) => sum + table.order.count * table.columns.filter(({ formula }) => formula).length,
      0,
    );
  const entered = (): number => columns.reduce((sum, { input }) => sum + Math.min(order.count, input.capacity), 0);
  checkSheetSize(
    order.count,
    columns.length,
    order.count * columns.length > LIMITS.cellsInSheet ? entered() + computed() : 0,
  );
  return sheet;
}

/** The list with `item` in place of the one at `at`, or added at `index` if there is none; no item removes it. */
function replacing<T>(list: readonly T[], at: number, item: T | undefined, index = list.length): T[] {
  const result = [...list];
  result.splice(at < 0 ? index : at, at < 0 ? 0 : 1, ...(item === undefined ? [] : [item]));
  return result;
}

/** A thing with some properties changed, and the patch with the values that those had. */
function updated<T extends object>(thing: T, patch: Extract<Patch, { changes: object }>): Patched<T> {
  const changes = Object.fromEntries(Object.keys(patch.changes).map((key) => [key, thing[key as keyof T]]));
  const kept = Object.entries({ ...thing, ...patch.changes }).filter(([, value]) => value !== undefined);
  return { result: Object.fromEntries(kept) as T, inverse: [{ ...patch, changes, layout: undefined } as Patch] };
}

const unchanged = <T>(result: T): Patched<T> => ({ result, inverse: [] });

function mapped<T, U>({ result, inverse }: Patched<T>, wrap: (result: T) => U): Patched<U> {
  return { result: wrap(result), inverse };
}

function applyToColumn(column: SheetColumn, patch: Extract<Patch, { columnKey: string }>): Patched<SheetColumn> {
  if (isCellPatch(patch)) return patch.slots.length === 0 ? unchanged(column) : applyCellPatch(column, patch);
  if (patch.kind === 'formatColumn') return updated(column, patch);
  const { [patch.tableId]: field, ...others } = column.fields;
  const withField = (next?: Field): SheetColumn => ({
    ...column,
    fields: next ? { ...others, [patch.tableId]: next } : others,
  });
  if (patch.kind === 'updateField') return field ? mapped(updated(field, patch), withField) : unchanged(column);
  return {
    result: withField(patch.field),
    inverse: field === patch.field ? [] : [{ ...patch, field, layout: undefined }],
  };
}

function applyToRows(sheet: Sheet, patch: RowPatch): Patched<Sheet> {
  const { result: order, inverse } = applyRowPatch(sheet.order, patch);
  if (inverse.length === 0) return unchanged(sheet);
  const tables = patch.kind === 'insertRows' && patch.isAppended ? tablesAfterAppending(sheet, order) : sheet.tables;
  const shifted = patch.within ? keepAddresses(sheet, order, patch.within) : { ...sheet, order, tables };
  const { result, inverse: bounds } = keepBounds(sheet, shifted, patch);
  return { result: checked(result), inverse: [...inverse, ...bounds] };
}

function applyToSheet(sheet: Sheet, patch: SheetPatch): Patched<Sheet> {
  if ('columnKey' in patch) {
    const index = indexOfKey(sheet.columns, patch.columnKey);
    if (index < 0) return unchanged(sheet);
    const column = sheet.columns[index];
    return mapped(applyToColumn(column, patch), (result) => {
      const mayHaveGrown = result.input !== column.input || Object.values(result.fields).some(({ formula }) => formula);
      return mayHaveGrown ? checked(withColumn(sheet, result)) : withColumn(sheet, result);
    });
  }
  switch (patch.kind) {
    case 'insertRows':
    case 'removeRows':
    case 'orderRows':
      return applyToRows(
        sheet,
        patch.kind === 'removeRows' && patch.isAppended ? { ...patch, slots: spareRows(sheet, patch.slots) } : patch,
      );
    case 'resizeTable':
      return resizeTable(sheet, patch);
    case 'rowFormats': {
      const result = { ...sheet, rowFormats: sheet.rowFormats.with(patch.slots, patch.formats) };
      return {
        result,
        inverse: patch.slots.length === 0 ? [] : [{ ...patch, formats: sheet.rowFormats.gather(patch.slots) }],
      };
    }
    case 'shiftColumns':
      return shiftColumns(sheet, patch);
    case 'table': {
      const at = sheet.tables.findIndex(({ id }) => id === patch.tableId);
      return {
        result: { ...sheet, tables: replacing(sheet.tables, at, patch.table, patch.index) },
        inverse: at < 0 && !patch.table ? [] : [{ ...patch, table: sheet.tables[at], index: at }],
      };
    }
    case 'updateTable': {
      const at = sheet.tables.findIndex(({ id }) => id === patch.tableId);
      if (at < 0) return unchanged(sheet);
      return mapped(updated(sheet.tables[at], patch), (def) => ({ ...sheet, tables: sheet.tables.with(at, def) }));
    }
    case 'renameSheet':
      return { result: { ...sheet, name: patch.name }, inverse: [{ ...patch, name: sheet.name }] };
    case 'sheetSettings':
      return mapped(updated(sheet.settings, patch), (settings) => ({ ...sheet, settings }));
    case 'object':
      return mapped(applyObjectPatches(sheet.objects, [patch]), (objects) => ({ ...sheet, objects }));
    default: {
      const isTrim = patch.kind === 'removeColumns' && patch.isAppended;
      const applied = applyColumnPatch(
        sheet.columns,
        isTrim ? { ...patch, columnKeys: spareColumns(sheet, patch.columnKeys) } : patch,
      );
      return mapped(applied, (columns) => checked({ ...sheet, columns }));
    }
  }
}

function applyToSheets(
  sheets: readonly Sheet[],
  patch: AddSheetPatch | RemoveSheetPatch | MoveSheetPatch,
): Patched<readonly Sheet[]> {
  const { sheetId } = patch;
  const index = sheets.findIndex(({ id }) => id === sheetId);
  const restore: Patch =
    index < 0 ? { kind: 'removeSheet', sheetId } : { kind: 'addSheet', sheetId, sheet: sheets[index], index };
  if (patch.kind === 'addSheet')
    return { result: replacing(sheets, index, checked(patch.sheet), patch.index), inverse: [restore] };
  if (index < 0) return unchanged(sheets);
  const others = sheets.toSpliced(index, 1);
  if (patch.kind === 'removeSheet') return { result: others, inverse: [restore] };
  return {
    result: others.toSpliced(patch.index, 0, sheets[index]),
    inverse: index === patch.index ? [] : [{ ...patch, index }],
  };
}

const sortKeyOf = ({ name, scope = '' }: NamedFormula): string => `${name} ${scope}`;

/** Applies one patch and gives its exact inverse, which is empty if the patch found nothing to change. */
export function applyPatch(workbook: Workbook, patch: Patch): Patched<Workbook> {
  switch (patch.kind) {
    case 'title':
      return { result: { ...workbook, title: patch.title }, inverse: [{ ...patch, title: workbook.title }] };
    case 'workbookSettings':
      return mapped(updated(workbook.settings, patch), (settings) => ({ ...workbook, settings }));
    case 'name': {
      const { names } = workbook;
      const exact = names.findIndex(({ name, scope }) => name === patch.name && scope === patch.scope);
      const folded = foldCase(patch.name);
      const at =
        exact >= 0 ? exact : names.findIndex(({ name, scope }) => scope === patch.scope && foldCase(name) === folded);
      const changed = replacing(names, at, patch.definition);
      if (exact < 0 || patch.definition?.name !== patch.name)
        changed.sort((a, b) => (sortKeyOf(a) < sortKeyOf(b) ? -1 : 1));
      return {
        result: { ...workbook, names: changed },
        inverse: [{ ...patch, definition: names[at], layout: undefined }],
      };
    }
    case 'addSheet':
    case 'removeSheet':
    case 'moveSheet': {
      const { result: sheets, inverse } = applyToSheets(workbook.sheets, patch);
      return { result: inverse.length === 0 ? workbook : { ...workbook, sheets }, inverse };
    }
    default: {
      const sheet = sheetById(workbook, patch.sheetId);
      if (!sheet) return unchanged(workbook);
      const { result, inverse } = applyToSheet(sheet, patch);
      return { result: inverse.length === 0 ? workbook : withSheet(workbook, result), inverse };
    }
  }
}
