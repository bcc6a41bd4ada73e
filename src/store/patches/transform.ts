import { isSameData, isSameList } from '../../base/same.js';
import type { Edit } from '../edit.js';
import { columnByKey, sheetById } from '../lookup.js';
import { differencesOf, differingStretch } from '../rows/order-differences.js';
import { except } from '../rows/slots.js';
import { recordRows, tablesOf } from '../tables/table.js';
import { Vector } from '../vectors/vector.js';
import {
  createSheetColumn,
  isComputedSheet,
  type ColumnFormat,
  type Field,
  type NamedFormula,
  type Sheet,
  type SheetColumn,
  type Workbook,
} from '../workbook.js';
import { additionOf } from './apply-columns.js';
import { insertionOf } from './apply-rows.js';

/** Locks are left out: they are the host's policy, and no version of the data brings old ones back. */
const FIELD_DATA = ['description', 'type', 'format', 'formula', 'formulaByAgent', 'options'] as const;
const COLUMN_FORMAT = [
  'width',
  'format',
  'style',
  'isHidden',
  'outlineLevel',
  'isCollapsed',
] as const satisfies (keyof ColumnFormat)[];

/** The listed properties of `wanted` that `present` doesn't have yet, if there are any. */
function changesOf<T extends object>(present: T, wanted: T, keys: readonly (keyof T)[]): Partial<T> | undefined {
  const differing = keys.filter((key) => !isSameData(present[key], wanted[key]));
  return differing.length === 0
    ? undefined
    : (Object.fromEntries(differing.map((key) => [key, wanted[key]])) as Partial<T>);
}

const keysOf = <T extends object>(a: T, b: T): (keyof T)[] => Object.keys({ ...a, ...b }) as (keyof T)[];

/** How many of the rows that `after` has gained lie at its end, past all records of the tables that `before` has too. */
export function countAppendedRows(before: Sheet, after: Sheet, gained: Uint32Array): number {
  const lasting = tablesOf(after).filter(({ id }) => before.tables.some((def) => def.id === id));
  const free = after.order.count - Math.max(0, ...lasting.map(({ records }) => records.bottom));
  let count = 0;
  while (count < free && gained[gained.length - 1 - count] === after.order.count - 1 - count) count++;
  return count;
}

/** Removes, reorders and inserts rows until the sheet has exactly the wanted ones. */
function transformRows(edit: Edit, target: Sheet): void {
  const { id: sheetId, order: wanted } = target;
  const { order } = edit.sheet(sheetId);
  if (order === wanted) return;
  const { removed, added, isReordered } = differencesOf(order, wanted);
  edit.apply({ kind: 'removeRows', sheetId, slots: removed });
  if (isReordered) {
    const kept = except(wanted.slots, added);
    const { start: from, newEnd: to } = differingStretch(edit.sheet(sheetId).order.slots, kept);
    if (from < to) edit.apply({ kind: 'orderRows', sheetId, slots: kept.slice(from, to), isMove: false });
  }
  const rows = wanted.rowsOf(added);
  const appended = countAppendedRows(edit.sheet(sheetId), target, rows);
  if (rows.length > appended) edit.apply(insertionOf(sheetId, wanted, rows.subarray(0, rows.length - appended)));
  if (appended > 0) edit.apply({ ...insertionOf(sheetId, wanted, rows.subarray(-appended)), isAppended: true });
}

function transformColumns(edit: Edit, target: Sheet): void {
  const sheetId = target.id;
  const keysNow = (): string[] => edit.sheet(sheetId).columns.map(({ key }) => key);
  const [present, wanted] = [new Set(keysNow()), new Set(target.columns.map(({ key }) => key))];
  edit.apply({ kind: 'removeColumns', sheetId, columnKeys: [...present].filter((key) => !wanted.has(key)) });
  const kept = [...wanted].filter((key) => present.has(key));
  const { start: from, newEnd: to } = differingStretch(keysNow(), kept);
  if (from < to) edit.apply({ kind: 'orderColumns', sheetId, columnKeys: kept.slice(from, to) });
  // A column that no older table takes in comes blank, so that its cells can be accepted one by one.
  const isOwned = ({ fields }: SheetColumn): boolean =>
    target.tables.some(
      ({ id, origin }) =>
        id in fields && (origin === 'declared' || edit.sheet(sheetId).tables.some((def) => def.id === id)),
    );
  const columns = target.columns.map((column) =>
    present.has(column.key) || isOwned(column) ? column : createSheetColumn(column.key),
  );
  const end = target.columns.findLastIndex((column) => present.has(column.key) || isOwned(column)) + 1;
  edit.applyAll(additionOf(sheetId, columns.slice(0, end), ({ key }) => !present.has(key)));
  edit.apply({ kind: 'addColumns', sheetId, columns: columns.slice(end), places: [], isAppended: true });
}

/** Gives the sheet the target's tables, with their bounds and the names of their columns. */
function transformTables(edit: Edit, { id: sheetId, tables, columns, order }: Sheet): void {
  for (const { id: tableId } of edit.sheet(sheetId).tables) {
    if (!tables.some(({ id }) => id === tableId)) edit.apply({ kind: 'table', sheetId, tableId });
  }
  tables.forEach((table, index) => {
    const [tableId, present] = [table.id, edit.sheet(sheetId).tables.find(({ id }) => id === table.id)];
    if (!present) return edit.apply({ kind: 'table', sheetId, tableId, table, index });
    const { idSlots = Vector.EMPTY } = table;
    const hasOtherIds = idSlots.changedSlots(present.idSlots ?? Vector.EMPTY).length > 0;
    const changes = changesOf(present, table, ['name', 'origin', 'above', 'below', 'hasHeader', 'hasTotals']);
    if (changes && !hasOtherIds && isSameList(Object.keys(changes), ['below']) && !table.hasTotals) {
      const [from, to] = [present, table].map((def) => recordRows(def, order).bottom);
      edit.apply({
        kind: 'resizeTable',
        sheetId,
        tableId,
        slots: order.slotsBetween(Math.min(from, to), Math.max(from, to)),
        isGrowing: to > from,
      });
    } else if (changes || hasOtherIds) {
      edit.apply({
        kind: 'updateTable',
        sheetId,
        tableId,
        changes: { ...changes, ...(hasOtherIds && { idSlots: table.idSlots }) },
      });
    }
  });
  for (const { key: columnKey, fields } of columns) {
    const present = columnByKey(edit.sheet(sheetId), columnKey)?.fields ?? fields;
    for (const tableId of present === fields ? [] : keysOf(present, fields)) {
      const [at, field, was] = [{ sheetId, columnKey, tableId }, fields[tableId], present[tableId]];
      if (field?.id !== was?.id) edit.apply({ kind: 'field', ...at, field });
      else if (field.header !== was.header)
        edit.apply({ kind: 'updateField', ...at, changes: { header: field.header } });
    }
  }
}

function transformCells(edit: Edit, { id: sheetId, order }: Sheet, target: SheetColumn): void {
  const at = { sheetId, columnKey: target.key };
  const current = (): SheetColumn => columnByKey(edit.sheet(sheetId), target.key) ?? target;
  const column = current();
  if (column === target) return;
  const format = changesOf<ColumnFormat>(column, target, COLUMN_FORMAT);
  if (format) edit.apply({ kind: 'formatColumn', ...at, changes: format });
  let isRetyped = false;
  for (const [tableId, field] of Object.entries(target.fields)) {
    const changes = changesOf(column.fields[tableId] ?? field, field, FIELD_DATA);
    if (changes) edit.apply({ kind: 'updateField', ...at, tableId, changes });
    isRetyped ||= changes?.type !== undefined;
  }

  const differing = column.input.changedSlots(target.input);
  // A new type has converted the deleted rows too, in case they come back.
  const entered = isRetyped ? differing : order.present(differing);
  edit.apply({ kind: 'values', ...at, slots: entered, cells: target.input.gather(entered) });
  const computed = order.present(current().formulas.changedSlots(target.formulas, isSameData));
  edit.apply({ kind: 'formulas', ...at, slots: computed, formulas: target.formulas.gather(computed) });
  const styled = order.present(column.styles.changedSlots(target.styles, isSameData));
  edit.apply({ kind: 'styles', ...at, slots: styled, styles: target.styles.gather(styled) });
}

function transformLooks(edit: Edit, { id: sheetId, objects, order, rowFormats, settings }: Sheet): void {
  const present = edit.sheet(sheetId);
  const slots = order.present(present.rowFormats.changedSlots(rowFormats, isSameData));
  edit.apply({ kind: 'rowFormats', sheetId, slots, formats: rowFormats.gather(slots) });
  const changes = changesOf(present.settings, settings, keysOf(present.settings, settings));
  if (changes) edit.apply({ kind: 'sheetSettings', sheetId, changes });
  if (present.objects === objects) return;

  const [had, wanted] = [present.objects, objects].map((list) => new Map(list.map((object) => [object.id, object])));
  for (const id of had.keys()) if (!wanted.has(id)) edit.apply({ kind: 'object', sheetId, id });
  objects.forEach((object, index) => {
    if (!isSameData(had.get(object.id), object)) edit.apply({ kind: 'object', sheetId, id: object.id, object, index });
  });
}

function transformNames(edit: Edit, { names }: Workbook): void {
  const twinOf = (list: readonly NamedFormula[], { name, scope }: NamedFormula): NamedFormula | undefined =>
    list.find((other) => other.name === name && other.scope === scope);
  if (edit.workbook.names === names) return;
  for (const present of edit.workbook.names) {
    if (!twinOf(names, present)) edit.apply({ kind: 'name', name: present.name, scope: present.scope });
  }
  for (const definition of names) {
    const { name, scope } = definition;
    if (!isSameData(twinOf(edit.workbook.names, definition), definition))
      edit.apply({ kind: 'name', name, scope, definition });
  }
}

/** What to make of a sheet in order to reach `target`. Of a computed one only the name, objects and looks are data. */
function reachable(present: Sheet | undefined, target: Sheet): Sheet {
  if (!present || present === target || !isComputedSheet(present) || !isComputedSheet(target)) return target;
  const columns = present.columns.map((column) => {
    const wanted = columnByKey(target, column.key) ?? column;
    const fields = Object.entries(column.fields).map(([id, field]): [string, Field] => {
      const { description, format } = wanted.fields[id] ?? field;
      return [id, { ...field, description, format }];
    });
    return {
      ...column,
      ...changesOf<ColumnFormat>(column, wanted, COLUMN_FORMAT),
      fields: Object.fromEntries(fields),
      styles: wanted.styles,
    };
  });
  return { ...present, name: target.name, objects: target.objects, settings: target.settings, columns };
}

/**
 * Applies the patches that turn the edit's workbook into another version of it, at a cost that follows what
 * differs. Structure goes first, so that only formulas which didn't simply follow it count as changed.
 */
export function transformTo(edit: Edit, target: Workbook): void {
  const { title, settings } = edit.workbook;
  if (title !== target.title) edit.apply({ kind: 'title', title: target.title });
  const changed = keysOf(settings, target.settings).filter((key) => settings[key] !== target.settings[key]);
  if (changed.length > 0) {
    edit.apply({
      kind: 'workbookSettings',
      changes: Object.fromEntries(changed.map((key) => [key, target.settings[key]])),
    });
  }
  for (const { id: sheetId } of edit.workbook.sheets) {
    if (!sheetById(target, sheetId)) edit.apply({ kind: 'removeSheet', sheetId });
  }
  const sheets = target.sheets.map((sheet) => reachable(sheetById(edit.workbook, sheet.id), sheet));
  sheets.forEach((sheet, index) => {
    const sheetId = sheet.id;
    const present = sheetById(edit.workbook, sheetId);
    if (present) edit.apply({ kind: 'moveSheet', sheetId, index });
    if (present?.rowIds !== sheet.rowIds) return edit.apply({ kind: 'addSheet', sheetId, sheet, index });
    if (present === sheet) return;
    if (present.name !== sheet.name) edit.apply({ kind: 'renameSheet', sheetId, name: sheet.name });
    transformRows(edit, sheet);
    transformColumns(edit, sheet);
    transformTables(edit, sheet);
  });
  for (const sheet of sheets) {
    for (const column of sheet.columns) transformCells(edit, sheet, column);
    transformLooks(edit, sheet);
  }
  transformNames(edit, target);
}
