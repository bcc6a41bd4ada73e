import { additionOf } from './apply-columns.js';
import { insertionOf } from './apply-rows.js';
import type { Edit } from '../edit.js';
import { columnById, sheetById } from '../lookup.js';
import { differencesOf, differingStretch } from '../rows/order-differences.js';
import type { RowOrder } from '../rows/row-order.js';
import { except } from '../rows/slots.js';
import { LOOK_FIELDS, isComputedSheet, type Column, type ColumnDef, type Sheet, type Workbook } from '../workbook.js';

/** Locks are left out: they are the host's policy, and no version of the data brings old ones back. */
const DATA_FIELDS = [
  'description',
  'width',
  'type',
  'format',
  'formula',
  'formulaByAgent',
  'options',
  'style',
] as const;

/** Equality of plain JSON data. */
export function isSameData(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
}

/** Removes, reorders and inserts rows until the sheet has exactly the wanted ones. */
export function transformRows(edit: Edit, sheetId: string, wanted: RowOrder): void {
  const { order } = edit.sheet(sheetId);
  if (order === wanted) return;
  const { removed, added, isReordered } = differencesOf(order, wanted);
  edit.apply({ kind: 'removeRows', sheetId, slots: removed });
  if (isReordered) {
    const kept = except(wanted.slots, added);
    const { start: from, newEnd: to } = differingStretch(edit.sheet(sheetId).order.slots, kept);
    if (from < to) edit.apply({ kind: 'orderRows', sheetId, slots: kept.slice(from, to), isMove: false });
  }
  if (added.length > 0) edit.apply(insertionOf(sheetId, wanted, wanted.rowsOf(added)));
}

function transformColumns(edit: Edit, target: Sheet): void {
  const sheetId = target.id;
  const present = new Map(edit.sheet(sheetId).columns.map((column) => [column.id, column]));
  const wanted = new Set(target.columns.map(({ id }) => id));
  edit.apply({ kind: 'removeColumns', sheetId, columnIds: [...present.keys()].filter((id) => !wanted.has(id)) });
  const kept = [...wanted].filter((id) => present.has(id));
  const { start: from, newEnd: to } = differingStretch(
    edit.sheet(sheetId).columns.map(({ id }) => id),
    kept,
  );
  if (from < to) edit.apply({ kind: 'orderColumns', sheetId, columnIds: kept.slice(from, to) });
  edit.applyAll(additionOf(sheetId, target.columns, ({ id }) => !present.has(id)));
  for (const { id: columnId, header } of target.columns) {
    const isRenamed = (present.get(columnId)?.header ?? header) !== header;
    if (isRenamed) edit.apply({ kind: 'updateColumn', sheetId, columnId, changes: { header } });
  }
}

function transformCells(edit: Edit, { id: sheetId, order }: Sheet, target: Column): void {
  const at = { sheetId, columnId: target.id };
  const current = (): Column => columnById(edit.sheet(sheetId), target.id) ?? target;
  const column = current();
  if (column === target) return;
  const fields = DATA_FIELDS.filter((field) => !isSameData(column[field], target[field]));
  const changes: Partial<ColumnDef> = Object.fromEntries(fields.map((field) => [field, target[field]]));
  if (fields.length > 0) edit.apply({ kind: 'updateColumn', ...at, changes });
  const differing = column.input.changedSlots(target.input);
  // A new type has converted the deleted rows too, in case they come back.
  const entered = changes.type ? differing : order.present(differing);
  edit.apply({ kind: 'values', ...at, slots: entered, cells: target.input.gather(entered) });
  const computed = order.present(current().formulas.changedSlots(target.formulas, isSameData));
  edit.apply({ kind: 'formulas', ...at, slots: computed, formulas: target.formulas.gather(computed) });
  const styled = order.present(column.styles.changedSlots(target.styles, isSameData));
  edit.apply({ kind: 'styles', ...at, slots: styled, styles: target.styles.gather(styled) });
}

function transformObjects(edit: Edit, { id: sheetId, objects }: Sheet): void {
  const present = edit.sheet(sheetId).objects;
  for (const { id } of present) {
    if (!objects.some((object) => object.id === id)) edit.apply({ kind: 'object', sheetId, id });
  }
  objects.forEach((object, index) => {
    const { id } = object;
    if (
      !isSameData(
        present.find((other) => other.id === id),
        object,
      )
    )
      edit.apply({ kind: 'object', sheetId, id, object, index });
  });
}

function transformNames(edit: Edit, { names }: Workbook): void {
  for (const { name } of edit.workbook.names) {
    if (!names.some((other) => other.name === name)) edit.apply({ kind: 'name', name });
  }
  for (const definition of names) {
    const { name } = definition;
    const present = edit.workbook.names.find((other) => other.name === name);
    if (!isSameData(present, definition)) edit.apply({ kind: 'name', name, definition });
  }
}

/** What to make of a sheet in order to reach `target`. Of a computed one only the name, objects and looks are data. */
function reachable(present: Sheet | undefined, target: Sheet): Sheet {
  if (!present || present === target || !isComputedSheet(present) || !isComputedSheet(target)) return target;
  const columns = present.columns.map((column) => {
    const wanted = columnById(target, column.id) ?? column;
    return {
      ...column,
      ...Object.fromEntries(LOOK_FIELDS.map((field) => [field, wanted[field]])),
      styles: wanted.styles,
    };
  });
  return { ...present, name: target.name, objects: target.objects, columns };
}

/**
 * Applies the patches that turn the edit's workbook into another version of it, at a cost that follows what
 * differs. Structure goes first, so that only formulas which didn't simply follow it count as changed.
 */
export function transformTo(edit: Edit, target: Workbook): void {
  if (edit.workbook.title !== target.title) edit.apply({ kind: 'title', title: target.title });
  for (const { id: sheetId } of edit.workbook.sheets) {
    if (!sheetById(target, sheetId)) edit.apply({ kind: 'removeSheet', sheetId });
  }
  const sheets = target.sheets.map((sheet) => reachable(sheetById(edit.workbook, sheet.id), sheet));
  sheets.forEach((sheet, index) => {
    const sheetId = sheet.id;
    const present = sheetById(edit.workbook, sheetId);
    if (present?.rowIds !== sheet.rowIds) return edit.apply({ kind: 'addSheet', sheetId, sheet, index });
    if (present.name !== sheet.name) edit.apply({ kind: 'renameSheet', sheetId, name: sheet.name });
    transformRows(edit, sheetId, sheet.order);
    transformColumns(edit, sheet);
  });
  for (const sheet of sheets) {
    for (const column of sheet.columns) transformCells(edit, sheet, column);
    transformObjects(edit, sheet);
  }
  transformNames(edit, target);
}
