import type { McpServer, StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import type { InputSchema } from '../agent/json-schema.js';
import type { ToolAnnotations } from '../agent/annotations.js';
import { Toolbox, type GridTool, type ToolOptions } from '../agent/tools.js';
import type { CallOptions } from '../controller/pipeline/caller.js';
import type { GridController } from '../controller/types.js';
import type { OpResult } from '../base/failure.js';
import { splitImage } from '../base/media.js';
import { callTool, offeredTools, watchTools } from './offered-tools.js';

export interface McpTool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly inputSchema: InputSchema;
  readonly annotations: Omit<ToolAnnotations, 'untrustedContentHint'>;
}

/** The guide to one tool. */
export interface McpResource {
  readonly uri: string;
  readonly name: string;
  readonly description: string;
  readonly mimeType: 'text/markdown';
  readonly text: string;
}

export type McpResult = {
  content: [{ type: 'text'; text: string }, ...{ type: 'image'; data: string; mimeType: string }[]];
  isError: boolean;
};

/** MCP's results can hold pictures. */
const overMcp = (options?: ToolOptions): ToolOptions => ({ vision: true, ...options });

export function toMcpTool({ name, description, input_schema, annotations: all }: GridTool): McpTool {
  const { untrustedContentHint: _, ...annotations } = all;
  return { name, title: annotations.title, description, inputSchema: input_schema, annotations };
}

/** The answer to `tools/list`. */
export function toMcpTools(controller: GridController, options?: ToolOptions): McpTool[] {
  return offeredTools(controller, overMcp(options)).map(toMcpTool);
}

/** A guide for every allowed operation, those that only `grid_execute` reaches too. */
export function toMcpResources(controller: GridController, options: ToolOptions = {}): McpResource[] {
  const box = new Toolbox(controller, overMcp(options));
  return box.operations.map((operation) => {
    const { name, description, input_schema, annotations } = box.toolFor(operation, 'full');
    const text = [`# ${name}`, description, operation.guide, `\`\`\`json\n${JSON.stringify(input_schema)}\n\`\`\``]
      .filter(Boolean)
      .join('\n\n');
    return {
      uri: `agent-sheet://guides/${name}`,
      name,
      description: `Guide: ${annotations.title}`,
      mimeType: 'text/markdown',
      text,
    };
  });
}

export function toMcpResult(result: OpResult): McpResult {
  const [rest, image] = splitImage(result);
  const images = image ? [{ type: 'image', data: image.data, mimeType: image.mediaType } as const] : [];
  return { content: [{ type: 'text', text: JSON.stringify(rest) }, ...images], isError: !result.ok };
}

/** The answer to `tools/call`. */
export async function callMcpTool(
  controller: GridController,
  call: { name: string; arguments?: unknown },
  options: ToolOptions & Pick<CallOptions, 'signal'> = {},
): Promise<McpResult> {
  return toMcpResult(
    await callTool(offeredTools(controller, overMcp(options)), call.name, call.arguments, { signal: options.signal }),
  );
}

/** A schema that the SDK shows and doesn't enforce. The grid checks input itself, and corrects small mistakes that the SDK would refuse. */
export function unenforced(schema: InputSchema): StandardSchemaWithJSON {
  const toJson = (): Record<string, unknown> => ({ ...schema });
  return {
    '~standard': {
      version: 1,
      vendor: 'agent-sheet',
      validate: (value) => ({ value }),
      jsonSchema: { input: toJson, output: toJson },
    },
  };
}

/**
 * Puts a grid's tools and guides on a host's own server, until the returned function is called. When the policy
 * changes them, clients are told that the lists have changed.
 */
export function registerMcpTools(server: McpServer, controller: GridController, options: ToolOptions = {}): () => void {
  let registered: { remove(): void }[] = [];
  const removeAll = (): void => registered.splice(0).forEach((item) => item.remove());
  const stopWatching = watchTools(controller, overMcp(options), (tools) => {
    removeAll();
    registered = [
      ...tools.map((tool) => {
        const { name, inputSchema, ...described } = toMcpTool(tool);
        return server.registerTool(
          name,
          { ...described, inputSchema: unenforced(inputSchema) },
          async (input, { mcpReq }) => toMcpResult(await tool.execute(input, { signal: mcpReq.signal })),
        );
      }),
      ...toMcpResources(controller, options).map(({ name, uri, description, mimeType, text }) =>
        server.registerResource(name, uri, { description, mimeType }, () => ({ contents: [{ uri, mimeType, text }] })),
      ),
    ];
  });
  return () => {
    stopWatching();
    removeAll();
  };
}
