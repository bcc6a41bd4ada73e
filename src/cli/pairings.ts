import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as v from 'valibot';
import { jsonReader } from '../adapters/bridge/protocol.js';
import { Records } from './record-folder.js';

const schema = v.object({
  version: v.literal(1),
  client: v.string(),
  origin: v.string(),
  token: v.string(),
  pairedAt: v.string(),
});

type Pairing = v.InferOutput<typeof schema>;

function fileOf(client: string, origin: string): string {
  return createHash('sha256')
    .update(JSON.stringify([client, origin]))
    .digest('hex')
    .slice(0, 32);
}

/** The credential of each client for each origin. Nothing is cached, so a revocation holds from the next call on. */
export class Pairings {
  readonly #records: Records<Pairing>;

  constructor(configDir: string) {
    this.#records = new Records(join(configDir, 'pairings'), jsonReader(schema));
  }

  all(): Pairing[] {
    return this.#records.all().sort((a, b) => a.client.localeCompare(b.client) || a.origin.localeCompare(b.origin));
  }

  tokenOf(client: string, origin: string): string | undefined {
    return this.#records.get(fileOf(client, origin))?.token;
  }

  save(client: string, origin: string, token: string): void {
    const pairedAt = new Date().toISOString();
    this.#records.set(fileOf(client, origin), { version: 1, client, origin, token, pairedAt });
  }

  revoke(client: string, origin: string): void {
    this.#records.delete(fileOf(client, origin));
  }

  watch(listener: () => void): void {
    this.#records.watch(listener);
  }
}
