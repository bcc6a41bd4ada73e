import { html, nothing, type ReactiveController } from 'lit';
import type { Screen } from '../../../src/controller/view/screen.js';
import { isFloating } from '../../../src/operations/visuals/objects.js';
import { rowCountOf } from '../../../src/query/remote-table.js';
import { PLAIN_VIEW } from '../../../src/query/view/view-types.js';
import { create } from '../dom.js';
import type { BareGrid } from '../grid.js';
import { bounded, currentRange, isOneCell } from '../ranges.js';

const TOAST_MS = 6000;
/** A selection is announced once it has stayed the same for this long. */
const SETTLE_MS = 400;

/** What the grid tells the person: announcements, short-lived messages, and the empty, loading and error states. */
export class Messages implements ReactiveController {
  readonly #grid: BareGrid;
  readonly #live = Object.assign(create('div', 'sg-unseen'), { role: 'status' });
  #toast?: string;
  #toastTimer?: ReturnType<typeof setTimeout>;
  #settleTimer?: ReturnType<typeof setTimeout>;
  #seen?: Pick<Screen, 'selection' | 'views'>;

  constructor(grid: BareGrid) {
    this.#grid = grid;
    grid.element.addController(this);
  }

  hostUpdated(): void {
    const { screen, strings } = this.#grid;
    const { selection, views } = screen;
    const seen = this.#seen ?? screen;
    const refiltered = views.find(({ table, spec }) => {
      const was = seen.views.find((view) => view.table.id === table.id)?.spec ?? PLAIN_VIEW;
      return was.filter !== spec.filter || was.search !== spec.search;
    });
    if (refiltered) this.announce(strings.rowCount(refiltered.rows.total));
    if (seen.selection !== selection) {
      const range = bounded(screen, currentRange(selection));
      const message = strings.selectedRange(range.bottom - range.top, range.right - range.left);
      const isSameSize = currentRange(seen.selection) === currentRange(selection);
      clearTimeout(this.#settleTimer);
      if (!isOneCell(range) && !isSameSize) this.#settleTimer = setTimeout(() => this.#say(message), SETTLE_MS);
    }
    this.#seen = { selection, views };
  }

  hostDisconnected(): void {
    clearTimeout(this.#toastTimer);
    clearTimeout(this.#settleTimer);
    this.#toast = undefined;
  }

  announce(message: string): void {
    clearTimeout(this.#settleTimer);
    this.#say(message);
  }

  notify(message: string): void {
    this.announce(message);
    this.#show(message);
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => this.#show(undefined), TOAST_MS + message.length * 30);
  }

  render(): unknown {
    const toast = html`<div class="sg-toast" part="toast" aria-hidden="true" @click=${() => this.#show(undefined)}>
      ${this.#toast}
    </div>`;
    return html`${this.#state()} ${this.#toast === undefined ? nothing : toast} ${this.#live}
      <div id="sg-help" hidden>${this.#grid.strings.keyboardHelp}</div>`;
  }

  /** A new element each time, so that the same words are read out again. */
  #say(message: string): void {
    this.#live.replaceChildren(Object.assign(document.createElement('p'), { textContent: message }));
  }

  #show(toast: string | undefined): void {
    this.#toast = toast;
    this.#grid.element.requestUpdate();
  }

  #state(): unknown {
    const { status, strings, screen, editor } = this.#grid;
    if (status?.kind === 'loading') {
      return html`<div class="sg-state sg-cover" part="loading">
        <i class="sg-spinner"></i><slot name="loading">${status.message ?? strings.loading}</slot>
      </div>`;
    }
    if (status) {
      const isOverData = screen.rows.count > 0;
      return html`<div class="sg-state sg-error ${isOverData ? '' : 'sg-cover'}" part="error" role="alert">
        <slot name="error">${status.message ?? strings.loadFailed}</slot>
      </div>`;
    }
    if (screen.rows.count > 0 || editor.state || screen.sheet.objects.some(isFloating)) return nothing;
    const isFiltered = rowCountOf(screen.table) > 0;
    const text = isFiltered ? strings.noMatches : screen.isReadOnly ? strings.noRows : strings.emptySheet;
    return html`<div class="sg-state" part="empty">
      ${isFiltered ? text : html`<slot name="empty">${text}</slot>`}
    </div>`;
  }
}
