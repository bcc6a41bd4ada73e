// These types are public, so they name none of the AI SDK's, which a host needn't have installed.
import type { JsonObject } from '../agent/loop/messages.js';

/** Where a provider is, and how to get in. */
export interface ConnectionOptions {
  /** Leave it out for a local server, or for a proxy that adds the key itself. */
  apiKey?: string;
  /** Replaces the provider's address. In a page, it may be a path such as `/api/model`. */
  baseUrl?: string;
  /** Extra headers for every request. */
  headers?: Record<string, string>;
  fetch?: typeof fetch;
}

/** Settings of a call that apply to every provider. */
export interface ModelCallOptions {
  /** Further tries after a rate limit, a server error or a network failure. The default is 2. */
  maxRetries?: number;
  maxOutputTokens?: number;
  /** How long the provider may stay silent. The default is 2 minutes, and 5 for a local server. */
  timeoutMs?: number;
  /** The tokens that the model can hold, for a server that would cut a longer prompt without a word. */
  contextWindow?: number;
  /** AI SDK provider options, laid over this package's own. */
  providerOptions?: Record<string, JsonObject>;
}

/** How to reach a model over HTTP. */
export interface RemoteOptions extends ConnectionOptions, ModelCallOptions {
  model?: string;
}

/** An AI SDK language model, of specification 3 or 4, as far as this package uses it. */
export interface LanguageModel {
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}
