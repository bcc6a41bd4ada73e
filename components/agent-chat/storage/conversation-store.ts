import { del, get, getMany, keys, promisifyRequest, set } from 'idb-keyval';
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

  constructor(readonly scope: string) {
    this.#prefix = JSON.stringify(['conversation', scope]);
  }

  /** Newest first. */
  async list(): Promise<Conversation[]> {
    const names = (await keys<string>(chatDatabase)).filter((name) => name.startsWith(this.#prefix));
    const records = await getMany<Conversation | undefined>(names, chatDatabase);
    return records.filter(isReadable).sort((a, b) => b.updatedAt - a.updatedAt);
  }

  async find(id: string | undefined): Promise<Conversation | undefined> {
    const record = id ? await get<Conversation>(this.#prefix + id, chatDatabase) : undefined;
    return isReadable(record) ? record : undefined;
  }

  /** The id of the conversation that was open last with a document or, with none, before documents were told apart. */
  currentId(document?: string): Promise<string | undefined> {
    return get<string>(this.#currentKey(document), chatDatabase);
  }

  setCurrent(document: string, id: string): Promise<void> {
    return set(this.#currentKey(document), id, chatDatabase);
  }

  /** Stores messages and moves the bookmark. If another tab added to the conversation meanwhile, both are kept. If it deleted the conversation, that stays deleted. */
  async save(bookmark: Bookmark, messages: readonly Message[]): Promise<void> {
    await chatDatabase('readwrite', (records) => {
      const reading = records.get(this.#prefix + bookmark.id) as IDBRequest<Conversation | undefined>;
      reading.onsuccess = () => {
        const stored = reading.result;
        if (!stored && bookmark.length > 0) return;
        if (stored && !(isReadable(stored) && stored.messages.length === bookmark.length)) bookmark.id = randomId();
        const record: Conversation = { version: FORMAT_VERSION, id: bookmark.id, updatedAt: Date.now(), messages };
        records.put(record, this.#prefix + bookmark.id);
      };
      return promisifyRequest(records.transaction);
    });
    bookmark.length = messages.length;
  }

  delete(id: string): Promise<void> {
    return del(this.#prefix + id, chatDatabase);
  }

  #currentKey(document: string | undefined): string {
    return JSON.stringify(['current', this.scope, ...(document === undefined ? [] : [document])]);
  }
}
