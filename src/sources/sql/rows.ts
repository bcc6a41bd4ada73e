import { sql } from 'kysely';
import type { SortKey } from '../../query/view/view-types.js';
import type { RowsRequest, SourceRow } from '../source.js';
import { subsetTest } from './condition.js';
import { decodeValue } from './decode.js';
import { allOf, asText, type Sql, type SqlOperand } from './operand.js';
import { groupingForm, orderBy, orderingsOf, storedOrder, windowOf, type Ordering } from './order.js';
import { columnOf, relationOf, type Relation } from './relation.js';
import { rowIdText, toRowId } from './row-ids.js';
import { isWritable, type SqlTable } from './table.js';

/** From here on, sorting only the keys and fetching their rows afterwards beats sorting whole rows. */
const DEEP_OFFSET = 20_000;

/** What {@link toSourceRow} reads. */
export function rowFields(table: SqlTable, { keys, columns }: Relation): Sql {
  const operands = [...columns.values()];
  // A cell holds 15 digits and whole milliseconds, which isn't enough to put back what was there.
  const texts = operands.map(({ kind, stored }) => asText(kind === 'number' && stored ? stored : sql`null`));
  const fields = [rowIdText(keys), ...operands.map(({ value }) => value), ...(isWritable(table) ? texts : [])];
  return sql.join(fields.map((field, i) => sql`${field} as ${sql.id(`c${i}`)}`));
}

export function toSourceRow(table: SqlTable, [id, ...cells]: readonly unknown[]): SourceRow {
  const row = { id: toRowId(table, id), values: table.columns.map(({ type }, i) => decodeValue(cells[i], type)) };
  return isWritable(table) ? { ...row, texts: cells.slice(table.columns.length) as (string | null)[] } : row;
}

/** The statement for a window of rows or, with no limit, for all. With `isFromEnd` it gives them last first. */
export function rowsStatement(table: SqlTable, request: Partial<RowsRequest>): Sql {
  const { groupBy = [], sort = [], offset = 0, limit, isFromEnd } = request;
  const relation = relationOf(table, request.staged);
  const { dialect, from, keys } = relation;
  const steps = (sortKeys: readonly SortKey[], form: (column: SqlOperand) => SqlOperand): Ordering[] =>
    sortKeys.flatMap(({ columnId, direction }) =>
      orderingsOf(form(columnOf(relation, columnId)), direction === 'desc', dialect),
    );
  const order = orderBy(
    [
      ...steps(groupBy, (column) => groupingForm(column, dialect)),
      ...steps(sort, (column) => column),
      ...storedOrder(keys),
    ],
    isFromEnd,
  );
  const window = limit === undefined ? sql`` : windowOf(offset, limit);
  const rest = sql`from ${from} where ${subsetTest(table, relation, request)} ${order} ${window}`;
  if (offset < DEEP_OFFSET) return sql`select ${rowFields(table, relationOf(table))} ${rest}`;
  const chosen = sql`select ${sql.join(keys.map((key, i) => sql`${key} as ${sql.id(`k${i}`)}`))} ${rest}`;
  const isChosen = allOf(keys.map((key, i) => sql`${key} = ${sql.id('chosen', `k${i}`)}`));
  return sql`select ${rowFields(table, relationOf(table))} from ${from} join (${chosen}) as chosen on ${isChosen} ${order}`;
}
