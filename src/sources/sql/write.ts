import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { countOf, quote } from '../../values/names.js';
import type { RowEdit, SourceRow, WriteRequest } from '../source.js';
import type { Sql } from './operand.js';
import { orderBy, storedOrder } from './order.js';
import { relationOf, storedText } from './relation.js';
import { hasRowId } from './row-ids.js';
import { rowFields, toSourceRow } from './rows.js';
import { nameInDatabase, type SqlTable } from './table.js';

function update(table: SqlTable, keys: readonly Sql[], { id, set }: RowEdit): Sql {
  const assignments = set.map(([columnId, value]) => {
    const column = table.writable.find((candidate) => candidate.id === columnId);
    if (!column) fail('read_only', `Column ${quote(columnId)} is read-only.`);
    return sql`${nameInDatabase(column)} = ${storedText(column, value)}`;
  });
  return sql`update ${table.name} as t set ${sql.join(assignments)} where ${hasRowId(table, keys, [id])} returning 1`;
}

function hasNewValues({ columns }: SqlTable, { set }: RowEdit, { values }: SourceRow): boolean {
  return set.every(([id, value]) => isSameData(values[columns.findIndex((column) => column.id === id)], value));
}

/** Makes the edits through `run`, which is inside one transaction, and gives the rows as they are afterwards. */
export async function writeRows(
  table: SqlTable,
  { edits, isRetry }: WriteRequest,
  run: (query: Sql) => Promise<unknown[][]>,
): Promise<SourceRow[]> {
  const relation = relationOf(table);
  const { from, keys } = relation;
  const updates = edits.map((edit) => update(table, keys, edit));
  const isEdited = hasRowId(
    table,
    keys,
    edits.map(({ id }) => id),
  );
  // Rows are locked in one order, so that two writers can't wait for each other.
  const select = sql`select ${rowFields(relation)} from ${from} where ${isEdited} ${orderBy(storedOrder(keys))} for update`;
  const read = async (): Promise<SourceRow[]> => (await run(select)).map((row) => toSourceRow(table, row));

  const stored = new Map((await read()).map((row) => [String(row.id), row]));
  const isChanged = (edit: RowEdit): boolean => {
    const row = stored.get(String(edit.id));
    return !row || !(isSameData(row.values, edit.values) || (isRetry && hasNewValues(table, edit, row)));
  };
  const rowIds = edits.filter(isChanged).map(({ id }) => id);
  if (rowIds.length > 0) {
    const cause = `Someone else changed or deleted ${countOf(rowIds.length, 'row')} (id ${quote(rowIds[0])}) in the database`;
    fail('conflict', `${cause}, so nothing was saved. Look at the new values, then try again.`, { rowIds });
  }
  for (const [i, statement] of updates.entries()) {
    const { length } = await run(statement);
    if (length !== 1)
      fail(
        'conflict',
        `The edit of row ${quote(edits[i].id)} would change ${countOf(length, 'row')}, so nothing was saved. The key has to name one row that may be updated.`,
      );
  }
  return read();
}
