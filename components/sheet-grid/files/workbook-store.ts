import { createStore, promisifyRequest, type UseStore } from 'idb-keyval';
import type { Pieces } from '../../../src/files/stored/pieces.js';

/** The copy that a reload opens. Any other is the work of a tab that lost a race to save, kept until someone chooses. */
export const MAIN_COPY = '';
const MANIFEST = '';

export interface SaveManifest {
  /** New with each change of data, so that a tab can tell whether it has seen the latest. */
  readonly stamp: string;
  readonly outline: string;
  readonly keys: readonly string[];
}

/** Saved workbooks in IndexedDB. Each call is one transaction, so a full disk or a closed tab leaves the last save whole. */
export class WorkbookStore {
  readonly #use: UseStore = createStore('agent-sheet-workbooks', 'pieces');

  constructor(private readonly name: string) {}

  read(copy: string): Promise<{ manifest: SaveManifest; pieces: Map<string, string> } | undefined> {
    return this.#use('readonly', async (store) => {
      const manifest = await this.#manifestOf(store, copy);
      if (!manifest) return undefined;
      const texts = await Promise.all(
        manifest.keys.map((key) => promisifyRequest<string>(store.get([this.name, copy, key]))),
      );
      return { manifest, pieces: new Map(manifest.keys.map((key, at) => [key, texts[at]])) };
    });
  }

  stampOf(copy: string): Promise<string | undefined> {
    return this.#use('readonly', async (store) => (await this.#manifestOf(store, copy))?.stamp);
  }

  /** Writes unless the copy's stamp is no longer `expected`, and says whether it did. `any` writes over whatever is there. */
  write(
    copy: string,
    { outline, keys, changed }: Pieces,
    stamp: string,
    expected: string | undefined | 'any',
  ): Promise<boolean> {
    return this.#use('readwrite', async (store) => {
      if (expected !== 'any' && (await this.#manifestOf(store, copy))?.stamp !== expected) return false;
      const present = await promisifyRequest(store.getAllKeys(this.#range(copy)));
      const kept = new Set(keys);
      try {
        for (const key of present) if (!kept.has((key as string[])[2])) store.delete(key);
        for (const [key, text] of changed) store.put(text, [this.name, copy, key]);
        store.put({ stamp, outline, keys } satisfies SaveManifest, [this.name, copy, MANIFEST]);
      } catch (error) {
        store.transaction.abort();
        throw error;
      }
      await promisifyRequest(store.transaction);
      return true;
    });
  }

  remove(copy: string): Promise<unknown> {
    return this.#use('readwrite', (store) =>
      promisifyRequest(store.delete(this.#range(copy)).transaction as IDBTransaction),
    );
  }

  /** The copies beside the main one. */
  async otherCopies(): Promise<string[]> {
    const range = IDBKeyRange.bound([this.name], [this.name, []]);
    const keys = (await this.#use('readonly', (store) => promisifyRequest(store.getAllKeys(range)))) as string[][];
    return keys.filter(([, copy, key]) => copy !== MAIN_COPY && key === MANIFEST).map(([, copy]) => copy);
  }

  #manifestOf(store: IDBObjectStore, copy: string): Promise<SaveManifest | undefined> {
    return promisifyRequest<SaveManifest | undefined>(store.get([this.name, copy, MANIFEST]));
  }

  /** An array sorts after every text, so it bounds all the keys of a copy. */
  #range(copy: string): IDBKeyRange {
    return IDBKeyRange.bound([this.name, copy], [this.name, copy, []]);
  }
}
