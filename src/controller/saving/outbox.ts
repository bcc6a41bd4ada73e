import { StillLoading, lazyModule } from '../../base/loading.js';
import type { Transaction } from '../pipeline/transaction.js';
import type { SaveQueue } from './save-queue.js';
import type { SavedState } from './saved-state.js';
import type { SaveStatus } from './types.js';

export const savingCode = lazyModule('The code for saving', () => import('./save-queue.js'));

const RETRY_MS = 3000;

/** Hands committed steps to the queue that saves them. The queue loads on demand, and they wait here until it has. */
export class Outbox {
  queue?: SaveQueue;
  readonly #waiting: Transaction[] = [];
  #problem?: string;
  #retry?: ReturnType<typeof setTimeout>;

  constructor(private readonly state: SavedState) {}

  get status(): SaveStatus {
    return this.queue?.status ?? { pending: this.#waiting.length, problem: this.#problem, rejected: [] };
  }

  add(transaction: Transaction): void {
    if (this.queue) return this.queue.add(transaction);
    this.#waiting.push(transaction);
    void this.open();
  }

  /** The queue, unless it can't be loaded now. */
  async open(): Promise<SaveQueue | undefined> {
    clearTimeout(this.#retry);
    try {
      return (this.queue ??= new (savingCode.get().SaveQueue)(this.state, this.#waiting.splice(0)));
    } catch (thrown) {
      if (!(thrown instanceof StillLoading)) throw thrown;
      return thrown.ready.then(
        () => this.open(),
        (failure: Error) => void this.#tryLater(failure.message),
      );
    }
  }

  #tryLater(problem: string): void {
    this.#problem = problem;
    clearTimeout(this.#retry);
    if (this.#waiting.length > 0) this.#retry = setTimeout(() => void this.open(), RETRY_MS);
    this.state.announce({ kind: 'system' }, [{ type: 'save.changed', status: this.status }]);
  }
}
