import { html, nothing, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { messageOf } from '../../../src/agent/loop/chat-error.js';
import { hasCommandKey, isComposing, letterOf } from '../../sheet-grid/dom.js';
import { chatIcon } from '../icons.js';
import type { ChatText } from '../text.js';
import type { Listening } from './dictation.js';
import { FileTray } from './file-tray.js';

/** What the composer needs from the chat. */
export interface ComposerContext {
  text: ChatText;
  thinking: boolean;
  /** Without a grid there is nothing to ask about, and the typed text stays where it is. */
  ready: boolean;
  listen: (() => Listening) | undefined;
  /** Rejects if nothing was sent. */
  ask(text: string, options: { files: File[] }): Promise<void>;
  stop(): void;
  /** Takes back the changes that were just accepted, and says whether there were any. */
  undoAccept(): boolean;
  warn(message: string): void;
}

/** The message field, with its files, dictation, Send and Stop buttons. */
export class Composer implements ReactiveController {
  #typed = '';
  #listening?: Listening;
  readonly #field = createRef<HTMLTextAreaElement>();
  readonly #tray: FileTray;

  constructor(private readonly host: ReactiveControllerHost & HTMLElement) {
    host.addController(this);
    this.#tray = new FileTray(host, () => this.#field.value !== undefined);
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
      <div class="composer ${this.#tray.isHovered ? 'hovered' : ''}" part="composer">
        ${this.#tray.render(text)}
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
            @paste=${this.#tray.onPaste}
            @keydown=${(event: KeyboardEvent) => this.#onKeyDown(event, context)}
          ></textarea>
        </div>
        ${context.listen ? this.#renderMicrophone(context) : nothing}
        <button
          class="icon-button primary"
          part="button send-button"
          aria-label=${text[action]}
          title=${text[action]}
          ?disabled=${!thinking && !(ready && this.#hasRequest)}
          @click=${() => {
            if (thinking) context.stop();
            else void this.#submit(context);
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
    void this.#submit(context);
  }

  get #hasRequest(): boolean {
    return this.#typed.trim() !== '' || this.#tray.files.length > 0;
  }

  /** A request whose files are refused comes back into the field. */
  async #submit(context: ComposerContext): Promise<void> {
    if (!this.#hasRequest || context.thinking || !context.ready) return;
    const [request, files] = [this.#typed.trim(), this.#tray.files.splice(0)];
    this.#setTyped('');
    await context.ask(request, { files }).catch(() => {
      this.#tray.files.unshift(...files);
      this.#setTyped(`${request} ${this.#typed}`.trim());
    });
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
