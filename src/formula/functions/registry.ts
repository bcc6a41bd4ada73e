import type { FormulaFunction } from './define.js';

/** The functions of lazy families that have loaded. It stands apart so that an eager function can call one of them. */
export const loadedFunctions = new Map<string, FormulaFunction>();
