import { registerWebMcpTools, WEBMCP_AGENT } from '../../../src/adapters/webmcp.js';
import type { GridController } from '../../../src/controller/types.js';
import { approvalFor, type OutsideAgent } from './agent.js';

/** The browser's own agent, to which the `webmcp` attribute offers the grid. */
export class BrowserAgent implements OutsideAgent {
  readonly name = WEBMCP_AGENT;
  isTrusted = false;
  #isRevoked = false;
  #hasCalled = false;
  #offer?: { readonly controller: GridController; readonly prefix: string };
  #unregister?: () => void;

  constructor(private readonly onChange: () => void) {}

  get state(): OutsideAgent['state'] {
    if (this.#isRevoked) return 'off';
    return this.#hasCalled ? 'connected' : 'available';
  }

  /** Offers this grid in place of the last, until `signal` aborts. */
  offer(controller: GridController, prefix: string, signal: AbortSignal): void {
    this.#offer = { controller, prefix };
    this.#register();
    signal.addEventListener('abort', () => {
      this.#offer = undefined;
      this.#register();
    });
  }

  setTrusted(isTrusted: boolean): void {
    this.isTrusted = isTrusted;
    this.onChange();
  }

  revoke(): void {
    this.#isRevoked = true;
    this.#hasCalled = this.isTrusted = false;
    this.#register();
  }

  allow(): void {
    this.#isRevoked = false;
    this.#register();
  }

  #register(): void {
    this.#unregister?.();
    this.onChange();
    if (!this.#offer || this.#isRevoked) return;
    const { controller, prefix } = this.#offer;
    this.#unregister = registerWebMcpTools(controller, {
      prefix,
      approval: () => approvalFor(controller, this.isTrusted),
      onCall: () => {
        this.#hasCalled = !this.#isRevoked;
        this.onChange();
      },
    });
  }
}
