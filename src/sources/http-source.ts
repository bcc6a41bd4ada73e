import { fail, unwrap, type OpError } from '../base/failure.js';
import type { Value } from '../values/scalar.js';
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

type Take = (rows: (readonly Value[])[]) => Promise<void>;

/** The lines of a body as they arrive. Leaving early cancels the rest. */
async function* linesOf({ body }: Response): AsyncGenerator<string, void> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  try {
    for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
      const lines = chunk.value.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
    }
    yield rest;
  } finally {
    reader?.cancel().catch(() => undefined);
  }
}

/** The page's side of `createSqlHandler`: a table for `<sheet-grid>.source` or `createSourceController`. */
export function createHttpSource(options: HttpSourceOptions): TableSource {
  const { url, table, fetch: send = fetch, timeoutMs = DEFAULT_TIMEOUT_MS } = options;

  /** Gives the answer to a call. The batches of rows that a scan sends before it go to `take`. */
  async function call<T>(method: string, request?: object, signal?: AbortSignal, take?: Take): Promise<T> {
    const stop = new AbortController();
    let cause = "can't be reached";
    const refuse = (): never =>
      signal?.aborted
        ? fail('cancelled', 'The call was cancelled.')
        : fail('internal', `The database's server ${cause}. Try again when it is back.`);
    const awaited = <Result>(work: Promise<Result>): Promise<Result> => {
      const timer = setTimeout(() => stop.abort(), timeoutMs);
      return work.catch(refuse).finally(() => clearTimeout(timer));
    };
    const post = async (): Promise<Response> =>
      send(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ table, method, request }),
        signal: AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]),
      });
    const response = await awaited(post());
    cause = `gave no usable answer (HTTP ${response.status})`;
    const lines = take && linesOf(response);
    const next = async (): Promise<unknown> => (lines ? JSON.parse((await lines.next()).value ?? '') : response.json());
    try {
      for (;;) {
        const answer = (await awaited(next())) as Parameters<Take>[0] | { ok: true; value: T } | OpError | null;
        if (!Array.isArray(answer)) return typeof answer?.ok === 'boolean' ? unwrap(answer) : refuse();
        await (take ?? refuse())(answer);
        cause = 'broke off before the last row';
      }
    } finally {
      await lines?.return();
    }
  }

  return {
    describe: (signal) => call('describe', undefined, signal),
    rows: (request, signal) => call('rows', request, signal),
    query: (request, signal) => call('query', request, signal),
    scan: (request, take, signal) => call('scan', request, signal, take),
    write: (request) => call('write', request),
    reserve: (request) => call('reserve', request),
    copy: (request) => call('copy', request),
  };
}
