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

/** Base URLs of well-known servers that speak OpenAI's Chat Completions protocol. */
export const compatiblePresets = {
  Ollama: 'http://localhost:11434/v1',
  'LM Studio': 'http://localhost:1234/v1',
  OpenRouter: 'https://openrouter.ai/api/v1',
};

/** The absolute address that a provider will be asked at, or `null` if `baseUrl` is not an HTTP address. */
export function resolveBaseUrl(kind: RemoteKind, baseUrl: string = ''): URL | null {
  const standard = remoteProviders[kind].baseUrl;
  const given = baseUrl.trim() || standard;
  const page = given.startsWith('/') ? globalThis.location?.href : undefined;
  if (!URL.canParse(given, page)) return null;
  const url = new URL(given, page);
  if (!/^https?:$/.test(url.protocol)) return null;
  // The vendors' own SDKs take a bare origin and add the version themselves.
  if (url.pathname === '/' && standard) url.pathname = new URL(standard).pathname;
  return url;
}
