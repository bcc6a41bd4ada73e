import { sql } from 'kysely';
import { fail } from '../../../base/failure.js';
import { isSameData } from '../../../base/same.js';
import type { RowId } from '../../../store/rows/row-ids.js';
import { countOf, quote } from '../../../values/names.js';
import type { CellEdit, RowEdit, RowInsert, SourceRow, WriteRequest } from '../../source.js';
import { operandKindOf, type Sql } from '../operand.js';
import { orderBy, storedOrder } from '../order.js';
import { relationOf } from '../relation.js';
import { storedText } from '../stored-text.js';
import { hasRowId, keyValuesOf } from '../row-ids.js';
import { rowFields, toSourceRow } from '../rows.js';
import type { RunSql } from '../statement.js';
import { assignable } from '../stored-types.js';
import { nameInDatabase, type SqlTable } from '../table.js';
import type { WholeRows } from './whole-rows.js';

type Assignment = readonly [name: Sql, value: Sql];

function assignmentOf(table: SqlTable, [columnId, value, text]: CellEdit): Assignment {
  const column = table.writable.find(({ id }) => id === columnId);
  if (!column) fail('read_only', `Column ${quote(columnId)} is read-only.`);
  const isExact = text !== undefined && operandKindOf(column.type) === 'number';
  return [nameInDatabase(column), assignable(table, column, sql.val(isExact ? text : storedText(column, value)))];
}

function updateOf(table: SqlTable, keys: readonly Sql[], { id, set }: RowEdit | RowInsert): Sql {
  const assignments = set.map((cell) => sql.join(assignmentOf(table, cell), sql` = `));
  return sql`update ${table.name} as t set ${sql.join(assignments)} where ${hasRowId(table, keys, [id])} returning 1`;
}

function insertOf(table: SqlTable, { id, set }: RowInsert): Sql {
  const key = keyValuesOf(table, id) ?? fail('invalid_argument', `No row can have the id ${quote(id)}.`);
  const assignments = [
    ...table.keys.map((column, i): Assignment => [nameInDatabase(column), key[i]]),
    ...set.map((cell) => assignmentOf(table, cell)),
  ];
  const [names, values] = [0, 1].map((side) => sql.join(assignments.map((assignment) => assignment[side])));
  return sql`insert into ${table.name} (${names}) overriding system value values (${values})`;
}

function hasNewValues({ columns }: SqlTable, set: readonly CellEdit[], { values }: SourceRow): boolean {
  return set.every(([id, value]) => isSameData(values[columns.findIndex((column) => column.id === id)], value));
}

const isAsSeen = (stored: SourceRow, seen: SourceRow): boolean =>
  isSameData(stored.values, seen.values) && (!seen.texts || isSameData(stored.texts, seen.texts));

const idsOf = (rows: readonly { readonly id: RowId }[]): RowId[] => rows.map(({ id }) => id);

/** The ids of the rows that aren't as the request expects. A retry also accepts what the first try would have left. */
function conflictsOf(
  table: SqlTable,
  { edits, inserts = [], deletes = [], isRetry = false }: WriteRequest,
  storedOf: (id: RowId) => SourceRow | undefined,
): RowId[] {
  const isSaved = ({ set }: RowEdit | RowInsert, row: SourceRow): boolean => isRetry && hasNewValues(table, set, row);
  const failing = <Row extends { id: RowId }>(
    rows: readonly Row[],
    test: (row: Row, stored?: SourceRow) => boolean,
  ): RowId[] => idsOf(rows.filter((row) => !test(row, storedOf(row.id))));
  return [
    ...failing(edits, (edit, row) => row !== undefined && (isAsSeen(row, edit) || isSaved(edit, row))),
    ...failing(inserts, (insert, row) => !row || isSaved(insert, row)),
    ...failing(deletes, (seen, row) => (row ? isAsSeen(row, seen) : isRetry)),
  ];
}

function refuseConflicts(rowIds: readonly RowId[]): void {
  if (rowIds.length === 0) return;
  const cause = `Someone else changed, added or deleted ${countOf(rowIds.length, 'row')} (id ${quote(rowIds[0])}) in the database`;
  fail('conflict', `${cause}, so nothing was saved. Look at the new values, then try again.`, { rowIds });
}

function checkReached(reached: number, wanted: number): void {
  if (reached === wanted) return;
  const cause = `A change of ${countOf(wanted, 'row')} would reach ${countOf(reached, 'row')}, so nothing was saved`;
  fail('conflict', `${cause}. Each key has to name one row that may be changed.`);
}

/** Makes the changes through `run`, which is inside one transaction, and gives the rows as they are afterwards. */
export async function writeRows(
  table: SqlTable,
  request: WriteRequest,
  run: RunSql,
  wholeRows: () => WholeRows,
): Promise<SourceRow[]> {
  const { edits, inserts = [], deletes = [] } = request;
  const relation = relationOf(table);
  const { from, keys } = relation;
  const updates = edits.map((edit) => updateOf(table, keys, edit));
  const whole = inserts.length + deletes.length > 0 ? wholeRows() : undefined;
  const isNamed = hasRowId(table, keys, idsOf([...edits, ...inserts, ...deletes]));
  // Rows are locked in one order, so that two writers can't wait for each other.
  const select = sql`select ${rowFields(table, relation)} from ${from} where ${isNamed} ${orderBy(storedOrder(keys))} for update`;
  const read = async (): Promise<SourceRow[]> => (await run(select)).map((row) => toSourceRow(table, row));
  const update = async (statement: Sql): Promise<void> => checkReached((await run(statement)).length, 1);

  const stored = new Map((await read()).map((row) => [String(row.id), row]));
  const storedOf = (id: RowId): SourceRow | undefined => stored.get(String(id));
  refuseConflicts(conflictsOf(table, request, storedOf));

  // Rows go first and come last, so that a unique value can pass from one row to another.
  const going = deletes.filter(({ id }) => storedOf(id));
  if (whole && going.length > 0) {
    refuseConflicts(await whole.changedSince(going));
    checkReached(await whole.delete(idsOf(going)), going.length);
  }
  for (const statement of updates) await update(statement);
  const coming = inserts.filter(({ id }) => !storedOf(id));
  const copies = coming.flatMap(({ id, copy }) => (copy === undefined ? [] : { id, copy }));
  if (copies.length > 0) await whole?.restore(copies);
  for (const insert of coming) {
    if (insert.copy === undefined) await run(insertOf(table, insert));
    else if (insert.set.length > 0) await update(updateOf(table, keys, insert));
  }
  const written = await read();
  checkReached(written.length, edits.length + inserts.length);
  return written;
}
