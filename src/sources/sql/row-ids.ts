import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { quote } from '../../values/names.js';
import { FALSE, asText, type Sql } from './operand.js';
import type { SqlTable } from './table.js';

/** A row's id is its key. The values of a key of several columns are joined by commas, with `%` and `,` escaped. */
export function rowIdText(keys: readonly Sql[]): Sql {
  if (keys.length === 1) return asText(keys[0]);
  const keyValues = keys.map((key) => sql`replace(replace(${asText(key)}, '%', '%25'), ',', '%2C')`);
  return sql`(${sql.join(keyValues, sql` || ',' || `)})`;
}

/** The id for what {@link rowIdText} gave. */
export function toRowId(table: SqlTable, text: unknown): RowId {
  const { keys } = table;
  if (typeof text !== 'string' || text === '')
    fail('invalid_argument', 'A row has a blank key. The key of a table has to be filled in every row.');
  const isNumber = keys.length === 1 && keys[0].type === 'number';
  if (keyValuesOf(table, text) && (!isNumber || Number.isSafeInteger(+text))) return isNumber ? +text : text;
  return fail('invalid_argument', `The key ${quote(text)} is no whole number that a cell can hold. List it as text.`);
}

/** The key values that an id names, or nothing if no row could have that id. */
export function keyValuesOf({ keys, dialect }: SqlTable, id: RowId): Sql[] | undefined {
  const unescaped = (keyValue: string): string => keyValue.replaceAll('%2C', ',').replaceAll('%25', '%');
  const keyValues = keys.length === 1 ? [String(id)] : String(id).split(',').map(unescaped);
  const isNumber = (i: number): boolean => keys[i].type === 'number';
  const fits =
    keyValues.length === keys.length && keyValues.every((keyValue, i) => !isNumber(i) || /^-?\d{1,18}$/.test(keyValue));
  return fits ? keyValues.map((keyValue, i) => dialect.keyValue(keyValue, isNumber(i))) : undefined;
}

/** Passes the rows with these ids. `columns` are the table's keys as the statement names them. */
export function hasRowId(table: SqlTable, columns: readonly Sql[], ids: readonly RowId[]): Sql {
  const tuples = ids.map((id) => keyValuesOf(table, id)).filter((keyValues) => keyValues !== undefined);
  if (tuples.length === 0) return FALSE;
  const compared = columns.map((column, i) => table.dialect.keyColumn(column, table.keys[i].type === 'number'));
  return sql`(${sql.join(compared)}) in (${sql.join(tuples.map((keyValues) => sql`(${sql.join(keyValues)})`))})`;
}
