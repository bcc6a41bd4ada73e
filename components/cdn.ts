// The script tag's entry. It exports what index.ts does, but its controller, chat, loop and recipes load code on demand.
export { createLazyLoop as createAgentLoop } from '../src/agent/loop/create-lazy-loop.js';
export { makeRecipe, runRecipe } from '../src/agent/recipes/lazy-recipes.js';
export { createGridController } from '../src/controller/controller.js';
export * from '../src/entries/core.js';
export * from './agent-chat/element.js';
export * from './sheet-grid/index.js';
export { DEFAULT_STRINGS } from './sheet-grid/strings.js';
