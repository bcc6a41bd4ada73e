import type { Fallback } from '../../fallbacks.js';

interface ChatMessage {
  role: string;
  reasoning?: string;
  reasoning_content?: string;
  /** Not part of the protocol: the note that `reasoningExtractor` leaves on a reply. */
  reasoningField?: 'reasoning';
  tool_calls?: { id: string }[];
  tool_call_id?: string;
}

/** The parts of a Chat Completions request that servers disagree on. */
export interface ChatRequest {
  messages: ChatMessage[];
  stream_options?: object;
}

/**
 * Returns reasoning in the field that it arrived in. The SDK always writes `reasoning_content`, which Groq and
 * Cerebras refuse and Ollama ignores. DeepSeek, which uses that field, wants it on every reply.
 */
export function withReasoningAsReceived(request: ChatRequest): ChatRequest {
  const messages = request.messages.map(({ reasoningField, reasoning_content, ...message }): ChatMessage => {
    return reasoning_content ? { ...message, [reasoningField ?? 'reasoning_content']: reasoning_content } : message;
  });
  if (messages.some((message) => message.reasoning_content)) {
    for (const message of messages) if (message.role === 'assistant') message.reasoning_content ??= '';
  }
  return { ...request, messages };
}

/** Matches a validator's complaint about a field, whether it names the field before or after its verdict. */
function refusalOf(field: string): RegExp {
  const verdict = 'unsupported|not permitted|extra_forbidden|unrecognized|unknown (field|parameter)';
  return new RegExp(`^(?=.*\\b(${field})\\b)(?=.*(${verdict}))`, 'is');
}

function dropReasoning({ messages }: ChatRequest): void {
  for (const message of messages) message.reasoning = message.reasoning_content = undefined;
}

/** Mistral takes only ids like its own, which a conversation that began with another model doesn't have. */
function numberCalls({ messages }: ChatRequest): void {
  const ids = new Map<string | undefined, string>();
  for (const message of messages) {
    for (const call of message.tool_calls ?? []) {
      const id = String(ids.size).padStart(9, '0');
      ids.set(call.id, id);
      call.id = id;
    }
    message.tool_call_id &&= ids.get(message.tool_call_id);
  }
}

/** What strict servers refuse and a request can do without. */
export const fallbacks: Fallback<ChatRequest>[] = [
  {
    refusal: refusalOf('reasoning|reasoning_content'),
    apply: dropReasoning,
  },
  { refusal: refusalOf('stream_options'), apply: (request) => delete request.stream_options },
  { refusal: /Tool call id was .* length of 9/, apply: numberCalls },
];
