// What the classic script puts on its one global, `AgentSheet`. It can't import, so it carries the other page entries too.
export * from '../src/entries/files.js';
export * from '../src/entries/providers.js';
export * from '../src/entries/webmcp.js';
export * from './index.js';
