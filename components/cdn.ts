// The script tag's entry. Its controller downloads rare functions and analysis on demand, as the grid's own does.
export { createGridController } from '../src/controller/controller.js';
export * from './index.js';
