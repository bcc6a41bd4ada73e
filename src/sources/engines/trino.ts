import { TRINO } from '../sql/dialect.js';
import type { Engine } from './engine.js';

export interface TrinoOptions {
  /** The coordinator, such as `https://trino.example.com`. */
  readonly url: string | URL;
  readonly user: string;
  /** Sent with every request, such as `authorization` or `x-trino-catalog`. */
  readonly headers?: Readonly<Record<string, string>>;
}

/** One answer in Trino's client protocol, which goes on until there is no `nextUri`. */
interface Progress {
  readonly nextUri?: string;
  readonly data?: unknown[][];
  readonly error?: { readonly message: string };
}

/** Trino, read-only. It speaks the protocol itself, since `trino-client` can't cancel a query before its first rows. */
export function trino({ url, user, headers: given }: TrinoOptions): Engine {
  const headers = { 'x-trino-user': user, 'x-trino-source': 'agent-sheet', ...given };

  async function ask(address: string | URL, init: RequestInit): Promise<Progress> {
    const response = await fetch(address, { ...init, headers });
    if (!response.ok) throw new Error(`Trino answered HTTP ${response.status}: ${await response.text()}`);
    return (await response.json()) as Progress;
  }

  async function run(sql: string, signal: AbortSignal): Promise<unknown[][]> {
    let progress = await ask(new URL('/v1/statement', url), { method: 'POST', body: sql, signal });
    const pages = [progress.data ?? []];
    try {
      while (progress.nextUri) {
        progress = await ask(progress.nextUri, { signal });
        pages.push(progress.data ?? []);
      }
    } finally {
      // If this fails too, Trino drops the query when nobody asks after it.
      if (progress.nextUri) fetch(progress.nextUri, { method: 'DELETE', headers }).catch(() => undefined);
    }
    if (progress.error) throw new Error(progress.error.message);
    return pages.flat();
  }

  return { dialect: TRINO, read: (work, signal) => work(({ sql }) => run(sql, signal)) };
}
