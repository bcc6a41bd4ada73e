import type { FormulaScope } from '../formula/scope.js';
import { findTable } from '../store/lookup.js';
import { RowIds } from '../store/rows/row-ids.js';
import { createTableSheet } from '../store/tables/load.js';
import { mainTableOf } from '../store/tables/range-table.js';
import type { Cells } from '../store/vectors/cells.js';
import { Vector } from '../store/vectors/vector.js';
import { unusedName } from '../values/names.js';
import type { Output } from './query-types.js';

export interface ResultColumn extends Output {
  readonly cells: Cells;
}

/** A summary as a table of its own, so that conditions and formulas work on it as on any other. */
export function summaryScope(scope: FormulaScope, columns: readonly (Output & Partial<ResultColumn>)[]): FormulaScope {
  const { workbook, byAgent } = scope;
  const recordCount = columns[0].cells?.length ?? 0;
  const sheet = createTableSheet(
    unusedName('result', (name) => findTable(workbook, name) !== undefined),
    columns.map(({ name, type, cells }) => ({
      field: { id: name, header: name, type },
      cells: cells && Vector.from(cells),
    })),
    { rowIds: new RowIds(recordCount), recordCount },
  );
  return { workbook: { ...workbook, sheets: [...workbook.sheets, sheet] }, table: mainTableOf(sheet), byAgent };
}
