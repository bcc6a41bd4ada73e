/** The providers that are reached over HTTP, each with its default address and model. */
export const remoteProviders = {
  anthropic: { baseUrl: 'https://api.anthropic.com/v1', model: 'claude-sonnet-5-6' },
  openai: { baseUrl: 'https://api.openai.com/v1', model: 'gpt-6.2-sol' },
  gemini: { baseUrl: 'https://generativelanguage.googleapis.com/v1beta', model: 'gemini-4-hydrogen' },
  vercel: { baseUrl: 'https://ai-gateway.vercel.sh/v4/ai', model: 'anthropic/claude-sonnet-5.6' },
  'openai-compatible': { baseUrl: '', model: '' },
};

/** A provider that is reached over HTTP. */
export type RemoteKind = keyof typeof remoteProviders;

/** A built-in provider. */
export type ProviderKind = 'demo' | RemoteKind;

/** Every built-in provider. */
export const providerKinds = ['demo', ...Object.keys(remoteProviders)] as ProviderKind[];
