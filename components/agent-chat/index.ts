export { AgentChat } from './agent-chat.js';
export type { Transcribe } from './composer/dictation.js';
export type { ReceiptBody, RenderError, RenderInput, RenderMessage, RenderThinking, RenderToolTrace } from './hooks.js';
export { chatText, type ChatText, type ChatTextOverrides } from './text.js';
