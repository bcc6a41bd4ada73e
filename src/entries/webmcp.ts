export { hasWebMcp, registerWebMcpTools, type WebMcpOptions } from '../adapters/webmcp.js';
