import { CLOSE, LOOPBACK, readDirectoryMessage } from '../../../src/adapters/bridge/protocol.js';
import { BridgeConnection, type LinkHost } from './bridge-connection.js';

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;
const FINAL_CODES: readonly number[] = Object.values(CLOSE);

/**
 * Connects to each running bridge. Every MCP host runs a bridge of its own, and the one that holds the well-known
 * port lists them all. That list needs no trust, since each bridge has to prove itself.
 */
export class Bridges {
  /** A bridge speaks another version of the protocol. */
  hasOtherVersion = false;
  readonly #links = new Map<number, BridgeConnection>();
  #listed: readonly number[] = [];
  #directory?: WebSocket;

  constructor(
    private readonly directoryPort: number,
    private readonly host: LinkHost,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => {
      this.#directory?.close();
      for (const link of this.#links.values()) link.close();
    });
    this.#ask(FIRST_RETRY_MS);
  }

  get isAnyRunning(): boolean {
    return this.#listed.length > 0;
  }

  /** The clients that are connected and have proved themselves. */
  get clients(): string[] {
    return [...this.#links.values()].flatMap(({ client }) => client ?? []);
  }

  #ask(retryMs: number): void {
    if (this.signal.aborted) return;
    const directory = (this.#directory = new WebSocket(`ws://${LOOPBACK}:${this.directoryPort}/`));
    directory.onmessage = ({ data }) => this.#list(readDirectoryMessage(data)?.ports ?? []);
    directory.onclose = () => {
      const wait = this.isAnyRunning ? FIRST_RETRY_MS : retryMs;
      this.#list([]);
      setTimeout(() => this.#ask(Math.min(wait * 2, LONGEST_RETRY_MS)), wait);
    };
  }

  #list(ports: readonly number[]): void {
    this.#listed = ports;
    for (const port of ports) void this.#join(port);
    this.host.onChange();
  }

  async #join(port: number): Promise<void> {
    if (this.signal.aborted || this.#links.has(port) || !this.#listed.includes(port)) return;
    const link = new BridgeConnection(port, this.host);
    this.#links.set(port, link);
    const code = await link.closed;
    this.#links.delete(port);
    this.hasOtherVersion ||= code === CLOSE.otherVersion;
    this.host.onChange();
    if (!FINAL_CODES.includes(code)) setTimeout(() => void this.#join(port), FIRST_RETRY_MS * 2);
  }
}
