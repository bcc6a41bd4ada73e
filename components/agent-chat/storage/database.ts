import { createStore, type UseStore } from 'idb-keyval';

/** Written into every stored record. A record from a newer version is left alone. */
export const FORMAT_VERSION = 1;

let store: UseStore | undefined;

/** The chat's IndexedDB store. Calls through it reject where the browser blocks storage. */
export const chatDatabase: UseStore = async (mode, use) =>
  (store ??= createStore('agent-sheet-chat', 'records'))(mode, use);

/** Whether this version can read a stored record. */
export function isReadable<T extends { version: number }>(record: T | undefined): record is T {
  return record?.version === FORMAT_VERSION;
}
