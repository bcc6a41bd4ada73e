import { fail } from '../../base/failure.js';
import { quote } from '../../values/names.js';

const CALLS_AT_ONCE = 120;
const CALLS_A_SECOND = 20;
const LEASE_MS = 10_000;

interface Lease {
  readonly client: string;
  /** Writes that haven't been answered. The lease doesn't run out under them. */
  running: number;
  until: number;
}

/** How often each client may call one grid, and which of them may write. Both go by name, so reconnecting resets neither. */
export class Bounds {
  readonly #buckets = new Map<string, { calls: number; at: number }>();
  #lease?: Lease;

  constructor(private readonly now: () => number = () => performance.now()) {}

  /** Counts a call, or refuses it with the time to retry. */
  admit(client: string): void {
    const at = this.now();
    const last = this.#buckets.get(client) ?? { calls: CALLS_AT_ONCE, at };
    const calls = Math.min(CALLS_AT_ONCE, last.calls + ((at - last.at) * CALLS_A_SECOND) / 1000);
    if (calls < 1) {
      const retryAfterMs = Math.ceil(((1 - calls) * 1000) / CALLS_A_SECOND);
      const advice = `Try again in ${retryAfterMs} ms, and change many cells with one call.`;
      fail('rate_limited', `A client may make ${CALLS_A_SECOND} calls a second. ${advice}`, { retryAfterMs });
    }
    this.#buckets.set(client, { calls: calls - 1, at });
  }

  /** Takes the lease, or refuses with the time to retry. Tell the returned function whether anything was written. */
  beginWrite(client: string): (hasWritten: boolean) => void {
    const held = this.#lease;
    const retryAfterMs = held?.running ? LEASE_MS : Math.ceil((held?.until ?? 0) - this.now());
    if (held && held.client !== client && retryAfterMs > 0) {
      const advice = `Try again in ${Math.ceil(retryAfterMs / 1000)} s. Reading works meanwhile.`;
      fail('conflict', `${quote(held.client)} is writing to this grid. ${advice}`, { retryAfterMs });
    }
    const lease = (this.#lease = held?.client === client ? held : { client, running: 0, until: 0 });
    lease.running++;
    return (hasWritten) => {
      lease.running--;
      if (hasWritten) lease.until = this.now() + LEASE_MS;
    };
  }

  /** Frees the lease of a client that may no longer write. */
  release(client: string): void {
    if (this.#lease?.client === client) this.#lease = undefined;
  }
}
