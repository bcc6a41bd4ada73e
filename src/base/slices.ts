/** How long work may hold the thread before the page gets a turn. */
export const SLICE_MS = 25;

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

/** Goes on until the work is done or the page needs a turn. */
export function runSlice<T>(work: Sliced<T>): IteratorResult<number | undefined, T> {
  const end = performance.now() + SLICE_MS;
  for (;;) {
    const step = work.next();
    if (step.done || performance.now() > end) return step;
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
