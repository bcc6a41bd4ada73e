import { APICallError } from '@ai-sdk/provider';
import { ChatError, messageOf } from '../agent/loop/chat-error.js';
import type { Connection } from './backend.js';
import type { RemoteKind } from './kinds.js';
import { resolveBaseUrl } from './base-url.js';
import type { ConnectionOptions } from './options.js';
import { DEFAULT_TIMEOUT_MS, withIdleTimeout, withTimeout } from './timeout.js';

/** A request that got no HTTP response at all. */
export class NoResponse extends Error {}

// Without a key the SDKs throw or read one from the environment, so they get this, and it is removed on the way out.
const NO_KEY = 'agent-sheet-no-key';

const LOCAL_HOST = /^(localhost|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|\[::1\])|\.local(host)?$/;

/** Whether an address is on this computer or its own network. */
export function isLocal(url: string | URL): boolean {
  return LOCAL_HOST.test(new URL(url).hostname);
}

/** Checks the options and builds what an SDK needs. Throws a `ChatError` that names what is wrong. */
export function connect(
  kind: RemoteKind,
  options: ConnectionOptions & { timeoutMs?: number },
  signal?: AbortSignal,
): Connection {
  const url = resolveBaseUrl(kind, options.baseUrl);
  if (!url) throw new ChatError('settings', 'The base URL must start with https://, http:// or /.');
  const apiKey = options.apiKey?.trim() || NO_KEY;
  if (/[^!-~]/.test(apiKey)) throw new ChatError('auth', 'The key contains a space or a character that no key has.');
  const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS[isLocal(url) ? 'local' : 'hosted'];

  const guardedFetch: typeof fetch = async (input, init) => {
    const headers = new Headers(init?.headers);
    // Firefox sends the SDKs' user-agent, which fails some providers' CORS preflight.
    headers.delete('user-agent');
    for (const [name, value] of [...headers]) if (value.endsWith(NO_KEY)) headers.delete(name);
    for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
    let response: Response;
    try {
      // A redirect would carry `x-api-key` to another origin.
      const send = (signal: AbortSignal): Promise<Response> =>
        (options.fetch ?? fetch)(input, { ...init, signal, headers, redirect: 'error' });
      response = await withTimeout(send, timeoutMs, init?.signal ?? signal);
    } catch (error) {
      throw new NoResponse(messageOf(error), { cause: error });
    }
    const isWebPage = response.ok && response.headers.get('content-type')?.startsWith('text/html');
    if (isWebPage) throw new ChatError('not_found', 'The base URL leads to a web page, not to an API.');
    return response.body ? new Response(withIdleTimeout(response.body, timeoutMs), response) : response;
  };
  return { baseURL: url.href.replace(/\/+$/, ''), apiKey, fetch: guardedFetch };
}

/** Reads JSON from a path under the base URL, and fails as the SDKs do. */
export async function getJson<T>(connection: Connection, path: string, headers: Record<string, string>): Promise<T> {
  const url = connection.baseURL + path;
  const response = await connection.fetch(url, { headers });
  if (response.ok) return (await response.json()) as T;
  const responseBody = await response.text();
  const { status: statusCode, statusText: message } = response;
  throw new APICallError({ message, url, statusCode, responseBody, requestBodyValues: undefined });
}

/** Lists the models of a server that follows OpenAI's `GET /models`. */
export async function listOpenAiModels(connection: Connection): Promise<string[]> {
  const headers = { authorization: `Bearer ${connection.apiKey}` };
  const { data } = await getJson<{ data: { id: string }[] }>(connection, '/models', headers);
  return data.map(({ id }) => id).sort();
}
