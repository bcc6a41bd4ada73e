import type { LoopStore } from './loop-store.js';
import type { Retry } from './messages.js';

/** After this long without a word from the model, the person is told what the turn is waiting for. */
const PATIENCE_MS = 10_000;

/** Keeps the state's `wait` true to one request. */
export class WaitReporter {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly journal: LoopStore) {
    this.heard();
  }

  heard(): void {
    this.end();
    this.#awaitReplyAfter(PATIENCE_MS);
  }

  retrying(retry: Retry): void {
    this.journal.update({ wait: { for: 'retry', ...retry } });
    this.#awaitReplyAfter(retry.delayMs);
  }

  end(): void {
    clearTimeout(this.#timer);
    if (this.journal.state.wait) this.journal.update({ wait: null });
  }

  #awaitReplyAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.journal.update({ wait: { for: 'reply' } }), ms);
  }
}
