import type { Table } from '../store/tables/table.js';
import type { Sheet, Workbook } from '../store/workbook.js';

/** Where a cell's formula is read: references that name no sheet mean `sheet`. */
export interface SheetScope {
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  /** An agent wrote it, so it may read only what agents may. */
  readonly byAgent?: boolean;
}

/** Where a formula over records is read: `[@price]` is a column of `table`, which its sheet need not know of. */
export interface FormulaScope extends Omit<SheetScope, 'sheet'> {
  readonly table: Table;
}
