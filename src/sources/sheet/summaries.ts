import { fail } from '../../base/failure.js';
import { listLength, type ProfileAnswer } from '../../operations/analysis/profile.js';
import { agentLimit, explainCut, type QueryAnswer } from '../../operations/analysis/query.js';
import type { ValueList } from '../../operations/analysis/value-list.js';
import { namedOrReadable } from '../../operations/columns/named-columns.js';
import type { Context } from '../../operations/define.js';
import type { Target } from '../../operations/rows/target-rows.js';
import { planQuery } from '../../query/plan-query.js';
import { countedValue, type ColumnProfile } from '../../query/profile/profile.js';
import type { MeasureInput, QueryInput } from '../../query/query-types.js';
import { requireColumn } from '../../store/lookup.js';
import type { Column } from '../../store/tables/table.js';
import { toScalar } from '../../values/convert.js';
import { isDateType } from '../../values/scalar.js';
import { displayText } from '../../values/text.js';
import type { QueryRequest } from '../source.js';
import type { TableLink } from './table-link.js';
import { subsetOf } from './targets.js';

type ScopedQuery = QueryInput & Pick<Target, 'scope'>;

/** Asks the database a query that has been checked for its caller. */
function ask(
  link: TableLink,
  context: Context,
  { scope, ...input }: ScopedQuery,
  more?: QueryRequest,
): Promise<QueryAnswer> {
  const { filter, search, rowIds, groupBy = [], sort = [] } = subsetOf(link, context, { scope });
  const { plan, request } = link.checked(context, input);
  // Rows that the query leaves in no order, or that tie, come as the view shows them.
  const orderBy = plan.summary ? input.orderBy : [...(input.orderBy ?? []), ...groupBy, ...sort];
  return link.source.query({ ...request, filter, search, rowIds, orderBy, ...more }, context.signal);
}

export async function queryTable(link: TableLink, context: Context, input: ScopedQuery): Promise<QueryAnswer> {
  if (!context.byAgent) return ask(link, context, input);
  const limit = agentLimit(planQuery(context, input));
  return explainCut(await ask(link, context, { ...input, limit }), input);
}

const commonestFirst = [{ columnId: 'count', direction: 'desc' } as const];
const tallyOf = ({ id }: Column): QueryInput => ({
  groupBy: [{ column: id, as: 'value' }],
  aggregate: [{ fn: 'count', as: 'count' }],
});

interface ListInput extends Target {
  readonly column: string;
  readonly search?: string;
  readonly order: 'value' | 'count';
  readonly limit: number;
  readonly offset: number;
}

export async function listTableValues(link: TableLink, context: Context, input: ListInput): Promise<ValueList> {
  const { column: name, search, order, where: condition, ...rest } = input;
  const column = requireColumn(context.table, name);
  const { type, format } = column;
  const query = { ...rest, ...tallyOf(column), where: condition, orderBy: order === 'count' ? commonestFirst : [] };
  // No number or date holds a word, and a condition that looks for one in them is refused.
  if ((type === 'number' || isDateType(type)) && /[^\d\s.:+\-e]/.test(search ?? ''))
    return { values: [], total: 0, truncated: false };
  const having = search ? ({ column: 'value', op: 'contains', value: search } as const) : undefined;
  const { rows, total, truncated } = await ask(link, context, { ...query, having });
  const { locale } = context.workbook;
  const values = rows.map(([value, count]) => ({
    value,
    text: displayText(toScalar(value, type), { type, format, locale }),
    count: count as number,
  }));
  return { values, total, truncated };
}

function measuresOf({ id: column, type }: Column): MeasureInput[] {
  const range = type === 'number' || isDateType(type) ? (['min', 'max'] as const) : [];
  const middle = type === 'number' ? (['avg', 'median'] as const) : [];
  return [
    { fn: 'count' },
    ...(['count', 'count_distinct', ...range, ...middle] as const).map((fn) => ({ fn, column })),
  ];
}

/** Counts, range and commonest values. A database's columns have no misfits, and spellings aren't compared. */
export async function profileTable(
  link: TableLink,
  context: Context,
  { scope, columns: names }: Pick<Target, 'scope'> & { columns?: string[] },
): Promise<ProfileAnswer> {
  const columns = namedOrReadable(context.table, names);
  if (columns.length === 0) fail('denied', 'There is no column that you may read.');
  const limit = listLength(columns.length);
  const profiles: ColumnProfile[] = [];
  let rowCount = 0;
  // One column at a time, so that a wide table doesn't take every connection.
  for (const column of columns) {
    const { id, header, type } = column;
    const commonest = {
      ...tallyOf(column),
      where: { column: id, op: 'is_not_null' } as const,
      orderBy: commonestFirst,
      limit,
    };
    const [figures, tally] = await Promise.all(
      [{ aggregate: measuresOf(column) }, commonest].map((query) =>
        ask(link, context, { ...query, scope }, { matchCase: true }),
      ),
    );
    const [all, filled, distinct, min, max, mean, median] = figures.rows[0] as number[];
    const top = tally.rows.map(([value, count]) => countedValue(value, count as number));
    const range = filled > 0 && min !== undefined && { min, max };
    const middle = typeof mean === 'number' && { mean: +mean.toPrecision(8), median };
    profiles.push({
      id,
      ...(header !== id && { header }),
      type,
      blanks: all - filled,
      distinct,
      ...range,
      ...middle,
      top,
    });
    rowCount = all;
  }
  return { rowCount, columns: profiles };
}
