import { findColumn, requireColumn } from '../../store/lookup.js';
import { rowIdVector } from '../../store/tables/load.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { createColumn, type Sheet } from '../../store/workbook.js';

/** The column that a condition names. Every row has an `id`, whether or not a column shows it. */
export function conditionColumn(sheet: Sheet, name: string): Column {
  if (name !== ID_COLUMN || findColumn(sheet.columns, name)) return requireColumn(sheet, name);
  return createColumn({ id: ID_COLUMN, header: ID_COLUMN, type: 'any' }, rowIdVector(sheet.rowIds, 'any'));
}
