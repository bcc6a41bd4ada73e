import type { LanguageModelV4, LanguageModelV4CallOptions, SharedV4ProviderMetadata } from '@ai-sdk/provider';

/** What an `@ai-sdk` provider is created with. */
export interface Connection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

/** An AI SDK language model, of specification 3 or 4, as far as this package uses it. */
export interface LanguageModel {
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

/** A model and the way to call it. */
export interface ModelSetup {
  model: Pick<LanguageModelV4, 'provider' | 'modelId' | 'doStream'>;
  options?: Pick<LanguageModelV4CallOptions, 'maxOutputTokens' | 'providerOptions'>;
  /** Picks, from the metadata of a finished reply, what must go back with the message as a whole. */
  messageReplay?(metadata: SharedV4ProviderMetadata): SharedV4ProviderMetadata | undefined;
}

/** All that differs between providers. Each is a module of its own, loaded on first use. */
export interface Backend {
  setUp(connection: Connection, modelId: string): ModelSetup;
  listModels(connection: Connection): Promise<string[]>;
}
