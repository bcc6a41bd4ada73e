import type { Slot } from '../store/rows/slots.js';
import { recordTableAt, sheetIndexOfColumn, type Column } from '../store/tables/table.js';
import type { Sheet } from '../store/workbook.js';
import { ERRORS } from '../values/scalar.js';
import { writeArea } from './syntax/area-reference.js';
import { formulaText } from './syntax/template.js';
import { rewriteTokens, tokenize } from './syntax/tokenize.js';

/** The formula that gives a cell its value, its own or its column's. That of a private cell is private too. */
export function cellFormulaText(sheet: Sheet, column: Column, slot: Slot): string | undefined {
  if (column.values.get(slot) === ERRORS.denied) return undefined;
  const own = column.formulas.get(slot);
  if (column.formula === undefined && !own) return undefined;
  const [row, index] = [sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, column)];
  if (column.formula === undefined) return own && formulaText(own, row, index);
  const first = { row: recordTableAt(sheet, column, slot)?.records.top ?? row, column: index };
  return rewriteTokens(tokenize(column.formula, first), (token) =>
    token.kind === 'area' && !sheet.remote ? writeArea(token.reference, { row, column: index }) : undefined,
  );
}
