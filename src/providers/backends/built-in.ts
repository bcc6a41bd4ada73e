import type { Backend } from '../backend.js';
import type { RemoteKind } from '../kinds.js';

const backends: Record<RemoteKind, () => Promise<{ backend: Backend }>> = {
  anthropic: () => import('./anthropic.js'),
  openai: () => import('./openai.js'),
  gemini: () => import('./gemini.js'),
  vercel: () => import('./vercel.js'),
  'openai-compatible': () => import('./openai-compatible.js'),
};

/** Downloads a provider's code. Under the `no-providers` export condition, `none.ts` takes this module's place. */
export async function loadBackend(kind: RemoteKind): Promise<Backend> {
  // The SDKs validate with zod, which otherwise probes for `eval` and so violates a strict Content Security Policy.
  ((globalThis as { __zod_globalConfig?: { jitless?: boolean } }).__zod_globalConfig ??= {}).jitless = true;
  return (await backends[kind]()).backend;
}
