// Office's two ways to encrypt a package ([MS-OFFCRYPTO]): "agile" since Excel 2010, and "standard" before it.

import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { fail } from '../../base/failure.js';
import { descendants, parseXml, type XmlNode } from '../xlsx/package/xml.js';
import { viewOf } from './compound-file.js';

type Hash = (bytes: Uint8Array) => Uint8Array;

/** What is known before the password is tried. */
interface Locked {
  readonly info: Uint8Array;
  readonly content: Uint8Array;
  readonly password: string;
  readonly pause: () => Promise<void>;
}

const HASHES = new Map<string, Hash>(Object.entries({ SHA1: sha1, SHA256: sha256, SHA384: sha384, SHA512: sha512 }));
const BLOCK = 16;
const SEGMENT = 4096;
const MOST_SPINS = 10_000_000;
const STANDARD_SPINS = 50_000;
const USES_AES = 0x20;
/** Each is hashed with the password for the key to one of these values. */
const PURPOSES = {
  encryptedVerifierHashInput: 'fea7d2763b4b9e79',
  encryptedVerifierHashValue: 'd7aa0f6d3061344e',
  encryptedKeyValue: '146e0be7abacd0d6',
};

const refuse = (): never =>
  fail('unsupported', 'The workbook is encrypted in a way that is unknown here. Save it without a password.');
const fromBase64 = (text: string): Uint8Array => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const counter = (number: number): Uint8Array => new Uint8Array(Uint32Array.of(number).buffer);
const startsWith = (bytes: Uint8Array, start: Uint8Array): boolean => start.every((byte, at) => bytes[at] === byte);

function fitted(bytes: Uint8Array, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, at) => bytes[at] ?? 0x36);
}

function mixIn(target: Uint8Array, from: number, mask: Uint8Array): void {
  for (let at = 0; at < mask.length; at++) target[from + at] ^= mask[at];
}

/** AES in CBC mode. The platform insists on padding, which Office leaves out, so a block of it is added. */
async function decryptCbc(secret: Uint8Array, iv: Uint8Array, given: Uint8Array): Promise<Uint8Array> {
  if (!crypto.subtle) fail('unsupported', 'A workbook with a password opens only on a page that is served by HTTPS.');
  const data = given.subarray(0, given.length - (given.length % BLOCK));
  const name = 'AES-CBC';
  const key = await crypto.subtle.importKey('raw', secret.slice(), name, false, ['encrypt', 'decrypt']);
  const padding = await crypto.subtle.encrypt({ name, iv: data.slice(-BLOCK) }, key, new Uint8Array());
  const padded = concatBytes(data, new Uint8Array(padding));
  return new Uint8Array(await crypto.subtle.decrypt({ name, iv: iv.slice(0, BLOCK) }, key, padded));
}

/** The same for data whose chain starts anew every `length` bytes. With a length of one block, that is ECB mode. */
async function decryptRuns(secret: Uint8Array, data: Uint8Array, length: number): Promise<Uint8Array> {
  const plain = await decryptCbc(secret, new Uint8Array(BLOCK), data);
  for (let at = length; at < plain.length; at += length) mixIn(plain, at, data.subarray(at - BLOCK, at));
  return plain;
}

async function stretch({ password, pause }: Locked, hash: Hash, salt: Uint8Array, spins: number): Promise<Uint8Array> {
  const units = Uint16Array.from(password.split(''), (unit) => unit.charCodeAt(0));
  let digest = hash(concatBytes(salt, new Uint8Array(units.buffer)));
  const input = new Uint8Array(4 + digest.length);
  const view = viewOf(input);
  for (let spin = 0; spin < spins; spin++) {
    view.setUint32(0, spin, true);
    input.set(digest, 4);
    digest = hash(input);
    if (spin % 1024 === 0) await pause();
  }
  return digest;
}

function cipherOf(node: XmlNode | undefined): { hash: Hash; salt: Uint8Array; keyBytes: number } {
  const { cipherAlgorithm, cipherChaining, hashAlgorithm = '', saltValue, keyBits } = node?.attributes ?? {};
  const hash = HASHES.get(hashAlgorithm.replace('-', ''));
  const isKnown = cipherAlgorithm === 'AES' && cipherChaining === 'ChainingModeCBC' && /^(128|192|256)$/.test(keyBits);
  return hash && isKnown ? { hash, salt: fromBase64(saltValue), keyBytes: Number(keyBits) / 8 } : refuse();
}

async function decryptAgile(locked: Locked): Promise<Uint8Array | undefined> {
  const xml = parseXml(new TextDecoder().decode(locked.info.subarray(8)));
  const lock = descendants(xml, 'encryptedKey').find(({ attributes }) => attributes.spinCount) ?? refuse();
  const [{ hash, salt, keyBytes }, data] = [cipherOf(lock), cipherOf(descendants(xml, 'keyData').at(0))];
  const spins = Number(lock.attributes.spinCount);
  const digest = await stretch(locked, hash, salt, spins <= MOST_SPINS ? spins : refuse());
  const [verifier, verifierHash, secret] = await Promise.all(
    Object.entries(PURPOSES).map(([name, purpose]) => {
      const key = fitted(hash(concatBytes(digest, hexToBytes(purpose))), keyBytes);
      return decryptCbc(key, fitted(salt, BLOCK), fromBase64(lock.attributes[name]));
    }),
  );
  if (!startsWith(verifierHash, hash(verifier.subarray(0, salt.length)))) return undefined;
  const plain = await decryptRuns(secret.subarray(0, data.keyBytes), locked.content, SEGMENT);
  for (let at = 0; at < plain.length; at += SEGMENT) {
    mixIn(plain, at, data.hash(concatBytes(data.salt, counter(at / SEGMENT))).subarray(0, BLOCK));
    await locked.pause();
  }
  return plain;
}

async function decryptStandard(locked: Locked): Promise<Uint8Array | undefined> {
  const view = viewOf(locked.info);
  if (!(view.getUint32(4, true) & USES_AES)) refuse();
  const check = locked.info.subarray(12 + view.getUint32(8, true));
  const [salt, verifier, verifierHash] = [check.subarray(4, 20), check.subarray(20, 36), check.subarray(40, 72)];
  const digest = sha1(concatBytes(await stretch(locked, sha1, salt, STANDARD_SPINS), counter(0)));
  const halves = [0x36, 0x5c].map((fill) => sha1(Uint8Array.from({ length: 64 }, (_, at) => fill ^ (digest[at] ?? 0))));
  const key = concatBytes(...halves).subarray(0, view.getUint32(28, true) / 8);
  const decrypt = (data: Uint8Array): Promise<Uint8Array> => decryptRuns(key, data, BLOCK);
  return startsWith(await decrypt(verifierHash), sha1(await decrypt(verifier))) ? decrypt(locked.content) : undefined;
}

/** The package in the streams `EncryptionInfo` and `EncryptedPackage`. None if the password is wrong. */
export async function decryptPackage(locked: Locked): Promise<Uint8Array | undefined> {
  const minorVersion = viewOf(locked.info).getUint16(2, true);
  const decrypt = minorVersion === 4 ? decryptAgile : minorVersion === 2 ? decryptStandard : refuse();
  const plain = await decrypt({ ...locked, content: locked.content.subarray(8) });
  return plain?.subarray(0, viewOf(locked.content).getUint32(0, true));
}
