import { fail, type OpResult } from '../../base/failure.js';
import type { Source } from '../../operations/define.js';
import { quote } from '../../values/names.js';

const RESULTS_KEPT = 512;

type Outcome = OpResult | Promise<OpResult>;

/** JSON with sorted keys, so that a retry matches however its fields are ordered. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

/** Makes a retried write harmless: under one key it runs once. A call that failed changed nothing, so it may run again. */
export class IdempotencyKeys {
  readonly #recent = new Map<string, { payload: string; outcome: Outcome }>();
  /** Keys whose results were let go. They still never run again. */
  readonly #spent = new Set<string>();

  once<Ran extends Outcome>(source: Source, key: string, call: unknown, run: () => Ran): Ran | Outcome {
    const id = JSON.stringify([source.kind, source.name, key]);
    const payload = canonical(call);
    const known = this.#recent.get(id);
    if (known && known.payload !== payload) {
      fail(
        'idempotency_mismatch',
        `The idempotency key ${quote(key)} was used for another call. Use a new key for each change.`,
      );
    }
    if (known) return known.outcome;
    if (this.#spent.has(id)) {
      fail(
        'conflict',
        `The call with the key ${quote(key)} has already run, and its result is no longer kept. Read the grid to see it.`,
      );
    }
    const outcome = run();
    const keep = (result: OpResult): void =>
      void (result.ok ? this.#recent.set(id, { payload, outcome: result }) : this.#recent.delete(id));
    if (outcome instanceof Promise) {
      this.#recent.set(id, { payload, outcome });
      void outcome.then(keep);
    } else keep(outcome);
    this.#retireOldest();
    return outcome;
  }

  #retireOldest(): void {
    if (this.#recent.size <= RESULTS_KEPT) return;
    const [oldest] = this.#recent.keys();
    this.#recent.delete(oldest);
    this.#spent.add(oldest);
  }
}
