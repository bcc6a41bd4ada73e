import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import { ChatError } from '../agent/loop/chat-error.js';
import { estimateTokens, roomForRequest } from '../agent/loop/context-window.js';
import type { ModelRequest, Reply } from '../agent/loop/messages.js';
import type { ModelSetup } from './backend.js';
import type { ModelCallOptions } from './options.js';
import { planRetry } from './provider-errors.js';
import { toPrompt } from './prompt.js';
import { modelKey, readReply } from './read-reply.js';

/** Asks for one reply. A prompt that the server would cut, or has cut, fails as `too_long`, like one that it refuses. */
export async function callModel(setup: ModelSetup, request: ModelRequest, options: ModelCallOptions): Promise<Reply> {
  const { truncation } = setup;
  const contextWindow = options.contextWindow ?? (await truncation?.contextWindow());
  if (contextWindow) checkFit(request, contextWindow, options.contextWindow ? undefined : truncation?.remedy);
  const reply = await streamReply(setup, request, options);
  if (contextWindow || !truncation) return reply;

  // Only its reply may have shown what kind of server this is.
  const counted = reply.usage && reply.usage.input_tokens + (reply.usage.cache_read_input_tokens ?? 0);
  const found = (await truncation.contextWindow()) ?? (counted && truncation.cutTo(estimateTokens(request), counted));
  if (found) checkFit(request, found, truncation.remedy);
  return reply;
}

function checkFit(request: ModelRequest, contextWindow: number, remedy = ''): void {
  const tokens = estimateTokens(request);
  if (tokens <= roomForRequest(contextWindow)) return;
  const sizes = `The request takes about ${tokens} tokens, and must share a context of ${contextWindow} with the reply.`;
  throw new ChatError('too_long', `${sizes} ${remedy}`.trim(), { contextWindow });
}

/** A passing fault is retried with back-off, unless part of the reply was already shown. */
async function streamReply(setup: ModelSetup, request: ModelRequest, options: ModelCallOptions): Promise<Reply> {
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
      const retry = shown || attempt >= (options.maxRetries ?? 2) ? null : planRetry(error, attempt);
      if (!retry || request.signal?.aborted) throw error;
      request.onRetry?.(retry);
      await sleep(retry.delayMs, request.signal);
    }
  }
}

function toCall(setup: ModelSetup, request: ModelRequest, options: ModelCallOptions): LanguageModelV4CallOptions {
  const providerOptions = { ...setup.options?.providerOptions };
  for (const [provider, fields] of Object.entries(options.providerOptions ?? {})) {
    providerOptions[provider] = { ...providerOptions[provider], ...fields };
  }
  return {
    prompt: toPrompt(request, modelKey(setup), setup.takesPicturesInResults),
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
