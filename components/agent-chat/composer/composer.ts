import { html, nothing, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { messageOf } from '../../../src/agent/loop/chat-error.js';
import { hasCommandKey, isComposing, letterOf } from '../../sheet-grid/dom.js';
import { chatIcon } from '../icons.js';
import type { ChatText } from '../text.js';
import type { Listening } from './dictation.js';

/** What the composer needs from the chat. */
export interface ComposerContext {
  text: ChatText;
  thinking: boolean;
  /** Without a grid there is nothing to ask about, and the typed text stays where it is. */
  ready: boolean;
  listen: (() => Listening) | undefined;
  ask(text: string): void;
  stop(): void;
  /** Takes back the changes that were just accepted, and says whether there were any. */
  undoAccept(): boolean;
  warn(message: string): void;
}

/** The message field, with its dictation, Send and Stop buttons. */
export class Composer implements ReactiveController {
  #typed = '';
  #listening?: Listening;
  readonly #field = createRef<HTMLTextAreaElement>();

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.#listening?.abandon();
  }

  focus(options?: FocusOptions): void {
    this.#field.value?.focus(options);
  }

  render(context: ComposerContext): TemplateResult {
    const { text, thinking, ready } = context;
    const action = thinking ? 'stop' : 'send';
    return html`
      <div class="composer" part="composer">
        <div class="field" data-text=${this.#typed}>
          <textarea
            ${ref(this.#field)}
            part="input"
            rows="1"
            dir="auto"
            enterkeyhint="send"
            aria-label=${text.message}
            placeholder=${text.placeholder}
            .value=${live(this.#typed)}
            @input=${(event: Event) => this.#setTyped((event.target as HTMLTextAreaElement).value)}
            @keydown=${(event: KeyboardEvent) => this.#onKeyDown(event, context)}
          ></textarea>
        </div>
        ${context.listen ? this.#renderMicrophone(context) : nothing}
        <button
          class="icon-button primary"
          part="button send-button"
          aria-label=${text[action]}
          title=${text[action]}
          ?disabled=${!thinking && !(ready && this.#typed.trim())}
          @click=${() => {
            if (thinking) context.stop();
            else this.#submit(context);
            this.focus();
          }}
        >
          ${chatIcon(action)}
        </button>
      </div>
    `;
  }

  #renderMicrophone(context: ComposerContext): TemplateResult {
    const label = this.#listening ? context.text.stopDictating : context.text.dictate;
    return html`<button
      class="icon-button ${this.#listening ? 'listening' : ''}"
      part="button"
      aria-label=${label}
      title=${label}
      @click=${() => (this.#listening ? this.#listening.stop() : this.#dictate(context))}
    >
      ${chatIcon('microphone')}
    </button>`;
  }

  #onKeyDown(event: KeyboardEvent, context: ComposerContext): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape' && context.thinking) context.stop();
    const isUndo = hasCommandKey(event) && letterOf(event) === 'z' && !event.shiftKey;
    if (isUndo && !this.#typed && context.undoAccept()) event.preventDefault();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    this.#submit(context);
  }

  #submit(context: ComposerContext): void {
    const request = this.#typed.trim();
    if (!request || context.thinking || !context.ready) return;
    this.#setTyped('');
    context.ask(request);
  }

  /** What was heard goes into the field, so that the person can correct it before sending. */
  async #dictate({ listen, text, warn }: ComposerContext): Promise<void> {
    this.#listening = listen?.();
    this.host.requestUpdate();
    try {
      const heard = await this.#listening?.heard;
      this.#setTyped([this.#typed.trimEnd(), heard?.trim()].filter(Boolean).join(' '));
      this.focus();
    } catch (error) {
      warn(text.dictationFailed(messageOf(error)));
    }
    this.#listening = undefined;
    this.host.requestUpdate();
  }

  #setTyped(typed: string): void {
    this.#typed = typed;
    this.host.requestUpdate();
  }
}
