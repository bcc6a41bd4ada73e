import type { AgentLoop } from '../../src/agent/loop/agent-loop.js';
import { createLazyLoop } from '../../src/agent/loop/create-lazy-loop.js';
import { documentIn } from '../../src/agent/loop/history/document.js';
import type { LoopState } from '../../src/agent/loop/loop-store.js';
import type { Message } from '../../src/agent/loop/messages.js';
import type { LoopOptions } from '../../src/agent/loop/options.js';
import { ConversationStore, newBookmark, type Bookmark, type Conversation } from './storage/conversation-store.js';

function namesDocument(messages: readonly Message[]): boolean {
  return messages.some((message) => message.role === 'user' && message.document !== undefined);
}

/** A loop on one grid, with a conversation for each document, which is stored as it grows and is there again after a reload. */
export class ChatSession {
  readonly loop: AgentLoop;
  /** Resolves once the conversation that is to be shown has been read from storage. */
  ready: Promise<void>;
  /** Whether the latest write to storage failed. */
  unsaved = false;
  /** How many conversations have been shown. */
  openings = 0;

  readonly #store: ConversationStore;
  #bookmark = newBookmark();
  #document: ReturnType<typeof documentIn>;
  /** The document that the page started with, once another has taken its place. */
  #pagesOwn?: string;
  #lastSeen: readonly Message[];
  #storage: Promise<unknown> = Promise.resolve();

  /** With a `previous` session on the same scope, its conversation carries on. */
  constructor(
    readonly options: LoopOptions,
    readonly scope: string,
    private readonly onChange: (state: LoopState) => void,
    previous?: ChatSession,
  ) {
    this.loop = createLazyLoop(options);
    this.#store = new ConversationStore(scope);
    this.#document = documentIn(options.controller);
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

  /** Switches to a stored conversation or, with no id, to a new one. A running turn stops, and keeps what has arrived. */
  open(id?: string): Promise<void> {
    if (id === this.conversationId) return this.ready;
    const { name } = this.#document;
    return this.#switchTo(async () => {
      const found = await this.#inOrder(() => this.#store.find(id));
      const shown = found ?? { id: newBookmark().id, messages: [] };
      void this.#inOrder(() => this.#store.setCurrent(name, shown.id));
      return shown;
    });
  }

  /** Once the grid holds another document, switches to the conversation that was open last with that one. */
  followDocument(): void {
    const [left, document] = [this.#document, documentIn(this.options.controller)];
    this.#document = document;
    if (document.name === left.name) return;
    if (!left.isEmpty) this.#pagesOwn ??= left.name;
    const { thinking, messages } = this.loop.getState();
    // A request that was made while the grid's data was still on its way is about that data.
    if (!(left.isEmpty && thinking && !namesDocument(messages)))
      void this.#switchTo(() => this.#lastWith(document.name));
  }

  /** Leaves a conversation that another tab has deleted, and says whether it did. */
  async leaveIfDeleted(): Promise<boolean> {
    await this.ready;
    const bookmark = this.#bookmark;
    const isGone = async (): Promise<boolean> => bookmark.length > 0 && !(await this.#store.find(bookmark.id));
    const isDeleted = bookmark.length > 0 && !this.unsaved && (await this.#inOrder(isGone)) === true;
    if (isDeleted && bookmark === this.#bookmark) await this.open();
    return isDeleted;
  }

  async list(): Promise<Conversation[]> {
    return (await this.#inOrder(() => this.#store.list())) ?? [];
  }

  async delete(id: string): Promise<void> {
    if (id === this.conversationId) await this.open();
    await this.#inOrder(() => this.#store.delete(id));
  }

  async #restore(previous: ChatSession | undefined): Promise<void> {
    const stopped = previous?.loop.cancel();
    const { name } = this.#document;
    if (previous?.scope === this.scope && previous.#document.name === name) {
      await previous.ready;
      await stopped;
      await previous.stored;
      return this.#show(previous.#bookmark, previous.loop.getState().messages);
    }
    if (previous?.scope === this.scope) this.#pagesOwn = previous.#pagesOwn ?? previous.#document.name;
    const last = await this.#lastWith(name);
    if (last) this.#show({ id: last.id, length: last.messages.length }, last.messages);
  }

  #lastWith(document: string): Promise<Conversation | undefined> {
    const store = this.#store;
    const isPagesOwn = this.#pagesOwn === undefined ? !this.options.controller.canUndo() : this.#pagesOwn === document;
    return this.#inOrder(async () => {
      const id = await store.currentId(document);
      if (id !== undefined || !isPagesOwn) return store.find(id);
      // A conversation from before documents were told apart is about the data that the page starts with.
      const older = await store.find(await store.currentId());
      return older && !namesDocument(older.messages) ? older : undefined;
    });
  }

  #switchTo(read: () => Promise<Pick<Conversation, 'id' | 'messages'> | undefined>): Promise<void> {
    const stopped = this.loop.cancel();
    return (this.ready = this.ready.then(async () => {
      await stopped;
      const { id, messages = [] } = (await read()) ?? { id: newBookmark().id };
      this.#show({ id, length: messages.length }, messages);
    }));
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
    const document = messages.findLast((message) => message.role === 'user')?.document ?? this.#document.name;
    if (!this.loop.getState().thinking) return;
    void this.#inOrder(async () => {
      await this.#store.save(bookmark, messages);
      await this.#store.setCurrent(document, bookmark.id);
    });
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
