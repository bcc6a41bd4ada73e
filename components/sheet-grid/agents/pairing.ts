import { html, nothing } from 'lit';
import { randomHex } from '../../../src/adapters/bridge/credential-proof.js';
import { fail } from '../../../src/base/failure.js';
import type { Grid } from '../grid.js';
import { checkbox } from '../panels/widgets/checkbox.js';
import { questionsOf } from '../panels/review/questions.js';
import { canTrust } from './agent.js';
import type { Credentials } from './credentials.js';

const DIALOG_WAITS_MS = 120_000;
/** How long pairing requests are refused after the person declines one, so that a client can't nag. */
const QUIET_MS = 10_000;

/** The dialog in which the person allows a client. */
export class Pairing {
  readonly #quietUntil = new Map<string, number>();

  constructor(
    private readonly grid: Grid,
    private readonly credentials: Credentials,
  ) {}

  /** Asks, and on a yes stores and gives a new token. Otherwise it rejects with what to tell the client. */
  async ask(client: string, withdrawal: AbortSignal): Promise<string> {
    const { strings, controller } = this.grid;
    const quietMs = (this.#quietUntil.get(client) ?? 0) - performance.now();
    if (quietMs > 0)
      fail('denied', `The person has just declined. They can be asked again in ${Math.ceil(quietMs / 1000)} s.`);
    let isTrusted = false;
    const signal = AbortSignal.any([withdrawal, AbortSignal.timeout(DIALOG_WAITS_MS)]);
    const isKnown = this.credentials.clients.includes(client);
    const isAllowed = await questionsOf(this.grid).ask({
      title: strings.allowClient(client),
      body: html`<p>${controller.policy.readOnly ? strings.clientWillRead : strings.clientWillEdit}</p>
        <p class="sp-hint">${strings.clientNamesItself}</p>
        ${isKnown ? html`<p class="sa-warning">${strings.clientReplacesAnother}</p>` : nothing}
        ${canTrust(controller) ? checkbox(strings.alwaysAccept, false, (isOn) => (isTrusted = isOn)) : nothing}`,
      yes: strings.allowAgent,
      no: strings.dontAllowAgent,
      signal,
    });
    if (signal.aborted)
      fail('denied', 'Nobody answered the pairing dialog. Ask the person to look at the grid, then call again.');
    if (!isAllowed) {
      this.#quietUntil.set(client, performance.now() + QUIET_MS);
      fail('denied', 'The person declined to let this client use the grid.');
    }
    const token = randomHex();
    this.credentials.set(client, { token, isTrusted });
    return token;
  }
}
