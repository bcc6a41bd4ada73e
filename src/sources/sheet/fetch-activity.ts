import { toOpError } from '../../base/failure.js';

/** How the fetching for the screen is going. */
export interface SourceStatus {
  readonly isLoading: boolean;
  /** Why rows are missing. They are asked for again after `retry`. */
  readonly problem?: string;
}

/** Keeps count of the requests that the screen waits for, and has it repainted as each ends. */
export class FetchActivity implements SourceStatus {
  problem?: string;
  #running = 0;

  constructor(private readonly repaint: () => void) {}

  get isLoading(): boolean {
    return this.#running > 0;
  }

  /** A failure becomes the `problem`, unless a caller is told of it instead. */
  async track<T>(work: Promise<T>, isForCaller = false): Promise<T> {
    // Painting is what starts most requests, and mustn't be told of a change while it runs.
    if (this.#running++ === 0) queueMicrotask(this.repaint);
    try {
      return await work;
    } catch (thrown) {
      const { code, message } = toOpError(thrown);
      if (code !== 'cancelled' && !isForCaller) this.problem = message;
      throw thrown;
    } finally {
      this.#running--;
      this.repaint();
    }
  }

  retry(): void {
    this.problem = undefined;
    this.repaint();
  }
}
