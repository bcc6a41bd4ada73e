// The script of the MCP Apps view: a grid whose tools the host can call.
import { App, type McpUiHostContext } from '@modelcontextprotocol/ext-apps';
import type { CallToolResult, ListToolsResult } from '@modelcontextprotocol/server';
import { DATA_KEY, DATA_TOOL_META, type GridAppData } from '../../src/adapters/mcp-apps/data.js';
import { callMcpTool, toMcpResult, toMcpTools } from '../../src/adapters/mcp.js';
import { watchTools } from '../../src/adapters/offered-tools.js';
import { VERSION } from '../../src/adapters/version.js';
import { messageOf } from '../../src/agent/loop/chat-error.js';
import type { GridController } from '../../src/controller/types.js';
import { createGridController } from '../../src/entries/core.js';
import { toOpError } from '../../src/base/failure.js';
import { SheetGrid } from '../sheet-grid/index.js';
import { keepHostInformed, restoreWork, sendDownload } from './host.js';

const AGENT = { name: 'Assistant' };
const app = new App({ name: 'agent-sheet', version: VERSION }, { tools: { listChanged: true } });
const grid = new SheetGrid();
const notice = Object.assign(document.createElement('p'), { role: 'status', textContent: 'Loading…' });
let shown: GridController | undefined;
let toolInput: Record<string, unknown> | undefined;
let isStarted = false;

function report(error: unknown): void {
  notice.textContent = toOpError(error).message;
}

function followTheme({ theme }: McpUiHostContext = {}): void {
  if (theme) document.documentElement.style.colorScheme = grid.theme = theme;
}

async function show(data: GridAppData): Promise<void> {
  const controller = createGridController(data);
  await restoreWork(app, controller);
  grid.controller = shown = controller;
  notice.textContent = '';
  document.body.append(grid);
  watchTools(controller, AGENT, () => void app.sendToolListChanged().catch(report));
  keepHostInformed(app, controller, (problem) => (notice.textContent = problem));
}

/** Some hosts drop `_meta` on the way to the view, which then asks its server. */
async function dataOf({ _meta, isError, content }: CallToolResult): Promise<GridAppData> {
  if (isError) throw new Error(textIn(content));
  if (_meta?.[DATA_KEY]) return _meta[DATA_KEY];
  const name = decodeURIComponent(
    document.querySelector<HTMLMetaElement>(`meta[name="${DATA_TOOL_META}"]`)?.content ?? '',
  );
  const answer = await app.callServerTool({ name, arguments: toolInput });
  if (answer.isError) throw new Error(textIn(answer.content));
  return JSON.parse(textIn(answer.content)) as GridAppData;
}

function textIn(content: CallToolResult['content']): string {
  return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join(' ');
}

app.addEventListener('toolinput', (input) => (toolInput = input.arguments));
// One view is one workbook, so a result that is sent again doesn't wipe out the work in it.
app.addEventListener('toolresult', (result) => {
  if (isStarted) return;
  isStarted = true;
  dataOf(result)
    .then(show, (error: unknown) => {
      isStarted = false;
      notice.textContent = messageOf(error);
    })
    .catch(report);
});
app.addEventListener('toolcancelled', () => isStarted || (notice.textContent = 'Cancelled.'));
app.addEventListener('hostcontextchanged', followTheme);
app.onlisttools = async () => ({ tools: shown ? toMcpTools(shown, AGENT) : [] }) as unknown as ListToolsResult;
app.oncalltool = async (call, { mcpReq }) =>
  shown
    ? callMcpTool(shown, call, { ...AGENT, signal: mcpReq.signal })
    : toMcpResult({ ok: false, code: 'conflict', message: "The grid's data hasn't arrived. Call again in a moment." });
grid.addEventListener('grid-download', (event) => {
  if (!app.getHostCapabilities()?.downloadFile) return;
  event.preventDefault();
  sendDownload(app, event.detail.file, event.detail.name).catch(report);
});

notice.style.cssText = 'margin: 0; font: 13px/2 system-ui';
document.body.append(notice);
app.connect().then(() => followTheme(app.getHostContext()), report);
