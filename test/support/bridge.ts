// The built `agent-sheet` command with a port and a config folder of its own, and the official MCP client to talk to it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { DIST } from './paths.js';

const COMMAND = join(DIST, 'cli.js');

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** What `check` gives, once that is truthy. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(25)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`This never became true: ${check}`);
}

/** One person's computer. `close` ends all that was started on it. */
export async function computer() {
  const [port, folder] = [await freePort(), await mkdtemp(join(tmpdir(), 'agent-sheet-'))];
  const configDir = join(folder, 'config');
  const env = { AGENT_SHEET_PORT: String(port), AGENT_SHEET_CONFIG_DIR: configDir };
  const stops: (() => unknown)[] = [];

  return {
    port,
    folder,
    configDir,

    /** Runs a command to its end. */
    run: (args: string[], more = {}) =>
      new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
        const child = execFile(
          process.execPath,
          [COMMAND, ...args],
          { env: { ...env, ...more } },
          (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
        );
        stops.push(() => child.kill());
      }),

    /** Starts `open` on a file. */
    async open(file: string) {
      const args = [COMMAND, 'open', file, '--no-browser', '--http-port', String(await freePort())];
      const child = spawn(process.execPath, args, { env });
      const stop = () => (child.kill() ? once(child, 'exit') : undefined);
      stops.push(stop);
      const [line] = await once(child.stdout, 'data');
      return { url: String(line).trim(), stop };
    },

    /** Starts `mcp` as a host does. */
    async host(name: string, { args = [] as string[], isModern = false, more = {} } = {}) {
      const client = new Client({ name, version: '1.0.0' }, isModern ? { versionNegotiation: { mode: 'auto' } } : {});
      const heard: string[] = [];
      for (const list of ['tools', 'resources'] as const)
        client.setNotificationHandler(`notifications/${list}/list_changed`, () => void heard.push(list));
      stops.push(() => client.close());
      await client.connect(
        new StdioClientTransport({
          command: process.execPath,
          args: [COMMAND, 'mcp', ...args],
          env: { ...env, ...more },
        }),
      );
      if (isModern) await client.listen({ toolsListChanged: true, resourcesListChanged: true });
      const call = async (tool: string, input = {}, options = {}) => {
        const { content } = await client.callTool({ name: tool, arguments: input }, options);
        return JSON.parse((content[0] as { text: string }).text);
      };
      const toolNames = async () => (await client.listTools()).tools.map((tool) => tool.name);
      return { client, call, toolNames, heard };
    },

    async close(): Promise<void> {
      await Promise.all(stops.map((stop) => stop()));
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
