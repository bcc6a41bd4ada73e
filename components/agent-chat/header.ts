import { html, nothing, type LitElement, type TemplateResult } from 'lit';
import { messageOf } from '../../src/agent/loop/chat-error.js';
import type { UserMessage } from '../../src/agent/loop/messages.js';
import { isComposing } from '../sheet-grid/dom.js';
import { handOnFocus } from './hand-on-focus.js';
import { chatIcon, iconButton } from './icons.js';
import type * as Panels from './panels.js';
import type { HeaderContext, Panel } from './panels.js';
import { modelOf } from './settings/provider-settings.js';

/** The bar at the top, and the panels that it opens in place of the conversation. */
export class Header {
  panel?: Panel;
  #panels?: typeof Panels;
  #recipeRequest?: UserMessage;

  constructor(
    private readonly chat: LitElement & { storageKey?: string },
    private readonly warn: (message: string) => void,
  ) {}

  readonly openSettings = (): Promise<void> => this.#open('settings');

  /** With a request, it offers to make a recipe of that turn. */
  readonly openRecipes = (request?: UserMessage): Promise<void> => {
    this.#recipeRequest = request;
    return this.#open('recipes');
  };

  render(context: HeaderContext): TemplateResult {
    const { panel } = this;
    const { text } = context;
    const { storageKey = '' } = this.chat;
    if (!panel) return html`<div class="header" part="header">${this.#renderBar(context)}</div>`;
    return html`
      <div class="header" part="header">
        <div class="title">${text[panel]}</div>
        ${iconButton('close', text.close, this.#close)}
      </div>
      <div class="panel" part="panel" tabindex="-1" role="group" aria-label=${text[panel]} @keydown=${this.#onKeyDown}>
        ${this.#panels?.renderPanel(panel, { ...context, storageKey, request: this.#recipeRequest, close: this.#close })}
      </div>
    `;
  }

  #renderBar({ text, session, settings }: HeaderContext): TemplateResult {
    const choice = settings?.current;
    const badge = choice && (choice.kind === 'demo' ? text.demoBadge : modelOf(choice) || text.noModel);
    const startAfresh = (): void => {
      void session?.open();
      handOnFocus(this.chat);
    };
    return html`
      <div class="title">
        <slot name="title">${chatIcon('spark')}${text.title}</slot>
        ${badge ? html`<span class="badge" title=${badge}>${badge}</span>` : nothing}
      </div>
      <slot name="actions"></slot>
      ${iconButton('add', text.newConversation, startAfresh)}
      ${iconButton('history', text.conversations, () => this.#open('conversations'))}
      ${iconButton('recipe', text.recipes, () => this.openRecipes())}
      ${settings ? iconButton('settings', text.settings, this.openSettings) : nothing}
    `;
  }

  async #open(panel: Panel): Promise<void> {
    try {
      this.#panels = await import('./panels.js');
      await this.#panels.LOADERS[panel]();
    } catch (error) {
      return this.warn(messageOf(error));
    }
    await this.#show(panel);
    this.chat.renderRoot.querySelector<HTMLElement>('.panel')?.focus();
  }

  readonly #close = async (): Promise<void> => {
    await this.#show(undefined);
    handOnFocus(this.chat);
  };

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !isComposing(event)) void this.#close();
  };

  #show(panel: Panel | undefined): Promise<unknown> {
    this.panel = panel;
    this.chat.requestUpdate();
    return this.chat.updateComplete;
  }
}
