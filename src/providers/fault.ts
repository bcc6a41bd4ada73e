import { ChatError } from '../agent/loop/chat-error.js';
import { NoResponse } from './connection.js';

/** What the SDKs' errors and the providers' error events tell, wherever in their nesting it is. */
export interface Fault {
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

type Fields = Record<string, unknown>;

/** Gathers the facts about whatever a request threw. */
export function readFault(thrown: unknown): Fault {
  const fault: Fault = { headers: {}, message: '', clues: '', noResponse: false };
  let providersWords: string | undefined;
  const layers = new Set([thrown]);
  for (const layer of layers) {
    if (typeof layer !== 'object' || layer === null) continue;
    const { statusCode, responseHeaders, responseBody, message, code, type, status, cause, error, value } =
      layer as Fields;
    const body = parseBody(responseBody);
    if (layer instanceof ChatError) fault.named = layer;
    fault.noResponse ||= layer instanceof NoResponse;
    fault.status ??= [statusCode, code].find((field) => typeof field === 'number');
    Object.assign(fault.headers, responseHeaders);
    if (typeof message === 'string' && message) fault.message = message;
    // `value` is an event that the SDK couldn't read.
    providersWords ??= wordsIn(body) ?? wordsIn((value as Fields | undefined)?.error) ?? unreadBody(responseBody);
    fault.clues += ` ${[message, code, type, status, responseBody].filter((clue) => typeof clue === 'string').join(' ')}`;
    layers.add(cause).add(error).add(body);
  }
  fault.message = providersWords ?? (fault.message || wordsIn(thrown) || '');
  fault.clues += ` ${fault.message}`;
  return fault;
}

/** The sentence in an error's JSON, which servers nest and name in many ways. */
function wordsIn(json: unknown): string | undefined {
  if (typeof json === 'string') return json.trim() || undefined;
  if (typeof json !== 'object' || json === null) return undefined;
  if (Array.isArray(json)) return wordsIn(json[0]);
  const { error, message, detail, metadata } = json as Fields;
  // OpenRouter's own message says only that the model's provider failed.
  const upstream = (metadata as Fields | undefined)?.raw;
  const places =
    typeof error === 'string' ? [message, detail, error] : [parseBody(upstream), upstream, error, message, detail];
  return places.map(wordsIn).find(Boolean);
}

/** A body of unknown shape is shown as it is, unless it is empty or a web page. */
function unreadBody(body: unknown): string | undefined {
  return typeof body === 'string' && /^(?!\s*<).*\p{L}/su.test(body) ? body.trim() : undefined;
}

function parseBody(body: unknown): unknown {
  try {
    return JSON.parse(String(body));
  } catch {
    return undefined;
  }
}
