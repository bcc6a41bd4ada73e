// A host lists a column as a number, and the database may hold it in a type that doesn't convert plainly.

import { sql } from 'kysely';
import { asDouble, asText, type Sql } from './operand.js';
import type { RunSql } from './statement.js';
import { nameInDatabase, type SqlTable } from './table.js';
import type { TableColumn } from './table-definition.js';

/** The table with the database's own type of each column. Finding them reads no row. */
export async function withStoredTypes(table: SqlTable, run: RunSql): Promise<SqlTable> {
  const { columns, dialect, name } = table;
  const fields = columns.map((column, i) => sql`t.${nameInDatabase(column)} as ${sql.id(`c${i}`)}`);
  const names = columns.map((_, i) => dialect.typeName(sql.id('blank', `c${i}`)));
  const blank = sql`(select ${sql.join(fields)} from ${name} as t where false) as blank`;
  const [types] = await run(sql`select ${sql.join(names)} from (select 1 as n) as one left join ${blank} on true`);
  return { ...table, storedTypes: new Map(columns.map((column, i) => [column, String(types[i])])) };
}

const isMoney = (table: SqlTable, column: TableColumn): boolean =>
  column.type === 'number' && table.storedTypes.get(column) === 'money';

/** A column in a form that compares and casts as its listed type. Money does neither, and its text follows the locale. */
export function comparable(table: SqlTable, column: TableColumn, cell: Sql): Sql {
  return isMoney(table, column) ? sql`cast(${cell} as numeric)` : cell;
}

/** The number that the database would print. Widening a four-byte 19.99 would give 19.989999771118164. */
export function printedNumber(table: SqlTable, column: TableColumn, cell: Sql): Sql {
  return asDouble(/^(?:real|float)$/i.test(table.storedTypes.get(column) ?? '') ? asText(cell) : cell);
}

/** Text as a value to assign to a column, which then checks its length and range. */
export function assignable(table: SqlTable, column: TableColumn, text: Sql): Sql {
  return isMoney(table, column) ? sql`cast(cast(${text} as numeric) as money)` : text;
}

/** Text as a value of the column's own type. */
export function asStored(table: SqlTable, column: TableColumn, text: Sql): Sql {
  return sql`cast(${assignable(table, column, asText(text))} as ${sql.raw(table.storedTypes.get(column) ?? 'varchar')})`;
}
