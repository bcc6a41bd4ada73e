import { html, LitElement, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { controlStyles } from '../../styles/agent-chat/controls.js';
import { conversationsStyles } from '../../styles/agent-chat/conversations.js';
import { iconButton } from './icons.js';
import type { ChatSession } from './session.js';
import type { Conversation } from './storage/conversation-store.js';
import { chatText, type ChatText } from './text.js';

const MAX_TITLE_LENGTH = 80;

/**
 * The list of saved conversations.
 *
 * @internal
 */
@customElement('agent-chat-conversations')
export class ConversationsPanel extends LitElement {
  static override styles = [controlStyles, conversationsStyles];

  @property({ attribute: false }) accessor session!: ChatSession;
  @property({ attribute: false }) accessor text: ChatText = chatText;
  @property({ attribute: false }) accessor onOpened: (() => void) | undefined;

  @state() private accessor conversations: Conversation[] | undefined;
  /** Deleting can't be undone, so it takes a second click. */
  @state() private accessor doomed: Conversation | undefined;

  protected override firstUpdated(): void {
    void this.#load();
  }

  protected override render(): TemplateResult {
    if (this.conversations?.length === 0) return html`<p>${this.text.noConversations}</p>`;
    return html`<ul>
      ${this.conversations?.map((conversation) => this.#renderEntry(conversation))}
    </ul>`;
  }

  #renderEntry(conversation: Conversation): TemplateResult {
    const request = conversation.messages.find((message) => message.role === 'user');
    const title = (request?.content || request?.attachments?.[0].name || '').slice(0, MAX_TITLE_LENGTH);
    const when = new Date(conversation.updatedAt).toLocaleString(undefined, {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const open = async (): Promise<void> => {
      await this.session.open(conversation.id);
      this.onOpened?.();
    };
    return html`<li aria-current=${conversation.id === this.session.conversationId}>
      <button class="open" @click=${open}><span dir="auto">${title}</span><small>${when}</small></button>
      ${
        conversation === this.doomed
          ? html`<button class="danger" part="button" @click=${() => this.#delete(conversation)}>
              ${this.text.confirmDelete}
            </button>`
          : iconButton('trash', this.text.deleteConversation(title), () => this.#confirm(conversation))
      }
    </li>`;
  }

  async #confirm(conversation: Conversation): Promise<void> {
    this.doomed = conversation;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.danger')?.focus();
  }

  async #delete({ id }: Conversation): Promise<void> {
    await this.session.delete(id);
    await this.#load();
  }

  async #load(): Promise<void> {
    this.conversations = await this.session.list();
  }
}
