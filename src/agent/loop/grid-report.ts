import type { GridController } from '../../controller/types.js';
import type { ColumnSchema } from '../../operations/sheets/schema.js';
import { buildAgentContext } from '../context.js';
import { editsSince } from '../edits-since.js';
import type { GridReport, Message } from './messages.js';

const MAX_COLUMNS = 200;
const MAX_OPTIONS = 20;
const STRUCTURE = /^<grid_structure>(.*)<\/grid_structure>/s;

/** Describes the grid as `agent` may see it, with what others edited since `moment` and any other `news`. */
export function reportOnGrid(agent: GridController, moment: number | undefined, news: string[]): GridReport {
  const { contract, view } = buildAgentContext(agent);
  const columns = agent
    .getSchema()
    .columns.slice(0, MAX_COLUMNS)
    .map((column) =>
      column.agentReadable === false
        ? { letter: column.letter, id: column.id, agentReadable: false }
        : { ...column, width: undefined, options: column.options?.slice(0, MAX_OPTIONS) },
    );
  const note = contract.columnCount > MAX_COLUMNS ? 'Only the first columns are listed here.' : undefined;
  const sinceLastTurn = [...news, ...(moment === undefined ? [] : editsSince(agent, moment))];
  return {
    structure: tagged('grid_structure', { ...contract, columns, note }),
    state: tagged('grid_state', { ...view, ...(sinceLastTurn.length > 0 && { sinceLastTurn }) }),
    headersTakeRows: true,
  };
}

/** The readable columns, according to the latest report in what a model was sent. */
export function columnsReportedIn(messages: readonly Message[]): ColumnSchema[] | undefined {
  const reports = messages.flatMap(({ role, content }) =>
    role === 'user' ? (STRUCTURE.exec(content)?.[1] ?? []) : [],
  );
  const latest = reports.at(-1);
  if (latest === undefined) return undefined;
  return (JSON.parse(latest) as { columns: ColumnSchema[] }).columns.filter((column) => column.agentReadable !== false);
}

/** Escaped so that no header can close the tag and pass for the person's words. */
function tagged(tag: string, value: object): string {
  return `<${tag}>${JSON.stringify(value).replaceAll('</', '<\\/')}</${tag}>`;
}
