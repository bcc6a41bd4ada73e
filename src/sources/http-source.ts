import { fail, unwrap, type OpError } from '../base/failure.js';
import type { TableSource } from './source.js';

export interface HttpSourceOptions {
  /** Where `createSqlHandler` answers. */
  readonly url: string | URL;
  /** One of the names in the handler's `tables`. */
  readonly table: string;
  /** Stands in for the global one, as to add a token. */
  readonly fetch?: typeof fetch;
  /** How long to wait for an answer. The default is two minutes; keep it above the handler's time limit. */
  readonly timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 120_000;

/** The page's side of `createSqlHandler`: a table for `<sheet-grid>.source` or `createSourceController`. */
export function createHttpSource(options: HttpSourceOptions): TableSource {
  const { url, table, fetch: send = fetch, timeoutMs = DEFAULT_TIMEOUT_MS } = options;

  async function call<T>(method: string, request?: object, signal?: AbortSignal): Promise<T> {
    let answer: { ok: true; value: T } | OpError | undefined;
    let cause = "can't be reached";
    try {
      const response = await send(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ table, method, request }),
        signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
      });
      cause = `gave no usable answer (HTTP ${response.status})`;
      answer = (await response.json()) as typeof answer;
    } catch {
      if (signal?.aborted) fail('cancelled', 'The call was cancelled.');
    }
    if (typeof answer?.ok === 'boolean') return unwrap(answer);
    return fail('internal', `The database's server ${cause}. Try again when it is back.`);
  }

  return {
    describe: (signal) => call('describe', undefined, signal),
    rows: (request, signal) => call('rows', request, signal),
    query: (request, signal) => call('query', request, signal),
    write: (request) => call('write', request),
  };
}
