import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf } from '../../../src/agent/loop/chat-error.js';
import type { UserMessage } from '../../../src/agent/loop/messages.js';
import { makeRecipe } from '../../../src/agent/recipes/make-recipe.js';
import { parseRecipe, type Recipe } from '../../../src/agent/recipes/recipe.js';
import { runRecipe } from '../../../src/agent/recipes/run-recipe.js';
import { shortened } from '../../../src/base/shortened.js';
import { toolNameOf } from '../../../src/controller/tool-names.js';
import { unusedName } from '../../../src/values/names.js';
import { controlStyles } from '../../../styles/agent-chat/controls.js';
import { recipesStyles } from '../../../styles/agent-chat/recipes.js';
import { download } from '../../sheet-grid/files/download.js';
import { iconButton } from '../icons.js';
import type { ChatSession } from '../session.js';
import { RecipeStore } from '../storage/recipe-store.js';
import { chatText, type ChatText } from '../text.js';
import { recipeText, type RecipeText } from './text.js';

const LONGEST_NAME = 60;

/**
 * The list of recipes, and the form that names a new one.
 *
 * @internal
 */
@customElement('agent-chat-recipes')
export class RecipesPanel extends LitElement {
  static override styles = [controlStyles, recipesStyles];

  @property({ attribute: false }) accessor session!: ChatSession;
  @property({ attribute: false }) accessor text: ChatText = chatText;
  @property({ attribute: false }) accessor storageKey = '';
  /** The request whose turn is to become a recipe. */
  @property({ attribute: false }) accessor request: UserMessage | undefined;
  @property({ attribute: false }) accessor onRan: (() => void) | undefined;

  @state() private accessor recipes: readonly Recipe[] | undefined;
  @state() private accessor unsaved: Recipe | undefined;
  @state() private accessor problem = '';
  /** Deleting can't be undone, so it takes a second click. */
  @state() private accessor doomed: Recipe | undefined;
  @state() private accessor running: { recipe: Recipe; stop: AbortController } | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.running?.stop.abort();
  }

  protected override firstUpdated(): void {
    void this.#start();
  }

  protected override render(): TemplateResult {
    const { recipes, unsaved, problem } = this;
    const words = this.#words;
    return html`${unsaved ? this.#renderForm(unsaved) : nothing}
      <p class="problem" role="alert" ?hidden=${!problem}>${problem}</p>
      ${recipes?.length === 0 && !unsaved ? html`<p>${words.noRecipes}</p>` : nothing}
      <ul>
        ${recipes?.map((recipe) => this.#renderEntry(recipe))}
      </ul>
      <input type="file" accept=".json" hidden @change=${this.#addFile} />
      <button part="button" @click=${() => this.#find('[type=file]')?.click()}>${words.openRecipe}</button>`;
  }

  get #words(): ChatText & RecipeText {
    return { ...recipeText, ...this.text };
  }

  get #store(): RecipeStore {
    return new RecipeStore(this.storageKey);
  }

  #find(selector: string): HTMLInputElement | null {
    return this.renderRoot.querySelector(selector);
  }

  #has(name: string): boolean {
    return this.recipes?.some((recipe) => recipe.name === name) === true;
  }

  #renderForm(recipe: Recipe): TemplateResult {
    const words = this.#words;
    const rename = (event: Event): void =>
      void (this.unsaved = { ...recipe, name: (event.target as HTMLInputElement).value });
    const name = recipe.name.trim();
    const save = (event: Event): void => {
      event.preventDefault();
      this.unsaved = undefined;
      void this.#keep({ ...recipe, name });
    };
    return html`<form @submit=${save}>
      <label>
        ${words.recipeName}
        <input dir="auto" required pattern=".*\\S.*" maxlength=${LONGEST_NAME} .value=${recipe.name} @input=${rename} />
      </label>
      <small role="status">${this.#has(name) ? words.recipeReplaces : nothing}</small>
      ${this.#renderSteps(recipe)}
      <button class="primary" part="button">${words.save}</button>
    </form>`;
  }

  #renderSteps({ steps }: Recipe): TemplateResult {
    return html`<ol>
      ${steps.map(
        ({ tool, input: { range, formula } }) =>
          html`<li>
            ${this.text.toolTitle(tool)}
            <small>${[range, formula].filter((part) => typeof part === 'string').join(' ')}</small>
          </li>`,
      )}
    </ol>`;
  }

  #renderEntry(recipe: Recipe): TemplateResult {
    const [words, { name, steps }] = [this.#words, recipe];
    const isRunning = this.running?.recipe === recipe;
    const file = (): Blob => new Blob([`${JSON.stringify(recipe, undefined, 2)}\n`], { type: 'application/json' });
    return html`<li>
      <details>
        <summary><span dir="auto">${name}</span> <small>${words.recipeSteps(steps.length)}</small></summary>
        ${this.#renderSteps(recipe)}
      </details>
      <button
        class="run"
        part="button"
        aria-label=${isRunning ? words.stop : words.runRecipe(name)}
        @click=${() => (isRunning ? this.running?.stop.abort() : this.#run(recipe))}
      >
        ${isRunning ? words.stop : words.run}
      </button>
      ${iconButton('download', words.downloadRecipe(name), () => download(file(), `${name}.json`))}
      ${
        recipe === this.doomed
          ? html`<button class="danger" part="button" @click=${() => this.#delete(recipe)}>
              ${words.confirmDelete}
            </button>`
          : iconButton('trash', words.deleteConversation(name), () => this.#confirm(recipe))
      }
    </li>`;
  }

  async #start(): Promise<void> {
    this.recipes = await this.#store.list().catch(() => []);
    const { request } = this;
    if (!request) return;
    const name = shortened(request.content.replace(/\s+/g, ' '), LONGEST_NAME);
    const made = makeRecipe(this.session.options.controller.as({ kind: 'user' }), request.turnId ?? '', name);
    if (made.ok) this.unsaved = made.value;
    else this.problem = this.text.refusal(made);
    await this.updateComplete;
    this.#find('form input')?.focus();
    this.#find('form input')?.select();
  }

  /** Where storage is blocked, it is still listed for now, so that it can be downloaded. */
  async #keep(recipe: Recipe): Promise<void> {
    this.problem = await this.#store.save(recipe).then(
      () => '',
      () => this.#words.recipeNotStored,
    );
    this.recipes = [recipe, ...(this.recipes ?? []).filter(({ name }) => name !== recipe.name)];
    await this.updateComplete;
    this.#find('summary')?.focus();
  }

  readonly #addFile = async (event: Event): Promise<void> => {
    const picker = event.target as HTMLInputElement;
    try {
      const recipe = parseRecipe(await picker.files?.[0].text());
      await this.#keep({ ...recipe, name: unusedName(recipe.name, (name) => this.#has(name), ' ') });
    } catch (error) {
      this.problem = messageOf(error);
    }
    picker.value = '';
  };

  async #run(recipe: Recipe): Promise<void> {
    const { options, loop } = this.session;
    const { controller, toolFilter, onBeforeTool } = options;
    if (this.running) return;
    this.problem = loop.getState().thinking ? this.#words.recipeWaits : '';
    if (this.problem) return;
    const stop = new AbortController();
    this.running = { recipe, stop };
    const offers = toolFilter && ((name: string): boolean => toolFilter(toolNameOf(name)));
    const { revision } = controller;
    const result = await runRecipe(controller, recipe, { signal: stop.signal, offers, onBeforeTool });
    this.running = undefined;
    if (!result.ok) this.problem = this.text.refusal(result);
    else if (controller.draft || controller.revision !== revision) this.onRan?.();
    else this.problem = this.#words.recipeIdle;
  }

  async #confirm(recipe: Recipe): Promise<void> {
    this.doomed = recipe;
    await this.updateComplete;
    this.#find('.danger')?.focus();
  }

  async #delete(recipe: Recipe): Promise<void> {
    await this.#store.delete(recipe).catch(() => undefined);
    this.recipes = this.recipes?.filter((other) => other !== recipe);
    this.#find('[type=file] + button')?.focus();
  }
}
