import { html, nothing, type TemplateResult } from 'lit';
import type { ChatError, ChatErrorCode } from '../../../src/agent/loop/chat-error.js';
import { isUnfinished, type LoopState } from '../../../src/agent/loop/loop-store.js';
import { applyHook, type Hooks } from '../hooks.js';
import { chatIcon } from '../icons.js';
import type { ChatText } from '../text.js';

/** What the line under the transcript shows, and what its buttons do. */
export interface StatusContext {
  state: LoopState;
  text: ChatText;
  hooks: Hooks;
  resume(): void;
  /** Missing where the page supplies the model. */
  openSettings?(): void;
}

const PAUSES: ChatErrorCode[] = ['step_limit', 'cut_off'];
const PASSING: ChatErrorCode[] = ['offline', 'interrupted', 'rate_limited', 'server'];

/** Shows that a turn is running, or why it ended early and how to go on. */
export function renderTurnStatus(context: StatusContext): unknown {
  const { state, text, hooks, resume } = context;
  if (state.error) return applyHook(hooks.renderError, state.error, resume, renderError(state.error, context));
  if (state.thinking) {
    const working = html`<div class="working" part="thinking" role="status">
      ${chatIcon('pending')}${activityOf(state, text)}
    </div>`;
    return applyHook(hooks.renderThinking, working);
  }
  if (!isUnfinished(state.messages)) {
    return state.smallContext
      ? html`<div class="notice plain" part="notice">${text.smallContext(state.smallContext)}</div>`
      : nothing;
  }
  return html`<div class="notice plain" part="notice">
    <span>${text.unfinished}</span><button part="button" @click=${resume}>${text.continue}</button>
  </div>`;
}

function activityOf({ wait }: LoopState, text: ChatText): string {
  if (!wait) return text.thinking;
  return wait.for === 'reply' ? text.waitingForModel : text.waitingToRetry(wait.code, Math.ceil(wait.delayMs / 1000));
}

function renderError({ code, detail }: ChatError, { text, resume, openSettings }: StatusContext): TemplateResult {
  const paused = PAUSES.includes(code);
  const settingsMayHelp = openSettings && !paused && !PASSING.includes(code);
  return html`<div class="notice ${paused ? '' : 'error'}" part="error" role="alert">
    <span>${text.errors[code]} ${detail ? html`<small>${detail}</small>` : nothing}</span>
    <button part="button" @click=${resume}>${paused ? text.continue : text.retry}</button>
    ${settingsMayHelp ? html`<button part="button" @click=${openSettings}>${text.openSettings}</button>` : nothing}
  </div>`;
}
