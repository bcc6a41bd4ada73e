import { html, nothing, type TemplateResult } from 'lit';
import { exampleColumns } from '../../src/agent/loop/example-columns.js';
import type { LoopState } from '../../src/agent/loop/journal.js';
import type { LoopOptions } from '../../src/agent/loop/options.js';
import { TurnTools } from '../../src/agent/loop/tools.js';
import { icon } from './icons.js';
import type { ChatText } from './text.js';
import { renderChips } from './transcript/transcript.js';

const ROWS_SAMPLED = 200;
const FOLLOW_UPS = 3;

/** Requests that make sense for the columns that the assistant may read, and that it is allowed to carry out. */
export function suggestRequests(options: LoopOptions, text: ChatText): string[] {
  const agent = options.controller.as({ kind: 'agent' });
  const columns = agent.getSchema().columns.filter((column) => column.agentReadable !== false);
  const sample = agent.getData({ columnIds: columns.map(({ id }) => id), range: { toRow: ROWS_SAMPLED } });
  if (!sample.ok || sample.value.total === 0) return [];
  const { measure, category } = exampleColumns(columns, sample.value.rows);
  const unlocked = columns.filter((column) => column.agentWritable !== false && !column.formula);
  const writable = exampleColumns(unlocked, sample.value.rows).measure;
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
    ['grid_delete_rows', text.suggestDeduplicate],
  ];
  return byTool.flatMap(([tool, request]) => (request && tools.includes(tool) ? [request] : []));
}

/** What an empty conversation shows. `connect` is given while the demo stands in for a model. */
export function renderWelcome(
  text: ChatText,
  suggestions: readonly string[],
  ask: (text: string) => void,
  connect?: () => void,
): TemplateResult {
  return html`<slot name="welcome">
    <div class="welcome" part="welcome">
      ${icon('spark')}<strong>${text.welcome}</strong>
      <p>${text.welcomeHint}</p>
      ${renderChips(suggestions, 'suggestion', ask)}
      ${connect ? html`<p class="hint">${text.demoHint} <button part="button" @click=${connect}>${text.connectModel}</button></p>` : nothing}
    </div>
  </slot>`;
}

/** The next few suggestions that haven't been asked, once a turn has ended well. */
export function renderFollowUps(
  { messages, thinking, error }: LoopState,
  suggestions: readonly string[],
  ask: (text: string) => void,
): unknown {
  // A turn that ends on a tool's result has asked a question, whose choices are on show.
  if (thinking || error || messages.at(-1)?.role !== 'assistant') return nothing;
  const open = suggestions.filter((request) => !messages.some(({ content }) => content === request));
  if (open.length === 0) return nothing;
  return html`<div class="follow-ups">${renderChips(open.slice(0, FOLLOW_UPS), 'suggestion', ask)}</div>`;
}
