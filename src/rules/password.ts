// The passwords of protected sheets, hashed as ECMA-376 has it. They guard against slips, and encrypt nothing.

import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { fail } from '../base/failure.js';
import type { PasswordHash } from '../store/looks/settings.js';

const SPIN_COUNT = 100_000;
/** Ten times Excel's count. A file that asks for more would keep the page busy for minutes. */
const MOST_SPINS = 1_000_000;
const ALGORITHMS = new Map(Object.entries({ 'SHA-1': sha1, 'SHA-256': sha256, 'SHA-384': sha384, 'SHA-512': sha512 }));

const toBase64 = (bytes: Uint8Array): string => btoa(String.fromCharCode(...bytes));
const codesOf = (text: string): number[] => Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));

/** The 16 bits that Excel kept until 2010. */
function legacyHash(password: string): number {
  const rotated = (bits: number): number => ((bits >> 14) & 1) | ((bits << 1) & 0x7fff);
  const folded = codesOf(password).reduceRight((bits, code) => rotated(bits) ^ (code & 0xff || code >> 8), 0);
  return rotated(folded) ^ password.length ^ 0xce4b;
}

function saltedHash(password: string, { algorithm = '', salt = '', spinCount = 0 }: Partial<PasswordHash>): string {
  const digest = ALGORITHMS.get(algorithm);
  if (!digest || spinCount > MOST_SPINS)
    fail(
      'unsupported',
      "The sheet's password is hashed in a way that can't be checked here. Lift the protection in Excel.",
    );
  const utf16 = codesOf(password).flatMap((code) => [code & 0xff, code >> 8]);
  let hash = digest(Uint8Array.from([...codesOf(atob(salt)), ...utf16]));
  const block = new Uint8Array(hash.length + 4);
  const view = new DataView(block.buffer);
  for (let spin = 0; spin < spinCount; spin++) {
    block.set(hash);
    view.setUint32(hash.length, spin, true);
    hash = digest(block);
  }
  return toBase64(hash);
}

export function hashPassword(password: string): PasswordHash {
  const [algorithm, salt] = ['SHA-512', toBase64(crypto.getRandomValues(new Uint8Array(16)))];
  return {
    algorithm,
    hash: saltedHash(password, { algorithm, salt, spinCount: SPIN_COUNT }),
    salt,
    spinCount: SPIN_COUNT,
  };
}

export function isPasswordOf(stored: PasswordHash, password: string): boolean {
  if (stored.algorithm === undefined) return legacyHash(password) === parseInt(stored.hash, 16);
  return saltedHash(password, stored) === stored.hash;
}
