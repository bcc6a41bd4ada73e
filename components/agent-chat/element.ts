import { AgentChat } from './agent-chat.js';

export type { AfterTool, BeforeTool } from '../../src/agent/loop/options.js';
export type { ProviderKind } from '../../src/providers/kinds.js';
export { findDictation, type Listening, type Transcribe } from './composer/dictation.js';
export type {
  ReceiptBody,
  RenderError,
  RenderInput,
  RenderMessage,
  RenderThinking,
  RenderToolTrace,
  Hooks as ChatHooks,
} from './hooks.js';
export { chatText, type ChatText, type ChatTextOverrides } from './text.js';
export type { RecipeText } from './recipes/text.js';
export { AgentChat };

if (!customElements.get('agent-chat')) customElements.define('agent-chat', AgentChat);

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat': AgentChat;
  }
}
