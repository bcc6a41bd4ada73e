import { createLoop, type AgentLoop } from '../../src/agent/loop/agent-loop.js';
import type { LoopState } from '../../src/agent/loop/loop-store.js';
import type { Message } from '../../src/agent/loop/messages.js';
import type { LoopOptions } from '../../src/agent/loop/options.js';
import type { Turn } from '../../src/agent/loop/turn.js';
import { untilAborted } from '../../src/base/until-aborted.js';
import { ConversationStore, newBookmark, type Bookmark, type Conversation } from './storage/conversation-store.js';

async function loadAndRunTurn(turn: Turn): Promise<void> {
  const { runTurn } = await untilAborted(import('../../src/agent/loop/turn.js'), turn.signal);
  return runTurn(turn);
}

/** A loop on one grid, whose conversation is stored as it grows and is there again after a reload. */
export class ChatSession {
  readonly loop: AgentLoop;
  /** Resolves once the last conversation has been restored. */
  readonly ready: Promise<void>;
  /** Whether the latest write to storage failed. */
  unsaved = false;
  /** How many conversations have been shown. */
  openings = 0;

  readonly #store: ConversationStore;
  #bookmark = newBookmark();
  #lastSeen: readonly Message[];
  #storage: Promise<unknown> = Promise.resolve();

  /** With a `previous` session on the same scope, its conversation carries on. */
  constructor(
    readonly options: LoopOptions,
    readonly scope: string,
    private readonly onChange: (state: LoopState) => void,
    previous?: ChatSession,
  ) {
    this.loop = createLoop(options, loadAndRunTurn);
    this.#store = new ConversationStore(scope);
    this.#lastSeen = this.loop.getState().messages;
    this.loop.subscribe((state) => {
      this.#save(state.messages);
      onChange(state);
    });
    this.ready = this.#restore(previous);
  }

  /** Resolves once all that has happened so far is in storage. */
  get stored(): Promise<unknown> {
    return this.#storage;
  }

  get conversationId(): string {
    return this.#bookmark.id;
  }

  /** Switches to a stored conversation or, with none, to a new one. A running turn stops. */
  open(conversation?: Conversation): void {
    const bookmark = conversation ? { id: conversation.id, length: conversation.messages.length } : newBookmark();
    this.#show(bookmark, conversation?.messages ?? []);
    void this.#inOrder(() => this.#store.setCurrent(bookmark.id));
  }

  async list(): Promise<Conversation[]> {
    return (await this.#inOrder(() => this.#store.list())) ?? [];
  }

  async delete(id: string): Promise<void> {
    if (id === this.conversationId) this.open();
    await this.#inOrder(() => this.#store.delete(id));
  }

  async #restore(previous: ChatSession | undefined): Promise<void> {
    const stopped = previous?.loop.cancel();
    if (previous?.scope === this.scope) {
      await previous.ready;
      await stopped;
      await previous.stored;
      return this.#show(previous.#bookmark, previous.loop.getState().messages);
    }
    const last = await this.#inOrder(() => this.#store.current());
    if (last) this.#show({ id: last.id, length: last.messages.length }, last.messages);
  }

  #show(bookmark: Bookmark, messages: readonly Message[]): void {
    this.#bookmark = bookmark;
    this.openings++;
    this.loop.reset(messages);
  }

  /** Only this tab's own turns are written: merely opening what another tab is in the middle of must not fork it. */
  #save(messages: readonly Message[]): void {
    if (messages === this.#lastSeen) return;
    this.#lastSeen = messages;
    const bookmark = this.#bookmark;
    if (this.loop.getState().thinking) void this.#inOrder(() => this.#store.save(bookmark, messages));
  }

  /** Storage is used one step at a time. When it fails, the chat goes on in memory and says so. */
  #inOrder<T>(step: () => Promise<T>): Promise<T | undefined> {
    const report = (unsaved: boolean, result?: T): T | undefined => {
      if (unsaved === this.unsaved) return result;
      this.unsaved = unsaved;
      this.onChange(this.loop.getState());
      return result;
    };
    const result = this.#storage.then(step).then(
      (value) => report(false, value),
      () => report(true),
    );
    this.#storage = result;
    return result;
  }
}
