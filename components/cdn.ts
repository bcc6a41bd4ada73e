// The script tag's entry. Its controller, loop and recipes download what they need on demand, as the elements' own do.
export { createLazyLoop as createAgentLoop } from '../src/agent/loop/create-lazy-loop.js';
export { makeRecipe, runRecipe } from '../src/agent/recipes/lazy-recipes.js';
export { createGridController } from '../src/controller/controller.js';
export * from './index.js';
