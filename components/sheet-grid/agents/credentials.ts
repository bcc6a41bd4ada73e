import * as v from 'valibot';
import { jsonReader } from '../../../src/adapters/bridge/protocol.js';

const PREFIX = 'agent-sheet.pairing:';
const schema = v.object({ version: v.literal(1), token: v.string(), isTrusted: v.boolean() });
const read = jsonReader(schema);

/** `isTrusted`: the person chose to accept this client's edits without review. */
export type Credential = Omit<v.InferOutput<typeof schema>, 'version'>;

/** The browser tells other tabs of a change in storage. This tells the other grids of the same page. */
const changes = new EventTarget();

/** The clients that the person has allowed on this origin. */
export class Credentials {
  /** By client, whether the person revoked or trusted the `mcp-token` credential. Kept in memory only. */
  readonly #given = new Map<string, Credential | undefined>();

  constructor(private readonly givenToken: () => string | null) {}

  /** The clients that have a stored credential. */
  get clients(): string[] {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  }

  /** The stored credential, and the page's own token unless the person has revoked it for this client. */
  of(client: string): Credential[] {
    const token = this.givenToken();
    const given = this.#given.has(client) ? this.#given.get(client) : { token, isTrusted: false };
    const stored = read(localStorage.getItem(PREFIX + client));
    return [...(stored ? [stored] : []), ...(token && given?.token === token ? [{ ...given, token }] : [])];
  }

  set(client: string, credential: Credential): void {
    if (credential.token === this.givenToken()) this.#given.set(client, credential);
    else localStorage.setItem(PREFIX + client, JSON.stringify({ version: 1, ...credential }));
    changes.dispatchEvent(new Event('change'));
  }

  revoke(client: string): void {
    this.#given.set(client, undefined);
    localStorage.removeItem(PREFIX + client);
    changes.dispatchEvent(new Event('change'));
  }

  /** Hears of changes made in any tab of this origin. */
  watch(listener: () => void, signal: AbortSignal): void {
    changes.addEventListener('change', listener, { signal });
    addEventListener('storage', listener, { signal });
  }
}
