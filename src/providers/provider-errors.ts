import { ChatError, type ChatErrorCode } from '../agent/loop/chat-error.js';
import type { Retry } from '../agent/loop/messages.js';
import { isLocal } from './connection.js';
import type { ConnectionOptions } from './options.js';
import { readFault, type Fault } from './fault.js';

/** The provider that a failed request went to. */
export interface Suspect extends ConnectionOptions {
  /** Makes a request that costs nothing, under the same CORS rules as the one that failed. */
  probe?(signal: AbortSignal): Promise<unknown>;
}

const MAX_DETAIL_LENGTH = 400;
const FIRST_RETRY_MS = 500;
// Limits by the minute ask for up to a minute.
const LONGEST_RETRY_MS = 60_000;
const PROBE_TIMEOUT_MS = 3000;
const TOO_LONG =
  /context[_ ](length|window|size)|\bn_ctx\b|prompt is too long|exceeds the maximum number of tokens|reduce the length of the messages/i;
/** How llama.cpp and LM Studio state the context window that a prompt didn't fit. */
const CONTEXT_WINDOW = /(?:\bn_ctx\W+|available context size \(|context length of only )(\d+)/;

/** Tried in order. Wording comes first where providers disagree on the status: Gemini answers a bad key with 400. */
const causes: [code: ChatErrorCode, statuses: number[], wording?: RegExp][] = [
  ['cors', [], /CORS requests/i],
  // Groq calls it a rate limit when one request is too large ever to pass.
  ['too_long', [413]],
  ['quota', [402], /insufficient_(quota|funds)|billing_error|credit balance|PerDay/i],
  ['auth', [401], /authentication_error|invalid_api_key|API_KEY_INVALID|API key not valid/i],
  ['forbidden', [403]],
  ['rate_limited', [429], /rate_limit|RESOURCE_EXHAUSTED/i],
  ['too_long', [], TOO_LONG],
  ['not_found', [404], /model_not_found/i],
  ['server', [408, 409]],
];

/** Why and when to try again, or `null` if another try is pointless. `attempt` counts from 0. */
export function planRetry(thrown: unknown, attempt: number): Retry | null {
  const fault = readFault(thrown);
  if (fault.named) return null;
  const code = fault.noResponse ? 'unreachable' : causeOf(fault);
  const advice = fault.headers['x-should-retry'];
  if (advice ? advice !== 'true' : !['unreachable', 'rate_limited', 'server'].includes(code)) return null;
  const delayMs = askedDelay(fault) ?? FIRST_RETRY_MS * 2 ** attempt * (1 - Math.random() / 4);
  return delayMs <= LONGEST_RETRY_MS ? { code, delayMs } : null;
}

/** Gemini asks in the body, and the others in a header. */
function askedDelay({ headers, clues }: Fault): number | undefined {
  const { 'retry-after-ms': ms, 'retry-after': after } = headers;
  const seconds = after ?? /"retryDelay":\s*"([\d.]+)s"/.exec(clues)?.[1];
  const delay = [Number(ms), Number(seconds) * 1000, Date.parse(after) - Date.now()].find(Number.isFinite);
  return delay && Math.max(delay, 0);
}

/** Names the cause of a failed request. The original is left behind, since a provider may echo the key in it. */
export async function explain(thrown: unknown, suspect: Suspect): Promise<ChatError> {
  const fault = readFault(thrown);
  if (fault.named) return fault.named;
  const code = fault.noResponse ? await diagnoseSilence(fault, suspect) : causeOf(fault);
  const key = suspect.apiKey?.trim();
  const message = key ? fault.message.replaceAll(key, '[key]') : fault.message;
  const status = fault.status && fault.status >= 400 && !fault.noResponse ? `HTTP ${fault.status}` : '';
  const words = [status, message.slice(0, MAX_DETAIL_LENGTH)].filter(Boolean).join(': ');
  const delay = askedDelay(fault) ?? 0;
  const wait = delay > LONGEST_RETRY_MS ? ` (retry after ${Math.ceil(delay / 60_000)} minutes)` : '';
  const contextWindow = Number(CONTEXT_WINDOW.exec(fault.clues)?.[1]) || undefined;
  return new ChatError(code, words + wait, { contextWindow });
}

function causeOf({ status = 0, clues }: Fault): ChatErrorCode {
  const known = causes.find(([, statuses, wording]) => statuses.includes(status) || wording?.test(clues));
  if (known) return known[0];
  if (status >= 400) return status >= 500 ? 'server' : 'rejected';
  return /overloaded|server_error|\bapi_error/i.test(clues) ? 'server' : 'interrupted';
}

/** A browser gives one error for every network failure, so further requests have to tell them apart. */
async function diagnoseSilence({ clues }: Fault, suspect: Suspect): Promise<ChatErrorCode> {
  const { baseUrl, probe, fetch: request = fetch } = suspect;
  if (!baseUrl || !globalThis.location) return /ECONNRESET|UND_ERR_SOCKET/.test(clues) ? 'disconnected' : 'unreachable';
  if (!navigator.onLine) return 'offline';
  const patience = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  try {
    await probe?.(patience);
    return 'disconnected';
  } catch (thrown) {
    // CORS refuses at once.
    if (patience.aborted) return 'unreachable';
    const fault = readFault(thrown);
    // Some servers leave the CORS headers off their refusal of a key, except where they list models.
    if (!fault.noResponse) return causeOf(fault) === 'auth' ? 'auth' : 'disconnected';
  }
  try {
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const { type } = await request(baseUrl, { method: 'HEAD', mode: 'no-cors', credentials: 'omit', signal });
    return type === 'opaque' ? 'cors' : 'disconnected';
  } catch {
    return isLocal(baseUrl) ? 'local_network' : 'unreachable';
  }
}
