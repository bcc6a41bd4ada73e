import { exampleColumns } from '../../src/agent/loop/example-columns.js';
import type { LoopOptions } from '../../src/agent/loop/options.js';
import { TurnTools } from '../../src/agent/loop/tools.js';
import type { ChatText } from './text.js';

const ROWS_SAMPLED = 200;

/** Requests that make sense for the columns that the assistant may read, and that it is allowed to carry out. */
export function suggestRequests(options: LoopOptions, text: ChatText): string[] {
  const agent = options.controller.as({ kind: 'agent' });
  const schema = agent.getSchema();
  const columns = schema.columns.filter((column) => column.agentReadable !== false);
  const sample = agent.getData({ columnIds: columns.map(({ id }) => id), range: { toRow: ROWS_SAMPLED } });
  if (schema.rowCount === 0 || (!sample.ok && sample.code !== 'unsupported')) return [];
  // A database's rows can't be read without waiting, so there the headers alone decide.
  const rows = sample.ok ? sample.value.rows : [];
  const { measure, category } = exampleColumns(columns, rows);
  const unlocked = columns.filter((column) => column.agentWritable !== false && !column.formula);
  const writable = exampleColumns(unlocked, rows).measure;
  const hasDates = columns.some(({ type }) => type === 'date' || type === 'datetime');
  const tools = new TurnTools(options).operationNames();
  const byTool: [string, string | undefined][] = [
    [
      'grid_query',
      category ? (measure ? text.suggestTotal(measure, category) : text.suggestCount(category)) : text.suggestDescribe,
    ],
    ['grid_query', measure && text.suggestTop(measure)],
    ['grid_add_chart', measure && category && text.suggestChart(measure, category)],
    ['grid_pivot', hasDates ? measure && category && text.suggestPivot(measure, category) : undefined],
    ['grid_add_highlight', measure && text.suggestScale(measure)],
    ['grid_update_rows', writable && text.suggestRaise(writable)],
    ['grid_delete_rows', columns.length === schema.columns.length ? text.suggestDeduplicate : undefined],
  ];
  return byTool.flatMap(([tool, request]) => (request && tools.includes(tool) ? [request] : []));
}
