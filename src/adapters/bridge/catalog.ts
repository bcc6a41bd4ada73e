import { Toolbox, type GridTool } from '../../agent/tools.js';
import type { GridController } from '../../controller/types.js';
import { toMcpResources, toMcpTool } from '../mcp.js';
import { offeredTools } from '../offered-tools.js';
import type { Catalog } from './protocol.js';

/** The compact tools, and the page's own operations and its screenshot, whether or not the byte budget has room for them. */
export function bridgedTools(controller: GridController, name?: string): GridTool[] {
  const compact = offeredTools(controller, { name, vision: true });
  const box = new Toolbox(controller, { name, checkTouchedCells: true, vision: true });
  const pages = box.operations
    .filter(({ isHosts, needs }) => isHosts || needs === 'screenshot')
    .map((operation) => box.toolFor(operation, 'brief'));
  return [...compact, ...pages.filter((tool) => !compact.some((listed) => listed.name === tool.name))];
}

export function catalogOf(controller: GridController, name?: string): Catalog {
  const tools = bridgedTools(controller, name).map(toMcpTool);
  return {
    tools: tools.map((tool) => ({ ...tool, inputSchema: { ...tool.inputSchema } })),
    guides: toMcpResources(controller, { name }),
  };
}
