/** How long work may hold the thread before the page gets a turn. */
export const SLICE_MS = 25;
/** The same for work that has turned out to be long. It leaves room for a frame, and for a step that can't be cut up. */
export const LATER_SLICE_MS = 10;

/**
 * Long work, written once as a generator. It yields every few milliseconds, with the fraction that is done if it knows.
 * Small jobs should never yield, so that they are sure to end within the call that began them.
 */
export type Sliced<T> = Generator<number | undefined, T, undefined>;

export function runToEnd<T>(work: Sliced<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** The form of some sliced work for callers that can't pause. */
export function atOnce<Args extends unknown[], T>(work: (...args: Args) => Sliced<T>): (...args: Args) => T {
  return (...args) => runToEnd(work(...args));
}

/** How many items go between two pauses, where each may take work on its text. */
export const STEP = 256;
/** The same for a loop over typed arrays. */
export const LIGHT_STEP = 32_768;

/** Calls `step` for one stretch of 0 to `length` after another, and pauses between them. */
export function* inSteps(length: number, step: (from: number, to: number) => void, size = STEP): Sliced<void> {
  for (let from = 0; from < length; from += size) {
    if (from > 0) yield;
    step(from, Math.min(length, from + size));
  }
}

/** Goes between passes over `length` items, each too quick to be worth cutting up. */
export function* pause(length: number): Sliced<void> {
  if (length > LIGHT_STEP) yield;
}

/** `map` with sliced work for each item. */
export function* mapInTurn<Item, T>(
  items: readonly Item[],
  work: (item: Item, index: number) => Sliced<T>,
): Sliced<T[]> {
  const results: T[] = [];
  for (const [index, item] of items.entries()) results.push(yield* work(item, index));
  return results;
}

/** One stage of a job, of which a fraction is done before it. */
export function* reporting<T>(fraction: number, stage: Sliced<T>): Sliced<T> {
  for (;;) {
    const step = stage.next();
    if (step.done) return step.value;
    yield fraction;
  }
}

/** Goes on until the work is done or the page needs a turn. */
export function runSlice<T>(work: Sliced<T>, milliseconds = SLICE_MS): IteratorResult<number | undefined, T> {
  const end = performance.now() + milliseconds;
  for (;;) {
    const step = work.next();
    if (step.done || performance.now() > end) return step;
  }
}

/** Runs work with turns for the page, until it is done or the signal aborts. */
export async function runInSlices<T>(work: Sliced<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    const step = runSlice(work, LATER_SLICE_MS);
    if (step.done) return step.value;
    await nextTask();
    signal.throwIfAborted();
  }
}

/** The result of a function that may be a generator. */
export function* resultOf(returned: unknown): Sliced<unknown> {
  const isSliced = Object.prototype.toString.call(returned) === '[object Generator]';
  return isSliced ? yield* returned as Sliced<unknown> : returned;
}

/** Unlike a timer, a message isn't delayed in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
