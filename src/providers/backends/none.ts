import { ChatError } from '../../agent/loop/chat-error.js';
import type { Backend } from '../backend.js';
import type { RemoteKind } from '../kinds.js';

/** Stands in for `built-in.ts` in a page that is built with the `no-providers` export condition. */
export function loadBackend(kind: RemoteKind): Promise<Backend> {
  return Promise.reject(new ChatError('settings', `This page was built without the provider "${kind}".`));
}
