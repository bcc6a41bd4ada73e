import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { LoopState } from '../../../src/agent/loop/loop-store.js';
import {
  textOf,
  toolCallsIn,
  type AssistantMessage,
  type Block,
  type Message,
  type ToolCall,
  type ToolOutput,
  type UserMessage,
} from '../../../src/agent/loop/messages.js';
import { questionIn, type ModelQuestion } from '../../../src/agent/loop/question.js';
import type { GridController } from '../../../src/controller/types.js';
import { applyHook, type Hooks } from '../hooks.js';
import { chatIcon, iconButton } from '../icons.js';
import type { ChatText } from '../text.js';
import type { CellLinks } from './markdown.js';
import { renderProse } from './prose.js';
import { renderReceipt } from './receipt.js';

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
  reverted: WeakSet<Message>;
  copied: Message | undefined;
  ask(text: string): void;
  revert(turn: number): void;
  copy(request: Message, text: string): void;
}

/** The conversation. While a reply streams, only that reply is drawn again, however long the rest is. */
export function renderTranscript(context: TranscriptContext): TemplateResult {
  const { messages, results, thinking, partial } = context.state;
  const { cells, copied, version, revertible } = context;
  const starts = (): number[] => messages.flatMap(({ role }, index) => (role === 'user' ? [index] : []));
  const turns = (): unknown =>
    starts().map((start, index, all) => renderTurn(start, all[index + 1] ?? messages.length, context));
  // A screen reader announces a reply once, when it is whole.
  return html`${guard([messages, results, thinking, cells, copied, version, revertible.join()], turns)}
    <div class="turn" aria-live="off">
      ${partial.length > 0 ? renderWords({ role: 'assistant', content: [...partial] }, context) : nothing}
    </div>`;
}

function renderTurn(start: number, end: number, context: TranscriptContext): TemplateResult {
  const { messages, results, thinking } = context.state;
  const request = messages[start] as UserMessage;
  const steps = messages.slice(start + 1, end);
  const isLast = end === messages.length;
  const renderStep = (message: Message, index: number): unknown => {
    if (message.role !== 'assistant') return nothing;
    const next = steps.at(index + 1);
    const answers = next?.role === 'tool' ? next.content : results;
    const calls = toolCallsIn(message.content).map((call, position) =>
      renderCall(call, answers.at(position)?.output, isLast, context),
    );
    return html`${renderWords(message, context)}${calls}`;
  };
  const bubble = html`<div class="request" part="message request">
    <span class="unseen">${context.text.you}</span> <span class="typed" dir="auto">${request.content}</span>
  </div>`;
  const replies = steps.filter((message) => message.role === 'assistant');
  return html`<div class="turn" part="turn">
    ${applyHook(context.hooks.renderMessage, request, bubble)} ${steps.map(renderStep)}
    ${replies.length === 0 || (isLast && thinking) ? nothing : renderActions(start, replies, isLast, context)}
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

function renderCall(
  call: ToolCall,
  output: ToolOutput | undefined,
  isLast: boolean,
  context: TranscriptContext,
): unknown {
  const question = output?.ok ? questionIn(call) : undefined;
  if (question) return renderQuestion(question, isLast, context);
  return applyHook(context.hooks.renderToolTrace, call, output, renderReceipt(call, output, context));
}

function renderQuestion(
  { question, choices }: ModelQuestion,
  open: boolean,
  context: TranscriptContext,
): TemplateResult {
  return html`${renderProse(question, context.cells)}${open ? renderSuggestions(choices, 'choice', context.ask) : nothing}`;
}

/** A row of requests that one click sends. */
export function renderSuggestions(
  requests: readonly string[],
  part: string,
  ask: (text: string) => void,
): TemplateResult {
  const chips = requests.map(
    (request) => html`<button class="chip" part="button ${part}" @click=${() => ask(request)}>${request}</button>`,
  );
  return html`<div class="chips">${chips}</div>`;
}

function renderActions(
  turn: number,
  replies: AssistantMessage[],
  isLast: boolean,
  context: TranscriptContext,
): TemplateResult {
  const { text, state } = context;
  const request = state.messages[turn] as UserMessage;
  const words = textOf(replies.flatMap(({ content }) => content));
  const copied = context.copied === request;
  return html`<div class="actions" part="actions" aria-live="off">
    ${words ? iconButton(copied ? 'check' : 'copy', copied ? text.copied : text.copy, () => context.copy(request, words)) : nothing}
    ${isLast ? iconButton('retry', text.askAgain, () => context.ask(request.content)) : nothing}
    ${
      context.revertible.includes(turn) && !state.thinking
        ? html`<button class="quiet" part="button" @click=${() => context.revert(turn)}>
            ${chatIcon('undo')}${text.revert}
          </button>`
        : context.reverted.has(request)
          ? html`<small>${text.reverted}</small>`
          : nothing
    }
    ${renderUsage(replies, text)}
  </div>`;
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
