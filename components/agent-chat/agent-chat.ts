import { LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { messageOf, type ChatError } from '../../src/agent/loop/chat-error.js';
import type { Message, Send } from '../../src/agent/loop/messages.js';
import type { AfterTool, BeforeTool } from '../../src/agent/loop/options.js';
import { lazyModule } from '../../src/base/loading.js';
import type { GridController } from '../../src/controller/types.js';
import type { ProviderKind } from '../../src/providers/kinds.js';
import { hostStyles } from '../../styles/agent-chat/host.js';
import { tokens } from '../../styles/tokens.js';
import type { ChatBody } from './chat-body.js';
import type { Transcribe } from './composer/dictation.js';
import type { Hooks, RenderError, RenderInput, RenderMessage, RenderThinking, RenderToolTrace } from './hooks.js';
import { renderNotice } from './notice.js';
import type { ChatTextOverrides } from './text.js';

/** The script tag downloads this once the page has a chat. Other entries bundle it. */
export const chatBodyCode = lazyModule('The chat', () => import('./chat-body.js'));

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
  static override styles = [tokens, hostStyles];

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

  #body?: ChatBody;
  /** Why the body's code couldn't be loaded. */
  #failure = '';

  /** The current conversation. */
  get messages(): readonly Message[] {
    return this.#body?.messages ?? [];
  }

  /** Sends a request as if it were typed. Resolves when the turn ends, also if it fails; rejects if there is no grid or a file is refused. */
  async ask(text: string, { files = [] }: { files?: Iterable<File> } = {}): Promise<void> {
    const all = [...files];
    if (!this.#body) {
      this.requestUpdate();
      await this.updateComplete;
    }
    if (!this.#body) throw new Error(this.#failure);
    return this.#body.ask(text, all);
  }

  /** Stops the running turn. */
  stop(): void {
    this.#body?.stop();
  }

  /** Focuses the message field. */
  override focus(options?: FocusOptions): void {
    this.#body?.focus(options);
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

  protected override async scheduleUpdate(): Promise<void> {
    try {
      this.#body ??= new (chatBodyCode.loaded ?? (await chatBodyCode.load())).ChatBody(this);
    } catch (error) {
      this.#failure = messageOf(error);
    }
    await super.scheduleUpdate();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    this.#body?.willUpdate(changed);
  }

  protected override render(): unknown {
    return this.#body?.render() ?? renderNotice(this.#failure);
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
