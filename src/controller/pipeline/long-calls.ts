import { nextTask, type Sliced } from '../../base/slices.js';
import { isSameSource } from '../policy/policy.js';
import type { Caller } from './caller.js';

/** What a call changes. */
export type Subject = 'data' | 'view' | 'nothing';

/** A call that has outlasted its first slice. */
export interface LongCall {
  readonly caller: Caller;
  readonly subject: Subject;
  /** Aborting it ends the call with `cancelled` and no change. */
  readonly stop: AbortController;
  /** Resolves when the call has ended, in whichever way. */
  readonly ended: Promise<void>;
  /** Each is told the fraction that is done, after every slice. */
  readonly listeners: ((fraction: number) => void)[];
}

type Step<T> = ReturnType<Sliced<T>['next']>;

/** The calls that are running in slices. Others go on between the slices, but each caller's own keep their order. */
export class LongCalls {
  readonly #running = new Set<LongCall>();
  readonly #watchers = new Set<(call: LongCall) => void>();

  /**
   * The call that a caller's next one has to wait for. The person at the grid acts on what it shows, so their calls wait
   * only for those that change the same thing.
   */
  aheadOf({ source, batch, isOnScreen }: Caller, subject: Subject): LongCall | undefined {
    if (isOnScreen && subject === 'nothing') return undefined;
    for (const call of this.#running) {
      const isOwn = call.caller.batch === batch && isSameSource(call.caller.source, source);
      if (isOwn && (!isOnScreen || (call.subject === subject && !call.caller.dryRun))) return call;
    }
    return undefined;
  }

  /** Tells of each call that turns out to be long, until the returned function is called. */
  watch(watcher: (call: LongCall) => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Has a caller's next calls wait, until `end` is called. */
  begin(caller: Caller, subject: Subject): [call: LongCall, end: () => void] {
    let resolveEnded!: () => void;
    const call: LongCall = {
      caller,
      subject,
      stop: new AbortController(),
      ended: new Promise((resolve) => (resolveEnded = resolve)),
      listeners: caller.onProgress ? [caller.onProgress] : [],
    };
    this.#running.add(call);
    const end = (): void => {
      this.#running.delete(call);
      resolveEnded();
    };
    return [call, end];
  }

  /** Runs the remaining slices of a call, with a turn for the page before each. */
  async finish<T>(caller: Caller, subject: Subject, nextSlice: () => Step<T>): Promise<T> {
    const { signal } = caller;
    const [call, end] = this.begin(caller, subject);
    try {
      for (const watcher of this.#watchers) watcher(call);
      for (let reached = -1; ;) {
        await nextTask();
        if (signal?.aborted || call.stop.signal.aborted) throw new DOMException('Cancelled', 'AbortError');
        const step = nextSlice();
        if (step.done) return step.value;
        if (step.value === undefined || step.value < reached) continue;
        reached = step.value;
        for (const listener of call.listeners) listener(reached);
      }
    } finally {
      end();
    }
  }
}
