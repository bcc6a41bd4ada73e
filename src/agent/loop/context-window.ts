import { withoutMedia } from '../../base/media.js';
import type { ModelRequest } from './messages.js';

const BYTES_PER_TOKEN = 3;
const MOST_TOKENS_FOR_REPLY = 4096;

/** Below this many tokens, the usual tools would leave too little of a context window for the conversation. */
export const SMALL_CONTEXT_WINDOW = 16_000;

/** About how many tokens a request's text takes. Many tokenizers spend a whole token on each digit. */
export function estimateTokens({ systemPrompt, tools, messages }: ModelRequest): number {
  const json = JSON.stringify([systemPrompt, tools, messages], (key, value: unknown) =>
    key === 'replay' ? undefined : withoutMedia(key, value),
  );
  const withoutDigits = json.replace(/\d+/g, '');
  return (
    json.length - withoutDigits.length + Math.ceil(new TextEncoder().encode(withoutDigits).length / BYTES_PER_TOKEN)
  );
}

/** The tokens of a context window that a request may take, leaving the rest for the reply. */
export function roomForRequest(contextWindow: number): number {
  return contextWindow - Math.min(contextWindow / 4, MOST_TOKENS_FOR_REPLY);
}
