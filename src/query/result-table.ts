import type { FormulaScope } from '../formula/scope.js';
import type { Cells } from '../store/vectors/cells.js';
import { Vector } from '../store/vectors/vector.js';
import { createColumn, createSheet } from '../store/workbook.js';
import { unusedName } from '../values/names.js';
import type { Output } from './query-types.js';

export interface ResultColumn extends Output {
  readonly cells: Cells;
}

/** A summary as a sheet of its own, so that conditions and formulas work on it as on any other. */
export function summaryScope(scope: FormulaScope, columns: readonly (Output & Partial<ResultColumn>)[]): FormulaScope {
  const { workbook, byAgent } = scope;
  const sheet = createSheet(
    unusedName('result', (name) => workbook.sheets.some((other) => other.name.toLowerCase() === name)),
    columns.map(({ name, type, cells }) => createColumn({ id: name, header: name, type }, cells && Vector.from(cells))),
    columns[0].cells?.length ?? 0,
  );
  return { workbook: { ...workbook, sheets: [...workbook.sheets, sheet] }, sheet, byAgent };
}
