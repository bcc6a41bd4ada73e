import { fail } from '../../../base/failure.js';

/** Encrypts what a page has to keep for the server, so that it can neither read nor alter it. */
export interface Seal {
  close(text: string): Promise<string>;
  open(sealed: string): Promise<string>;
}

const NONCE_BYTES = 12;

/** What one `purpose` sealed, no other opens. */
export function createSeal(secret: string, purpose: string): Seal {
  const { subtle } = crypto;
  const bytesOf = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
  const derivation = { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: bytesOf(purpose) };
  const key = subtle
    .importKey('raw', bytesOf(secret), 'HKDF', false, ['deriveKey'])
    .then((base) =>
      subtle.deriveKey(derivation, base, { name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']),
    );
  return {
    async close(text) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const cipher = new Uint8Array(await subtle.encrypt({ name: 'AES-GCM', iv }, await key, bytesOf(text)));
      return btoa(Array.from([...iv, ...cipher], (byte) => String.fromCharCode(byte)).join(''));
    },
    async open(sealed) {
      try {
        const bytes = Uint8Array.from(atob(sealed), (character) => character.charCodeAt(0));
        const [iv, cipher] = [bytes.subarray(0, NONCE_BYTES), bytes.subarray(NONCE_BYTES)];
        return new TextDecoder().decode(await subtle.decrypt({ name: 'AES-GCM', iv }, await key, cipher));
      } catch {
        return fail(
          'invalid_argument',
          "The copy of a row isn't one that this server made. Its secret may have changed.",
        );
      }
    },
  };
}
