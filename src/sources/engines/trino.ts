import { untilAborted } from '../../base/until-aborted.js';
import { TRINO } from '../sql/dialect.js';
import type { Engine, Scan, Session } from './engine.js';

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

/** The protocol has clients repeat a request that a gateway in front of the cluster answers with one of these. */
const TRY_AGAIN = [429, 502, 503, 504];
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;
/** About ten seconds of pauses. A gateway that refuses for longer is down, which isn't the same as a slow query. */
const MOST_RETRIES = 14;

function pauseAfter({ headers }: Response, retries: number): number {
  const asked = headers.get('retry-after') ?? '';
  const wanted = /^\d+$/.test(asked) ? +asked * 1000 : Date.parse(asked) - Date.now();
  return Math.max(wanted || 0, Math.min(FIRST_PAUSE_MS * 2 ** retries, LONGEST_PAUSE_MS));
}

async function pause(ms: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  await untilAborted(new Promise((resolve) => (timer = setTimeout(resolve, ms))), signal).finally(() =>
    clearTimeout(timer),
  );
}

/** Trino, read-only. It speaks the protocol itself, since `trino-client` can't cancel a query before its first rows. */
export function trino({ url, user, headers: given }: TrinoOptions): Engine {
  const headers = { 'x-trino-user': user, 'x-trino-source': 'agent-sheet', ...given };

  async function ask(address: string | URL, signal: AbortSignal, init?: RequestInit): Promise<Progress> {
    for (let retries = 0; ; retries++) {
      const response = await fetch(address, { ...init, headers, signal });
      if (response.ok) return (await response.json()) as Progress;
      const text = await response.text();
      if (!TRY_AGAIN.includes(response.status) || retries === MOST_RETRIES)
        throw new Error(`Trino answered HTTP ${response.status}: ${text}`);
      await pause(pauseAfter(response, retries), signal);
    }
  }

  const scan: Scan = async ({ sql }, take, signal) => {
    let progress = await ask(new URL('/v1/statement', url), signal, { method: 'POST', body: sql });
    try {
      for (;;) {
        if (progress.error) throw new Error(progress.error.message);
        if (progress.data?.length) await take(progress.data);
        if (!progress.nextUri) return;
        progress = await ask(progress.nextUri, signal);
      }
    } finally {
      // If this fails too, Trino drops the query when nobody asks after it.
      if (progress.nextUri) fetch(progress.nextUri, { method: 'DELETE', headers }).catch(() => undefined);
    }
  };

  const read: Session = (work, signal) =>
    work(async (statement) => {
      const pages: unknown[][][] = [];
      await scan(statement, (rows) => Promise.resolve(void pages.push(rows)), signal);
      return pages.flat();
    });

  return { dialect: TRINO, read, scan };
}
