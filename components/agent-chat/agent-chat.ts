import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ref } from 'lit/directives/ref.js';
import { messageOf, type ChatError } from '../../src/agent/loop/chat-error.js';
import type { LoopState } from '../../src/agent/loop/loop-store.js';
import type { Attachment, Message, Send } from '../../src/agent/loop/messages.js';
import type { AfterTool, BeforeTool, LoopOptions } from '../../src/agent/loop/options.js';
import type { GridController } from '../../src/controller/types.js';
import { createProvider } from '../../src/providers/create-provider.js';
import type { ProviderKind } from '../../src/providers/kinds.js';
import { controlStyles } from '../../styles/agent-chat/controls.js';
import { chatStyles } from '../../styles/agent-chat/agent-chat.js';
import { tokens } from '../../styles/tokens.js';
import { Composer } from './composer/composer.js';
import { findDictation, type Transcribe } from './composer/dictation.js';
import { ConversationView } from './conversation-view.js';
import { GridLink } from './grid-link.js';
import { Header } from './header.js';
import {
  applyHook,
  type Hooks,
  type RenderError,
  type RenderInput,
  type RenderMessage,
  type RenderThinking,
  type RenderToolTrace,
} from './hooks.js';
import { iconButton } from './icons.js';
import { ChatSession } from './session.js';
import { ProviderSettings, type Choice } from './settings/provider-settings.js';
import { withOverrides, type ChatTextOverrides } from './text.js';
import { ScrollFollower } from './transcript/scroll-follower.js';

const WARNING_MS = 15_000;

type Attachments = readonly Attachment[] | undefined;

/**
 * A chat with a model that works on a `<sheet-grid>`. It finds the grid beside it with no script.
 *
 * @tagname agent-chat
 * @slot title - Replaces the title in the header.
 * @slot actions - More buttons in the header.
 * @slot welcome - Replaces what an empty conversation shows.
 * @slot footer - Goes under the message field.
 *
 * @csspart header - The bar at the top.
 * @csspart welcome - What an empty conversation shows.
 * @csspart suggestion - A suggested request.
 * @csspart transcript - The scrolling conversation.
 * @csspart turn - A request with all that followed it.
 * @csspart message - Any request or reply.
 * @csspart request - What the person asked.
 * @csspart attachment - A file in a request, or in the message field.
 * @csspart reply - The model's words.
 * @csspart reasoning - The model's folded reasoning.
 * @csspart cell-link - A cell reference in a reply.
 * @csspart receipt - The record of one tool call.
 * @csspart table - The table in a receipt.
 * @csspart choice - An answer to the model's question.
 * @csspart actions - The buttons under a turn.
 * @csspart usage - A turn's token counts.
 * @csspart thinking - The sign that a turn is running.
 * @csspart error - Why a turn failed.
 * @csspart notice - Any other message from the chat itself.
 * @csspart review - The bar with Accept and Reject.
 * @csspart composer - The frame of the message field.
 * @csspart input - The message field.
 * @csspart attach-button - The button that picks files.
 * @csspart send-button - Send, or Stop during a turn.
 * @csspart button - Every button.
 * @csspart panel - The settings, or the list of conversations or recipes.
 *
 * @cssprop [--agent-chat-height=480px] - The height, unless the page sets one.
 * @cssprop [--agent-chat-content-width=760px] - The widest that the conversation gets.
 * @cssprop --agent-chat-request-background - The background of the person's messages.
 * @cssprop --agent-chat-request-color - The text colour of the person's messages.
 */
export class AgentChat extends LitElement implements Hooks {
  static override styles = [tokens, controlStyles, chatStyles];

  /** The id of the grid to work on, when there are several. */
  @property() accessor for: string | undefined;
  /** Fixes the provider. Without it the person chooses one, and until then it is `demo`. */
  @property() accessor provider: ProviderKind | undefined;
  /** Fixes the model. */
  @property() accessor model: string | undefined;
  /** Fixes the provider's address, such as the path of a proxy. */
  @property({ attribute: 'base-url' }) accessor baseUrl: string | undefined;
  /** Keeps this chat's conversations, settings and keys apart from others on the same origin. */
  @property({ attribute: 'storage-key' }) accessor storageKey: string | undefined;
  /** Added to the system prompt. */
  @property() accessor instructions: string | undefined;
  /** How often the model is asked in one turn, before the person is offered to continue. */
  @property({ attribute: 'max-iterations', type: Number }) accessor maxIterations: number | undefined;
  /** Whether the model can see pictures. Without it, a provider's model is taken to, and one behind `send` gets no screenshots. */
  @property({ type: Boolean }) accessor vision: boolean | undefined;
  /** `light` or `dark`. Without it, the system's preference applies. */
  @property({ reflect: true }) accessor theme: 'light' | 'dark' | 'auto' | undefined;

  /** The controller to work on, in place of a grid on the page. */
  @property({ attribute: false }) accessor controller: GridController | undefined;
  /** The page's own way to ask a model. It replaces the providers and their settings. */
  @property({ attribute: false }) accessor send: Send | undefined;
  /** Whether the model may use a tool. */
  @property({ attribute: false }) accessor toolFilter: ((name: string) => boolean) | undefined;
  /** Judges each call before it runs. */
  @property({ attribute: false }) accessor onBeforeTool: BeforeTool | undefined;
  /** Hears of each call that was run or denied. */
  @property({ attribute: false }) accessor onAfterTool: AfterTool | undefined;
  /** Hears why a turn failed. */
  @property({ attribute: false }) accessor onError: ((error: ChatError) => void) | undefined;
  /** Turns dictated audio into text, in place of the browser's speech recognition. */
  @property({ attribute: false }) accessor transcribe: Transcribe | undefined;
  /** Requests to offer in place of the chat's own. Those not yet asked are offered again after each turn. */
  @property({ attribute: false }) accessor suggestions: readonly string[] | undefined;
  /** Replaces any of the interface's words. */
  @property({ attribute: false }) accessor text: ChatTextOverrides | undefined;
  /** Draws a request, or the words of a reply. */
  @property({ attribute: false }) accessor renderMessage: RenderMessage | undefined;
  /** Draws the message field. */
  @property({ attribute: false }) accessor renderInput: RenderInput | undefined;
  /** Draws a tool's receipt. */
  @property({ attribute: false }) accessor renderToolTrace: RenderToolTrace | undefined;
  /** Draws the error that ended a turn. */
  @property({ attribute: false }) accessor renderError: RenderError | undefined;
  /** Draws the sign that a turn is running. */
  @property({ attribute: false }) accessor renderThinking: RenderThinking | undefined;
  /** By tool name, draws what a receipt shows under its title. */
  @property({ attribute: false }) accessor receipts: Hooks['receipts'];

  readonly #warn = (message: string): void => {
    this.#warning = { message, opening: this.#session?.openings };
    clearTimeout(this.#warningTimer);
    if (message) this.#warningTimer = setTimeout(this.#warn, WARNING_MS, '');
    this.requestUpdate();
  };
  readonly #link = new GridLink(this);
  readonly #header = new Header(this, this.#warn);
  readonly #view = new ConversationView(this, this.#link, this.#warn, ({ content, attachments }) =>
    this.#send(content, () => attachments),
  );
  readonly #composer = new Composer(this);
  readonly #scroll = new ScrollFollower(this);
  /** It goes after a while, and with the conversation that it was about. */
  #warning?: { message: string; opening: number | undefined };
  #warningTimer?: ReturnType<typeof setTimeout>;
  #words = withOverrides();
  #settings!: ProviderSettings;
  #session?: ChatSession;
  #sessionKey?: string;
  #propertyChanges = 0;
  #frame = 0;
  /** While a request's files are being read. */
  #attaching?: AbortController;

  /** The current conversation. */
  get messages(): readonly Message[] {
    return this.#session?.loop.getState().messages ?? [];
  }

  /** Sends a request as if it were typed. Resolves when the turn ends, also if it fails; rejects if there is no grid or a file is refused. */
  ask(text: string, { files = [] }: { files?: Iterable<File> } = {}): Promise<void> {
    const all = [...files];
    return this.#send(text, (session) => (all.length > 0 ? this.#attach(all, session) : undefined));
  }

  /** Stops the running turn. */
  stop(): void {
    this.#attaching?.abort();
    void this.#session?.loop.cancel();
  }

  /** Focuses the message field. */
  override focus(options?: FocusOptions): void {
    this.#composer.focus(options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is only being moved is back by then, and its turn goes on.
    queueMicrotask(() => this.isConnected || this.stop());
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    root.addEventListener('click', ignoreSecondClick, { capture: true });
    return root;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.size > 0) this.#propertyChanges++;
    if (changed.has('text')) this.#words = withOverrides(this.text);
    if (!this.hasUpdated || changed.has('storageKey')) {
      const fixed = (): Partial<Choice> => ({ kind: this.provider, model: this.model, baseUrl: this.baseUrl });
      this.#settings = new ProviderSettings(this.storageKey ?? '', fixed, () => this.requestUpdate());
    }
    this.#link.refresh(this.#isDemo ? undefined : this.#askModel);
    this.#followGrid();
  }

  protected override render(): TemplateResult {
    const text = this.#words;
    const session = this.#link.controller && this.#session;
    const scroll = this.#scroll;
    return html`
      ${this.#header.render({ text, session, settings: this.send ? undefined : this.#settings })}
      <div class="body" ?hidden=${this.#header.panel !== undefined}>
        <div
          class="scroller"
          part="transcript"
          tabindex="0"
          role="region"
          aria-label=${text.transcript}
          ${ref(scroll.attach)}
          @scroll=${scroll.onScroll}
        >
          <div class="content">${session ? this.#renderConversation(session) : renderNotice(text.noGrid)}</div>
        </div>
        <div class="dock">
          <div class="jump" ?hidden=${scroll.following}>${iconButton('down', text.jumpToEnd, scroll.jumpToEnd)}</div>
          ${renderNotice(this.#notice)} ${session && this.#view.renderReview(session, text)}
          ${this.#renderInput(session)}
          <slot name="footer"></slot>
        </div>
      </div>
    `;
  }

  async #send(text: string, attach: (session: ChatSession) => Attachments | Promise<Attachments>): Promise<void> {
    await this.updateComplete;
    const session = this.#session;
    if (!session) throw new Error(this.#words.noGrid);
    const attachments = await attach(session);
    const wasDeleted = await session.leaveIfDeleted();
    await session.ready;
    this.#warn(wasDeleted ? this.#words.deletedElsewhere : '');
    this.#scroll.jumpToEnd();
    await Promise.all([session.loop.send(text, { attachments }), this.#view.load()]);
    await session.stored;
    await this.updateComplete;
  }

  async #attach(files: File[], { options: { controller } }: ChatSession): Promise<Attachments> {
    const { signal } = (this.#attaching = new AbortController());
    this.requestUpdate();
    try {
      const [{ attach }] = await Promise.all([import('./attachments/attach.js'), this.#settings.loaded]);
      return await attach(files, { controller, signal, text: this.#words, takesMedia: this.vision ?? !this.#isDemo });
    } catch (error) {
      this.#warn(signal.aborted ? '' : messageOf(error));
      throw error;
    } finally {
      this.#attaching = undefined;
    }
  }

  get #notice(): string {
    if (this.#attaching) return this.#words.attaching;
    const { message, opening } = this.#warning ?? {};
    if (message && opening === this.#session?.openings) return message;
    return this.#session?.unsaved ? this.#words.notSaved : '';
  }

  get #isDemo(): boolean {
    return !this.send && this.#settings.current.kind === 'demo';
  }

  readonly #askModel: Send = async (request) => {
    if (this.send) return this.send(request);
    await this.#settings.loaded;
    return createProvider(await this.#settings.withKey(this.#settings.current))(request);
  };

  /** Only another controller or storage key makes a new session. Any other property is just read anew by the loop. */
  #followGrid(): void {
    const { controller } = this.#link;
    if (!controller) return this.stop();
    const { onBeforeTool, onAfterTool, onError, maxIterations, instructions, toolFilter } = this;
    const options: LoopOptions = {
      controller,
      send: this.#askModel,
      onBeforeTool,
      onAfterTool,
      onError,
      maxIterations,
      instructions,
      toolFilter,
      vision: this.vision ?? !(this.send || this.#isDemo),
    };
    if (this.#session?.options.controller === controller && this.#sessionKey === this.storageKey) {
      Object.assign(this.#session.options, options);
      return this.#session.followDocument();
    }
    this.#sessionKey = this.storageKey;
    this.#session = new ChatSession(options, this.#link.scopeFor(this.storageKey), this.#onLoopChange, this.#session);
  }

  /** Deltas can come far faster than frames, and each would parse the reply again. */
  readonly #onLoopChange = ({ thinking, partial }: LoopState): void => {
    if (!thinking || partial.length === 0) return this.requestUpdate();
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.requestUpdate());
  };

  #renderConversation(session: ChatSession): TemplateResult {
    return this.#view.render({
      session,
      text: this.#words,
      propertyChanges: this.#propertyChanges,
      openSettings: this.send ? undefined : this.#header.openSettings,
      openRecipes: this.#header.openRecipes,
      lacksModel: this.#isDemo && !this.provider,
    });
  }

  #renderInput(session: ChatSession | undefined): unknown {
    const thinking = this.#attaching !== undefined || session?.loop.getState().thinking === true;
    const send = this.ask.bind(this);
    const cancel = (): void => this.stop();
    const language = this.closest('[lang]')?.getAttribute('lang') || navigator.language;
    const composer = this.#composer.render({
      text: this.#words,
      thinking,
      ready: session !== undefined,
      listen: findDictation(this.transcribe, language),
      ask: send,
      stop: cancel,
      undoAccept: this.#view.undoAccept,
      warn: this.#warn,
    });
    return applyHook(this.renderInput, { thinking, send, cancel }, composer);
  }
}

/** A button makes way for another once it is pressed, as Send does for Stop, so a double click would press both. */
function ignoreSecondClick(event: Event): void {
  const isOnButton = event
    .composedPath()
    .some((node) => node instanceof HTMLButtonElement && node.part.contains('button'));
  if (!isOnButton || (event as MouseEvent).detail <= 1) return;
  event.stopPropagation();
  event.preventDefault();
}

function renderNotice(message: string): unknown {
  return message ? html`<div class="notice" part="notice" role="status">${message}</div>` : nothing;
}
