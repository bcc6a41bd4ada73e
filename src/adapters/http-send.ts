import { ChatError, chatErrorMessages, type ChatErrorCode } from '../agent/loop/chat-error.js';
import type { Delta, Reply } from '../agent/loop/messages.js';
import type { Provider } from '../providers/create-provider.js';
import { postForEvents, type EndpointOptions } from './event-stream.js';

/** One server-sent event of a chat endpoint. Any number of deltas come first, and then the reply or an error. */
export type ChatEvent = { delta: Delta } | { reply: Reply } | { error: ChatErrorCode };

/** A `send` that asks an endpoint of the host's own, so that no key is in the page. */
export function createHttpSend(options: EndpointOptions): Provider {
  return async ({ messages, tools = [], signal, onDelta }) => {
    const specs = tools.map(({ name, description, input_schema }) => ({ name, description, input_schema }));
    for await (const event of postForEvents<ChatEvent>(options, { messages, tools: specs }, signal)) {
      if ('reply' in event) return event.reply;
      if ('error' in event) throw new ChatError(event.error in chatErrorMessages ? event.error : 'failed');
      onDelta?.(event.delta);
    }
    throw new ChatError('interrupted');
  };
}
