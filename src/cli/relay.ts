import { randomUUID } from 'node:crypto';
import type { CallMessage } from '../adapters/bridge/protocol.js';
import { fail, Failure, toOpError, type OpResult } from '../base/failure.js';
import { checkLimit } from '../base/limits.js';
import { quote } from '../values/names.js';
import type { Bridge } from './bridge.js';
import type { Page } from './page-connection.js';
import type { SessionInfo } from './running-bridges.js';

/** MCP clients give up after a minute, so each call is answered before then. */
const WAIT_MS = { page: 4000, pairing: 40_000, call: 52_000, reconnection: 10_000, cancellation: 3000 };
const READ_FIRST = 'Read the grid to see what it holds now.';

type Input = Readonly<Record<string, unknown>>;

/** The client's own key for a write, also one inside `grid_execute`. */
function keyIn(input: Input | undefined): unknown {
  return input ? (input.idempotencyKey ?? input.idempotency_key ?? keyIn(input.input as Input | undefined)) : undefined;
}

/** Takes a client's calls to the right page, and sees to it that no write is applied twice or to the wrong workbook. */
export class Relay {
  /** The workbook that the client last used in each session. */
  readonly #instances = new Map<string, string>();
  /** The workbook to which each idempotency key went. A page forgets its keys when it is reloaded. */
  readonly #keys = new Map<string, string>();
  #lastSession?: string;

  /** With `onlySession`, no other page can be reached. */
  constructor(
    private readonly bridge: Bridge,
    private readonly onlySession?: string,
  ) {}

  get pages(): Page[] {
    return this.bridge.pages.filter(({ hello }) => hello.session === (this.onlySession ?? hello.session));
  }

  async listSessions(signal: AbortSignal): Promise<{ sessions: SessionInfo[]; advice?: string }> {
    const isReady = (): boolean => this.pages.length > 0 && this.pages.every(({ standing }) => standing !== 'proving');
    await this.bridge.changes.until(isReady, WAIT_MS.page, signal);
    const sessions = this.pages.map(({ info }) => info);
    return sessions.length > 0 ? { sessions } : { sessions, advice: this.bridge.advice };
  }

  /** Never rejects. */
  async call(tool: string, { session, ...input }: Input, signal: AbortSignal): Promise<OpResult> {
    try {
      const call: CallMessage = { type: 'call', id: randomUUID(), tool, input, expiresAt: Date.now() + WAIT_MS.call };
      checkLimit('bytesInBridgeCall', Buffer.byteLength(JSON.stringify(call)), 'Send it in parts, or use a formula.');
      // An id of digits alone may come as a number.
      const named = session ? (typeof session === 'string' ? session : JSON.stringify(session)) : undefined;
      if (this.onlySession && named && named !== this.onlySession)
        fail('denied', `This bridge was started for the session ${quote(this.onlySession)} alone.`);
      const page = await this.bridge.choose(named ?? this.onlySession, WAIT_MS.page, signal);
      await this.bridge.admit(page, WAIT_MS.pairing, { signal });
      signal.throwIfAborted();
      this.#checkSameWorkbook(page, tool, named !== undefined);
      const forgetKey = this.#claimKey(page, keyIn(input));
      const result = await this.#deliver(page, call, signal);
      if (!result.ok || input.dryRun) forgetKey();
      return result;
    } catch (thrown) {
      return toOpError(thrown);
    }
  }

  /** Refuses the first call after the page's workbook was replaced, since it was meant for the old one. */
  #checkSameWorkbook({ hello: { session, instance }, catalog }: Page, tool: string, isNamed: boolean): void {
    const [lastSession, lastInstance] = [this.#lastSession ?? session, this.#instances.get(session) ?? instance];
    this.#lastSession = session;
    this.#instances.set(session, instance);
    if (!isNamed && lastSession !== session)
      fail(
        'conflict',
        `The session ${lastSession} has gone, and nothing was done. Call again to use ${session} instead.`,
      );
    const isRead = catalog?.tools.find(({ name }) => name === tool)?.annotations.readOnlyHint;
    if (lastInstance !== instance && !isRead)
      fail('conflict', `The page was reloaded since your last call, and nothing was done. ${READ_FIRST}`);
  }

  /** The returned function frees a new key whose call changed nothing. */
  #claimKey({ hello: { session, instance } }: Page, key: unknown): () => void {
    const id = JSON.stringify([session, key]);
    const earlier = this.#keys.get(id);
    if (earlier !== undefined && earlier !== instance)
      fail(
        'conflict',
        `The key ${quote(key)} was used before the page was reloaded, so it won't run again. ${READ_FIRST}`,
      );
    if (key !== undefined && key !== null) this.#keys.set(id, instance);
    return () => earlier ?? this.#keys.delete(id);
  }

  /** After a lost connection the call goes again, but only to the same workbook, which knows whether it has run. */
  async #deliver(page: Page, call: CallMessage, signal: AbortSignal): Promise<OpResult> {
    const result = await this.#answerOf(page, call, signal);
    if (result) return result;
    const isBack = ({ hello, origin, standing }: Page): boolean =>
      hello.session === page.hello.session && origin === page.origin && standing === 'proved';
    const waitMs = Math.min(WAIT_MS.reconnection, call.expiresAt - Date.now());
    const next = await this.bridge.changes.until(() => this.pages.find(isBack), waitMs, signal);
    if (next?.hello.instance === page.hello.instance && !signal.aborted) return this.#deliver(next, call, signal);
    const cause = next ? 'The page was reloaded' : 'The connection to the page was lost';
    return fail('conflict', `${cause} before it answered. The call may have run, and wasn't sent again. ${READ_FIRST}`);
  }

  #answerOf(page: Page, call: CallMessage, signal: AbortSignal): Promise<OpResult | undefined> {
    return new Promise((resolve, reject) => {
      const cancel = (): void => page.cancel(call.id);
      const leftMs = call.expiresAt - Date.now();
      const silence = new Failure('conflict', `The page doesn't answer, and the call may have run. ${READ_FIRST}`);
      const timers = [setTimeout(cancel, leftMs), setTimeout(reject, leftMs + WAIT_MS.cancellation, silence)];
      signal.addEventListener('abort', cancel);
      void page.call(call).then((result) => {
        timers.forEach(clearTimeout);
        signal.removeEventListener('abort', cancel);
        const isLate = result?.ok === false && result.code === 'cancelled' && Date.now() >= call.expiresAt;
        const message = "The person didn't approve in time, and nothing changed. Ask them, then call again.";
        resolve(isLate ? { ...result, message } : result);
      });
    });
  }
}
