import type { StoredRow } from '../../store/slots.js';
import type { CellFormula } from '../../store/workbook.js';
import { writeArea, type Anchor } from './area-reference.js';
import { rewriteTokens, tokenize, type Token } from './tokenize.js';

/** The tokens as A1 text for a formula at `anchor`, or without one as a template. */
export function withAreasWritten(tokens: readonly Token[], anchor?: Anchor): string {
  return rewriteTokens(tokens, (token) => (token.kind === 'area' ? writeArea(token.reference, anchor) : undefined));
}

const templateTokens = new WeakMap<CellFormula, Token[]>();

/** The A1 text of the formula in a cell, such as `=A1*2`. */
export function formulaText(formula: CellFormula, row: StoredRow, column: number): string {
  if (formula.saved) return formula.template;
  let tokens = templateTokens.get(formula);
  if (!tokens) templateTokens.set(formula, (tokens = tokenize(formula.template)));
  return withAreasWritten(tokens, { row, column });
}
