/** How long work may hold the thread before the page gets a turn. */
const SLICE_MS = 25;

/** Unlike a timer, a message isn't delayed in a background tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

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
