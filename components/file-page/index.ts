import { html, LitElement, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import { createGridController } from '../../src/entries/core.js';
import { fail, toOpError } from '../../src/base/failure.js';
import { Saver, type SaveReport } from '../../src/files/in-place/saver.js';
import type { ExportFormat } from '../../src/operations/ports.js';
import { filePageStyles } from '../../styles/file-page.js';
import { widgetStyles } from '../../styles/sheet-grid/panels/widgets.js';
import { tokens } from '../../styles/tokens.js';
import '../agent-chat/index.js';
import { hasCommandKey, letterOf } from '../sheet-grid/dom.js';
import type { GridOpenEvent } from '../sheet-grid/events.js';
import '../sheet-grid/index.js';
import { button } from '../sheet-grid/panels/widgets/button.js';
import { servedFile } from './served-file.js';

/** The page of `agent-sheet open`: a grid and a chat on one file, with a Save button and the tool `grid_save`. */
class FilePage extends LitElement {
  static override styles = [tokens, widgetStyles, filePageStyles];

  @state() private accessor status = '';
  @state() private accessor warnings: readonly string[] = [];
  /** Edits are counted, so that one made during a save still counts as unsaved. */
  @state() private accessor edits = 0;
  @state() private accessor savedEdits = 0;
  readonly #controller = createGridController();
  readonly #name = this.#given('name');
  readonly #saver = new Saver(
    servedFile(this.#given('src'), {
      name: this.#name,
      format: this.#given('format') as ExportFormat,
      version: this.#given('version'),
    }),
    this.#controller,
    (warnings, signal) => this.#confirm(warnings, signal),
  );
  #isSaving = false;

  override connectedCallback(): void {
    super.connectedCallback();
    document.title = this.#name;
    this.#controller.on('transaction.committed', () => {
      if (!this.#saver.isReady) return;
      this.edits++;
      this.status = 'Unsaved changes';
    });
    this.#controller.addOperation({
      name: 'save',
      kind: 'write',
      external: true,
      description: 'Save the accepted changes to the open file on disk. The person is asked first.',
      run: (_input, _grid, { signal }) => {
        if (this.#controller.draft)
          fail('conflict', 'Changes are waiting for review. Save once the person has decided.');
        return this.#save(signal);
      },
    });
    addEventListener('beforeunload', (event) => {
      if (this.edits !== this.savedEdits || this.#controller.draft) event.preventDefault();
    });
    addEventListener('keydown', (event) => {
      if (!hasCommandKey(event) || letterOf(event) !== 's') return;
      event.preventDefault();
      // Taking the focus commits a cell that is being typed in.
      this.renderRoot.querySelector<HTMLElement>('header button')?.focus();
      this.renderRoot.querySelector('sheet-grid')?.focus();
      setTimeout(() => this.#saveForPerson());
    });
  }

  protected override render(): unknown {
    return html`<header>
        <h1>${this.#name}</h1>
        <p class="sp-hint" role="status">${this.status}</p>
        ${button('Save', () => this.#saveForPerson(), { className: 'sp-primary', isDisabled: !this.#saver.isReady })}
      </header>
      <main>
        <sheet-grid
          .controller=${this.#controller}
          src=${this.#given('src')}
          mcp=${this.#given('port')}
          mcp-token=${this.getAttribute('token') ?? nothing}
          @grid-open=${this.#noteOpening}
        ></sheet-grid>
        <agent-chat .controller=${this.#controller}></agent-chat>
      </main>
      <dialog class="sp-card" aria-labelledby="title">
        <form method="dialog">
          <h2 id="title">Save over ${this.#name}?</h2>
          <div class="sp-body">
            <ul>
              ${this.warnings.map((warning) => html`<li>${warning}</li>`)}
            </ul>
            <p class="sp-hint">A copy of the file that is replaced is kept beside it, unless it was saved from here.</p>
          </div>
          <div class="sp-actions">
            <button class="sp-button sp-outlined" autofocus>Cancel</button>
            <button class="sp-button sp-primary" value="save">Save anyway</button>
          </div>
        </form>
      </dialog>`;
  }

  #given(attribute: string): string {
    return this.getAttribute(attribute) ?? '';
  }

  #noteOpening({ detail }: GridOpenEvent): void {
    this.#saver.noteOpening(detail);
    this.requestUpdate();
  }

  #saveForPerson(): void {
    // The status line has the reason for a failure.
    this.#save().catch(() => undefined);
  }

  async #save(signal?: AbortSignal): Promise<SaveReport> {
    if (this.#isSaving) fail('conflict', 'A save is already under way.');
    const { edits } = this;
    this.#isSaving = true;
    this.status = 'Saving…';
    try {
      const report = await this.#saver.save(signal);
      this.savedEdits = edits;
      const kept = report.kept ? ` The earlier file is kept as ${report.kept}.` : '';
      const left = this.#controller.draft ? ' Changes that wait for review are left out.' : '';
      this.status = `Saved.${kept}${left}${this.edits === edits ? '' : ' Later changes are unsaved.'}`;
      return report;
    } catch (thrown) {
      const { code, message } = toOpError(thrown);
      this.status = code === 'denied' || code === 'cancelled' ? 'Not saved.' : message;
      throw thrown;
    } finally {
      this.#isSaving = false;
    }
  }

  async #confirm(warnings: readonly string[], signal?: AbortSignal): Promise<boolean> {
    this.warnings = warnings;
    await this.updateComplete;
    const dialog = this.renderRoot.querySelector('dialog');
    if (!dialog || signal?.aborted) return false;
    const withdraw = (): void => dialog.close();
    dialog.returnValue = '';
    dialog.showModal();
    signal?.addEventListener('abort', withdraw);
    await new Promise((resolve) => dialog.addEventListener('close', resolve, { once: true }));
    signal?.removeEventListener('abort', withdraw);
    return dialog.returnValue === 'save';
  }
}

customElements.define('agent-sheet-file', FilePage);
