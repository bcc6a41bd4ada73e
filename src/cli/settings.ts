import { homedir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_PORT, SHORTEST_TOKEN } from '../adapters/bridge/protocol.js';
import { fail } from '../base/failure.js';
import { quote } from '../values/names.js';

/** The settings that all commands share. */
export interface CliSettings {
  /** Where pages ask which bridges are running. */
  readonly port: number;
  readonly configDir: string;
  /** Allowed besides those on loopback. */
  readonly origins: readonly string[];
  /** Takes the place of pairing. */
  readonly token?: string;
}

export function toPort(text: string, option: string): number {
  const port = Number(text);
  if (/^\d+$/.test(text) && port >= 1 && port <= 65_535) return port;
  return fail('invalid_argument', `${option} takes a number from 1 to 65535, not ${quote(text)}.`);
}

function toOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.host.includes('*')) return url.origin;
  return fail(
    'invalid_argument',
    `--origin takes one site's address, such as https://example.com, not ${quote(text)}.`,
  );
}

/** An option wins over the environment. */
export function readSettings(options: { port?: string; 'config-dir'?: string; origin?: string[] }): CliSettings {
  const { AGENT_SHEET_PORT, AGENT_SHEET_CONFIG_DIR, AGENT_SHEET_TOKEN } = process.env;
  if (AGENT_SHEET_TOKEN && AGENT_SHEET_TOKEN.length < SHORTEST_TOKEN)
    fail('invalid_argument', `AGENT_SHEET_TOKEN needs at least ${SHORTEST_TOKEN} random characters.`);
  return {
    port: toPort(options.port ?? (AGENT_SHEET_PORT || String(DEFAULT_PORT)), '--port'),
    // Not XDG_CONFIG_HOME: MCP hosts pass on few variables, and would then use another folder than the shell does.
    configDir: options['config-dir'] ?? (AGENT_SHEET_CONFIG_DIR || join(homedir(), '.config', 'agent-sheet')),
    origins: (options.origin ?? []).map(toOrigin),
    token: AGENT_SHEET_TOKEN || undefined,
  };
}
