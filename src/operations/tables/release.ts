// Cells that leave a table keep what it gave them: their formulas and their formats.

import { fail } from '../../base/failure.js';
import { cellFormulaMaker } from '../../formula/cell-formula.js';
import { FIRST_CELL } from '../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize } from '../../formula/syntax/tokenize.js';
import type { Edit } from '../../store/edit.js';
import { columnByKey, columnPositions } from '../../store/lookup.js';
import type { Slots } from '../../store/rows/slots.js';
import { undefineTable } from '../../store/tables/define.js';
import { updateField } from '../../store/tables/fields.js';
import { sheetIndexOfColumn, tablesOf, type Column, type Table } from '../../store/tables/table.js';
import { limitsEditing } from '../../store/workbook.js';
import { areaAddress, cellAddress, overlaps, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { isDateType } from '../../values/scalar.js';
import { plainDateFormat } from '../cells/cell-rules.js';
import { writeEntries, writeStyles } from '../cells/entries.js';

/** Refuses to take cells out from under the host's rules, whoever asks. */
export function checkHasNoRules({ name }: Table, columns: readonly Column[]): void {
  const ruled = columns.find(
    (column) =>
      column.validate || limitsEditing(column) || column.agentReadable === false || column.agentWritable === false,
  );
  if (!ruled) return;
  fail(
    'read_only',
    `The app has set rules for column ${quote(ruled.id)} of ${quote(name)}, so its cells must stay in the table.`,
  );
}

/** A column's formula with A1 references for `[@price]` and the like, which mean nothing in a row that is no record. */
function withRowSpelledOut(formula: string, { sheet, columns, records }: Table): string {
  return rewriteTokens(tokenize(formula, FIRST_CELL), (token) => {
    if (token.kind !== 'columns' || !token.reference.isThisRow || token.reference.sheet !== undefined) return undefined;
    const names = token.reference.columns;
    const positions = names.length === 0 ? [0, columns.length - 1] : columnPositions(columns, names);
    if (positions.includes(-1)) return undefined;
    return positions.map((at) => `$${cellAddress(records.top, sheetIndexOfColumn(sheet, columns[at]))}`).join(':');
  });
}

/** Gives cells that leave a table's column what they need of their own to stay as they are. */
function keepCells(edit: Edit, table: Table, column: Column, slots: Slots): void {
  const { sheet, records } = table;
  const { formula, formulaByAgent: byAgent, type } = column;
  const target = { sheet, column, slots };
  if (formula !== undefined) {
    const make = cellFormulaMaker({ workbook: edit.workbook, sheet: edit.sheet(sheet.id), byAgent });
    const own = make(withRowSpelledOut(formula, table), records.top, sheetIndexOfColumn(sheet, column));
    writeEntries(edit, target, () => own);
  }
  const numberFormat = column.format ?? (isDateType(type) ? plainDateFormat(type === 'datetime') : undefined);
  if (!numberFormat || numberFormat === columnByKey(sheet, column.key)?.format) return;
  const plain = { numberFormat };
  writeStyles(edit, target, (i) => {
    const own = column.styles.get(slots[i]);
    return own ? { ...plain, ...own } : plain;
  });
}

/** For records that have just left a table, which is given as it was. */
export function releaseRecords(edit: Edit, table: Table, slots: Slots): void {
  if (slots.length > 0) for (const column of table.columns) keepCells(edit, table, column, slots);
}

/** For columns that are about to leave a table. References to them by name follow when they do. */
export function releaseColumns(edit: Edit, table: Table, columns: readonly Column[]): void {
  checkHasNoRules(table, columns);
  for (const column of columns) {
    if (column.formula !== undefined)
      updateField(edit, table, column, { formula: undefined, formulaByAgent: undefined });
    keepCells(edit, table, column, table.order.slots);
  }
}

/** Leaves a table's cells as plain cells that show what they did. */
export function unmake(edit: Edit, given: Table): void {
  const table = edit.table(given);
  const user = edit.workbook.sheets.flatMap(({ objects }) => objects).find(({ tableId }) => tableId === table.id);
  if (user) fail('conflict', `A ${user.kind} is made from ${quote(table.name)}. Remove it first.`);
  releaseColumns(edit, table, table.columns);
  undefineTable(edit, table);
}

/** Clears an area for a table: found ones give way, and any other is a conflict. */
export function makeWay(edit: Edit, sheetId: string, area: Area, keptIds: readonly string[] = []): void {
  for (const other of tablesOf(edit.sheet(sheetId))) {
    if (keptIds.includes(other.id) || !overlaps(other.area, area)) continue;
    if (other.def.origin !== 'found')
      fail(
        'conflict',
        `${areaAddress(area)} overlaps the table ${quote(other.name)}. Resize, move or unmake that one first.`,
      );
    unmake(edit, other);
  }
}
