import { sql } from 'kysely';
import { planQuery } from '../../query/plan-query.js';
import type { OrderKey, QueryPlan } from '../../query/query-types.js';
import { ERRORS, isDateType, type Value } from '../../values/scalar.js';
import type { QueryRequest } from '../source.js';
import { conditionOperand, subsetTest } from './condition.js';
import { decodeValue } from './decode.js';
import { Fields } from './fields.js';
import { TRUE, asDouble, strictValue, type SqlOperand, type Sql } from './operand.js';
import { groupingForm, orderBy, orderingsOf, storedOrder, windowOf, type Ordering } from './order.js';
import { relationOf, type Relation } from './relation.js';
import { toRowId } from './row-ids.js';
import { fieldOperand, summaryRelation } from './summary.js';
import type { SqlTable } from './table.js';

/** A query in SQL, and the way back from its rows. */
export interface CompiledQuery {
  readonly columns: string[];
  select(offset: number, limit: number): Sql;
  /** Counts the rows of the whole result. */
  readonly count: Sql;
  toValues(row: readonly unknown[]): Value[];
}

interface Selection {
  readonly outputs: readonly Sql[];
  /** The statement from `from` to the end of `where`. */
  readonly rows: Sql;
  readonly order: readonly Ordering[];
}

/** Keeps the first rows of each group, and then puts the groups in order. */
function firstOfEachGroup(
  { outputs, rows, order }: Selection,
  { count, per }: NonNullable<QueryPlan['top']>,
  relation: Relation,
): Selection {
  const { dialect } = relation;
  const fields = new Fields('ranked');
  const groups = per.map(({ field }) => groupingForm(fieldOperand(field, relation), dialect));
  const partition = groups.length > 0 ? sql`partition by ${sql.join(groups.map(({ value }) => value))}` : sql``;
  const rank = fields.add(sql`row_number() over (${partition} ${orderBy(order)})`);
  const groupOrder = groups.flatMap(({ kind, value }, i) =>
    orderingsOf({ kind, value: fields.add(value) }, per[i].isDescending, dialect),
  );
  return {
    outputs: outputs.map((output) => fields.add(output)),
    rows: sql`from ${fields.select(rows)} where ${rank} <= ${sql.lit(count)}`,
    order: [...groupOrder, ...storedOrder([rank])],
  };
}

function decoderOf(table: SqlTable, plan: QueryPlan, index: number, { kind }: SqlOperand): (cell: unknown) => Value {
  const { term, name, type } = plan.outputs[index];
  const isPeriod = plan.summary?.keys.some((key) => key.name === name && typeof key.bucket === 'string');
  if (kind === 'text' && (isPeriod || typeof plan.outputs[index].bucket === 'string'))
    return (cell) => (cell === ERRORS.num.code ? { error: ERRORS.num.code } : (cell as Value));
  if (term.kind === 'rowId') return (cell) => toRowId(table, cell);
  const isShare = plan.summary?.measures.some((measure) => measure.isShare && measure.name === name);
  const shownAs = kind === 'number' && isDateType(type) ? type : kind;
  return (cell) => (isShare && Number.isNaN(Number(cell)) ? { error: ERRORS.div0.code } : decodeValue(cell, shownAs));
}

/** Checks a query against the table as a sheet would, and translates it. */
export function compileQuery(table: SqlTable, request: QueryRequest): CompiledQuery {
  const plan = planQuery(table.scope, request);
  const stored = relationOf(table, request.staged);
  const inSubset = subsetTest(table, stored, request);
  const relation = plan.summary ? summaryRelation(stored, inSubset, plan, request.matchCase === true) : stored;
  const passes = plan.having ? strictValue(conditionOperand(plan.having, relation)) : plan.summary ? TRUE : inSubset;
  const steps = ({ field, isDescending }: OrderKey): Ordering[] =>
    orderingsOf(fieldOperand(field, relation), isDescending, table.dialect);
  const operands = plan.outputs.map((field) => fieldOperand(field, relation));
  const all: Selection = {
    outputs: operands.map(({ value }) => value),
    rows: sql`from ${relation.from} where ${passes}`,
    order: [...plan.order.flatMap(steps), ...storedOrder(relation.keys)],
  };
  const { outputs, rows, order } = plan.top ? firstOfEachGroup(all, plan.top, relation) : all;
  const fields = sql.join(outputs.map((output, i) => sql`${output} as ${sql.id(`c${i}`)}`));
  const decoders = operands.map((operand, i) => decoderOf(table, plan, i, operand));
  return {
    columns: plan.outputs.map(({ name }) => name),
    select: (offset, limit) => sql`select ${fields} ${rows} ${orderBy(order)} ${windowOf(offset, limit)}`,
    count: sql`select ${asDouble(sql`count(*)`)} ${rows}`,
    toValues: (row) => decoders.map((decoder, i) => decoder(row[i])),
  };
}
