import type { QueryAnswer } from '../../../operations/analysis/query.js';
import type { ColumnSchema } from '../../../operations/sheets/schema.js';
import { countOf } from '../../../values/names.js';
import { allConditions, holdsNumber, parseCondition } from '../conditions.js';
import { show } from '../reply.js';
import { sentence, WHERE, type PlannedCall, type Rule, type Words } from '../rule.js';
import type { DemoTable } from '../table.js';

const ASK = "(?:(?:what(?:'s| is| are)|show(?: me)?|give me|list|find|get|calculate) )?(?:the )?";
const BY = '(?: (?:by|per|for each|in each) (?<by>.+?))?';
const FUNCTIONS: Record<string, string> = {
  total: 'sum',
  sum: 'sum',
  average: 'avg',
  avg: 'avg',
  mean: 'avg',
  median: 'median',
  minimum: 'min',
  min: 'min',
  maximum: 'max',
  max: 'max',
};
const COUNT = { fn: 'count', as: 'Rows' };

/** Requests that read the data and change nothing. */
export const questionRules: Rule[] = [
  {
    pattern: sentence(`${ASK}(?<fn>${Object.keys(FUNCTIONS).join('|')}) (?:of )?(?<measure>.+?)${BY}${WHERE}`),
    example: ({ measure, category }) => measure && category && `Total ${measure} by ${category}`,
    plan({ fn, measure, by, where }: Words, table: DemoTable): PlannedCall {
      // In "total cost by county", the column may be "total_cost".
      const whole = table.candidates(`${fn} ${measure}`);
      const column = table.candidates(measure).length !== 1 && whole.length === 1 ? whole[0] : table.column(measure);
      const name = `${fn[0].toUpperCase()}${fn.slice(1).toLowerCase()} ${column.header}`;
      return summarize({ fn: FUNCTIONS[fn.toLowerCase()], column: column.id, as: name }, by, where, table);
    },
  },
  {
    pattern: sentence(`(?:count|how many|${ASK}number of)(?: the)?(?: rows| records)?(?: are there)?${BY}${WHERE}`),
    example: ({ category }) => category && `Count rows by ${category}`,
    plan: ({ by, where }, table) => summarize(COUNT, by, where, table),
  },
  {
    pattern: sentence(
      `${ASK}(?<end>top|bottom|highest|lowest)(?: (?<count>\\d+))?(?: (?<things>.+?))??(?: by (?<measure>.+?))?${WHERE}`,
    ),
    example: ({ measure }) => measure && `Top 5 rows by ${measure}`,
    plan({ end, count, things, measure, where }: Words, table: DemoTable): PlannedCall {
      const limit = Number(count || (/est$/i.test(end) ? 1 : 10));
      const direction = /top|highest/i.test(end) ? 'desc' : 'asc';
      const ranked = table.column(measure || things);
      const condition = parseCondition(where, table);
      const report = ({ rows }: QueryAnswer): string =>
        rows.length > 0 ? `First is **${show(rows[0][0])}**, with ${show(rows[0].at(-1))}.` : 'No rows match.';
      const group = !measure && !isNumeric(ranked) ? ranked : measure && groupNamed(things, table);
      if (group) {
        const aggregate = group === ranked ? COUNT : { fn: 'sum', column: ranked.id, as: `Total ${ranked.header}` };
        const orderBy = [{ columnId: aggregate.as, direction }];
        const input = { where: condition, groupBy: [group.id], aggregate: [aggregate], orderBy, limit };
        return { tool: 'grid_query', input, report };
      }
      const labels = table.columns.filter((column) => column !== ranked).slice(0, 2);
      const input = {
        where: allConditions(condition, isNumeric(ranked) ? holdsNumber(ranked) : undefined),
        select: [...labels, ranked].map(({ id }) => id),
        orderBy: [{ columnId: ranked.id, direction }],
        limit,
      };
      return { tool: 'grid_query', input, report };
    },
  },
  {
    pattern: sentence(`how many (?:different |distinct )?(?<things>.+?)(?: are there)?${BY}${WHERE}`),
    plan({ things, by, where }: Words, table: DemoTable): PlannedCall {
      const column = table.column(things);
      const [fn, name] = isNumeric(column) ? ['sum', 'Total'] : ['count_distinct', 'Distinct'];
      return summarize({ fn, column: column.id, as: `${name} ${column.header}` }, by, where, table);
    },
  },
  {
    pattern: sentence(
      "(?:describe|summari[sz]e|profile|what(?:'s| is) in)(?: (?:the|this|my))?(?: (?:data|sheet|table))?",
    ),
    example: () => 'Describe this sheet',
    plan: (_, { columns }) => ({
      tool: 'grid_query',
      input: { aggregate: [COUNT] },
      report: ({ rows }: QueryAnswer) =>
        `The sheet has ${countOf(Number(rows[0][0]), 'row')} and ${countOf(columns.length, 'column')}:\n\n` +
        columns.map(({ header, type }) => `- **${show(header)}**: ${type}`).join('\n'),
    }),
  },
];

/** A bare "revenue by region". Many commands have that shape too, so this rule comes after all others. */
export const bareTotalRule: Rule = {
  pattern: sentence(`${ASK}(?<measure>.+?) (?:by|per) (?<by>.+?)${WHERE}`),
  plan({ measure, by, where }: Words, table: DemoTable): PlannedCall | undefined {
    const [column, ...others] = table.candidates(measure);
    if (!column || others.length > 0 || !isNumeric(column)) return undefined;
    return summarize({ fn: 'sum', column: column.id, as: `Total ${column.header}` }, by, where, table);
  },
};

/** In "top 5 customers by revenue" the noun is a column to group by; in "top 5 penguins by mass" it means rows. */
function groupNamed(things: string, table: DemoTable): ColumnSchema | undefined {
  return /^(rows?)?$/i.test(things) || table.candidates(things).length === 0 ? undefined : table.column(things);
}

function summarize(
  aggregate: { as: string; fn: string; column?: string },
  by: string,
  where: string,
  table: DemoTable,
): PlannedCall {
  const input = { where: parseCondition(where, table), aggregate: [aggregate] };
  if (!by) {
    const report = ({ rows }: QueryAnswer): string => `${show(aggregate.as)}: **${show(rows[0]?.[0])}**.`;
    return { tool: 'grid_query', input, report };
  }
  const groupBy = table.period(by) ? [table.key(by)] : table.list(by).map(({ id }) => id);
  const report = ({ rows: [first], total }: QueryAnswer): string => {
    if (!first) return 'No rows match.';
    const name = first.slice(0, -1).map(show).join(', ');
    return `Of ${countOf(total, 'group')}, **${name}** is highest, with ${show(first.at(-1))}.`;
  };
  const orderBy = [{ columnId: aggregate.as, direction: 'desc' }];
  return { tool: 'grid_query', input: { ...input, groupBy, orderBy }, report };
}

function isNumeric({ type }: ColumnSchema): boolean {
  return type === 'number' || type === 'any';
}
