import { checkLimit } from '../../base/limits.js';
import { foldCase } from '../../values/compare.js';
import { applyCellPatch } from './apply-cells.js';
import { applyColumnPatch } from './apply-columns.js';
import { applyRowPatch } from './apply-rows.js';
import { columnById, sheetById } from '../lookup.js';
import type { AddSheetPatch, NamePatch, Patch, Patched, RemoveSheetPatch, TitlePatch } from './patch.js';
import { withColumn, withSheet, type Sheet, type Workbook } from '../workbook.js';

type SheetPatch = Exclude<Patch, AddSheetPatch | RemoveSheetPatch | NamePatch | TitlePatch>;

/** Refuses a sheet of this size if it is past a limit. Columns that hold nothing count for nothing. */
export function checkSheetSize(rows: number, columns: number, filledColumns: number): void {
  checkLimit('rowsInSheet', rows, 'Split the data over several sheets, or keep it in a database.');
  checkLimit('columnsInSheet', columns);
  checkLimit('cellsInSheet', rows * filledColumns, 'Leave out some rows or columns.');
}

function checked(sheet: Sheet): Sheet {
  const filled = sheet.columns.filter((column) => !column.input.isEmpty || column.formula !== undefined);
  checkSheetSize(sheet.order.count, sheet.columns.length, filled.length);
  return sheet;
}

/** The list with `item` in place of the one at `at`, or added at `index` if there is none; no item removes it. */
function replacing<T>(list: readonly T[], at: number, item: T | undefined, index = list.length): T[] {
  const result = [...list];
  result.splice(at < 0 ? index : at, at < 0 ? 0 : 1, ...(item === undefined ? [] : [item]));
  return result;
}

function applyToSheet(sheet: Sheet, patch: SheetPatch): Patched<Sheet> {
  switch (patch.kind) {
    case 'values':
    case 'formulas':
    case 'styles': {
      const column = columnById(sheet, patch.columnId);
      if (!column || patch.slots.length === 0) return { result: sheet, inverse: [] };
      const { result, inverse } = applyCellPatch(column, patch);
      const changed = withColumn(sheet, result);
      return { result: column.input.isEmpty ? checked(changed) : changed, inverse };
    }
    case 'insertRows':
    case 'removeRows':
    case 'orderRows': {
      const { result: order, inverse } = applyRowPatch(sheet.order, patch);
      return { result: checked({ ...sheet, order }), inverse };
    }
    case 'renameSheet':
      return { result: { ...sheet, name: patch.name }, inverse: [{ ...patch, name: sheet.name }] };
    case 'object': {
      const at = sheet.objects.findIndex(({ id }) => id === patch.id);
      return {
        result: { ...sheet, objects: replacing(sheet.objects, at, patch.object, patch.index) },
        inverse: at < 0 && !patch.object ? [] : [{ ...patch, object: sheet.objects[at], index: at }],
      };
    }
    default: {
      const { result: columns, inverse } = applyColumnPatch(sheet.columns, patch);
      return { result: checked({ ...sheet, columns }), inverse };
    }
  }
}

/** Applies one patch and gives its exact inverse, which is empty if the patch found nothing to change. */
export function applyPatch(workbook: Workbook, patch: Patch): Patched<Workbook> {
  const { sheets, names } = workbook;
  switch (patch.kind) {
    case 'title':
      return { result: { ...workbook, title: patch.title }, inverse: [{ ...patch, title: workbook.title }] };
    case 'name': {
      const at = names.findIndex(({ name }) => foldCase(name) === foldCase(patch.name));
      const changed = replacing(names, at, patch.definition).sort((a, b) => (a.name < b.name ? -1 : 1));
      return {
        result: { ...workbook, names: changed },
        inverse: [{ ...patch, definition: names[at], layout: undefined }],
      };
    }
    case 'addSheet':
    case 'removeSheet': {
      const { sheetId } = patch;
      const index = sheets.findIndex(({ id }) => id === sheetId);
      if (index < 0 && patch.kind === 'removeSheet') return { result: workbook, inverse: [] };
      const changed =
        patch.kind === 'addSheet'
          ? replacing(sheets, index, checked(patch.sheet), patch.index)
          : replacing(sheets, index, undefined);
      return {
        result: { ...workbook, sheets: changed },
        inverse: [
          index < 0 ? { kind: 'removeSheet', sheetId } : { kind: 'addSheet', sheetId, sheet: sheets[index], index },
        ],
      };
    }
    default: {
      const sheet = sheetById(workbook, patch.sheetId);
      if (!sheet) return { result: workbook, inverse: [] };
      const { result, inverse } = applyToSheet(sheet, patch);
      return { result: inverse.length === 0 ? workbook : withSheet(workbook, result), inverse };
    }
  }
}
