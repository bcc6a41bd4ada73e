import { html, nothing, type TemplateResult } from 'lit';
import { until } from 'lit/directives/until.js';
import type { LoopState } from '../../src/agent/loop/loop-store.js';
import { chatIcon } from './icons.js';
import type { ChatSession } from './session.js';
import { renderSuggestions } from './suggestion-chips.js';
import type { suggestRequests } from './suggestions.js';
import type { ChatText } from './text.js';

const FOLLOW_UPS = 3;

let suggest: typeof suggestRequests | undefined;

/** The chat's own suggestions. They need the tool list, so they load only once they are to be shown. */
export function ownSuggestions({ ready, loop, options }: ChatSession, text: ChatText): string[] | Promise<string[]> {
  const onceLoaded = async (): Promise<string[]> => {
    await ready;
    if (loop.getState().messages.length > 0) return [];
    suggest = (await import('./suggestions.js').catch(() => undefined))?.suggestRequests;
    return suggest?.(options, text) ?? [];
  };
  return suggest?.(options, text) ?? onceLoaded();
}

/** What an empty conversation shows. `connect` is given while the demo stands in for a model. */
export function renderWelcome(
  text: ChatText,
  suggestions: readonly string[] | Promise<readonly string[]>,
  ask: (text: string) => void,
  connect?: () => void,
): TemplateResult {
  const chips = (requests: readonly string[]): unknown => renderSuggestions(requests, 'suggestion', ask);
  return html`<slot name="welcome">
    <div class="welcome" part="welcome">
      ${chatIcon('spark')}<strong>${text.welcome}</strong>
      <p>${text.welcomeHint}</p>
      ${until(suggestions instanceof Promise ? suggestions.then(chips) : chips(suggestions))}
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
  return html`<div class="follow-ups">${renderSuggestions(open.slice(0, FOLLOW_UPS), 'suggestion', ask)}</div>`;
}
