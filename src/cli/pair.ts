import { toClientName } from '../adapters/bridge/protocol.js';
import { fail } from '../base/failure.js';
import { quote } from '../values/names.js';
import { Bridge } from './bridge.js';
import { Pairings } from './pairings.js';
import type { CliSettings } from './settings.js';
import { table } from './text-table.js';

const WAIT_MS = 120_000;
/** Time for every open page to notice a new bridge, so that none is chosen merely for being first. */
const GATHERING_MS = 2500;

export function listPairings({ configDir }: CliSettings): string {
  const rows = new Pairings(configDir)
    .all()
    .map(({ client, origin, pairedAt }) => [client, origin, pairedAt.slice(0, 10)]);
  return rows.length > 0 ? table([['CLIENT', 'ORIGIN', 'PAIRED'], ...rows]) : 'No client is paired.';
}

/** Revokes a client on the given origins, or on all. */
export function revokePairings({ configDir, origins }: CliSettings, name: string): string {
  const pairings = new Pairings(configDir);
  const revoked = pairings
    .all()
    .filter(
      ({ client, origin }) => client === toClientName(name) && (origins.length === 0 || origins.includes(origin)),
    );
  if (revoked.length === 0) fail('not_found', `${quote(name)} isn't paired. "agent-sheet pair --list" shows who is.`);
  for (const { client, origin } of revoked) pairings.revoke(client, origin);
  return revoked.map(({ client, origin }) => `Revoked ${quote(client)} on ${origin}.`).join('\n');
}

/** Pairs a client ahead of its first call, or replaces its credential. */
export async function pairClient(settings: CliSettings, name: string, session?: string): Promise<string> {
  const client = toClientName(name);
  const bridge = await Bridge.start({ ...settings, token: undefined });
  bridge.identify(client);
  console.error(`Click "Connect an agent" in the grid, then allow ${quote(client)}.`);
  if (session === undefined) await bridge.changes.until(() => bridge.pages.length > 1, GATHERING_MS);
  const page = await bridge.choose(session, WAIT_MS);
  await bridge.admit(page, WAIT_MS, { renewed: true });
  return `Paired ${quote(client)} with ${page.origin}.`;
}
