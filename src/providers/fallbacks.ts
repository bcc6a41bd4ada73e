import type { Connection } from './backend.js';

/** A way to do without something that only some servers or accounts refuse. */
export interface Fallback<Body> {
  /** Matches the body of the refusal. */
  refusal: RegExp;
  apply(body: Body): void;
}

/** The fallbacks that each model at each address has needed, so that it has to refuse only once. */
const needed = new Map<string, Set<object>>();

/** A `fetch` that answers a known refusal by sending the request again with its fallback applied. */
export function withFallbacks<Body>(
  connection: Connection,
  modelId: string,
  fallbacks: Fallback<Body>[],
): typeof fetch {
  const key = `${connection.baseURL} ${modelId}`;
  return async function send(input, init): Promise<Response> {
    const applied = fallbacks.filter((fallback) => needed.get(key)?.has(fallback));
    const body = JSON.parse(init?.body as string) as Body;
    for (const fallback of applied) fallback.apply(body);
    const response = await connection.fetch(input, { ...init, body: JSON.stringify(body) });
    if (response.status !== 400 && response.status !== 422) return response;
    const words = await response.clone().text();
    const next = fallbacks.find((fallback) => !applied.includes(fallback) && fallback.refusal.test(words));
    if (!next) return response;
    needed.set(key, (needed.get(key) ?? new Set<object>()).add(next));
    return send(input, init);
  };
}
