import { remoteProviders, type RemoteKind } from './kinds.js';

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
