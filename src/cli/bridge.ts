import type { WebSocket } from 'ws';
import { CLOSE, PROTOCOL_VERSION, readPageMessage } from '../adapters/bridge/protocol.js';
import { fail } from '../base/failure.js';
import { quote } from '../values/names.js';
import { Directory } from './port-directory.js';
import { allowsOrigin, createPageServer, listen } from './loopback.js';
import { Page } from './page-connection.js';
import { Pairings } from './pairings.js';
import { RunningBridges, type SessionInfo } from './running-bridges.js';
import type { CliSettings } from './settings.js';
import { ChangeNotifier } from './change-notifier.js';

const HELLO_WITHIN_MS = 10_000;

/** Connects one MCP client to the open grids: it accepts pages' connections and pairs them. */
export class Bridge {
  readonly changes = new ChangeNotifier();
  readonly #pages = new Set<Page>();
  readonly #pairings: Pairings;
  readonly #running: RunningBridges;
  readonly #directory: Directory;
  #client?: string;
  #port = 0;

  private constructor(private readonly settings: CliSettings) {
    this.#pairings = new Pairings(settings.configDir);
    this.#running = new RunningBridges(settings.configDir);
    this.#directory = new Directory(settings.port, this.#running);
  }

  /** It runs until the process exits. */
  static async start(settings: CliSettings): Promise<Bridge> {
    const bridge = new Bridge(settings);
    await bridge.#start();
    return bridge;
  }

  get pages(): Page[] {
    return [...this.#pages].filter(({ standing }) => standing !== 'gone');
  }

  get sessions(): SessionInfo[] {
    return this.pages.map(({ info }) => info);
  }

  /** The advice to give when no page has connected. */
  get advice(): string {
    const { port } = this.settings;
    if (!this.#running.all().some(({ directory }) => directory.port === port && directory.isHeld))
      return `Port ${port} is held by another program. Use another with --port, and give it in the page's mcp attribute.`;
    return (
      'Ask the person to open a page with <sheet-grid mcp>, or a file with "agent-sheet open FILE", and to click ' +
      '"Connect an agent". A page that is not on this computer also needs --origin.'
    );
  }

  /** Names the client. The first name stays. */
  identify(client: string): void {
    if (this.#client !== undefined) return;
    this.#client = client;
    this.#checkCredentials();
    this.changes.announce();
  }

  /** The page with this session id, or else the only one. It waits a while for one to connect. */
  async choose(session: string | undefined, waitMs: number, signal?: AbortSignal): Promise<Page> {
    const matching = (): Page[] => this.pages.filter(({ hello }) => session === undefined || hello.session === session);
    await this.changes.until(() => matching().length > 0, waitMs, signal);
    const [page, ...others] = matching();
    if (page && others.length === 0) return page;
    const { sessions } = this;
    const listed = sessions.map((info) => `${info.session} (${info.title ?? info.origin})`).join(', ');
    if (page)
      fail('invalid_argument', `Several grids are connected. Name one as the session: ${listed}.`, { sessions });
    if (sessions.length === 0) fail('not_found', `No grid is connected. ${this.advice}`);
    return fail('not_found', `There is no session ${quote(session)}. Connected: ${listed}.`, { sessions });
  }

  /** Resolves once both sides have proved the credential. The person is asked if there is none, or if it is to be `renewed`. */
  async admit(
    page: Page,
    waitMs: number,
    { signal, renewed = false }: { signal?: AbortSignal; renewed?: boolean } = {},
  ): Promise<void> {
    const client = this.#client ?? fail('internal', 'The client has no name yet.');
    const isSettled = (): boolean => page.standing !== 'proving' && page.standing !== 'asked';
    const deadline = Date.now() + waitMs;
    page.checkCredential(client);
    if (page.standing === 'proving') await this.changes.until(isSettled, waitMs, signal);
    if (page.standing === 'stranger' && this.settings.token)
      fail(
        'denied',
        "The grid doesn't accept AGENT_SHEET_TOKEN. Its mcp-token attribute must hold the same, unrevoked.",
      );
    if ((page.standing === 'stranger' || renewed) && !signal?.aborted) page.pair(client);
    await this.changes.until(isSettled, deadline - Date.now(), signal);
    if (page.standing === 'proved') return;
    if (page.standing === 'gone') fail('denied', 'The page went away before it was paired. Call again.');
    if (page.standing === 'proving')
      fail('denied', "The page doesn't answer. Ask the person to bring its tab to the front.");
    fail(
      'denied',
      page.refusal ?? `The grid is waiting for the person to allow ${quote(client)}. Ask them to, then call again.`,
    );
  }

  async #start(): Promise<void> {
    const server = createPageServer(
      (origin) => allowsOrigin(origin, this.settings.origins),
      (socket, origin) => this.#welcome(socket, origin),
    );
    this.#port = (await listen(server, 0)) ?? fail('internal', 'No port is free on this computer.');
    process.on('exit', () => this.#running.withdraw());
    this.#pairings.watch(() => this.#checkCredentials());
    this.changes.listen(() => this.#announce());
    this.#announce();
    void this.#directory.serve(this.changes.announce);
  }

  #welcome(socket: WebSocket, origin: string): void {
    const timer = setTimeout(() => socket.terminate(), HELLO_WITHIN_MS);
    socket.once('message', (data: Buffer) => {
      clearTimeout(timer);
      const hello = readPageMessage(String(data));
      if (hello?.type !== 'hello' || hello.version !== PROTOCOL_VERSION) return socket.close(CLOSE.otherVersion);
      const host = { port: this.#port, pairings: this.#pairings, token: this.settings.token };
      const page = new Page(socket, origin, hello, { ...host, onChange: this.changes.announce });
      this.#pages.add(page);
      socket.on('close', () => this.#pages.delete(page));
      if (this.#client !== undefined) page.checkCredential(this.#client);
      this.changes.announce();
    });
  }

  #checkCredentials(): void {
    const client = this.#client;
    if (client !== undefined) for (const page of this.pages) page.checkCredential(client);
  }

  #announce(): void {
    const { port, origins } = this.settings;
    this.#running.announce({
      port: this.#port,
      directory: { port, isHeld: this.#directory.isHeld },
      origins: [...origins],
      client: this.#client,
      sessions: this.sessions,
    });
  }
}
