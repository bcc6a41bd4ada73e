import { FIRST_CELL } from './area-reference.js';
import { tokenize, type Token } from './tokenize.js';

function mayReadBeyondRow(token: Token): boolean {
  if (token.kind === 'function') return /^(?:indirect|offset|getpivotdata)$/i.test(token.name);
  if (token.kind === 'columns') return !token.reference.isThisRow || token.reference.sheet !== undefined;
  return token.kind === 'area' || (token.kind === 'name' && !/^(?:true|false)$/i.test(token.text));
}

/** The first part of a formula that may read outside the formula's own row. */
export function readBeyondRow(formula: string): Token | undefined {
  return tokenize(formula, FIRST_CELL).find(mayReadBeyondRow);
}
