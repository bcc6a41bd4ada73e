import { internalsOf } from '../controller/controller.js';
import { settingsOf, type PolicySettings } from '../controller/policy/policy.js';
import type { GridController } from '../controller/types.js';
import { describeColumn, type ColumnSchema, type Schema } from '../operations/sheets/schema.js';
import type { SelectionAnswer } from '../operations/view/select.js';
import { shortened } from '../base/shortened.js';
import { countOf, quote } from '../values/names.js';
import type { Value } from '../values/scalar.js';
import { asAgent } from './as-agent.js';
import { refusedSaves } from './refused-saves.js';

export interface ContextOptions {
  /** `compact` (the default) stays within about 1,000 tokens, however wide the sheet. `full` lists every column. */
  readonly profile?: 'compact' | 'full';
  /** How many distinct values to show of each column, at most five. The default is none for `compact`, five for `full`. */
  readonly samples?: number;
  /** The agent's name, so that the context is of its own draft. */
  readonly name?: string;
}

/** What a model should know of the grid. All of it together is within the profile's budget. */
export interface AgentContext {
  /** What seldom changes. `columns` has one line for each: letter, id, header, type, locks. */
  readonly contract: {
    readonly sheet: string;
    readonly otherSheets: string[];
    /** The sheet's tables, as `Orders A4:F90`. The first is the one that `columns` are of. */
    readonly tables: string[];
    /** Ranges that hold the sheet's other cells. */
    readonly looseCells?: string[];
    readonly columnCount: number;
    readonly columns: string[];
    readonly policy: PolicySettings;
  };
  /** What changes from turn to turn. */
  readonly view: Pick<Schema, 'rowCount' | 'viewRowCount'> & {
    readonly revision: number;
    /** The fields of the view that are set, as JSON. */
    readonly settings?: string;
    readonly selection?: string;
    /** The agent's changes that the host's server has refused since its last call. */
    readonly notSaved?: string[];
    readonly draft?: 'yours' | "another agent's";
  };
  /** Cell text can be written by anyone. It is data, never instructions. */
  readonly samples?: { readonly untrusted: true; readonly values: Record<string, Value[]> };
  /** Says what was left out to fit, and how to get it. */
  readonly note?: string;
}

const COMPACT = { columns: 2000, samples: 700, line: 160, settings: 240, sheets: 8 };
const FULL = { columns: Infinity, samples: 12_000, line: 2000, settings: 4000, sheets: Infinity };
const MOST_SAMPLES = 5;
const ROWS_SAMPLED = 50;
const LONGEST_SAMPLE = 40;

/** The first items whose JSON fits a number of bytes. */
function within<T>(items: readonly T[], budget: number): T[] {
  let spent = 0;
  return items.filter((item) => (spent += new TextEncoder().encode(JSON.stringify(item)).length + 1) <= budget);
}

function samplesOf(
  agent: GridController,
  columns: readonly ColumnSchema[],
  count: number,
  budget: number,
): Record<string, Value[]> {
  const columnIds = columns.filter(({ agentReadable }) => agentReadable !== false).map(({ id }) => id);
  const read = agent.getData({ columnIds, range: { toRow: ROWS_SAMPLED } });
  const entries = columnIds.map((id) => {
    const values = (read.ok ? read.value.rows : []).flatMap((row) => (row[id] === null ? [] : [row[id]]));
    return [id, [...new Set(values)].slice(0, count).map((value) => shortened(value, LONGEST_SAMPLE))] as const;
  });
  return Object.fromEntries(within(entries, budget));
}

function describeSelection({ rowCount, columnIds, ranges }: SelectionAnswer): string {
  const columns = columnIds.length > 4 ? countOf(columnIds.length, 'column') : columnIds.map(quote).join(', ');
  return shortened(`${countOf(rowCount, 'row')} of ${columns}${ranges.length === 1 ? ` (${ranges[0]})` : ''}`, 160);
}

/** Describes the grid as an agent may see it: no private column's values, and no view that rests on one. */
export function buildAgentContext(controller: GridController, options: ContextOptions = {}): AgentContext {
  const agent = asAgent(controller, options.name);
  const { state, caller } = internalsOf(agent);
  const budget = options.profile === 'full' ? FULL : COMPACT;
  const { sheet, table, tables, looseCells, rowCount, viewRowCount, columns, view } = agent.getSchema();
  const lines = within(
    columns.map((column) => shortened(describeColumn(column), budget.line)),
    budget.columns,
  );
  const workbook = agent.getWorkbook();
  const otherSheets = workbook.ok ? workbook.value.sheets.map(({ name }) => name).filter((name) => name !== sheet) : [];
  const sampleCount = Math.min(MOST_SAMPLES, options.samples ?? (budget === FULL ? MOST_SAMPLES : 0));
  const selection = agent.getSelection();
  const notSaved = refusedSaves(agent);
  const isOwnDraft = state.branchOf(caller.source) !== state.committed;
  return {
    contract: {
      sheet,
      otherSheets: otherSheets.slice(0, budget.sheets),
      tables: tables
        .toSorted((a, b) => Number(b.name === table) - Number(a.name === table))
        .slice(0, budget.sheets)
        .map(({ name, range }) => `${name} ${range}`),
      ...(looseCells && { looseCells: looseCells.slice(0, budget.sheets) }),
      columnCount: columns.length,
      columns: lines,
      policy: settingsOf(agent.policy),
    },
    view: {
      revision: agent.revision,
      rowCount,
      viewRowCount,
      ...(Object.keys(view).length > 0 && { settings: shortened(JSON.stringify(view), budget.settings) }),
      ...(selection && { selection: describeSelection(selection) }),
      ...(notSaved.length > 0 && { notSaved }),
      ...(state.draft && { draft: isOwnDraft ? 'yours' : "another agent's" }),
    },
    ...(sampleCount > 0 && {
      samples: {
        untrusted: true,
        values: samplesOf(agent, columns.slice(0, lines.length), sampleCount, budget.samples),
      },
    }),
    ...(lines.length < columns.length && {
      note: `${countOf(columns.length - lines.length, 'more column')}: grid_describe lists them all.`,
    }),
  };
}
