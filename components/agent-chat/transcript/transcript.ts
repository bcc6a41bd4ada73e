import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import { isUnfinished, type LoopState } from '../../../src/agent/loop/loop-store.js';
import {
  textOf,
  toolCallsIn,
  type AssistantMessage,
  type Attachment,
  type Block,
  type Message,
  type ToolCall,
  type ToolOutput,
  type UserMessage,
} from '../../../src/agent/loop/messages.js';
import { questionIn, type ModelQuestion } from '../../../src/agent/loop/question.js';
import { hasWrites, stepsOf } from '../../../src/agent/loop/history/turn-steps.js';
import type { TurnStatus } from '../../../src/controller/history/turn-log.js';
import type { GridController } from '../../../src/controller/types.js';
import { applyHook, type Hooks } from '../hooks.js';
import { chatIcon, iconButton } from '../icons.js';
import { renderSuggestions } from '../suggestion-chips.js';
import type { ChatText } from '../text.js';
import { renderMarkdown, type CellLinks } from './markdown.js';
import { renderReceipt } from './receipt.js';

export { transcriptStyles } from '../../../styles/agent-chat/transcript.js';

/** What the transcript shows, and what its buttons do. A turn is named by the index of its request. */
export interface TranscriptContext {
  state: LoopState;
  text: ChatText;
  hooks: Hooks;
  controller: GridController;
  cells: CellLinks;
  /** Changes when the host's hooks or words may have. */
  version: number;
  revertible: readonly number[];
  /** Every turn in order, with what has become of its changes. */
  statuses: ReadonlyMap<number, TurnStatus | undefined>;
  copied: Message | undefined;
  ask(text: string): void;
  askAgain(turn: number): void;
  revert(turn: number): void;
  saveRecipe(request: UserMessage): void;
  copy(request: Message, text: string): void;
}

const WITHOUT_COMMITS: TurnStatus[] = ['no change', 'proposed', 'rejected', 'superseded', 'reverted'];

/** What one turn is drawn from. */
interface TurnContext extends TranscriptContext {
  status: TurnStatus | undefined;
  isLast: boolean;
}

/** The conversation. While a reply streams, only that reply is drawn again, however long the rest is. */
export function renderTranscript(context: TranscriptContext): TemplateResult {
  const { messages, results, thinking, partial } = context.state;
  const { cells, copied, version, revertible, statuses } = context;
  const turns = (): unknown =>
    [...statuses.keys()].map((start, index, all) => renderTurn(start, all[index + 1] ?? messages.length, context));
  // A screen reader announces a reply once, when it is whole.
  return html`${guard([messages, results, thinking, cells, copied, version, revertible.join(), [...statuses.values()].join()], turns)}
    <div class="turn" aria-live="off">
      ${partial.length > 0 ? renderWords({ role: 'assistant', content: [...partial] }, context) : nothing}
    </div>`;
}

function renderTurn(start: number, end: number, transcript: TranscriptContext): TemplateResult {
  const { messages, results, thinking } = transcript.state;
  const request = messages[start] as UserMessage;
  const steps = messages.slice(start + 1, end);
  const isLast = end === messages.length;
  const context = { ...transcript, status: transcript.statuses.get(start), isLast };
  const renderStep = (message: Message, index: number): unknown => {
    if (message.role !== 'assistant') return nothing;
    const next = steps.at(index + 1);
    const answers = next?.role === 'tool' ? next.content : results;
    const calls = toolCallsIn(message.content).map((call, position) =>
      renderCall(call, answers.at(position)?.output, context),
    );
    return html`${renderWords(message, context)}${calls}`;
  };
  const bubble = html`<div class="request" part="message request">
    <span class="unseen">${context.text.you}</span> <span class="typed" dir="auto">${request.content}</span>
    ${request.attachments?.map((attachment) => renderAttachment(attachment, context.text))}
  </div>`;
  const replies = steps.filter((message) => message.role === 'assistant');
  return html`<div class="turn" part="turn">
    ${applyHook(context.hooks.renderMessage, request, bubble)} ${steps.map(renderStep)}
    ${replies.length === 0 || (isLast && thinking) ? nothing : renderActions(start, replies, context)}
  </div>`;
}

function renderAttachment({ name, sheets, notes }: Attachment, text: ChatText): TemplateResult {
  const lines = [sheets ? text.addedAs(sheets) : [], notes ?? []].flat();
  return html`<div class="attachment" part="attachment">
    ${chatIcon('attach')}<span>${name} ${lines.map((line) => html`<small>${line}</small>`)}</span>
  </div>`;
}

function renderWords(message: AssistantMessage, context: TranscriptContext): unknown {
  const standard = message.content.map((block) => renderBlock(block, context));
  return textOf(message.content) ? applyHook(context.hooks.renderMessage, message, standard) : standard;
}

function renderBlock(block: Block, context: TranscriptContext): unknown {
  if (block.type === 'text' && block.text.trim()) return renderProse(block.text, context.cells);
  if (block.type !== 'thinking' || !block.thinking) return nothing;
  return html`<details class="reasoning" part="reasoning">
    <summary>${chatIcon('chevron')}${context.text.reasoning}</summary>
    ${renderProse(block.thinking, context.cells)}
  </details>`;
}

/** A model's words. They are parsed again only when they change. */
function renderProse(source: string, cells: CellLinks): TemplateResult {
  const content = guard([source, cells], () => renderMarkdown(source, cells));
  return html`<div class="reply" part="message reply" dir="auto">${content}</div>`;
}

function renderCall(call: ToolCall, output: ToolOutput | undefined, context: TurnContext): unknown {
  const question = output?.ok ? questionIn(call) : undefined;
  if (question) return renderQuestion(question, context.isLast, context);
  return applyHook(context.hooks.renderToolTrace, call, output, renderReceipt(call, output, context));
}

function renderQuestion(
  { question, choices }: ModelQuestion,
  open: boolean,
  context: TranscriptContext,
): TemplateResult {
  return html`${renderProse(question, context.cells)}${open ? renderSuggestions(choices, 'choice', context.ask) : nothing}`;
}

function renderActions(turn: number, replies: AssistantMessage[], context: TurnContext): TemplateResult {
  const { text, state, status, isLast } = context;
  const steps = stepsOf(state.messages, turn);
  // Asking again on top of changes that stand would make them twice.
  const mayAskAgain = isLast && (status ? WITHOUT_COMMITS.includes(status) : !hasWrites(steps));
  const labels: Partial<Record<string, string>> = { reverted: text.reverted, 'partly reverted': text.partlyReverted };
  const label = labels[status ?? ''] ?? (!isLast && isUnfinished(steps) ? text.notFinished : undefined);
  const request = state.messages[turn] as UserMessage;
  const words = textOf(replies.flatMap(({ content }) => content));
  const copied = context.copied === request;
  return html`<div class="actions" part="actions" aria-live="off">
    ${words ? iconButton(copied ? 'check' : 'copy', copied ? text.copied : text.copy, () => context.copy(request, words)) : nothing}
    ${mayAskAgain ? iconButton('retry', text.askAgain, () => context.askAgain(turn)) : nothing}
    ${
      context.revertible.includes(turn) && !state.thinking
        ? html`<button class="quiet" part="button" @click=${() => context.revert(turn)}>
            ${chatIcon('undo')}${text.revert}
          </button>`
        : nothing
    }
    ${status === 'accepted' && !state.thinking ? until(renderRecipeButton(steps[0], context)) : nothing}
    ${label ? html`<small>${label}</small>` : nothing} ${renderUsage(replies, text)}
  </div>`;
}

/** Only a turn of this page has logged steps, and the log came with that turn's code. */
async function renderRecipeButton(request: UserMessage, context: TurnContext): Promise<unknown> {
  const log = await import('../../../src/agent/recipes/step-log.js').catch(() => undefined);
  if (!log?.hasLoggedSteps(context.controller, request.turnId ?? '')) return nothing;
  return html`<button class="quiet" part="button" @click=${() => context.saveRecipe(request)}>
    ${chatIcon('recipe')}${context.text.saveAsRecipe}
  </button>`;
}

function renderUsage(replies: AssistantMessage[], text: ChatText): unknown {
  const usages = replies.flatMap(({ usage }) => usage ?? []);
  if (usages.length === 0) return nothing;
  const total = (field: keyof (typeof usages)[number]): number =>
    usages.reduce((sum, usage) => sum + (usage[field] ?? 0), 0);
  const cached = total('cache_read_input_tokens');
  const input = total('input_tokens') + total('cache_creation_input_tokens') + cached;
  return html`<small class="usage" part="usage">${text.tokens(input, cached, total('output_tokens'))}</small>`;
}
