// A draft's rows and values, laid over a table for one statement.

import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import { quote } from '../../values/names.js';
import type { StagedChanges } from '../source.js';
import { choose, jsonRows, type Sql } from './operand.js';
import { hasRowId, rowIdText } from './row-ids.js';
import { storedText } from './stored-text.js';
import { asStored } from './stored-types.js';
import { nameInDatabase, type SqlTable } from './table.js';
import type { TableColumn } from './table-definition.js';

const SQL_TYPES = {
  number: sql`double precision`,
  date: sql`date`,
  datetime: sql`timestamp(3)`,
  boolean: sql`boolean`,
  text: sql`varchar`,
  select: sql`varchar`,
};

/** The table with the rows that a draft adds, and without those that it deletes. */
export function withStagedRows(table: SqlTable, { added = [], deleted = [] }: Partial<StagedChanges> = {}): Sql {
  if (added.length + deleted.length === 0) return table.name;
  if (!table.writableRows) fail('read_only', "Rows can't be added to this table, or deleted from it.");
  const columns = [...new Map(table.columns.map((column) => [column.column ?? column.id, column])).values()];
  const isDeleted = hasRowId(table, table.keys.map(nameInDatabase), deleted);
  const kept = sql`select ${sql.join(columns.map(nameInDatabase))} from ${table.name} where not (${isDeleted})`;
  const texts = added.map(({ values }) =>
    columns.map((column) => storedText(column, values[table.columns.indexOf(column)] ?? null)),
  );
  const cells = columns.map((column, i) => asStored(table, column, sql`added.cells ->> ${sql.lit(i)}`));
  return sql`(${kept} union all select ${sql.join(cells)} from ${jsonRows(texts, 'added')})`;
}

interface Overlay {
  readonly join: Sql;
  /** What a column reads with the draft's values in it. Nothing, if the draft has none for that column. */
  read(column: TableColumn, stored: Sql): Sql | undefined;
}

/** The join that brings in a draft's values. */
export function overlayOf(table: SqlTable, keys: readonly Sql[], { columnIds, rows }: StagedChanges): Overlay {
  const staged = columnIds.map(
    (id) => table.writable.find((column) => column.id === id) ?? fail('read_only', `Column ${quote(id)} is read-only.`),
  );
  const texts = rows.map(({ id, values }) => [
    String(id),
    ...staged.map((column, i) => storedText(column, values[i] ?? null)),
  ]);
  return {
    join: sql`left join ${jsonRows(texts, 'staged')} on staged.cells ->> 0 = ${rowIdText(keys)}`,
    read(column, stored) {
      const value = sql`cast(staged.cells ->> ${sql.lit(staged.indexOf(column) + 1)} as ${SQL_TYPES[column.type]})`;
      return staged.includes(column) ? choose(sql`staged.cells is null`, stored, value) : undefined;
    },
  };
}
