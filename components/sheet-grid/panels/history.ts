import { html, nothing } from 'lit';
import type { HistoryEntry } from '../../../src/controller/history/undo-stack.js';
import type { GridFeature, Region } from '../grid.js';
import { button } from './widgets/button.js';
import { note } from './widgets/fields.js';
import { ICONS } from './widgets/icons.js';
import type { PanelContext } from './panel-context.js';
import { nameOf } from './review/wording.js';

const STEPS_AT_A_TIME = 100;

const doneCount = (entries: readonly HistoryEntry[]): number => entries.filter(({ isUndone }) => !isUndone).length;

/** The undo steps, newest first. Choosing one undoes or redoes up to it. */
export class HistoryPanel implements GridFeature {
  readonly #context: PanelContext;
  /** How many steps are listed; none while the panel is closed. */
  #listed = 0;

  constructor(context: PanelContext) {
    this.#context = context;
  }

  get isOpen(): boolean {
    return this.#listed > 0;
  }

  toggle(): void {
    const { grid } = this.#context;
    this.#list(this.isOpen ? 0 : STEPS_AT_A_TIME);
    if (!this.isOpen) return grid.focus();
    void grid.element.updateComplete.then(() =>
      grid.element.renderRoot.querySelector<HTMLElement>('.sp-history')?.focus(),
    );
  }

  render(region: Region): unknown {
    if (region !== 'side' || !this.isOpen) return nothing;
    const { strings, grid, screen } = this.#context;
    const entries = grid.controller.history;
    const done = doneCount(entries);
    const first = Math.max(0, entries.length - this.#listed);
    const today = new Date().toDateString();
    const steps = entries.slice(first).map(({ label, source, time, isUndone }, i) => {
      const date = new Date(time);
      const when = date.toLocaleString(screen.locale, {
        timeStyle: 'short',
        dateStyle: date.toDateString() === today ? undefined : 'short',
      });
      const details = [nameOf(source, strings), when, ...(isUndone ? [strings.undoneStep] : [])];
      return this.#step(first + i + 1, done, strings.stepName(label), details.join(' · '));
    });
    const more = (): void => this.#list(this.#listed + STEPS_AT_A_TIME);
    return html`<section
      class="sp-history"
      part="history"
      tabindex="-1"
      aria-label=${strings.history}
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.toggle()}
    >
      <div class="sp-line">
        <strong>${strings.history}</strong>${button(strings.close, () => this.toggle(), { icon: ICONS.close })}
      </div>
      ${
        entries.length === 0
          ? note(strings.noHistory)
          : html`<ol>
              ${steps.reverse()}${first > 0 ? html`<li>${button(strings.olderSteps, more)}</li>` : this.#step(0, done, strings.historyStart)}
            </ol>`
      }
    </section>`;
  }

  #list(steps: number): void {
    this.#listed = steps;
    this.#context.grid.refresh();
  }

  /** `position` is how many steps are done at that point. */
  #step(position: number, done: number, label: string, details?: string): unknown {
    const isAllowed = this.#context.allows('grid_undo');
    return html`<li>
      <button
        type="button"
        class=${position > done ? 'sp-step sp-undone' : 'sp-step'}
        aria-current=${position === done ? 'step' : nothing}
        aria-disabled=${!isAllowed || nothing}
        @click=${() => isAllowed && this.#undoOrRedoTo(position)}
      >
        <span class="sp-label">${label}</span>
        ${details ? html`<span class="sp-hint sp-label">${details}</span>` : nothing}
      </button>
    </li>`;
  }

  async #undoOrRedoTo(position: number): Promise<void> {
    const { grid, strings } = this.#context;
    const distance = position - doneCount(grid.controller.history);
    for (let left = Math.abs(distance); left > 0; left--)
      if (!(await grid.run(distance < 0 ? 'grid_undo' : 'grid_redo')).ok) return;
    if (distance !== 0) grid.announce(distance < 0 ? strings.undone : strings.redone);
  }
}
