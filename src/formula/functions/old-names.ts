import { alias, type FormulaFunction } from './define.js';

/** A function, and the same under the name that it had before Excel 2010. */
export function withOldName(oldName: string, original: FormulaFunction): FormulaFunction[] {
  return [original, alias(oldName, original)];
}
