export type { EndpointOptions } from '../adapters/event-stream.js';
export { createChatHandler, type ChatHandlerOptions } from '../adapters/http-handler.js';
export { createHttpSend, type ChatEvent } from '../adapters/http-send.js';
export { systemPrompt as agentSystemPrompt } from '../agent/loop/system-prompt.js';
