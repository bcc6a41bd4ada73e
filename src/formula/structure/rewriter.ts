import type { CellFormula } from '../../store/workbook.js';
import {
  FIRST_CELL,
  writeArea,
  writeSheetName,
  type AreaReference,
  type Coordinate,
} from '../syntax/area-reference.js';
import { writeColumns } from '../syntax/column-reference.js';
import { tokenize, type Token } from '../syntax/tokenize.js';
import { rowsToEdge } from './cell-move.js';
import { followArea, rowsFollowedAlike, type Origins } from './follow-area.js';
import { edgesOfTable, followColumns, wholeTable } from './follow-columns.js';
import type { Holder, Relayout } from './relayout.js';

const GONE_TEXT = '#REF!';
const A1_ORIGINS: Origins = { from: FIRST_CELL, to: FIRST_CELL };

const isSameCoordinate = (a?: Coordinate, b?: Coordinate): boolean => a?.index === b?.index;

function isSameArea(a: AreaReference, b: AreaReference): boolean {
  return (
    a.sheet === b.sheet &&
    isSameCoordinate(a.top, b.top) &&
    isSameCoordinate(a.bottom, b.bottom) &&
    isSameCoordinate(a.left, b.left) &&
    isSameCoordinate(a.right, b.right)
  );
}

/** A formula as its references, and the text between them. */
function piecesOf(tokens: readonly Token[]): (Token | string)[] {
  const pieces: (Token | string)[] = [''];
  for (const token of tokens) {
    const isReference = token.kind === 'area' || token.kind === 'columns' || token.kind === 'name' || 'sheet' in token;
    if (isReference) pieces.push(token, '');
    else pieces.push(`${pieces.pop() as string}${token.text}`);
  }
  return pieces;
}

/** A formula's new text, and for how many cells from the holder's down it holds if they share the formula. */
interface Rewritten {
  text: string;
  rowCount: number;
}

/** Rewrites one formula's text for other layouts. */
class Rewriter {
  readonly #pieces: readonly (Token | string)[];
  readonly #isTemplate: boolean;

  constructor(text: string, notation: 'A1' | 'template') {
    this.#isTemplate = notation === 'template';
    this.#pieces = piecesOf(tokenize(text, this.#isTemplate ? undefined : FIRST_CELL));
  }

  rewrite(relayout: Relayout, holder: Holder): Rewritten {
    const rewritten = { text: '', rowCount: Infinity };
    for (const piece of this.#pieces) {
      const text = typeof piece === 'string' ? piece : this.#follow(piece, relayout, holder, rewritten);
      rewritten.text += text;
    }
    return rewritten;
  }

  #follow(token: Token, relayout: Relayout, holder: Holder, rewritten: Rewritten): string {
    const origins = this.#isTemplate ? holder : A1_ORIGINS;
    const writeFollowed = (reference: AreaReference, written?: string): string => {
      if (this.#isTemplate)
        rewritten.rowCount = Math.min(rewritten.rowCount, rowsFollowedAlike(relayout, reference, holder));
      const area = followArea(relayout, reference, holder, origins);
      if (!area) return GONE_TEXT;
      return written && isSameArea(area, reference)
        ? written
        : writeArea(area, this.#isTemplate ? undefined : FIRST_CELL);
    };
    if (token.kind === 'area') return writeFollowed(token.reference, token.text);
    if ('sheet' in token && token.sheet !== undefined)
      return followSheetOfName(token.text, token.sheet, relayout, holder);
    const reference =
      token.kind === 'columns' ? token.reference : token.kind === 'name' && wholeTable(relayout.from, token.name);
    if (!reference) return token.text;
    // Which table a bare column name means depends on the table that the cell is in.
    const edges = holder.home.tables.flatMap(edgesOfTable);
    rewritten.rowCount = Math.min(rewritten.rowCount, rowsToEdge(edges, holder.from.row));
    const { columns, area } = followColumns(relayout, reference, holder, origins.from);
    if (!columns) return area ? writeFollowed(area) : GONE_TEXT;
    const text = writeColumns(columns);
    if (text === writeColumns(reference)) return token.text;
    return token.kind === 'name' && !text.startsWith("'") ? text.slice(0, -'[]'.length) : text;
  }
}

/** A name follows the sheet that it is written with, as in `Inputs!Rate`. So does `Inputs!#REF!`. */
function followSheetOfName(text: string, written: string, relayout: Relayout, { home, newHome }: Holder): string {
  const sheets = relayout.sheetsOf(written, home);
  if (sheets.length !== 1) return text;
  const next = relayout.changeOf(sheets[0])?.next;
  if (!next) return GONE_TEXT;
  return relayout.prefixFor(next, written, newHome) === written
    ? text
    : writeSheetName(next.name) + text.slice(text.lastIndexOf('!', text.length - 2));
}

const rewriters = new WeakMap<CellFormula, Rewriter>();

/** Every change of structure goes through all formulas, so each is taken apart only once. */
export function rewriterOf(formula: CellFormula): Rewriter {
  let rewriter = rewriters.get(formula);
  if (!rewriter) rewriters.set(formula, (rewriter = new Rewriter(formula.template, 'template')));
  return rewriter;
}

/** A1 text, as a column, a name or an object holds it, for a new layout. */
export function rewriteText(relayout: Relayout, holder: Holder, text: string): string {
  return new Rewriter(text, 'A1').rewrite(relayout, holder).text;
}

export type FormulaRenewer = (formula: CellFormula, template: string) => CellFormula;

/** Makes the function that gives cell formulas their new templates, and equal ones the same object. */
export function formulaRenewer(): FormulaRenewer {
  const made = new Map<CellFormula, Map<string, CellFormula>>();
  return (formula, template) => {
    if (template === formula.template) return formula;
    let versions = made.get(formula);
    if (!versions) made.set(formula, (versions = new Map()));
    let renewed = versions.get(template);
    if (!renewed) versions.set(template, (renewed = { ...formula, template }));
    return renewed;
  };
}
