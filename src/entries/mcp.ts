export {
  callMcpTool,
  registerMcpTools,
  toMcpResources,
  toMcpTools,
  type McpResource,
  type McpResult,
  type McpTool,
} from '../adapters/mcp.js';
