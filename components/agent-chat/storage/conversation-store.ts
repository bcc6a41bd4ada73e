import { del, get, getMany, keys, set, update } from 'idb-keyval';
import type { Message } from '../../../src/agent/loop/messages.js';
import { randomId } from '../../../src/base/random-id.js';
import { chatDatabase, FORMAT_VERSION, isReadable } from './database.js';

/** A conversation as it is stored. */
export interface Conversation {
  version: number;
  id: string;
  updatedAt: number;
  messages: readonly Message[];
}

/** Which stored conversation a chat is adding to, and how many messages it held when last read or written. */
export interface Bookmark {
  id: string;
  length: number;
}

/** A bookmark for a conversation that is yet to begin. */
export function newBookmark(): Bookmark {
  return { id: randomId(), length: 0 };
}

/** The conversations about one grid. */
export class ConversationStore {
  readonly #prefix: string;
  readonly #currentKey: string;

  constructor(readonly scope: string) {
    this.#prefix = JSON.stringify(['conversation', scope]);
    this.#currentKey = JSON.stringify(['current', scope]);
  }

  /** Newest first. */
  async list(): Promise<Conversation[]> {
    const names = (await keys<string>(chatDatabase)).filter((name) => name.startsWith(this.#prefix));
    const records = await getMany<Conversation | undefined>(names, chatDatabase);
    return records.filter(isReadable).sort((a, b) => b.updatedAt - a.updatedAt);
  }

  /** The conversation that was open last. */
  async current(): Promise<Conversation | undefined> {
    const id = await get<string>(this.#currentKey, chatDatabase);
    const record = id ? await get<Conversation>(this.#prefix + id, chatDatabase) : undefined;
    return isReadable(record) ? record : undefined;
  }

  setCurrent(id: string): Promise<void> {
    return set(this.#currentKey, id, chatDatabase);
  }

  /** Stores messages and moves the bookmark. If another tab added to the conversation meanwhile, both are kept. */
  async save(bookmark: Bookmark, messages: readonly Message[]): Promise<void> {
    let diverged = false;
    await update<Conversation>(
      this.#prefix + bookmark.id,
      (stored) => {
        diverged = stored !== undefined && !(isReadable(stored) && stored.messages.length === bookmark.length);
        return stored && diverged
          ? stored
          : { version: FORMAT_VERSION, id: bookmark.id, updatedAt: Date.now(), messages };
      },
      chatDatabase,
    );
    if (diverged) return this.save(Object.assign(bookmark, newBookmark()), messages);
    bookmark.length = messages.length;
    await this.setCurrent(bookmark.id);
  }

  delete(id: string): Promise<void> {
    return del(this.#prefix + id, chatDatabase);
  }
}
