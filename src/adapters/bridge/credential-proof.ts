// Not crypto.subtle, which a page served over plain HTTP doesn't have.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';

/** All that a proof is tied to. With the port in it, a false bridge can't pass on the proofs of a real one. */
export interface Meeting {
  readonly client: string;
  readonly origin: string;
  readonly port: number;
  readonly pageNonce: string;
  readonly bridgeNonce: string;
}

type Side = 'bridge' | 'page';

export function randomHex(bytes = 32): string {
  return bytesToHex(randomBytes(bytes));
}

/** Shows that one side holds the token, without giving the token away. */
export function proofOf(side: Side, token: string, { client, origin, port, pageNonce, bridgeNonce }: Meeting): string {
  const statement = JSON.stringify([side, client, origin, port, pageNonce, bridgeNonce]);
  return bytesToHex(hmac(sha256, utf8ToBytes(token), utf8ToBytes(statement)));
}

export function isProof(given: string, side: Side, token: string, meeting: Meeting): boolean {
  const expected = proofOf(side, token, meeting);
  // Every character is compared, so the time taken tells nothing.
  let difference = given.length ^ expected.length;
  for (let at = 0; at < expected.length; at++) difference |= given.charCodeAt(at) ^ expected.charCodeAt(at);
  return difference === 0;
}
