import { ChatError } from '../agent/loop/chat-error.js';
import { untilAborted } from '../base/until-aborted.js';

/** How long a provider may stay silent. A model on the person's own machine may first have to load, and reads slowly. */
export const DEFAULT_TIMEOUT_MS = { hosted: 120_000, local: 300_000 };

/** Runs `work`, which is aborted and rejects with a `timeout` error unless it settles within `ms`. */
export async function withTimeout<T>(
  work: (signal: AbortSignal) => PromiseLike<T>,
  ms: number,
  outer?: AbortSignal | null,
): Promise<T> {
  const timeout = new AbortController();
  const expire = (): void => timeout.abort(new ChatError('timeout', `Nothing arrived for ${ms / 1000} seconds.`));
  // A longer delay overflows the timer, which then fires at once.
  const timer = setTimeout(expire, Math.min(ms, 2 ** 31 - 1));
  try {
    const signal = outer ? AbortSignal.any([outer, timeout.signal]) : timeout.signal;
    return await untilAborted(work(signal), timeout.signal);
  } catch (error) {
    timeout.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** The same stream, which is cancelled and fails once `ms` pass between two chunks. */
export function withIdleTimeout<T>(stream: ReadableStream<T>, ms: number): ReadableStream<T> {
  const reader = stream.getReader();
  return new ReadableStream<T>({
    async pull(output) {
      try {
        const chunk = await withTimeout(() => reader.read(), ms);
        if (chunk.done) output.close();
        else output.enqueue(chunk.value);
      } catch (error) {
        output.error(error);
        await reader.cancel(error);
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
