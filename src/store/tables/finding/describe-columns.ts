// In a table that nobody declared, ids and types only describe the cells, and so follow them.

import { foldCase } from '../../../values/compare.js';
import { unusedName } from '../../../values/names.js';
import { isDateType } from '../../../values/scalar.js';
import type { Edit } from '../../edit.js';
import { hasFilledCells } from '../../filled-cells.js';
import { columnById, columnByKey, findColumn } from '../../lookup.js';
import type { Workbook } from '../../workbook.js';
import { nameColumns } from '../column-names.js';
import { undefineTable } from '../define.js';
import { describedType, headerText, typeOfCells } from '../range-table.js';
import { sheetIndexOfColumn, type Column, type Table } from '../table.js';
import { isRowFilled } from './regions.js';

/** Whether a program, a formula or a chart may know the column by its id. */
function isRelied({ sheets, names }: Workbook, table: Table, column: Column): boolean {
  const { id, validate, agentReadable, agentWritable, isForbidden } = column;
  if (validate || isForbidden || agentReadable === false || agentWritable === false) return true;
  const texts = new Set(names.map(({ formula }) => formula));
  for (const { columns, objects } of sheets) {
    if (objects.some(({ tableId }) => tableId === table.id)) return true;
    for (const { formulas, fields } of columns) {
      formulas.forEach(({ template }) => texts.add(template));
      for (const { formula = '' } of Object.values(fields)) texts.add(formula);
    }
  }
  return [...texts].some((text) => foldCase(text).includes(foldCase(`${id}]`)));
}

/** Names a column for the header that has taken the place of its old one. */
function followHeader(edit: Edit, table: Table, column: Column, was: Column, old: Table): void {
  const { sheet, def, id: tableId } = table;
  const slot = def.above;
  if (
    slot === undefined ||
    was.header !== column.header ||
    column.input.get(slot) === was.input.get(old.def.above ?? -1)
  )
    return;
  if (column.input.get(slot) === null) return;
  const [wanted] = nameColumns([headerText(column, slot, edit.workbook.locale)], sheetIndexOfColumn(sheet, column));
  const at = { sheetId: sheet.id, tableId, columnKey: column.key };
  edit.apply({ kind: 'updateField', ...at, changes: { header: wanted.header } });
  const renamed = edit.table(table);
  const field = columnByKey(renamed.sheet, column.key)?.fields[tableId];
  const others = renamed.columns.filter(({ key }) => key !== column.key);
  const id = unusedName(wanted.id, (name) => findColumn(others, name) !== undefined);
  if (field && id !== field.id && !isRelied(edit.workbook, table, column))
    edit.apply({ kind: 'field', ...at, field: { ...field, id } });
}

function followType(edit: Edit, table: Table, column: Column, was: Column | undefined, old: Table): void {
  const isSame = was?.values === column.values && was.styles === column.styles && was.format === column.format;
  const wasChosen = column.type === 'select' || (was !== undefined && was.type !== column.type);
  if (
    wasChosen ||
    column.isForbidden ||
    (isSame && old.order.count === table.order.count && old.def.above === table.def.above)
  )
    return;
  const type = describedType(column, table.order, edit.workbook.settings);
  // A date needs no format where its column's type says what it is.
  const isStillDate =
    isDateType(column.type) && type === 'number' && was !== undefined && typeOfCells(was, old.order) === type;
  if (type === column.type || isStillDate) return;
  edit.apply({
    kind: 'updateField',
    sheetId: table.sheet.id,
    tableId: table.id,
    columnKey: column.key,
    changes: { type },
  });
}

/** A found table whose cells have all been cleared leaves nothing behind. */
function isCleared(workbook: Workbook, table: Table): boolean {
  const { sheet, area, columns } = table;
  if (isRowFilled(sheet, area.top, area.left, area.right) || hasFilledCells(sheet, area)) return false;
  return !columns.some((column) => isRelied(workbook, table, column));
}

/** Brings the columns of a found or an Excel table up to date with what an edit has done to their cells. */
export function describeColumns(edit: Edit, table: Table, old: Table): void {
  const isFound = table.def.origin === 'found';
  if (isFound && isCleared(edit.workbook, table)) return undefineTable(edit, table);
  for (const column of table.columns) {
    const was = columnById(old, column.id);
    followType(edit, table, column, was, old);
    if (was && (isFound || table.def.above !== old.def.above)) followHeader(edit, table, column, was, old);
  }
}
