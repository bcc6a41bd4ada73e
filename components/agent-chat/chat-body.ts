import { html, type PropertyValues, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { messageOf } from '../../src/agent/loop/chat-error.js';
import type { LoopState } from '../../src/agent/loop/loop-store.js';
import type { Attachment, Message, Send } from '../../src/agent/loop/messages.js';
import type { LoopOptions } from '../../src/agent/loop/options.js';
import { downloaded } from '../../src/base/loading.js';
import { chatStyles } from '../../styles/agent-chat/agent-chat.js';
import { controlStyles } from '../../styles/agent-chat/controls.js';
import { adoptStyles } from '../adopt-styles.js';
import type { ChatHost } from './chat-host.js';
import { Composer } from './composer/composer.js';
import { findDictation } from './composer/dictation.js';
import { ConversationView } from './conversation-view.js';
import { GridLink } from './grid-link.js';
import { Header } from './header.js';
import { applyHook } from './hooks.js';
import { iconButton } from './icons.js';
import { renderNotice } from './notice.js';
import { ChatSession } from './session.js';
import { ProviderSettings, type Choice } from './settings/provider-settings.js';
import { withOverrides, type ChatText } from './text.js';
import { ScrollFollower } from './transcript/scroll-follower.js';

const WARNING_MS = 15_000;

type Attachments = readonly Attachment[] | undefined;

/** All that an `<agent-chat>` shows and does. The element itself only holds the host's properties. */
export class ChatBody {
  readonly #chat: ChatHost;
  readonly #link: GridLink;
  readonly #header: Header;
  readonly #view: ConversationView;
  readonly #composer: Composer;
  readonly #scroll: ScrollFollower;
  /** It goes after a while, and with the conversation that it was about. */
  #warning?: { message: string; opening: number | undefined };
  #warningTimer?: ReturnType<typeof setTimeout>;
  #words: ChatText;
  #settings: ProviderSettings;
  #session?: ChatSession;
  #sessionKey?: string;
  #propertyChanges = 0;
  #frame = 0;
  /** While a request's files are being read. */
  #attaching?: AbortController;

  constructor(chat: ChatHost) {
    this.#chat = chat;
    for (const styles of [controlStyles, chatStyles]) adoptStyles(chat, styles);
    this.#link = new GridLink(chat);
    this.#header = new Header(chat, this.#warn);
    this.#view = new ConversationView(chat, this.#link, this.#warn, ({ content, attachments }) =>
      this.#send(content, () => attachments),
    );
    this.#composer = new Composer(chat);
    this.#scroll = new ScrollFollower(chat);
    this.#words = withOverrides(chat.text);
    this.#settings = this.#readSettings();
  }

  get messages(): readonly Message[] {
    return this.#session?.loop.getState().messages ?? [];
  }

  ask(text: string, files: File[]): Promise<void> {
    return this.#send(text, (session) => (files.length > 0 ? this.#attach(files, session) : undefined));
  }

  stop(): void {
    this.#attaching?.abort();
    void this.#session?.loop.cancel();
  }

  focus(options?: FocusOptions): void {
    this.#composer.focus(options);
  }

  willUpdate(changed: PropertyValues<ChatHost>): void {
    if (changed.size > 0) this.#propertyChanges++;
    if (changed.has('text')) this.#words = withOverrides(this.#chat.text);
    if (this.#chat.hasUpdated && changed.has('storageKey')) this.#settings = this.#readSettings();
    this.#link.refresh(this.#isDemo ? undefined : this.#askModel);
    this.#followGrid();
  }

  render(): TemplateResult {
    const text = this.#words;
    const session = this.#link.controller && this.#session;
    const scroll = this.#scroll;
    return html`
      ${this.#header.render({ text, session, settings: this.#chat.send ? undefined : this.#settings })}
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

  readonly #warn = (message: string): void => {
    this.#warning = { message, opening: this.#session?.openings };
    clearTimeout(this.#warningTimer);
    if (message) this.#warningTimer = setTimeout(this.#warn, WARNING_MS, '');
    this.#chat.requestUpdate();
  };

  #readSettings(): ProviderSettings {
    const fixed = (): Partial<Choice> => ({
      kind: this.#chat.provider,
      model: this.#chat.model,
      baseUrl: this.#chat.baseUrl,
    });
    return new ProviderSettings(this.#chat.storageKey ?? '', fixed, () => this.#chat.requestUpdate());
  }

  async #send(text: string, attach: (session: ChatSession) => Attachments | Promise<Attachments>): Promise<void> {
    await this.#chat.updateComplete;
    const session = this.#session;
    if (!session) throw new Error(this.#words.noGrid);
    const attachments = await attach(session);
    const wasDeleted = await session.leaveIfDeleted();
    await session.ready;
    this.#warn(wasDeleted ? this.#words.deletedElsewhere : '');
    this.#scroll.jumpToEnd();
    await Promise.all([session.loop.send(text, { attachments }), this.#view.load()]);
    await session.stored;
    await this.#chat.updateComplete;
  }

  async #attach(files: File[], { options: { controller } }: ChatSession): Promise<Attachments> {
    const { signal } = (this.#attaching = new AbortController());
    this.#chat.requestUpdate();
    try {
      const [{ attach }] = await Promise.all([import('./attachments/attach.js'), this.#settings.loaded]);
      return await attach(files, {
        controller,
        signal,
        text: this.#words,
        takesMedia: this.#chat.vision ?? !this.#isDemo,
      });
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
    return !this.#chat.send && this.#settings.current.kind === 'demo';
  }

  readonly #askModel: Send = async (request) => {
    if (this.#chat.send) return this.#chat.send(request);
    await this.#settings.loaded;
    const { askChosen } = await downloaded('The provider', import('./settings/ask-chosen.js'));
    return askChosen(this.#settings, request);
  };

  /** Only another controller or storage key makes a new session. Any other property is just read anew by the loop. */
  #followGrid(): void {
    const { controller } = this.#link;
    if (!controller) return this.stop();
    const { onBeforeTool, onAfterTool, onError, maxIterations, instructions, toolFilter } = this.#chat;
    const options: LoopOptions = {
      controller,
      send: this.#askModel,
      onBeforeTool,
      onAfterTool,
      onError,
      maxIterations,
      instructions,
      toolFilter,
      vision: this.#chat.vision ?? !(this.#chat.send || this.#isDemo),
    };
    if (this.#session?.options.controller === controller && this.#sessionKey === this.#chat.storageKey) {
      Object.assign(this.#session.options, options);
      return this.#session.followDocument();
    }
    this.#sessionKey = this.#chat.storageKey;
    this.#session = new ChatSession(
      options,
      this.#link.scopeFor(this.#chat.storageKey),
      this.#onLoopChange,
      this.#session,
    );
  }

  /** Deltas can come far faster than frames, and each would parse the reply again. */
  readonly #onLoopChange = ({ thinking, partial }: LoopState): void => {
    if (!thinking || partial.length === 0) return this.#chat.requestUpdate();
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#chat.requestUpdate());
  };

  #renderConversation(session: ChatSession): TemplateResult {
    return this.#view.render({
      session,
      text: this.#words,
      propertyChanges: this.#propertyChanges,
      openSettings: this.#chat.send ? undefined : this.#header.openSettings,
      openRecipes: this.#header.openRecipes,
      isDemo: this.#isDemo,
      lacksModel: this.#isDemo && !this.#chat.provider,
    });
  }

  #renderInput(session: ChatSession | undefined): unknown {
    const thinking = this.#attaching !== undefined || session?.loop.getState().thinking === true;
    const send = this.#chat.ask.bind(this.#chat);
    const cancel = (): void => this.stop();
    const language = this.#chat.closest('[lang]')?.getAttribute('lang') || navigator.language;
    const composer = this.#composer.render({
      text: this.#words,
      thinking,
      ready: session !== undefined,
      listen: findDictation(this.#chat.transcribe, language),
      ask: send,
      stop: cancel,
      undoAccept: this.#view.undoAccept,
      warn: this.#warn,
    });
    return applyHook(this.#chat.renderInput, { thinking, send, cancel }, composer);
  }
}
