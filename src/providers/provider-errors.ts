import { ChatError, type ChatErrorCode } from '../agent/loop/chat-error.js';
import { NoResponse, type ConnectionOptions } from './connection.js';

/** What the SDKs' errors and the providers' error events tell, wherever in their nesting it is. */
interface Fault {
  status?: number;
  headers: Record<string, string>;
  /** The provider's sentence for people. */
  message: string;
  /** Every code, type and message that came with it. */
  clues: string;
  noResponse: boolean;
  /** Set if this package has already named the cause. */
  named?: ChatError;
}

const MAX_DETAIL_LENGTH = 400;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 20_000;
const LOCAL_HOST = /^(localhost|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|\[::1\])|\.local(host)?$/;

/** Tried in order. Wording comes first where providers disagree on the status: Gemini answers a bad key with 400. */
const causes: [code: ChatErrorCode, statuses: number[], wording: RegExp][] = [
  ['cors', [], /CORS requests/i],
  ['quota', [402], /insufficient_(quota|funds)|billing_error|credit balance|PerDay/i],
  ['auth', [401, 403], /authentication_error|invalid_api_key|API_KEY_INVALID|API key not valid/i],
  ['rate_limited', [429], /rate_limit|RESOURCE_EXHAUSTED/i],
  ['too_long', [413], /context[_ ](length|window)|prompt is too long|exceeds the maximum number of tokens/i],
  ['not_found', [404], /model_not_found/i],
  ['server', [408, 409], /overloaded|server_error|\bapi_error/i],
];

/** How long to wait before trying again, or `null` if another try is pointless. `attempt` counts from 0. */
export function retryDelay(thrown: unknown, attempt: number): number | null {
  const fault = inspect(thrown);
  if (fault.named) return null;
  const { 'retry-after-ms': ms, 'retry-after': after, 'x-should-retry': advice } = fault.headers;
  const passing = fault.noResponse || ['rate_limited', 'server'].includes(causeOf(fault));
  if (advice ? advice !== 'true' : !passing) return null;
  const asked = [Number(ms), Number(after) * 1000, Date.parse(after) - Date.now()].find(Number.isFinite);
  const delay = asked ?? FIRST_RETRY_MS * 2 ** attempt * (1 - Math.random() / 4);
  return delay <= LONGEST_RETRY_MS ? delay : null;
}

/** Names the cause of a failed request. The original is left behind, since a provider may echo the key in it. */
export async function explain(thrown: unknown, options: ConnectionOptions): Promise<ChatError> {
  const fault = inspect(thrown);
  if (fault.named) return fault.named;
  const code = fault.noResponse ? await diagnoseSilence(options) : causeOf(fault);
  const key = options.apiKey?.trim();
  const message = key ? fault.message.replaceAll(key, '[key]') : fault.message;
  const status = fault.status && fault.status >= 400 && !fault.noResponse ? `HTTP ${fault.status}` : '';
  return new ChatError(code, [status, message.slice(0, MAX_DETAIL_LENGTH)].filter(Boolean).join(': '));
}

function causeOf({ status = 0, clues }: Fault): ChatErrorCode {
  const known = causes.find(([, statuses, wording]) => statuses.includes(status) || wording.test(clues));
  if (known) return known[0];
  return status >= 500 ? 'server' : status >= 400 ? 'rejected' : 'interrupted';
}

/** A browser gives one error for every network failure. A keyless `no-cors` request shows whether a server is there. */
async function diagnoseSilence({ baseUrl, fetch: request = fetch }: ConnectionOptions): Promise<ChatErrorCode> {
  if (!baseUrl || !globalThis.location) return 'unreachable';
  const local = LOCAL_HOST.test(new URL(baseUrl).hostname);
  if (!navigator.onLine) return 'offline';
  try {
    const probe = { method: 'HEAD', mode: 'no-cors', credentials: 'omit', signal: AbortSignal.timeout(3000) } as const;
    return (await request(baseUrl, probe)).type === 'opaque' ? 'cors' : 'unreachable';
  } catch {
    return local ? 'local_network' : 'unreachable';
  }
}

function inspect(thrown: unknown): Fault {
  const fault: Fault = { headers: {}, message: typeof thrown === 'string' ? thrown : '', clues: '', noResponse: false };
  const layers = new Set([thrown]);
  for (const layer of layers) {
    if (typeof layer !== 'object' || layer === null) continue;
    const { statusCode, responseHeaders, responseBody, message, code, type, status, cause, error } = layer as Record<
      string,
      unknown
    >;
    if (layer instanceof ChatError) fault.named = layer;
    fault.noResponse ||= layer instanceof NoResponse;
    fault.status ??= [statusCode, code].find((value) => typeof value === 'number');
    Object.assign(fault.headers, responseHeaders);
    // The innermost message is the provider's own.
    if (typeof message === 'string' && message) fault.message = message;
    fault.clues += [message, code, type, status, responseBody].filter((clue) => typeof clue === 'string').join(' ');
    layers.add(cause).add(error).add(parseBody(responseBody));
  }
  return fault;
}

function parseBody(body: unknown): unknown {
  try {
    return JSON.parse(String(body));
  } catch {
    return undefined;
  }
}
