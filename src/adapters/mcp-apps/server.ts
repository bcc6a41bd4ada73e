import {
  getUiCapability,
  registerAppResource,
  registerAppTool,
  RESOURCE_MIME_TYPE,
} from '@modelcontextprotocol/ext-apps/server';
import { CLIENT_CAPABILITIES_META_KEY, type ClientCapabilities, type McpServer } from '@modelcontextprotocol/server';
import type { InputSchema } from '../../agent/json-schema.js';
import { createGridController } from '../../controller/controller.js';
import { fail, toOpError } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { quote } from '../../values/names.js';
import { toMcpResult, unenforced } from '../mcp.js';
import { DATA_KEY, DATA_TOOL_META, type GridAppData } from './data.js';

export interface GridAppOptions {
  /** The tool that shows the grid. The default is `show_grid`. */
  readonly name?: string;
  readonly description?: string;
  /** What the model is told to pass to `load`. It isn't enforced. */
  readonly inputSchema?: InputSchema;
  /** Gives the data and the policy. Without it, the model passes the rows itself. */
  load?(input: Record<string, unknown>): GridAppData | Promise<GridAppData>;
}

const NO_INPUT: InputSchema = { type: 'object', properties: {} };
const ROWS_INPUT: InputSchema = {
  type: 'object',
  properties: { rows: { type: 'array', items: { type: 'object' }, description: 'One object a row, keyed by column.' } },
  required: ['rows'],
};

/** Takes the rows and nothing else, so that a model can't set the policy. */
function rowsOf({ rows }: Record<string, unknown>): GridAppData {
  return Array.isArray(rows) ? { rows } : fail('invalid_argument', 'Pass rows: a list with one object for each row.');
}

/** JSON would drop a validator or `authorize` without a word. */
function toJson(data: GridAppData): string {
  return JSON.stringify(data, (key, value: unknown) =>
    typeof value === 'function'
      ? fail('unsupported', `${quote(key)} is a function, and can't be sent to a view.`)
      : value,
  );
}

function pageWith(script: string, dataTool: string): string {
  // Either of these would change where the HTML parser thinks that the script ends.
  const inline = script.replace(/<(?=\/script|!--)/gi, '\\x3C');
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="${DATA_TOOL_META}" content="${encodeURIComponent(dataTool)}"><title>Spreadsheet</title><body style="margin:0"><script>${inline}</script></html>`;
}

/** Puts the view and the tool that shows it on a server, until the returned function is called. */
export function registerView(server: McpServer, script: () => Promise<string>, options: GridAppOptions): () => void {
  const { name = 'show_grid', load = rowsOf, inputSchema = options.load ? NO_INPUT : ROWS_INPUT } = options;
  const { description = 'Show a spreadsheet that the person can edit. It brings grid_ tools of its own.' } = options;
  const uri = `ui://agent-sheet/${name}.html`;
  const dataTool = `${name}_data`;
  const dataFor = async (input: unknown): Promise<GridAppData> => {
    const data = await load((input ?? {}) as Record<string, unknown>);
    checkLimit('bytesInBridgeCall', new TextEncoder().encode(toJson(data)).length, 'Show fewer rows.');
    return data;
  };
  const resource = registerAppResource(server, name, uri, { description }, async () => ({
    contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, text: pageWith(await script(), dataTool) }],
  }));
  const tool = registerAppTool(
    server,
    name,
    {
      description,
      inputSchema: unenforced(inputSchema),
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: uri } },
    },
    async (input) => {
      try {
        const data = await dataFor(input);
        const summary = createGridController(data).as({ kind: 'agent' }).getWorkbook();
        return { ...toMcpResult(summary), _meta: { [DATA_KEY]: data } };
      } catch (thrown) {
        return toMcpResult(toOpError(thrown));
      }
    },
  );
  const viewsTool = registerAppTool(
    server,
    dataTool,
    {
      description: `Gives the view of ${name} its data. Only that view calls it.`,
      inputSchema: unenforced(inputSchema),
      annotations: { readOnlyHint: true },
      _meta: { ui: { visibility: ['app'] } },
    },
    async (input, { mcpReq }) => {
      try {
        const declared = (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[
          CLIENT_CAPABILITIES_META_KEY
        ];
        // A host without views ignores `visibility`, and would hand private columns to its model.
        if (!getUiCapability(declared ?? server.server.getClientCapabilities()))
          fail('denied', "This tool is only for a view, and the host hasn't said that it shows views.");
        return { content: [{ type: 'text', text: toJson(await dataFor(input)) }] };
      } catch (thrown) {
        return toMcpResult(toOpError(thrown));
      }
    },
  );
  return () => [tool, viewsTool, resource].forEach((item) => item.remove());
}
