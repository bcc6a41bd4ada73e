export { ChatError, type ChatErrorCode } from '../agent/loop/chat-error.js';
export type {
  Block,
  Delta,
  Message,
  ModelRequest,
  Reply,
  Retry,
  Send,
  ToolSpec,
  Usage,
} from '../agent/loop/messages.js';
export {
  createProvider,
  listModels,
  type LanguageModelOptions,
  type Provider,
  type ProviderOptions,
} from '../providers/create-provider.js';
export { compatiblePresets } from '../providers/base-url.js';
export type { ProviderKind, RemoteKind } from '../providers/kinds.js';
export type { LanguageModel } from '../providers/options.js';
