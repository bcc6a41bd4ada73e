// The script tag's entry. Its controller and its loop download what they need on demand, as the elements' own do.
export { createLazyLoop as createAgentLoop } from '../src/agent/loop/create-lazy-loop.js';
export { createGridController } from '../src/controller/controller.js';
export * from './index.js';
