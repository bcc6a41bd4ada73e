// What shapes a tool's result for a model. It loads with the first call.

export { cutResult } from './cut-result.js';
export { outcomeOf } from './outcome.js';
