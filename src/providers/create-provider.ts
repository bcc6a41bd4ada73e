import { ChatError } from '../agent/loop/chat-error.js';
import type { ModelRequest, Reply } from '../agent/loop/messages.js';
import { providerKinds, type ProviderKind } from './kinds.js';
import type { LanguageModel, ModelCallOptions, RemoteOptions } from './options.js';

/** A built-in provider and how to reach it. */
export interface ProviderOptions extends RemoteOptions {
  kind: ProviderKind;
}

/** Any AI SDK language model, in place of a built-in provider. */
export interface LanguageModelOptions extends ModelCallOptions {
  languageModel: LanguageModel;
}

/** Asks a model for one reply. It rejects with a `ChatError`, or with the signal's reason once aborted. */
export type Provider = (request: ModelRequest) => Promise<Reply>;

/** Makes a `send` function for the loop or the chat. The provider's code loads with the first request. */
export function createProvider(options: ProviderOptions | LanguageModelOptions): Provider {
  return async (request) => {
    if ('languageModel' in options) {
      return (await import('./remote.js')).askLanguageModel(options.languageModel, options, request);
    }
    const kind = checked(options.kind);
    if (kind === 'demo') return (await import('./demo/interpreter.js')).interpret(request);
    return (await import('./remote.js')).askRemote(kind, options, request);
  };
}

/** The ids of the models that a provider offers. It rejects as a `Provider` does. */
export async function listModels(options: ProviderOptions, signal?: AbortSignal): Promise<string[]> {
  const kind = checked(options.kind);
  return kind === 'demo' ? [] : (await import('./remote.js')).listRemoteModels(kind, options, signal);
}

function checked(kind: ProviderKind): ProviderKind {
  if (providerKinds.includes(kind)) return kind;
  throw new ChatError('settings', `There is no provider "${kind}". Use one of: ${providerKinds.join(', ')}.`);
}
