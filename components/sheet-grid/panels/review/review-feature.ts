import { css, html, nothing } from 'lit';
import type { Preview } from '../../../../src/controller/policy/policy.js';
import { cellListStyles } from '../../../../styles/sheet-grid/panels/cell-list.js';
import { reviewStyles } from '../../../../styles/sheet-grid/panels/review.js';
import type { Asker, Grid, GridFeature, Region } from '../../grid.js';
import { EffectsPanel } from './effects-panel.js';
import { previewBody } from './preview.js';
import { questionsOf, type Questions } from './questions.js';
import { ReviewBar } from './review-bar.js';
import { nameOf } from './wording.js';

/** The review bar and the approval dialog. */
class Review implements GridFeature, Asker {
  readonly styles = css`
    ${reviewStyles}${cellListStyles}
  `;
  readonly #grid: Grid;
  readonly #bar: ReviewBar;
  readonly #effects: EffectsPanel;
  readonly #questions: Questions;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#effects = new EffectsPanel(grid);
    this.#bar = new ReviewBar(grid);
    this.#questions = questionsOf(grid);
    grid.asker = this;
  }

  hostUpdated(): void {
    this.#questions.show();
    this.#bar.revealNewDraft();
  }

  render(region: Region): unknown {
    if (region === 'side') return this.#effects.render();
    return region === 'notices'
      ? this.#bar.render(this.#effects.renderButton())
      : region === 'overlay'
        ? this.#questions.render()
        : nothing;
  }

  approve(preview: Preview): Promise<boolean> {
    const { strings } = this.#grid;
    return this.#questions.ask({
      title: strings.asksApproval(nameOf(preview.source, strings)),
      body: previewBody(this.#grid, preview),
      yes: strings.approve,
      no: strings.decline,
      signal: preview.signal,
    });
  }

  confirm(question: string, signal: AbortSignal | undefined): Promise<boolean> {
    const { confirmTitle, confirm, cancel } = this.#grid.strings;
    return this.#questions.ask({
      title: confirmTitle,
      body: html`<p>${question}</p>`,
      yes: confirm,
      no: cancel,
      signal,
    });
  }

  declineAll(): void {
    this.#questions.declineAll();
  }
}

export function createFeature(grid: Grid): GridFeature {
  return new Review(grid);
}
