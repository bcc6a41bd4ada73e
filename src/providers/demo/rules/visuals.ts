import type { ColumnSchema } from '../../../operations/sheets/schema.js';
import { countOf } from '../../../values/names.js';
import { parseCondition } from '../conditions.js';
import { show } from '../reply.js';
import { sentence, WHERE, type PlannedCall, type Rule, type Words } from '../rule.js';
import type { DemoTable } from '../table.js';

const MAKE = '(?:(?:show|draw|make|add|create)(?: me)? )?(?:an? |the )?';
const COUNTING = /^(?:count|rows|row count|number of rows)?$/i;

function measureNamed(phrase: string, table: DemoTable): { fn: string; column?: string; as: string } {
  if (COUNTING.test(phrase)) return { fn: 'count', as: 'Rows' };
  const [, word = 'total', rest] = /^(?:(total|average) )?(.+)$/i.exec(phrase) ?? [];
  const { id, header }: ColumnSchema =
    table.candidates(phrase).length === 1 ? table.column(phrase) : table.column(rest);
  const isAverage = word.toLowerCase() === 'average' && table.candidates(phrase).length !== 1;
  return { fn: isAverage ? 'avg' : 'sum', column: id, as: isAverage ? `Average ${header}` : header };
}

function chart(input: object): PlannedCall {
  return {
    tool: 'grid_add_chart',
    input,
    report: ({ status }: { status: string }) =>
      status === 'staged' ? 'Here is the chart. Accept it to keep it with the sheet.' : 'Here is the chart.',
  };
}

function highlight(input: object): PlannedCall {
  const report = ({ status, rowsMatching }: { status: string; rowsMatching: number }): string =>
    `The rule colours ${countOf(rowsMatching, 'row')}.${status === 'staged' ? ' Accept it to keep it with the sheet.' : ''}`;
  return { tool: 'grid_add_highlight', input, report };
}

/** Requests for charts, pivots and highlights. */
export const visualRules: Rule[] = [
  {
    pattern: sentence(`${MAKE}histogram (?:of )?(?<x>.+?)${WHERE}`),
    plan: ({ x, where }, table) =>
      chart({ type: 'histogram', x: table.column(x).id, where: parseCondition(where, table) }),
  },
  {
    pattern: sentence(
      `${MAKE}(?:scatter(?: plot| chart)?|plot) (?:of )?(?<y>.+?) (?:against|vs\\.?|versus) (?<x>.+?)(?: by (?<by>.+?))?${WHERE}`,
    ),
    plan: ({ x, y, by, where }, table) =>
      chart({
        type: 'scatter',
        x: table.column(x).id,
        y: table.column(y).id,
        by: by ? table.column(by).id : undefined,
        where: parseCondition(where, table),
      }),
  },
  {
    pattern: sentence(
      `${MAKE}(?:(?<type>bar|line|area|pie) )?(?:chart|graph|plot) (?:of )?(?:(?<y>.+?) )?(?:by|per) (?<x>.+?)(?: and (?<by>.+?))?${WHERE}`,
    ),
    example: ({ measure, category }) => measure && category && `Chart ${measure} by ${category}`,
    plan({ type, y, x, by, where }: Words, table: DemoTable): PlannedCall {
      const key = table.key(x);
      const series = by ? table.key(by) : undefined;
      return chart({
        type: type.toLowerCase() || (typeof key === 'string' ? 'bar' : 'line'),
        x: key,
        y: measureNamed(y, table),
        by: series,
        where: parseCondition(where, table),
      });
    },
  },
  {
    pattern: sentence(
      `${MAKE}pivot(?: table)? (?:of )?(?:(?<measure>.+?) by )?(?<rows>.+?) (?:and|by|against) (?<columns>.+?)${WHERE}`,
    ),
    plan({ measure, rows, columns, where }: Words, table: DemoTable): PlannedCall {
      const input = {
        rows: [table.key(rows)],
        columns: [table.key(columns)],
        values: [measureNamed(measure, table)],
        where: parseCondition(where, table),
      };
      const change = ({ sheet }: { sheet: string }): string => `a new sheet, **${show(sheet)}**, that follows this one`;
      return { tool: 'grid_pivot', input, change };
    },
  },
  {
    pattern: sentence(`${MAKE}(?:(?<scale>colou?r scale|heat ?map)|data bars?) (?:on|for|of|to) (?<column>.+)`),
    plan: ({ scale, column }, table) =>
      highlight({ columns: [table.column(column).id], [scale ? 'scale' : 'bar']: true }),
  },
  {
    pattern: sentence(
      '(?:highlight|colou?r|mark)(?: the| all)?(?: rows)?(?: (?:where|when|whose|with|if))? (?<where>.+)',
    ),
    example: ({ measure }) => measure && `Highlight rows where ${measure} > 100`,
    plan: ({ where }, table) => highlight({ where: parseCondition(where, table) }),
  },
];
