import { randomHex } from '../../../src/adapters/bridge/credential-proof.js';
import { SharedGrid } from '../../../src/adapters/bridge/shared-grid.js';
import type { GridController } from '../../../src/controller/types.js';
import type { Grid } from '../grid.js';
import type { OutsideAgent } from './agent.js';
import { Bridges } from './bridges.js';
import { Credentials } from './credentials.js';
import { Pairing } from './pairing.js';

/** The grid as a session that MCP clients on this computer can use, from the person's click until they disconnect. */
export class McpSession {
  /** Absent until the person connects. It is the same after a reload. */
  id?: string;
  bridges?: Bridges;
  readonly #credentials: Credentials;
  readonly #pairing: Pairing;
  #offer?: { readonly controller: GridController; readonly port: number };
  #connection?: AbortController;

  constructor(private readonly grid: Grid) {
    this.#credentials = new Credentials(() => grid.element.getAttribute('mcp-token'));
    this.#pairing = new Pairing(grid, this.#credentials);
  }

  /** Those that are connected, and those that are allowed on this origin and could be. */
  get clients(): OutsideAgent[] {
    const credentials = this.#credentials;
    const connected = this.bridges?.clients ?? [];
    return [...new Set([...connected, ...credentials.clients])].map((name) => ({
      name,
      state: connected.includes(name) ? 'connected' : 'away',
      isTrusted: credentials.of(name).some(({ isTrusted }) => isTrusted),
      setTrusted: (isTrusted) =>
        credentials.of(name).forEach(({ token }) => credentials.set(name, { token, isTrusted })),
      revoke: () => credentials.revoke(name),
    }));
  }

  /** Offers this grid in place of the last, until `signal` aborts. Nothing connects unless the person has said so. */
  offer(controller: GridController, port: number, signal: AbortSignal): void {
    this.#offer = { controller, port };
    this.#credentials.watch(() => this.grid.element.requestUpdate(), signal);
    signal.addEventListener('abort', () => {
      this.#offer = undefined;
      this.#join();
    });
    // The id is in storage only between two loads, so a duplicated tab doesn't become the same session.
    const key = this.#storageKey;
    const resume = (): void => {
      this.id ??= sessionStorage.getItem(key) ?? undefined;
      sessionStorage.removeItem(key);
    };
    addEventListener('pagehide', () => this.id && sessionStorage.setItem(key, this.id), { signal });
    addEventListener('pageshow', resume, { signal });
    resume();
    this.#join();
  }

  connect(): void {
    this.id = randomHex(3);
    this.#join();
  }

  disconnect(): void {
    this.id = undefined;
    this.#join();
  }

  get #storageKey(): string {
    const { element } = this.grid;
    const grids = (element.getRootNode() as ParentNode).querySelectorAll(element.localName);
    return `agent-sheet.session:${location.pathname}#${element.id || [...grids].indexOf(element)}`;
  }

  #join(): void {
    const onChange = (): void => this.grid.element.requestUpdate();
    this.#connection?.abort();
    this.bridges = undefined;
    onChange();
    if (!this.#offer || !this.id) return;
    const { signal } = (this.#connection = new AbortController());
    this.bridges = new Bridges(
      this.#offer.port,
      {
        session: this.id,
        shared: SharedGrid.of(this.#offer.controller),
        credentials: this.#credentials,
        pair: (client, withdrawal) => this.#pairing.ask(client, withdrawal),
        onChange,
      },
      signal,
    );
  }
}
