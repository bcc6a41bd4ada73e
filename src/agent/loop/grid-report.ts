import { internalsOf } from '../../controller/controller.js';
import { visibleTo } from '../../controller/policy/redact.js';
import { contentsOf } from '../../operations/ranges/contents.js';
import type { ColumnSchema } from '../../operations/sheets/schema.js';
import { requireSheet } from '../../store/lookup.js';
import type { Sheet } from '../../store/workbook.js';
import { asAgent } from '../as-agent.js';
import { buildAgentContext } from '../context.js';
import { editsSince } from '../edits-since.js';
import { outlineOfWorkbook } from '../outline.js';
import type { GridReport, Message } from './messages.js';
import type { LoopOptions } from './options.js';

const MAX_COLUMNS = 200;
const MAX_OPTIONS = 20;
const STRUCTURE = /^<grid_structure>(.*?)<\/grid_structure>/s;

/** A host that judges each call, or leaves out the reading of ranges, decides which cells a model gets. */
function showsCells({ onBeforeTool, toolFilter }: LoopOptions): boolean {
  return !onBeforeTool && toolFilter?.('grid_read_range') !== false;
}

/** The schema describes an app's records or a CSV file, so their rows reach a model only when it asks for them. */
const isToldUnasked = ({ tables }: Sheet): boolean => tables.every(({ origin }) => origin !== 'declared');

/** Describes the grid as the loop's agent may see it, with what others edited since `moment` and any other `news`. */
export function reportOnGrid(options: LoopOptions, moment?: number, news: string[] = []): GridReport {
  const agent = asAgent(options.controller);
  const { contract, view } = buildAgentContext(agent);
  const { state, caller } = internalsOf(agent);
  const workbook = visibleTo(caller.source, state.branchOf(caller.source).workbook, state.policy);
  const isFirst = moment === undefined;
  const contents =
    isFirst && showsCells(options)
      ? contentsOf(workbook, requireSheet(workbook, contract.sheet).id, isToldUnasked)
      : {};
  const columns = agent
    .getSchema()
    .columns.slice(0, MAX_COLUMNS)
    .map((column) =>
      column.agentReadable === false
        ? { letter: column.letter, id: column.id, agentReadable: false }
        : { ...column, width: undefined, options: column.options?.slice(0, MAX_OPTIONS) },
    );
  const note = contract.columnCount > MAX_COLUMNS ? 'Only the first columns are listed here.' : undefined;
  const sinceLastTurn = [...news, ...(isFirst ? [] : editsSince(agent, moment))];
  return {
    structure: tagged('grid_structure', {
      sheet: contract.sheet,
      ...outlineOfWorkbook(workbook),
      columns,
      policy: contract.policy,
      note,
    }),
    ...(Object.keys(contents).length > 0 && { cells: tagged('grid_cells', contents) }),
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
