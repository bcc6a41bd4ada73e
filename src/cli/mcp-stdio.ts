// What the command's two MCP servers share.

import { ResourceNotFoundError, type Server, type Tool } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { Catalog } from '../adapters/bridge/protocol.js';
import { LIMITS } from '../base/limits.js';

/** A grid's tool with one more field, which says what it is to work on. */
export function withTextField(tool: Catalog['tools'][number], field: string): Tool {
  const { inputSchema } = tool;
  const properties = { ...(inputSchema.properties as object), [field]: { type: 'string' } };
  return { ...tool, inputSchema: { ...inputSchema, properties } };
}

export function serveGuides(server: Server, guides: () => Catalog['guides']): void {
  server.setRequestHandler('resources/list', () => ({ resources: guides().map(({ text: _, ...guide }) => guide) }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', ({ params: { uri } }) => {
    const guide = guides().find((candidate) => candidate.uri === uri);
    if (!guide) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, mimeType: guide.mimeType, text: guide.text }] };
  });
}

/** Speaks MCP on standard input and output, until the input ends. */
export async function serveOnStdio(createServer: () => Server): Promise<void> {
  // Room beyond the limit, so that a call that is too large gets an answer instead of ending the connection.
  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: 8 * LIMITS.bytesInBridgeCall,
  });
  serveStdio(createServer, { transport, onerror: ({ message }) => console.error(message) });
  await new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve).once('pause', resolve));
}
