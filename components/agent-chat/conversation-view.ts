import { html, nothing, type LitElement, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import type { AgentLoop } from '../../src/agent/loop/agent-loop.js';
import { messageOf } from '../../src/agent/loop/chat-error.js';
import { isUnfinished } from '../../src/agent/loop/loop-store.js';
import type { Message, UserMessage } from '../../src/agent/loop/messages.js';
import { stepsOf, turnsIn } from '../../src/agent/loop/history/turn-steps.js';
import type { DraftHandle } from '../../src/controller/types.js';
import type { OpResult } from '../../src/base/failure.js';
import { downloaded } from '../../src/base/loading.js';
import { adoptStyles } from '../adopt-styles.js';
import type { GridLink } from './grid-link.js';
import { handOnFocus } from './hand-on-focus.js';
import type { Hooks } from './hooks.js';
import type { ChatSession } from './session.js';
import { chatText, type ChatText, type ChatTextOverrides } from './text.js';
import type * as Transcript from './transcript/transcript.js';
import { renderTurnStatus } from './transcript/turn-status.js';
import { ownSuggestions, renderFollowUps, renderWelcome } from './welcome.js';

type Chat = LitElement &
  Hooks & { suggestions?: readonly string[]; text?: ChatTextOverrides; ask(text: string): Promise<void> };

/** What the conversation is drawn from. */
export interface ConversationContext {
  session: ChatSession;
  text: ChatText;
  /** Rises whenever the host sets a property, which may change how anything is drawn. */
  propertyChanges: number;
  /** Missing where the page supplies the model. */
  openSettings: (() => void) | undefined;
  openRecipes: (request: UserMessage) => void;
  /** Whether the demo is standing in for a model that the person could connect. */
  lacksModel: boolean;
  /** The demo understands only the built-in English requests. */
  isDemo: boolean;
}

const COPIED_MS = 2000;

let loaded: typeof Transcript | undefined;

/** The welcome, transcript and review bar of a session, and what their buttons do. */
export class ConversationView {
  #copied?: Message;
  #copiedTimer?: ReturnType<typeof setTimeout>;
  #acceptedRevision?: number;
  #loading?: Promise<void>;

  constructor(
    private readonly chat: Chat,
    private readonly link: GridLink,
    private readonly warn: (message: string) => void,
    private readonly repeat: (request: UserMessage) => Promise<void>,
  ) {}

  /** The transcript and its Markdown renderer outweigh the rest of the chat, so they load with the first message. */
  async load(): Promise<void> {
    try {
      loaded = await downloaded('The conversation', import('./transcript/transcript.js'));
      this.chat.requestUpdate();
    } catch (error) {
      this.warn(messageOf(error));
    }
  }

  render({
    session,
    text,
    propertyChanges,
    openSettings,
    openRecipes,
    lacksModel,
    isDemo,
  }: ConversationContext): TemplateResult {
    const { loop, options } = session;
    const [state, revertible] = [loop.getState(), loop.revertibleTurns()];
    const { suggestions } = this.chat;
    const welcome = (): TemplateResult =>
      renderWelcome(
        text,
        suggestions ?? ownSuggestions(session, isDemo ? chatText : text),
        this.#ask,
        lacksModel ? openSettings : undefined,
      );
    if (!loaded && !this.#loading && state.messages.length > 0) this.#loading = this.load();
    if (loaded) adoptStyles(this.chat, loaded.transcriptStyles);
    const transcript = loaded?.renderTranscript({
      state,
      text,
      revertible,
      hooks: this.chat,
      controller: options.controller,
      cells: this.link.cellLinks(options.controller),
      version: propertyChanges,
      statuses: new Map(turnsIn(state.messages).map((turn) => [turn, loop.statusOf(turn)])),
      copied: this.#copied,
      ask: this.#ask,
      askAgain: (turn) => this.#askAgain(loop, turn),
      revert: (turn) => this.#succeeded(loop.revert(turn)),
      saveRecipe: openRecipes,
      copy: (request, words) => this.#copy(request, words, text),
    });
    const resume = (): void => {
      handOnFocus(this.chat);
      void this.load();
      void loop.resume();
    };
    // Each conversation gets a fresh log, so that a screen reader doesn't read out a whole restored one.
    return html`
      ${state.messages.length === 0 ? guard([session, this.link.changes, propertyChanges, lacksModel], welcome) : nothing}
      ${keyed(session.openings, html`<div role="log" aria-live="polite" aria-relevant="additions">${transcript}</div>`)}
      ${renderTurnStatus({ state, text, resume, openSettings, hooks: this.chat })}
      ${suggestions && !options.controller.draft ? renderFollowUps(state, suggestions, this.#ask) : nothing}
    `;
  }

  /** Another agent's draft is reviewed in the grid alone, so that it can't pass for this conversation's work. */
  renderReview({ options: { controller }, loop }: ChatSession, text: ChatText): unknown {
    const { draft } = controller.as({ kind: 'user' });
    if (!draft || draft.source.name !== controller.source.name || loop.getState().thinking) return nothing;
    return html`<div class="notice review" part="review">
      <span>${hasHalfProposal(loop) ? text.halfDraftWaiting : text.draftWaiting}</span>
      <button part="button" @click=${() => this.#succeeded(draft.reject())}>${text.reject}</button>
      <button class="primary" part="button" @click=${() => this.#accept(draft)}>${text.accept}</button>
    </div>`;
  }

  /** Accept leaves the focus in the chat, so Ctrl+Z there takes it back, as long as nothing else has changed since. */
  readonly undoAccept = (): boolean => {
    const person = this.link.controller?.as({ kind: 'user' });
    return person !== undefined && person.revision === this.#acceptedRevision && this.#succeeded(person.undo());
  };

  async #accept(draft: DraftHandle): Promise<void> {
    const result = await draft.acceptAsync();
    this.#succeeded(result);
    if (result.ok) this.#acceptedRevision = result.revision;
  }

  /** A button that sends a request then disappears, so the focus has to move on first. */
  readonly #ask = (request: string): void => {
    handOnFocus(this.chat);
    void this.chat.ask(request);
  };

  /** The new answer takes the place of what the old one proposed. */
  #askAgain(loop: AgentLoop, turn: number): void {
    if (loop.statusOf(turn) === 'proposed' && !this.#succeeded(loop.revert(turn))) return;
    if (loop.statusOf(turn) === 'proposed') return;
    handOnFocus(this.chat);
    void this.repeat(stepsOf(loop.getState().messages, turn)[0]);
  }

  #succeeded(result: OpResult<unknown>): boolean {
    handOnFocus(this.chat);
    this.warn(result.ok ? '' : (this.chat.text?.refusal ?? chatText.refusal)(result));
    return result.ok;
  }

  async #copy(request: Message, words: string, text: ChatText): Promise<void> {
    try {
      await navigator.clipboard.writeText(words);
    } catch {
      return this.warn(text.copyFailed);
    }
    this.#showCopied(request);
    clearTimeout(this.#copiedTimer);
    this.#copiedTimer = setTimeout(() => this.#showCopied(undefined), COPIED_MS);
  }

  #showCopied(request: Message | undefined): void {
    this.#copied = request;
    this.chat.requestUpdate();
  }
}

/** Whether a turn that was stopped or failed has changes in the draft. */
function hasHalfProposal(loop: AgentLoop): boolean {
  const { messages } = loop.getState();
  const mayWait = (turn: number): boolean => ['proposed', 'partly accepted'].includes(loop.statusOf(turn) ?? '');
  return turnsIn(messages).some((turn) => mayWait(turn) && isUnfinished(stepsOf(messages, turn)));
}
