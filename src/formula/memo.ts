const MOST_VALUES_KEPT = 1 << 16;

const isObject = (key: unknown): key is object =>
  (typeof key === 'object' && key !== null) || typeof key === 'function';

/** Results filed under lists of keys. An object among the keys is held weakly, and takes its results with it. */
export class Memo<T> {
  #result?: T;
  #byObject?: WeakMap<object, Memo<T>>;
  #byValue?: Map<unknown, Memo<T>>;

  get(keys: readonly unknown[], depth = 0): T | undefined {
    if (depth === keys.length) return this.#result;
    const key = keys[depth];
    return (isObject(key) ? this.#byObject?.get(key) : this.#byValue?.get(key))?.get(keys, depth + 1);
  }

  set(keys: readonly unknown[], result: T, depth = 0): T {
    if (depth === keys.length) return (this.#result = result);
    if (this.#byValue?.size === MOST_VALUES_KEPT) this.#byValue.clear();
    const branches = this.#branchesFor(keys[depth]);
    const branch = branches.get(keys[depth]) ?? new Memo();
    branches.set(keys[depth], branch);
    return branch.set(keys, result, depth + 1);
  }

  #branchesFor(key: unknown): { get(key: unknown): Memo<T> | undefined; set(key: unknown, branch: Memo<T>): void } {
    return isObject(key) ? (this.#byObject ??= new WeakMap()) : (this.#byValue ??= new Map());
  }
}

/** Work of fewer steps is quicker to repeat than to file. */
export const STEPS_WORTH_KEEPING = 256;
