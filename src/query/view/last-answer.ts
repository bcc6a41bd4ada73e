import type { Sliced } from '../../base/slices.js';

function isSameInput(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  return (
    a instanceof Uint32Array && b instanceof Uint32Array && a.length === b.length && a.every((slot, i) => slot === b[i])
  );
}

/**
 * Remembers one answer, for a question that a menu asks again at every key press. It is held weakly, so an idle
 * grid keeps none of it.
 */
export class LastAnswer<T> {
  #kept?: WeakRef<{ readonly inputs: readonly unknown[]; readonly answer: T }>;

  /** `inputs` are all that `compute` depends on: immutable things, plain values and lists of slots. */
  *get(inputs: readonly unknown[], compute: () => Sliced<T>): Sliced<T> {
    const last = this.#kept?.deref();
    if (last?.inputs.length === inputs.length && inputs.every((input, i) => isSameInput(input, last.inputs[i])))
      return last.answer;
    const answer = yield* compute();
    this.#kept = new WeakRef({ inputs, answer });
    return answer;
  }
}
