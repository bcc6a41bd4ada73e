import type { FormulaFunction } from './define.js';

/** The functions of lazy families that have arrived. It stands apart so that an eager function can call one of them. */
export const arrivedFunctions = new Map<string, FormulaFunction>();
