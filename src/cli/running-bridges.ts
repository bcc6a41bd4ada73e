import { uptime } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { jsonReader } from '../adapters/bridge/protocol.js';
import { hasCode, Records } from './record-folder.js';

const schema = v.object({
  version: v.literal(1),
  pid: v.number(),
  startedAt: v.number(),
  port: v.number(),
  /** The well-known port that pages ask on, and whether this bridge is the one listening there. */
  directory: v.object({ port: v.number(), isHeld: v.boolean() }),
  origins: v.array(v.string()),
  client: v.optional(v.string()),
  sessions: v.array(
    v.object({ session: v.string(), origin: v.string(), paired: v.boolean(), title: v.optional(v.string()) }),
  ),
});

export type RunningBridge = v.InferOutput<typeof schema>;
export type SessionInfo = RunningBridge['sessions'][number];

function isAlive({ pid, startedAt }: RunningBridge): boolean {
  // After a restart of the computer, the number may belong to another program.
  if (startedAt < Date.now() - uptime() * 1000 - 60_000) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !hasCode(error, 'ESRCH');
  }
}

/** This user's running bridges, each of which keeps its own record up to date. */
export class RunningBridges {
  readonly #records: Records<RunningBridge>;
  readonly #startedAt = Date.now();

  constructor(configDir: string) {
    this.#records = new Records(join(configDir, 'running'), jsonReader(schema));
  }

  all(): RunningBridge[] {
    return this.#records.all().filter((bridge) => isAlive(bridge) || this.#records.delete(String(bridge.pid)));
  }

  announce(own: Omit<RunningBridge, 'version' | 'pid' | 'startedAt'>): void {
    this.#records.set(String(process.pid), { version: 1, pid: process.pid, startedAt: this.#startedAt, ...own });
  }

  withdraw(): void {
    this.#records.delete(String(process.pid));
  }
}
