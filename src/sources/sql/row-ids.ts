import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { quote } from '../../values/names.js';
import { FALSE, asText, type Sql } from './operand.js';
import type { Table } from './table.js';

/** A row's id is its key. The parts of a key of several columns are joined by commas, with `%` and `,` escaped. */
export function rowIdText(keys: readonly Sql[]): Sql {
  if (keys.length === 1) return asText(keys[0]);
  const parts = keys.map((key) => sql`replace(replace(${asText(key)}, '%', '%25'), ',', '%2C')`);
  return sql`(${sql.join(parts, sql` || ',' || `)})`;
}

/** The id for what {@link rowIdText} gave. */
export function toRowId(table: Table, text: unknown): RowId {
  const { keys } = table;
  if (typeof text !== 'string' || text === '')
    fail('invalid_argument', 'A row has a blank key. The key of a table has to be filled in every row.');
  const isNumber = keys.length === 1 && keys[0].type === 'number';
  if (keyParts(table, text) && (!isNumber || Number.isSafeInteger(+text))) return isNumber ? +text : text;
  return fail('invalid_argument', `The key ${quote(text)} is no whole number that a cell can hold. List it as text.`);
}

/** The parts of the key that an id names, or nothing if no row could have that id. */
function keyParts({ keys, dialect }: Table, id: RowId): Sql[] | undefined {
  const unescaped = (part: string): string => part.replaceAll('%2C', ',').replaceAll('%25', '%');
  const parts = keys.length === 1 ? [String(id)] : String(id).split(',').map(unescaped);
  const isNumber = (i: number): boolean => keys[i].type === 'number';
  const fits = parts.length === keys.length && parts.every((part, i) => !isNumber(i) || /^-?\d{1,18}$/.test(part));
  return fits ? parts.map((part, i) => dialect.keyPart(part, isNumber(i))) : undefined;
}

/** Passes the rows with these ids. `columns` are the table's keys as the statement names them. */
export function hasRowId(table: Table, columns: readonly Sql[], ids: readonly RowId[]): Sql {
  const tuples = ids.map((id) => keyParts(table, id)).filter((parts) => parts !== undefined);
  if (tuples.length === 0) return FALSE;
  const compared = columns.map((column, i) => table.dialect.keyColumn(column, table.keys[i].type === 'number'));
  return sql`(${sql.join(compared)}) in (${sql.join(tuples.map((parts) => sql`(${sql.join(parts)})`))})`;
}
