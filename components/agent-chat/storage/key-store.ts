import { del, get, keys, set } from 'idb-keyval';
import { chatDatabase, FORMAT_VERSION, isReadable } from './database.js';

/** Where a key is kept: encrypted on the device, or in memory until the page closes. */
export type KeyPlace = 'device' | 'memory';

interface SealedKey {
  version: number;
  /** Not extractable: scripts can decrypt with it, but can't read it out. */
  lock: CryptoKey;
  iv: Uint8Array<ArrayBuffer>;
  cipher: ArrayBuffer;
}

const inMemory = new Map<string, string>();

/** Holds API keys, each for one origin. A key is only ever handed out for the origin that it was saved for. */
export class KeyStore {
  constructor(private readonly scope: string) {}

  /** Whether keys can be kept on this device. Plain HTTP has no WebCrypto, and a browser may block storage. */
  async canRemember(): Promise<boolean> {
    if (!isSecureContext) return false;
    return get('', chatDatabase).then(
      () => true,
      () => false,
    );
  }

  /** Keeps a key, in memory if the device can't, and says where it went. */
  async save(origin: string, key: string, place: KeyPlace): Promise<KeyPlace> {
    await this.forget(origin);
    const name = this.#name(origin);
    if (place === 'device') {
      try {
        await set(name, await seal(key, name), chatDatabase);
        return 'device';
      } catch {
        // The answer tells the caller that the key is only in memory.
      }
    }
    inMemory.set(name, key);
    return 'memory';
  }

  /** Reads the device each time, so a key that was forgotten in another tab is gone here too. */
  async find(origin: string): Promise<{ key: string; place: KeyPlace } | undefined> {
    const name = this.#name(origin);
    const held = inMemory.get(name);
    if (held !== undefined) return { key: held, place: 'memory' };
    try {
      const sealed = await get<SealedKey>(name, chatDatabase);
      return isReadable(sealed) ? { key: await unseal(sealed, name), place: 'device' } : undefined;
    } catch {
      return undefined;
    }
  }

  /** Where a key is kept for each origin that has one. */
  async list(): Promise<Map<string, KeyPlace>> {
    const onDevice = (await this.canRemember()) ? await keys<string>(chatDatabase) : [];
    const prefix = this.#name('').slice(0, -'""]'.length);
    const originsIn = (names: Iterable<string>, place: KeyPlace): [string, KeyPlace][] =>
      [...names].filter((name) => name.startsWith(prefix)).map((name) => [(JSON.parse(name) as string[])[2], place]);
    return new Map([...originsIn(onDevice, 'device'), ...originsIn(inMemory.keys(), 'memory')]);
  }

  async forget(origin: string): Promise<void> {
    inMemory.delete(this.#name(origin));
    if (await this.canRemember()) await del(this.#name(origin), chatDatabase);
  }

  #name(origin: string): string {
    return JSON.stringify(['key', this.scope, origin]);
  }
}

/** The record's name is authenticated with the key, so a record copied to another origin's name doesn't open. */
function cipherFor(name: string, iv: SealedKey['iv']): AesGcmParams {
  return { name: 'AES-GCM', iv, additionalData: new TextEncoder().encode(name) };
}

async function seal(key: string, name: string): Promise<SealedKey> {
  const lock = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const cipher = await crypto.subtle.encrypt(cipherFor(name, iv), lock, new TextEncoder().encode(key));
  return { version: FORMAT_VERSION, lock, iv, cipher };
}

async function unseal({ lock, iv, cipher }: SealedKey, name: string): Promise<string> {
  return new TextDecoder().decode(await crypto.subtle.decrypt(cipherFor(name, iv), lock, cipher));
}
