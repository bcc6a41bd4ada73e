import assert from 'node:assert/strict';
import { beginEdit } from '../../../src/formula/edit.js';
import { recalculate } from '../../../src/formula/recalculate.js';
import { formulaText } from '../../../src/formula/syntax/template.js';
import { followMove } from '../../../src/operations/clipboard/follow-move.js';
import type { Edit } from '../../../src/store/edit.js';
import { blankColumns, eraseCells, growTo, insertColumns, insertRows, removeRows } from '../../../src/store/edits.js';
import { findSheet, findTable } from '../../../src/store/lookup.js';
import { defineTable } from '../../../src/store/tables/define.js';
import { shiftCellsSideways, updateField } from '../../../src/store/tables/fields.js';
import { tableOver } from '../../../src/store/tables/range-table.js';
import { checkSplitsNoTable } from '../../../src/store/tables/records.js';
import { tablesOf } from '../../../src/store/tables/table.js';
import type { Workbook } from '../../../src/store/workbook.js';
import { areaAddress, cellAddress, parseArea } from '../../../src/values/address.js';
import { changed } from '../support.js';

export type Step = (edit: Edit) => void;

/** A range on the first sheet, unless it names another. The sheet grows to take it in. */
function reach(edit: Edit, range: string) {
  const area = parseArea(range)!;
  const { id } = findSheet(edit.workbook.sheets, area.sheet ?? '') ?? edit.workbook.sheets[0];
  growTo(edit, id, area.bottom === Infinity ? 0 : area.bottom, area.right === Infinity ? 0 : area.right);
  const sheet = edit.sheet(id);
  const [slots, columns] = [
    sheet.order.slotsBetween(area.top, area.bottom),
    sheet.columns.slice(area.left, area.right),
  ];
  const columnKeys = columns.map(({ key }) => key);
  return {
    area,
    sheet,
    sheetId: id,
    slots,
    columns,
    columnKeys,
    band: area.right === Infinity ? undefined : { columnKeys },
  };
}

export const insert =
  (range: string, shift = 'down'): Step =>
  (edit) => {
    const { area, sheet, sheetId, slots, columns, band } = reach(edit, range);
    if (area.bottom === Infinity) return insertColumns(edit, sheetId, area.left, blankColumns(sheet, columns.length));
    if (shift === 'right') return shiftCellsSideways(edit, sheetId, area, 'right');
    checkSplitsNoTable(sheet, { ...area, bottom: Infinity }, 'down');
    insertRows(edit, sheetId, area.top, slots.length, band);
  };

export const remove =
  (range: string, shift = 'up'): Step =>
  (edit) => {
    const { area, sheet, sheetId, slots, columnKeys, band } = reach(edit, range);
    if (area.bottom === Infinity) return edit.apply({ kind: 'removeColumns', sheetId, columnKeys });
    if (shift === 'left') return shiftCellsSideways(edit, sheetId, area, 'left');
    checkSplitsNoTable(sheet, { ...area, bottom: Infinity }, 'down');
    removeRows(edit, sheetId, slots, band);
  };

/** Cuts a range and pastes it on another of its size. */
export const cut =
  (from: string, to: string): Step =>
  (edit) => {
    for (const range of [to, from]) reach(edit, range);
    const [source, target] = [reach(edit, from), reach(edit, to)];
    for (const { key } of source.columns) eraseCells(edit, { ...source, columnKey: key });
    source.columns.forEach(({ input, formulas }, i) => {
      const at = { sheetId: target.sheetId, columnKey: target.columnKeys[i], slots: target.slots };
      edit.apply({ kind: 'values', ...at, cells: input.gather(source.slots) });
      edit.apply({ kind: 'formulas', ...at, formulas: formulas.gather(source.slots) });
    });
    followMove(edit, { ...source, isWholeColumns: source.area.bottom === Infinity }, target);
  };

export const tableNamed = (edit: Edit, name: string) => findTable(edit.workbook, name)!;

export function makeTable(edit: Edit, range: string, name: string, formulas = {}, def = {}): void {
  const { sheet, area } = reach(edit, range);
  const table = defineTable(edit, tableOver(sheet, area, edit.workbook, def), { name, origin: 'excel' });
  for (const column of table.columns)
    if (formulas[column.id]) updateField(edit, table, column, { formula: formulas[column.id] });
}

export function addObjects(edit: Edit, objects: Record<string, object>): void {
  const sheetId = edit.workbook.sheets[0].id;
  edit.applyAll(
    Object.entries(objects).map(([id, object]) => ({
      kind: 'object',
      sheetId,
      id,
      object: { id, kind: 'validation', ...object },
    })),
  );
}

export function addNames(edit: Edit, formulas: Record<string, string>, scope?: string): void {
  for (const [name, formula] of Object.entries(formulas))
    edit.apply({ kind: 'name', name, scope, definition: { name, formula, scope } });
}

/** Every text with references: by a cell's address, `Table[column]`, a name, or `#id` for an object's ranges and formulas. */
export function textsOf({ sheets, names }: Workbook): Record<string, string> {
  const texts = Object.fromEntries(names.map(({ name, formula }) => [name, formula]));
  for (const sheet of sheets) {
    const prefix = sheet === sheets[0] ? '' : `${sheet.name}!`;
    sheet.columns.forEach(({ formulas }, column) =>
      formulas.forEach((formula, slot) => {
        const row = sheet.order.rowOf(slot);
        if (row >= 0) texts[prefix + cellAddress(row, column)] = formulaText(formula, row, column);
      }),
    );
    for (const { name, columns } of tablesOf(sheet))
      for (const { id, formula } of columns) if (formula) texts[`${name}[${id}]`] = formula;
    for (const { id, ranges = [], formulas = [] } of sheet.objects)
      texts[`${prefix}#${id}`] = [...ranges, ...formulas].join(' ');
  }
  return texts;
}

function contentsOf(workbook: Workbook) {
  return {
    texts: textsOf(workbook),
    sheets: workbook.sheets.map((sheet) => ({
      name: sheet.name,
      objects: sheet.objects,
      tables: tablesOf(sheet).map(({ name, area, order, rowIds }) => [
        name,
        areaAddress(area),
        Array.from(order.slots, (slot) => rowIds.idOf(slot)),
      ]),
      cells: sheet.columns.map(({ values }) => Array.from(sheet.order.slots, (slot) => String(values.get(slot)))),
    })),
  };
}

/** The workbook after a step, which must be undone exactly and then redone exactly. */
export function stepped(workbook: Workbook, step: Step): Workbook {
  const edit = beginEdit(workbook);
  step(edit);
  recalculate(edit);
  const undone = changed(edit.workbook, (undoing) => undoing.applyAll(edit.inverse));
  assert.deepEqual(contentsOf(undone), contentsOf(workbook), 'undo');
  const redone = changed(undone, (redoing) => redoing.applyAll(edit.patches));
  assert.deepEqual(contentsOf(redone), contentsOf(edit.workbook), 'redo');
  return edit.workbook;
}
