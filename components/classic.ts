// What the classic script puts on its one global, `AgentSheet`. It can't import, so it carries the other page entries too.
// The page of `agent-sheet open` needs nearly all of it, so it runs this script too.
import './file-page/index.js';

export * from '../src/entries/files.js';
export * from '../src/entries/providers.js';
export * from '../src/entries/webmcp.js';
export * from './index.js';
