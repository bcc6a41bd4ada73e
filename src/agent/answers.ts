// What shapes a tool's result for a model, and logs the call. It loads with the first call.

export { cutResult } from './cut-result.js';
export { outcomeOf } from './outcome.js';
export { CallWatcher } from './recipes/call-watcher.js';
