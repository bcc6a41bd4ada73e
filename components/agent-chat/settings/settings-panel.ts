import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { ChatError } from '../../../src/agent/loop/chat-error.js';
import { createProvider, listModels, type ProviderOptions } from '../../../src/providers/create-provider.js';
import { providerKinds, remoteProviders, type ProviderKind, type RemoteKind } from '../../../src/providers/kinds.js';
import { compatiblePresets } from '../../../src/providers/base-url.js';
import { controlStyles } from '../../../styles/agent-chat/controls.js';
import { settingsStyles } from '../../../styles/agent-chat/settings.js';
import { KeyStore, type KeyPlace } from '../storage/key-store.js';
import { chatText, type ChatText } from '../text.js';
import { originOf, withKey } from './ask-chosen.js';
import { modelOf, type Choice, type ProviderSettings } from './provider-settings.js';

interface Status {
  tone: 'busy' | 'good' | 'bad';
  message: string;
  detail?: string;
}

/** Input events cross shadow roots and carry what was typed, so those of the key's field stop there. */
const keepInside = (event: Event): void => event.stopPropagation();
const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

/**
 * The chat's settings form. A saved key is never put back into it.
 *
 * @internal
 */
@customElement('agent-chat-settings')
export class SettingsPanel extends LitElement {
  static override styles = [controlStyles, settingsStyles];

  @property({ attribute: false }) accessor settings!: ProviderSettings;
  @property({ attribute: false }) accessor text: ChatText = chatText;
  @property({ attribute: false }) accessor onSaved: (() => void) | undefined;

  @state() private accessor choice: Choice = { kind: 'demo', model: '', baseUrl: '' };
  @state() private accessor keyPlace: KeyPlace | undefined;
  @state() private accessor savedKeys = new Map<string, KeyPlace>();
  @state() private accessor canRemember = true;
  @state() private accessor remember = true;
  @state() private accessor models: string[] = [];
  @state() private accessor status: Status | undefined;
  @query('#key') private accessor keyField!: HTMLInputElement | null;

  #request = new AbortController();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#request.abort();
  }

  get #keys(): KeyStore {
    return new KeyStore(this.settings.scope);
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) void this.#open();
  }

  protected override render(): TemplateResult {
    const { text, choice, status } = this;
    const origin = originOf(choice);
    return html`
      <form @submit=${this.#save}>
        <label for="provider">${text.provider}</label>
        <select
          id="provider"
          ?disabled=${Boolean(this.settings.fixed().kind)}
          @change=${(event: Event) => this.#switchTo(this.settings.choiceFor(valueOf(event) as ProviderKind))}
        >
          ${providerKinds.map((kind) => html`<option value=${kind} .selected=${kind === choice.kind}>${text.providers[kind]}</option>`)}
        </select>
        ${choice.kind === 'demo' ? nothing : [this.#renderAddress(choice.kind), this.#renderKey(origin), this.#renderModel(choice.kind)]}
        <p class="disclosure">
          ${choice.kind === 'demo' ? text.nothingIsSent : origin ? text.whatIsSent(origin) : text.baseUrlInvalid}
        </p>
        ${[...this.savedKeys].map(([other, place], index) => (other === origin ? nothing : this.#renderOtherKey(other, place, `saved-${index}`)))}
        <div role="status">
          ${status && html`<p class="status ${status.tone}">${status.message} <small>${status.detail}</small></p>`}
        </div>
        <div class="buttons">
          <button type="button" part="button" ?hidden=${choice.kind === 'demo'} @click=${this.#test}>
            ${text.testConnection}
          </button>
          <button class="primary" part="button">${text.save}</button>
        </div>
      </form>
    `;
  }

  /** Empty, it shows the provider's default. It is disabled where the page has fixed it. */
  #renderField(name: 'baseUrl' | 'model', kind: RemoteKind, change: (typed: string) => unknown): TemplateResult {
    return html`<input
      id=${name}
      inputmode=${name === 'baseUrl' ? 'url' : nothing}
      list=${name === 'model' ? 'models' : nothing}
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      placeholder=${remoteProviders[kind][name]}
      ?disabled=${Boolean(this.settings.fixed()[name])}
      .value=${live(this.choice[name])}
      @input=${(event: Event) => change(valueOf(event))}
    />`;
  }

  #renderAddress(kind: RemoteKind): TemplateResult {
    const fixed = Boolean(this.settings.fixed().baseUrl);
    const presets = kind === 'openai-compatible' && !fixed ? Object.entries(compatiblePresets) : [];
    return html`
      <label for="baseUrl">${this.text.baseUrl}</label>
      ${this.#renderField('baseUrl', kind, (baseUrl) => this.#show({ ...this.choice, baseUrl }))}
      <div class="presets">
        ${presets.map(
          ([name, baseUrl]) =>
            html`<button
              type="button"
              class="chip"
              aria-pressed=${baseUrl === this.choice.baseUrl}
              @click=${() => this.#switchTo({ ...this.choice, baseUrl })}
            >
              ${name}
            </button>`,
        )}
      </div>
    `;
  }

  #renderKey(origin: string | undefined): TemplateResult {
    const { text, keyPlace } = this;
    const empty = this.choice.kind === 'openai-compatible' ? text.keyOptional : text.keyPlaceholder;
    return html`
      <label for="key">${text.apiKey}</label>
      <div class="row">
        <input
          id="key"
          type="password"
          autocomplete="off"
          placeholder=${keyPlace ? text.keySaved : empty}
          @beforeinput=${keepInside}
          @input=${keepInside}
          @paste=${keepInside}
          @keydown=${(event: KeyboardEvent) => event.key === 'Escape' || keepInside(event)}
          @keypress=${keepInside}
          @keyup=${keepInside}
        />
        <button type="button" part="button" ?hidden=${!keyPlace} @click=${this.#forgetKey}>${text.forgetKey}</button>
      </div>
      ${origin && keyPlace ? html`<p>${keyPlace === 'device' ? text.keyOnDevice(origin) : text.keyInMemory(origin)}</p>` : nothing}
      ${
        this.canRemember
          ? html`<label class="check"
              ><input
                type="checkbox"
                .checked=${live(this.remember)}
                @change=${() => (this.remember = !this.remember)}
              />${text.rememberKey}</label
            >`
          : html`<p>${text.cannotRemember}</p>`
      }
    `;
  }

  /** A key can be forgotten whichever provider is chosen, also where the page has since fixed another. */
  #renderOtherKey(origin: string, place: KeyPlace, id: string): TemplateResult {
    const { text } = this;
    return html`<div class="row">
      <p id=${id}>${place === 'device' ? text.keyOnDevice(origin) : text.keyInMemory(origin)}</p>
      <button type="button" part="button" aria-describedby=${id} @click=${() => this.#forgetOtherKey(origin)}>
        ${text.forgetKey}
      </button>
    </div>`;
  }

  #renderModel(kind: RemoteKind): TemplateResult {
    const fixed = Boolean(this.settings.fixed().model);
    return html`
      <label for="model">${this.text.model}</label>
      <div class="row">
        ${this.#renderField('model', kind, (model) => (this.choice = { ...this.choice, model }))}
        <button type="button" part="button" ?hidden=${fixed} @click=${this.#loadModels}>${this.text.loadModels}</button>
      </div>
      <datalist id="models">${this.models.map((model) => html`<option value=${model}></option>`)}</datalist>
    `;
  }

  async #open(): Promise<void> {
    await this.settings.loaded;
    await this.#show(this.settings.current);
    this.canRemember = await this.#keys.canRemember();
  }

  /** A key that was typed for one provider must not follow the person to another. */
  #switchTo(choice: Choice): void {
    if (this.keyField) this.keyField.value = '';
    void this.#show(choice);
  }

  async #show(choice: Choice): Promise<void> {
    this.#request.abort();
    this.choice = choice;
    this.models = [];
    this.status = undefined;
    const origin = originOf(choice);
    const saved = origin ? await this.#keys.find(origin) : undefined;
    this.savedKeys = await this.#keys.list();
    if (origin !== originOf(this.choice)) return;
    this.keyPlace = saved?.place;
    if (saved) this.remember = saved.place === 'device';
  }

  /** The form as it stands, with the typed key or else the one saved for its origin. */
  async #options(): Promise<ProviderOptions> {
    const typed = this.keyField?.value.trim();
    return typed ? { ...this.choice, apiKey: typed } : withKey(this.settings, this.choice);
  }

  #loadModels(): Promise<void> {
    return this.#attempt(async (options, signal) => {
      this.models = await listModels(options, signal);
      return this.text.modelsLoaded(this.models.length);
    });
  }

  /** A real request, since a model list says nothing about credit or access to the model. It holds no sheet data. */
  #test(): Promise<void> {
    return this.#attempt(async (options, signal) => {
      await createProvider({ ...options, maxRetries: 0 })({ messages: [{ role: 'user', content: 'Say OK.' }], signal });
      return this.text.connected(modelOf(this.choice));
    });
  }

  async #attempt(work: (options: ProviderOptions, signal: AbortSignal) => Promise<string>): Promise<void> {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.status = { tone: 'busy', message: this.text.connecting };
    try {
      this.status = { tone: 'good', message: await work(await this.#options(), signal) };
    } catch (thrown) {
      const { code, detail } = ChatError.from(thrown);
      if (!signal.aborted) this.status = { tone: 'bad', message: this.text.errors[code], detail };
    }
  }

  async #forgetKey(): Promise<void> {
    const origin = originOf(this.choice);
    if (origin) await this.#keys.forget(origin);
    this.#switchTo(this.choice);
    this.keyField?.focus();
  }

  async #forgetOtherKey(origin: string): Promise<void> {
    await this.#keys.forget(origin);
    this.savedKeys = await this.#keys.list();
    this.renderRoot.querySelector<HTMLElement>('.primary')?.focus();
  }

  async #save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { choice, settings } = this;
    const origin = originOf(choice);
    if (choice.kind !== 'demo' && !origin) {
      this.status = { tone: 'bad', message: this.text.baseUrlInvalid };
      return;
    }
    const { apiKey } = await this.#options();
    const wanted = this.remember && this.canRemember ? 'device' : 'memory';
    const place = origin && apiKey ? await this.#keys.save(origin, apiKey, wanted) : wanted;
    await settings.choose(choice);
    if (place === wanted) return this.onSaved?.();
    // The key couldn't be stored on the device. The form stays open to say that it is only in memory.
    this.canRemember = false;
    this.#switchTo(choice);
  }
}
