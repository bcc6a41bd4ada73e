import type { LanguageModelV4, LanguageModelV4CallOptions, SharedV4ProviderMetadata } from '@ai-sdk/provider';

/** What an `@ai-sdk` provider is created with. */
export interface Connection {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

/** How to find out about a server that cuts a long prompt instead of refusing it. */
export interface Truncation {
  /** The model's context window in tokens, if the server tells. */
  contextWindow(): Promise<number | undefined>;
  /** The window that a prompt was cut to, judging by the tokens that were sent and those that the server counted. */
  cutTo(sent: number, counted: number): number | undefined;
  /** What the person can do about a small window. */
  remedy: string;
}

/** A model and the way to call it. */
export interface ModelSetup {
  model: Pick<LanguageModelV4, 'provider' | 'modelId' | 'doStream'>;
  options?: Pick<LanguageModelV4CallOptions, 'maxOutputTokens' | 'providerOptions'>;
  /** Picks, from the metadata of a finished reply, what must go back with the message as a whole. */
  messageReplay?(metadata: SharedV4ProviderMetadata): SharedV4ProviderMetadata | undefined;
  truncation?: Truncation;
  /** Whether a tool's result can hold a picture. */
  takesPicturesInResults?: boolean;
}

/** All that differs between providers. Each is a module of its own, loaded on first use. */
export interface Backend {
  setUp(connection: Connection, modelId: string): ModelSetup;
  listModels(connection: Connection): Promise<string[]>;
}
