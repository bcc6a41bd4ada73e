import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { McpServer } from '@modelcontextprotocol/server';
import { registerView, type GridAppOptions } from '../adapters/mcp-apps/server.js';

export type { GridAppData } from '../adapters/mcp-apps/data.js';
export type { GridAppOptions };

async function readViewScript(): Promise<string> {
  const path = join(dirname(fileURLToPath(import.meta.url)), 'pages', 'mcp-app.js.gz');
  return gunzipSync(await readFile(path)).toString();
}

/** Adds the grid to a server in Node as an MCP Apps view, with a tool that shows it, until the returned function is called. */
export function registerGridApp(server: McpServer, options: GridAppOptions = {}): () => void {
  return registerView(server, readViewScript, options);
}
