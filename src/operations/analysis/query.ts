import * as v from 'valibot';
import { checkLimit } from '../../base/limits.js';
import type { Sliced } from '../../base/slices.js';
import { planQuery } from '../../query/plan-query.js';
import type { QueryInput, QueryPlan } from '../../query/query-types.js';
import type { ResultColumn } from '../../query/result-table.js';
import { runQuery } from '../../query/run-query.js';
import { requireColumn } from '../../store/lookup.js';
import type { Column, Table } from '../../store/tables/table.js';
import { cellAt } from '../../store/vectors/cells.js';
import { toValue } from '../../values/convert.js';
import type { Value } from '../../values/scalar.js';
import { checkComparable, checkNotPrivate } from '../cells/private-cells.js';
import { savedValuesIn, type WithSavedValues } from '../cells/saved-values.js';
import { defineAnswer } from '../define.js';
import { position, scope } from '../input/fields.js';
import { count, fieldList, measureList, sortKeyList } from '../input/query-schema.js';
import { briefWhereSchema, whereSchema } from '../input/where-schema.js';
import { wholeInput, type AnswerOf, type InputOf, type ReadOptions } from '../method.js';

export interface QueryAnswer extends WithSavedValues {
  /** Keys first, then aggregates. */
  readonly columns: string[];
  readonly rows: Value[][];
  /** How many rows there are before `offset` and `limit`. */
  readonly total: number;
  /** Whether more rows follow these. */
  readonly truncated: boolean;
  /** For an agent: why more rows follow. */
  readonly note?: string;
  /** What the aggregates passed over, if anything. */
  readonly notes?: readonly string[];
}

/** An agent that sets no limit on plain rows is taking a look. */
const ROWS_OF_A_LOOK = 50;
/** More rows than fit in one tool result. */
const MOST_ROWS_FOR_AGENT = 4000;

/** How many rows of a query's result an agent gets. */
export function agentLimit({ limit, summary }: QueryPlan): number {
  return Math.min(limit ?? (summary ? Infinity : ROWS_OF_A_LOOK), MOST_ROWS_FOR_AGENT);
}

/** Tells a model whether it got all that it asked for, since it takes `truncated` alone for a loss. */
export function explainCut(
  answer: QueryAnswer,
  { limit, offset = 0 }: Pick<QueryInput, 'limit' | 'offset'>,
): QueryAnswer {
  const { truncated, rows, total } = answer;
  if (!truncated) return answer;
  const note =
    rows.length === limit
      ? `Complete as asked: the first ${limit} of ${total} rows. truncated says only that more lie past your limit.`
      : `Only ${rows.length} of ${total} rows. Aggregate, or go on with offset ${offset + rows.length}.`;
  return { ...answer, note };
}

/** A table's rows as the API gives them. */
export function rowsOf(columns: readonly ResultColumn[]): Value[][] {
  const length = columns[0]?.cells.length ?? 0;
  checkLimit('cellsInQueryResult', length * columns.length, 'Set a limit, select fewer columns, or aggregate.');
  return Array.from({ length }, (_, row) => columns.map(({ cells, type }) => toValue(cellAt(cells, row), type)));
}

/** The table's own columns that a query sorts by. A summary is sorted by its results. */
function sortedColumns(table: Table, { summary, order }: QueryPlan): Column[] {
  return summary
    ? []
    : order.flatMap(({ field: { term } }) => (term.kind === 'column' ? requireColumn(table, term.columnId) : []));
}

export const query = defineAnswer({
  name: 'query',
  takesTable: true,
  kind: 'read',
  description:
    'Filter, group, aggregate and sort, as SQL would. select, groupBy items: {column}, {as,formula} or {column,bucket}; bucket is day|week|month|quarter|year or a number width. having and orderBy use result names. top keeps n rows per group. share (of the grand total) and p are 0 to 1.',
  guide: [
    'Revenue by month: {groupBy:[{column:"date",bucket:"month"}],aggregate:[{fn:"sum",formula:"=[@price]*[@qty]",as:"revenue"}]}.',
    'Best three products of each region: {groupBy:["region","product"],aggregate:[{fn:"sum",column:"sales",as:"s"}],orderBy:[{columnId:"s",direction:"desc"}],top:{n:3,per:["region"]}}.',
    'count without a column counts rows; with one, its cells that are not blank. percentile takes p from 0 to 1. stdev is that of a sample. share is the part of the grand total of a column, or of all rows; for a rate within each group, take the avg of a formula such as =IF([@sex]="F",1,0).',
    'In a grouped query, select adds formulas over the result, such as {as:"margin",formula:"=[@profit]/[@revenue]"}. Select "id" to get row ids.',
    'Text is matched and grouped ignoring case. Dates are ISO text, and "2025", "2025-Q1" or "2025-03" stands for the whole period. between takes [low,high], both included. neq and not_in pass blanks. A week is named by its Monday.',
  ].join('\n'),
  method: wholeInput,
  input: v.strictObject({
    where: v.optional(whereSchema),
    select: v.optional(fieldList),
    groupBy: v.optional(fieldList),
    aggregate: v.optional(measureList),
    having: v.optional(briefWhereSchema),
    orderBy: v.optional(sortKeyList),
    top: v.optional(v.strictObject({ n: count, per: v.optional(v.array(v.string())) })),
    limit: v.optional(position),
    offset: v.optional(position),
    scope: v.optional(scope),
  }),
  *run(input, context): Sliced<QueryAnswer> {
    const slots = context.rows(input.scope);
    checkComparable(context, input.where, slots);
    const asked = planQuery(context, input);
    const plan = context.byAgent ? { ...asked, limit: agentLimit(asked) } : asked;
    checkNotPrivate(context, sortedColumns(context.table, plan), slots);
    const { columns, total, notes } = yield* runQuery(context, plan, slots);
    const rows = rowsOf(columns);
    const truncated = plan.offset + rows.length < total;
    const answer = {
      columns: columns.map(({ name }) => name),
      rows,
      total,
      truncated,
      ...(notes.length > 0 && { notes }),
      ...savedValuesIn(context.workbook, context.sheet, context.table.columns, slots),
    };
    return context.byAgent ? explainCut(answer, input) : answer;
  },
});

export interface QueryMethods {
  query(input?: InputOf<typeof query> & ReadOptions): AnswerOf<typeof query>;
}
