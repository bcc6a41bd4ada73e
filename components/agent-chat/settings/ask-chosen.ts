import type { ModelRequest, Reply } from '../../../src/agent/loop/messages.js';
import { resolveBaseUrl } from '../../../src/providers/base-url.js';
import { createProvider, type ProviderOptions } from '../../../src/providers/create-provider.js';
import { KeyStore } from '../storage/key-store.js';
import { isRemote, type Choice, type ProviderSettings } from './provider-settings.js';

/** The origin that a choice sends to, and so the one whose key it gets. */
export function originOf({ kind, baseUrl }: Choice): string | undefined {
  return isRemote(kind) ? resolveBaseUrl(kind, baseUrl)?.origin : undefined;
}

/** A choice together with the key that was saved for its origin. */
export async function withKey({ scope }: ProviderSettings, choice: Choice): Promise<ProviderOptions> {
  const origin = originOf(choice);
  return origin ? { ...choice, apiKey: (await new KeyStore(scope).find(origin))?.key } : choice;
}

export async function askChosen(settings: ProviderSettings, request: ModelRequest): Promise<Reply> {
  return createProvider(await withKey(settings, settings.current))(request);
}
