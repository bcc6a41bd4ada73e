import type { WebSocket } from 'ws';
import { isProof, proofOf, randomHex, type Meeting } from '../adapters/bridge/credential-proof.js';
import {
  CLOSE,
  oneLine,
  readPageMessage,
  type BridgeMessage,
  type CallMessage,
  type Catalog,
  type Hello,
  type PageMessage,
} from '../adapters/bridge/protocol.js';
import type { OpResult } from '../base/failure.js';
import type { Pairings } from './pairings.js';
import type { SessionInfo } from './running-bridges.js';

/** What a page needs from its bridge. */
export interface PageHost {
  readonly port: number;
  readonly pairings: Pairings;
  readonly token?: string;
  onChange(): void;
}

type Standing =
  | { readonly is: 'stranger'; readonly refusal?: string }
  | { readonly is: 'asked'; readonly client: string }
  | { readonly is: 'proving' | 'proved'; readonly token: string; readonly meeting: Meeting }
  | { readonly is: 'gone' };

/** The bridge's end of the connection to one grid. A page that hasn't proved itself gets no call, and its messages are ignored. */
export class Page {
  #standing: Standing = { is: 'stranger' };
  #catalog?: Catalog;
  #title?: string;
  readonly #answers = new Map<string, (result?: OpResult) => void>();

  constructor(
    private readonly socket: WebSocket,
    readonly origin: string,
    readonly hello: Hello,
    private readonly host: PageHost,
  ) {
    socket.on('message', (data: Buffer) => this.#receive(readPageMessage(String(data))));
    socket.on('close', () => {
      this.#become({ is: 'gone' });
      for (const answer of this.#answers.values()) answer();
    });
  }

  get standing(): Standing['is'] {
    return this.#standing.is;
  }

  /** Why the person didn't allow the client, if they were asked. */
  get refusal(): string | undefined {
    return this.#standing.is === 'stranger' ? this.#standing.refusal : undefined;
  }

  get catalog(): Catalog | undefined {
    return this.standing === 'proved' ? this.#catalog : undefined;
  }

  get info(): SessionInfo {
    const paired = this.standing === 'proved';
    return { session: this.hello.session, origin: this.origin, paired, title: paired ? this.#title : undefined };
  }

  /** Brings the page into line with the client's credential, which may be new, replaced or revoked. Nobody is asked. */
  checkCredential(client: string): void {
    const standing = this.#standing;
    if (standing.is === 'asked' || standing.is === 'gone') return;
    const token = this.host.token ?? this.host.pairings.tokenOf(client, this.origin);
    if (standing.is !== 'stranger' && standing.token === token) return;
    if (token !== undefined) return this.#prove(client, token);
    if (standing.is === 'stranger') return;
    this.#send({ type: 'forget' });
    this.#become({ is: 'stranger' });
  }

  /** Has the grid ask the person. A yes replaces any credential that there was. */
  pair(client: string): void {
    if (this.standing === 'asked' || this.standing === 'gone') return;
    this.#send({ type: 'pair', client });
    this.#become({ is: 'asked', client });
  }

  /** Resolves to the page's answer, or to undefined if the connection is lost first. */
  call(call: CallMessage): Promise<OpResult | undefined> {
    if (this.standing !== 'proved') return Promise.resolve(undefined);
    this.#send(call);
    return new Promise<OpResult | undefined>((resolve) => this.#answers.set(call.id, resolve)).finally(() =>
      this.#answers.delete(call.id),
    );
  }

  cancel(id: string): void {
    this.#send({ type: 'cancel', id });
  }

  #send(message: BridgeMessage): void {
    this.socket.send(JSON.stringify(message));
  }

  #become(standing: Standing): void {
    this.#standing = standing;
    this.host.onChange();
  }

  #prove(client: string, token: string): void {
    const { origin, host, hello } = this;
    const meeting = { client, origin, port: host.port, pageNonce: hello.nonce, bridgeNonce: randomHex() };
    this.#send({ type: 'prove', client, nonce: meeting.bridgeNonce, proof: proofOf('bridge', token, meeting) });
    this.#become({ is: 'proving', token, meeting });
  }

  #receive(message: PageMessage | undefined): void {
    const standing = this.#standing;
    const { pairings, token: givenToken, onChange } = this.host;
    switch (message?.type) {
      case 'result':
        return this.#answers.get(message.id)?.(message.result);
      case 'catalog':
        this.#catalog = { tools: message.tools, guides: message.guides };
        return onChange();
      case 'title':
        this.#title = oneLine(message.title);
        return onChange();
      case 'granted':
        if (standing.is !== 'asked') return;
        pairings.save(standing.client, this.origin, message.token);
        return this.#prove(standing.client, message.token);
      case 'refused':
        if (standing.is === 'asked') this.#become({ is: 'stranger', refusal: oneLine(message.reason).slice(0, 200) });
        return;
      case 'proof':
        if (standing.is !== 'proving') return;
        if (!isProof(message.proof, 'page', standing.token, standing.meeting)) return this.socket.close(CLOSE.badProof);
        return this.#become({ ...standing, is: 'proved' });
      case 'revoked':
      case 'unknown':
        if (message.type === 'revoked' && standing.is === 'proved' && !givenToken)
          pairings.revoke(standing.meeting.client, this.origin);
        if (standing.is === 'proving' || standing.is === 'proved') this.#become({ is: 'stranger' });
        return;
      default:
        this.socket.close(CLOSE.badMessage);
    }
  }
}
