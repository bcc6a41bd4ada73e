import { findColumn, requireColumn } from '../../store/lookup.js';
import { rowIdVector } from '../../store/tables/load.js';
import { ID_COLUMN, columnOf, type Column, type Table } from '../../store/tables/table.js';
import { createSheetColumn } from '../../store/workbook.js';

/** The column that a condition names. Every row has an `id`, whether or not a column shows it. */
export function conditionColumn(table: Table, name: string): Column {
  if (name !== ID_COLUMN || findColumn(table.columns, name)) return requireColumn(table, name);
  return columnOf(createSheetColumn(ID_COLUMN, rowIdVector(table, 'any')), {
    id: ID_COLUMN,
    header: ID_COLUMN,
    type: 'any',
  });
}
