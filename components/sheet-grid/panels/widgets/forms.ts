import { html, nothing, render } from 'lit';
import { Failure, toOpError, unwrap } from '../../../../src/base/failure.js';
import { wordRefusal } from '../../../../src/base/for-person.js';
import { create, isComposing } from '../../dom.js';
import type { Grid } from '../../grid.js';
import { button } from './button.js';
import { Latest } from './latest-answer.js';
import { positionPopup } from './position-popup.js';

/** A tool's name and its input. */
export type FormCall = readonly [tool: string, input: object];

/** A dialog that collects the input of one call. Its fields write into values that its own functions share. */
export interface Form<Answer = unknown> {
  /** Also the name of the step in the history. */
  readonly title: string;
  /** Runs again after each change. Call `refresh` when data that the fields show has loaded. */
  fields(refresh: () => void): unknown;
  /** What submitting does; it may `fail`. A form without it only shows something. */
  call?(): FormCall | Promise<FormCall>;
  readonly submit?: string;
  /** The answer in words, for the message afterwards. */
  report?(answer: Answer): string;
  /** The columns that the call added, which are then scrolled into sight. */
  added?(answer: Answer): readonly string[];
  /** Shows the report of a dry run while the form is filled in. */
  readonly hasPreview?: boolean;
  /** A second way to submit. */
  readonly other?: { readonly label: string; call(): FormCall };
  /** For a call that asks or shows progress in the grid: the form closes once a dry run has passed, and the call goes on. */
  readonly runsAlone?: boolean;
  readonly isWide?: boolean;
}

const PREVIEW_DELAY = 250;

/** One open form. A refusal is shown in it, with everything that was typed still there. */
export class FormDialog<Answer = unknown> {
  readonly #grid: Grid;
  readonly #form: Form<Answer>;
  readonly #anchor: DOMRect | undefined;
  /** The call goes to the sheet and the table that the form was opened on, even if an agent shows others meanwhile. */
  readonly #target: (tool: string) => object;
  readonly #tableId: string;
  readonly #dialog = create('dialog', 'sp-card sp-dialog');
  readonly #closing = new AbortController();
  readonly #preview = new Latest<string>();
  #refusal = '';
  #previews = 0;
  #previewTimer?: ReturnType<typeof setTimeout>;
  #isBusy = false;

  /** With an anchor the form hangs from it, and a press outside closes it. Else it lies over the grid. */
  constructor(grid: Grid, form: Form<Answer>, target: (tool: string) => object, anchor?: DOMRect) {
    const dialog = this.#dialog;
    this.#grid = grid;
    this.#form = form;
    this.#anchor = anchor;
    this.#target = target;
    this.#tableId = grid.screen.table.id;
    dialog.part.add('dialog');
    dialog.ariaLabel = form.title;
    dialog.classList.toggle('sp-anchored', anchor !== undefined);
    dialog.classList.toggle('sp-wide', form.isWide === true);
    for (const type of ['cancel', 'close']) dialog.addEventListener(type, () => this.close());
    dialog.addEventListener('keydown', (event) => this.#pressed(event));
    dialog.addEventListener('mousedown', (event) => {
      if (!anchor || event.target !== dialog) return;
      event.preventDefault();
      this.close();
    });
    grid.element.renderRoot.append(dialog);
    this.#changed();
    dialog.showModal();
    this.#place();
    const first = dialog.querySelector<HTMLElement>('.sp-body :is(input, select, textarea)');
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }

  /** Also cancels the call, if it is still running. */
  close(): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    clearTimeout(this.#previewTimer);
    this.#dialog.close();
    this.#dialog.remove();
    this.#grid.focus();
  }

  #pressed(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    // WebKit's search field takes the key even when it has nothing to clear, so the dialog would never hear of it.
    const field = event.target as HTMLInputElement;
    if (field.type === 'search' && field.value === '' && !isComposing(event)) this.close();
  }

  #changed(): void {
    if (this.#closing.signal.aborted) return;
    this.#refusal = '';
    this.#render();
    clearTimeout(this.#previewTimer);
    if (this.#form.hasPreview) this.#previewTimer = setTimeout(() => this.#showPreview(), PREVIEW_DELAY);
  }

  #place(): void {
    positionPopup(
      this.#dialog,
      this.#anchor ?? this.#grid.element.getBoundingClientRect(),
      this.#anchor ? 'below' : 'within',
    );
  }

  async #execute(call: NonNullable<Form['call']>, dryRun: boolean, outdated?: AbortSignal): Promise<Answer> {
    const [tool, input] = await call();
    const options = {
      label: this.#form.title,
      signal:
        this.#form.runsAlone && !dryRun
          ? undefined
          : AbortSignal.any([this.#closing.signal, ...(outdated ? [outdated] : [])]),
      dryRun,
    };
    return unwrap(await this.#grid.controller.execute<Answer>(tool, { ...this.#target(tool), ...input }, options));
  }

  #showPreview(): void {
    const { call, report } = this.#form;
    if (!call || !report) return;
    // A half-filled form is often refused, which is worth saying only once it is submitted.
    const dryRun = (outdated: AbortSignal): Promise<string> =>
      this.#execute(call, true, outdated).then(report, () => '');
    this.#preview.ask(String(++this.#previews), dryRun, () => this.#render());
  }

  /** Scrolls sideways only, and leaves the selection as it is. */
  #reveal(columnIds: readonly string[]): void {
    const grid = this.#grid;
    const column = grid.screen.columns.findLastIndex(
      ({ fields }) => this.#tableId in fields && columnIds.includes(fields[this.#tableId].id),
    );
    if (column >= 0) grid.reveal({ row: -1, column });
  }

  async #submit(call: Form['call']): Promise<void> {
    if (this.#isBusy || !call) return;
    clearTimeout(this.#previewTimer);
    this.#isBusy = true;
    this.#render();
    try {
      if (this.#form.runsAlone) await this.#execute(call, true).then(() => this.close());
      const answer = await this.#execute(call, false);
      this.close();
      this.#reveal(this.#form.added?.(answer) ?? []);
      const report = this.#form.report?.(answer) || (answer as { note?: string } | undefined)?.note;
      if (report) this.#grid.notify(report);
    } catch (thrown) {
      if (!(thrown instanceof Failure)) reportError(thrown);
      const error = toOpError(thrown);
      this.#refusal = wordRefusal(error, this.#grid.strings);
      if (!this.#dialog.open && error.code !== 'cancelled') this.#grid.notify(this.#refusal);
    }
    this.#isBusy = false;
    this.#render();
  }

  #render(): void {
    const { strings } = this.#grid;
    const { title, fields, call, submit = strings.apply, other, hasPreview } = this.#form;
    const preview = this.#preview.answer;
    const submitted = (event: Event): void => {
      event.preventDefault();
      void this.#submit(call);
    };
    const submitButton = html`<button
      class="sp-button sp-primary"
      part="button"
      aria-disabled=${this.#isBusy || nothing}
    >
      ${submit}
    </button>`;
    const hadFocus = this.#dialog.matches(':focus-within');
    render(
      html`<form @submit=${submitted} @input=${() => this.#changed()}>
        <h2>${title}</h2>
        <div class="sp-body">${fields(() => this.#changed())}</div>
        <div class="sp-outcome">
          ${hasPreview ? html`<p class="sp-hint" role="status">${preview && html`<b>${strings.preview}</b> ${preview}`}</p>` : nothing}
          ${this.#refusal ? html`<p class="sp-error" role="alert">${this.#refusal}</p>` : nothing}
        </div>
        <div class="sp-actions">
          ${other ? button(other.label, () => this.#submit(other.call), { className: 'sp-other' }) : nothing}
          ${button(call ? strings.cancel : strings.close, () => this.close(), { className: 'sp-outlined' })}
          ${call ? submitButton : nothing}
        </div>
      </form>`,
      this.#dialog,
    );
    if (!this.#dialog.open) return;
    this.#place();
    if (hadFocus && !this.#dialog.matches(':focus-within'))
      this.#dialog.querySelector<HTMLElement>('input, select, button')?.focus();
  }
}
