import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { allowsOrigin, createPageServer, listen } from './loopback.js';
import type { RunningBridges } from './running-bridges.js';

const CHECK_EVERY_MS = 400;

/**
 * Tells pages the ports of the bridges that allow their origin. One bridge at a time holds the well-known port, and
 * another takes over when it exits. No call passes through here, so that change disturbs no client.
 */
export class Directory {
  readonly #server: Server;
  readonly #pages = new Map<WebSocket, { readonly origin: string; told?: string }>();

  constructor(
    private readonly port: number,
    private readonly running: RunningBridges,
  ) {
    this.#server = createPageServer(
      (origin) => this.#portsFor(origin).length > 0,
      (socket, origin) => {
        this.#pages.set(socket, { origin });
        socket.on('close', () => this.#pages.delete(socket));
        this.#tellPages();
      },
    );
  }

  get isHeld(): boolean {
    return this.#server.listening;
  }

  /** Runs for as long as the process does. */
  async serve(onHeld: () => void): Promise<void> {
    for (;;) {
      if (this.isHeld) this.#tellPages();
      else if (await listen(this.#server, this.port)) onHeld();
      await sleep(CHECK_EVERY_MS);
    }
  }

  #portsFor(origin: string): number[] {
    return this.running
      .all()
      .filter(({ directory, origins }) => directory.port === this.port && allowsOrigin(origin, origins))
      .map(({ port }) => port);
  }

  #tellPages(): void {
    for (const [socket, page] of this.#pages) {
      const text = JSON.stringify({ ports: this.#portsFor(page.origin) });
      if (text !== page.told) socket.send(text);
      page.told = text;
    }
  }
}
