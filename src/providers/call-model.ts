import type { LanguageModelV4CallOptions, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { ModelRequest, Reply } from '../agent/loop/messages.js';
import type { ModelSetup } from './backend.js';
import { retryDelay } from './provider-errors.js';
import { toPrompt } from './prompt.js';
import { modelKey, readReply } from './read-reply.js';

/** Settings of a call that apply to every provider. */
export interface ModelCallOptions {
  /** Further tries after a rate limit, a server error or a network failure. The default is 2. */
  maxRetries?: number;
  maxOutputTokens?: number;
  /** AI SDK provider options, laid over this package's own. */
  providerOptions?: SharedV4ProviderOptions;
}

/** Streams one reply. A passing fault is retried with back-off, unless part of the reply was already shown. */
export async function callModel(setup: ModelSetup, request: ModelRequest, options: ModelCallOptions): Promise<Reply> {
  const call = toCall(setup, request, options);
  let shown = false;
  for (let attempt = 0; ; attempt++) {
    try {
      const { stream } = await setup.model.doStream(call);
      return await readReply(stream, setup, (delta) => {
        shown = true;
        request.onDelta?.(delta);
      });
    } catch (error) {
      const delay = shown || attempt >= (options.maxRetries ?? 2) ? null : retryDelay(error, attempt);
      if (delay === null) throw error;
      await sleep(delay, request.signal);
    }
  }
}

function toCall(setup: ModelSetup, request: ModelRequest, options: ModelCallOptions): LanguageModelV4CallOptions {
  const providerOptions = { ...setup.options?.providerOptions };
  for (const [provider, fields] of Object.entries(options.providerOptions ?? {})) {
    providerOptions[provider] = { ...providerOptions[provider], ...fields };
  }
  return {
    prompt: toPrompt(request, modelKey(setup)),
    tools: request.tools?.map(({ name, description, input_schema }) => ({
      type: 'function',
      name,
      description,
      inputSchema: input_schema,
    })),
    maxOutputTokens: options.maxOutputTokens ?? setup.options?.maxOutputTokens,
    providerOptions,
    abortSignal: request.signal,
  };
}

function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    signal?.addEventListener('abort', () => {
      clearTimeout(timer);
      reject(signal.reason as Error);
    });
  });
}
