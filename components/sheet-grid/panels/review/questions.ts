import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Grid } from '../../grid.js';
import { button } from '../widgets/button.js';

export interface DialogQuestion {
  readonly title: string;
  readonly body: unknown;
  readonly yes: string;
  readonly no: string;
  /** Withdraws the question, which then counts as declined. */
  readonly signal?: AbortSignal;
}

/** A question may have one field to type in, which gets the focus and where Enter means yes. */
const FIELD = 'input:not([type=checkbox])';

interface Waiting extends DialogQuestion {
  answer(isYes: boolean): void;
}

/** Yes-or-no questions, one at a time. The dialog isn't modal, so the cells and a chat's Stop button stay usable. */
export class Questions {
  readonly #grid: Grid;
  #waiting: Waiting[] = [];

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  ask(question: DialogQuestion): Promise<boolean> {
    const { signal } = question;
    if (signal?.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const withdraw = (): void => waiting.answer(false);
      const waiting: Waiting = {
        ...question,
        answer: (isYes) => {
          signal?.removeEventListener('abort', withdraw);
          // Closing gives the focus back to wherever it was.
          if (this.#waiting[0] === waiting) this.#dialog?.close();
          this.#waiting = this.#waiting.filter((other) => other !== waiting);
          this.#grid.refresh();
          resolve(isYes);
        },
      };
      signal?.addEventListener('abort', withdraw);
      this.#waiting.push(waiting);
      this.#grid.refresh();
    });
  }

  declineAll(): void {
    for (const waiting of this.#waiting) waiting.answer(false);
  }

  /** Opens what was just rendered. The focus goes to no button, so that a key meant for elsewhere answers nothing. */
  show(): void {
    const dialog = this.#dialog;
    if (!dialog || dialog.open) return;
    // Taking the focus from the editor would commit half-typed text.
    if (this.#grid.editor.state) return void (dialog.open = true);
    dialog.show();
    (dialog.querySelector<HTMLElement>(FIELD) ?? dialog).focus();
  }

  render(): unknown {
    const question = this.#waiting.at(0);
    if (!question) return nothing;
    const { title, body, yes, no, answer } = question;
    // The second half of a double click would agree to the next question, unseen.
    const agree = ({ detail: clicks }: MouseEvent): unknown => clicks < 2 && answer(true);
    const onKey = (event: KeyboardEvent): void => {
      const isEntered = event.key === 'Enter' && !event.isComposing && (event.target as Element).matches(FIELD);
      // The key must not go on to press whatever gets the focus back.
      if (isEntered) event.preventDefault();
      if (isEntered || event.key === 'Escape') answer(isEntered);
    };
    return keyed(
      question,
      html`<dialog
        class="sp-card sp-question"
        part="dialog approval"
        tabindex="-1"
        aria-labelledby="sp-question-title"
        aria-describedby="sp-question-body"
        @keydown=${onKey}
      >
        <h2 id="sp-question-title">${title}</h2>
        <div id="sp-question-body" class="sp-body" tabindex="0">${body}</div>
        <div class="sp-actions">
          ${button(no, () => answer(false), { className: 'sp-outlined' })}
          ${button(yes, agree, { className: 'sp-primary' })}
        </div>
      </dialog>`,
    );
  }

  get #dialog(): HTMLDialogElement | null | undefined {
    return this.#grid.element.shadowRoot?.querySelector('.sp-question');
  }
}

const QUESTIONS = new WeakMap<Grid, Questions>();

/** The one queue of a grid, so that no two features ask at once. */
export function questionsOf(grid: Grid): Questions {
  const questions = QUESTIONS.get(grid) ?? new Questions(grid);
  QUESTIONS.set(grid, questions);
  return questions;
}
