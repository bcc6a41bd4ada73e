import type { StoredRow } from '../../store/rows/slots.js';
import type { CellFormula } from '../../store/workbook.js';
import { FIRST_CELL, writeArea, type Anchor, type AreaReference } from './area-reference.js';
import { rewriteTokens, tokenize, type Token } from './tokenize.js';

/** The tokens as A1 text for a formula at `anchor`, or without one as a template. */
export function withAreasWritten(tokens: readonly Token[], anchor?: Anchor): string {
  return rewriteTokens(tokens, (token) => (token.kind === 'area' ? writeArea(token.reference, anchor) : undefined));
}

/** A template as the text that all its cells share, and between that the references that differ from cell to cell. */
type Pieces = (string | AreaReference)[];

const templatePieces = new WeakMap<CellFormula, Pieces>();

const isFixed = ({ top, left, bottom, right }: AreaReference): boolean =>
  [top, left, bottom, right].every((coordinate) => coordinate?.isAbsolute ?? true);

function piecesOf(template: string): Pieces {
  const pieces: Pieces = [];
  let shared = '';
  for (const token of tokenize(template)) {
    if (token.kind !== 'area' || isFixed(token.reference)) {
      shared += withAreasWritten([token], FIRST_CELL);
    } else {
      pieces.push(shared, token.reference);
      shared = '';
    }
  }
  return [...pieces, shared];
}

/** The A1 text of the formula in a cell, such as `=A1*2`. */
export function formulaText(formula: CellFormula, row: StoredRow, column: number): string {
  let pieces = templatePieces.get(formula);
  if (!pieces) templatePieces.set(formula, (pieces = piecesOf(formula.template)));
  let text = '';
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    text += typeof piece === 'string' ? piece : writeArea(piece, { row, column });
  }
  return text;
}
