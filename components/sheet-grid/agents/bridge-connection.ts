import { catalogOf } from '../../../src/adapters/bridge/catalog.js';
import { isProof, proofOf, randomHex } from '../../../src/adapters/bridge/credential-proof.js';
import {
  CLOSE,
  LOOPBACK,
  PROTOCOL_VERSION,
  readBridgeMessage,
  type BridgeMessage,
  type CallMessage,
  type PageMessage,
} from '../../../src/adapters/bridge/protocol.js';
import type { SharedGrid } from '../../../src/adapters/bridge/shared-grid.js';
import { toOpError } from '../../../src/base/failure.js';
import { LIMITS } from '../../../src/base/limits.js';
import { approvalFor } from './agent.js';
import type { Credential, Credentials } from './credentials.js';

/** What a connection needs from the grid that it serves. */
export interface LinkHost {
  readonly session: string;
  readonly shared: SharedGrid;
  readonly credentials: Credentials;
  /** Asks the person, and stores and gives the new token. Rejects with the reason if the person declines. */
  pair(client: string, signal: AbortSignal): Promise<string>;
  onChange(): void;
}

/** A client that has proved that it holds a credential. */
interface Admitted {
  readonly client: string;
  readonly token: string;
  /** Cancels the client's running calls. */
  readonly end: AbortController;
}

/** The page's end of the connection to one bridge. A bridge without proof learns the session's id and nothing else. */
export class BridgeConnection {
  /** Resolves to the close code. */
  readonly closed: Promise<number>;
  readonly #socket: WebSocket;
  readonly #nonce = randomHex();
  readonly #end = new AbortController();
  readonly #running = new Map<string, AbortController>();
  #admitted?: Admitted;
  #isAsking = false;

  constructor(
    private readonly port: number,
    private readonly host: LinkHost,
  ) {
    const socket = (this.#socket = new WebSocket(`ws://${LOOPBACK}:${port}/`));
    const { signal } = this.#end;
    const { session, shared, credentials } = host;
    socket.onopen = () =>
      this.#send({ type: 'hello', version: PROTOCOL_VERSION, session, instance: shared.instance, nonce: this.#nonce });
    socket.addEventListener('message', ({ data }) => this.#receive(data), { signal });
    this.closed = new Promise((resolve) => {
      socket.onclose = ({ code }) => {
        this.close();
        resolve(code);
      };
    });
    credentials.watch(() => this.#checkCredential(), signal);
  }

  /** The client that this connection serves, once it has proved itself. */
  get client(): string | undefined {
    return this.#admitted?.client;
  }

  close(code?: number): void {
    this.#end.abort();
    this.#dismiss();
    this.#socket.close(code);
  }

  #send(message: PageMessage): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #receive(data: unknown): void {
    const fits = typeof data === 'string' && data.length <= LIMITS.bytesInBridgeCall;
    const message = fits ? readBridgeMessage(data) : undefined;
    if (!message) this.close(CLOSE.badMessage);
    else if (message.type === 'pair') void this.#pair(message.client);
    else if (message.type === 'prove') this.#verify(message);
    else if (message.type === 'call') void this.#run(message);
    else if (message.type === 'cancel') this.#running.get(message.id)?.abort();
    else if (this.#admitted && this.#checkCredential()) this.host.credentials.revoke(this.#admitted.client);
  }

  async #pair(client: string): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.#dismiss();
    try {
      this.#send({ type: 'granted', token: await this.host.pair(client, this.#end.signal) });
    } catch (thrown) {
      this.#send({ type: 'refused', reason: toOpError(thrown).message });
    }
    this.#isAsking = false;
  }

  #verify({ client, nonce, proof }: Extract<BridgeMessage, { type: 'prove' }>): void {
    const meeting = { client, origin: location.origin, port: this.port, pageNonce: this.#nonce, bridgeNonce: nonce };
    const token = this.host.credentials.of(client).find((held) => isProof(proof, 'bridge', held.token, meeting))?.token;
    this.#dismiss();
    if (token === undefined) return this.#send({ type: 'unknown' });
    this.#admitted = { client, token, end: new AbortController() };
    this.#describeGrid(this.#admitted);
    this.#send({ type: 'proof', proof: proofOf('page', token, meeting) });
    this.host.onChange();
  }

  /** Sends the tools and the title, now and whenever they differ. */
  #describeGrid({ client, end }: Admitted): void {
    const { shared } = this.host;
    const { controller } = shared;
    const sent = new Map<string, string>();
    const sendIfNew = (message: PageMessage): void => {
      const text = JSON.stringify(message);
      if (sent.get(message.type) !== text) this.#send(message);
      sent.set(message.type, text);
    };
    const sendCatalog = (): void => sendIfNew({ type: 'catalog', ...catalogOf(controller, client) });
    const sendTitle = (): void => {
      // As the host, since a read by the agent would count as its having seen the latest edits.
      const workbook = controller.getWorkbook();
      const mayRead = shared.toolsOf(client).some(({ name }) => name === 'grid_get_workbook');
      sendIfNew({ type: 'title', title: mayRead && workbook.ok ? workbook.value.title : '' });
    };
    end.signal.addEventListener('abort', controller.on('catalog.changed', sendCatalog));
    end.signal.addEventListener('abort', controller.on('transaction.committed', sendTitle));
    sendCatalog();
    sendTitle();
  }

  /** The admitted client's credential as it is now. If that has been revoked or replaced, the client is dismissed. */
  #checkCredential(): Credential | undefined {
    if (!this.#admitted) return undefined;
    const { client, token } = this.#admitted;
    const held = this.host.credentials.of(client);
    const credential = held.find((candidate) => candidate.token === token);
    if (credential) return credential;
    this.#dismiss();
    this.#send({ type: held.length > 0 ? 'unknown' : 'revoked' });
    this.host.shared.bounds.release(client);
    return undefined;
  }

  #dismiss(): void {
    if (!this.#admitted) return;
    this.#admitted.end.abort();
    this.#admitted = undefined;
    for (const call of this.#running.values()) call.abort();
    this.host.onChange();
  }

  async #run(call: CallMessage): Promise<void> {
    const { id } = call;
    const credential = this.#checkCredential();
    if (!credential || !this.#admitted) {
      const message = "This client isn't allowed to use the grid. Call again, and the person will be asked.";
      return this.#send({ type: 'result', id, result: { ok: false, code: 'denied', message } });
    }
    const { shared } = this.host;
    const stop = new AbortController();
    this.#running.set(id, stop);
    const approval = approvalFor(shared.controller, credential.isTrusted);
    const result = await shared.answer(this.#admitted.client, call, { signal: stop.signal, approval });
    this.#running.delete(id);
    this.#send({ type: 'result', id, result });
  }
}
