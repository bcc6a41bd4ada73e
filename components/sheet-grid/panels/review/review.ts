import { html, nothing } from 'lit';
import type { Preview } from '../../../../src/controller/policy.js';
import { connectPorts, type Screen } from '../../../../src/controller/screen.js';
import type { Grid, GridPart, Place } from '../../grid.js';
import { previewBody } from './preview.js';
import { questionsOf, type Questions } from './questions.js';
import { ReviewBar } from './review-bar.js';
import { nameOf } from './wording.js';

/** Where the person says yes or no to an agent. It is in the first download, as an agent may act before any part loads. */
export class Review implements GridPart {
  readonly #grid: Grid;
  readonly #presentScreen: () => Screen | undefined;
  readonly #bar: ReviewBar;
  readonly #questions: Questions;
  #offer?: { readonly screen: Screen; readonly withdrawals: (() => void)[] };

  /** `presentScreen` must not make a controller, since the rows that it should start from may be set a moment later. */
  constructor(grid: Grid, presentScreen: () => Screen | undefined) {
    this.#grid = grid;
    this.#presentScreen = presentScreen;
    this.#bar = new ReviewBar(grid);
    this.#questions = questionsOf(grid);
  }

  hostConnected(): void {
    this.offer();
  }

  hostUpdated(): void {
    this.#questions.show();
    if (this.#presentScreen()) this.#bar.revealNewDraft();
  }

  hostDisconnected(): void {
    this.#withdraw();
  }

  /** Makes this grid the one that asks for its present controller. */
  offer(): void {
    const screen = this.#presentScreen();
    if (!screen || !this.#grid.element.isConnected || this.#offer?.screen === screen) return;
    this.#withdraw();
    const withdrawals = [screen.offerDialog((preview) => this.#approve(preview))];
    // Connecting a port is itself a change, which calls this again.
    this.#offer = { screen, withdrawals };
    withdrawals.push(
      connectPorts(screen.controller, { confirm: (question, signal) => this.#confirm(question, signal) }),
    );
  }

  render(place: Place): unknown {
    return place === 'notices' ? this.#bar.render() : place === 'overlay' ? this.#questions.render() : nothing;
  }

  #withdraw(): void {
    for (const withdraw of this.#offer?.withdrawals ?? []) withdraw();
    this.#offer = undefined;
    this.#questions.declineAll();
  }

  #approve(preview: Preview): Promise<boolean> {
    const { strings } = this.#grid;
    return this.#questions.ask({
      title: strings.asksApproval(nameOf(preview.source, strings)),
      body: previewBody(this.#grid, preview),
      yes: strings.approve,
      no: strings.decline,
      signal: preview.signal,
    });
  }

  #confirm(question: string, signal: AbortSignal | undefined): Promise<boolean> {
    const { confirmTitle, confirm, cancel } = this.#grid.strings;
    return this.#questions.ask({
      title: confirmTitle,
      body: html`<p>${question}</p>`,
      yes: confirm,
      no: cancel,
      signal,
    });
  }
}
