import { SLICE_MS, nextTask } from '../base/slices.js';

/** Refuses to go on once the signal has aborted, whatever reason it was given. */
export function checkCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new DOMException('Cancelled', 'AbortError');
}

/** A function for long work to await often: it lets the page paint, and throws once the work is cancelled. */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart > SLICE_MS) {
      await nextTask();
      sliceStart = performance.now();
    }
    checkCancelled(signal);
  };
}
