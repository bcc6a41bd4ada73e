export { runFind } from './analysis/find-matches.js';
export { runListValues } from './analysis/value-list.js';
