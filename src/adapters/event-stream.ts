import { EventSourceParserStream } from 'eventsource-parser/stream';
import { ChatError } from '../agent/loop/chat-error.js';
import { explain } from '../providers/provider-errors.js';
import { DEFAULT_TIMEOUT_MS, withIdleTimeout, withTimeout } from '../providers/timeout.js';

/** How to reach an endpoint of the host's own. */
export interface EndpointOptions {
  readonly url: string | URL;
  /** A function is called for each request, so that a token can be fresh. */
  readonly headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>);
  readonly credentials?: RequestCredentials;
  readonly fetch?: typeof fetch;
  /** How long the endpoint may stay silent. The default is 5 minutes. */
  readonly timeoutMs?: number;
}

async function post(
  options: EndpointOptions,
  body: object,
  signal: AbortSignal | undefined,
): Promise<ReadableStream<BufferSource>> {
  const { url, credentials, fetch: request = fetch, timeoutMs = DEFAULT_TIMEOUT_MS.local } = options;
  const headers = new Headers(typeof options.headers === 'function' ? await options.headers() : options.headers);
  headers.set('content-type', 'application/json');
  headers.set('accept', 'text/event-stream');
  const init = { method: 'POST', headers, body: JSON.stringify(body), credentials, redirect: 'error' } as const;
  const response = await withTimeout((signal) => request(url, { ...init, signal }), timeoutMs, signal).catch(
    (error) => {
      signal?.throwIfAborted();
      throw error instanceof ChatError ? error : new ChatError('unreachable');
    },
  );
  if (response.ok && response.body) return withIdleTimeout(response.body, timeoutMs);
  throw await explain({ statusCode: response.status, responseBody: await response.text() }, {});
}

/** Posts JSON, and yields the JSON of each server-sent event of the answer. It fails with a `ChatError`. */
export async function* postForEvents<Event>(
  options: EndpointOptions,
  body: object,
  signal: AbortSignal | undefined,
): AsyncGenerator<Event> {
  const bytes = await post(options, body, signal);
  const reader = bytes.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read())
      yield JSON.parse(next.value.data) as Event;
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ChatError ? error : new ChatError('interrupted');
  } finally {
    void reader.cancel().catch(() => undefined);
  }
}
