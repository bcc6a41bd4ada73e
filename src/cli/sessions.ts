import { RunningBridges } from './running-bridges.js';
import type { CliSettings } from './settings.js';
import { table } from './text-table.js';

/** The grids that are connected to any running bridge, and the clients that may use each. */
export function listSessions({ configDir }: CliSettings): string {
  const bridges = new RunningBridges(configDir).all();
  if (bridges.length === 0) return 'No bridge is running. Start the app in which you set up "agent-sheet mcp".';
  const links = bridges.flatMap(({ client, sessions }) => sessions.map((info) => ({ client, ...info })));
  const rows = [...new Map(links.map(({ session, origin }) => [session, origin]))].map(([session, origin]) => {
    const paired = links.filter((link) => link.session === session && link.paired);
    const clients = [...new Set(paired.map(({ client }) => client))].sort().join(', ');
    return [session, origin, paired[0]?.title || '-', clients || '-'];
  });
  return rows.length > 0
    ? table([['SESSION', 'ORIGIN', 'TITLE', 'CLIENTS'], ...rows])
    : 'No grid is connected. Click "Connect an agent" in one.';
}
