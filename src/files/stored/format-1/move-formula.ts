// Rewrites a formula of format 1 so that it gives the same result once sheets have moved down under a header row.

import {
  EXCEL_ROWS,
  FIRST_CELL,
  areaAt,
  positionOf,
  writeArea,
  type AreaReference,
  type Coordinate,
} from '../../../formula/syntax/area-reference.js';
import { writeColumns, type ColumnReference } from '../../../formula/syntax/column-reference.js';
import { tokenize, type Token } from '../../../formula/syntax/tokenize.js';
import { textLiteral } from '../../../rules/literals.js';
import { functionOf, type OldBook } from './old-book.js';
import { hasTotalRow, type OldSheet } from './schema.js';

/** Where a formula is held. */
export interface Site {
  readonly book: OldBook;
  readonly headed: ReadonlySet<OldSheet>;
  readonly home: OldSheet;
  /** A cell holds a template. A formula over records is A1 text for the first of them, and a name's is for no cell. */
  readonly holder: 'cell' | 'records' | 'name';
  /** The row that it was in or, over records, the first. */
  readonly row: number;
}

export interface MovedFormula {
  readonly text: string;
  /** Nobody can tell from its text whether the result is the same. */
  readonly isUnsure: boolean;
}

type Argument = readonly Token[];

/** The arguments of the call whose function is the token at `start`, and the position after it. */
function callAt(tokens: readonly Token[], start: number): { args: Token[][]; end: number } | undefined {
  const args: Token[][] = [];
  for (let at = start + 1, depth = 0; at < tokens.length; at++) {
    const symbol = tokens[at].kind === 'symbol' ? tokens[at].text : '';
    if ((symbol === ')' || symbol === '}') && --depth === 0) return { args, end: at + 1 };
    if ((symbol === '(' && depth === 0) || (symbol === ',' && depth === 1)) args.push([]);
    else args.at(-1)?.push(tokens[at]);
    if (symbol === '(' || symbol === '{') depth++;
  }
  return undefined;
}

const bare = (arg: Argument = []): Token[] => arg.filter(({ kind }) => kind !== 'space');

function numberIn(arg: Argument | undefined): number | undefined {
  const text = bare(arg).reduce((all, token) => all + token.text, '');
  return /^(?:[-+]?\d+)?$/.test(text) ? Number(text) : undefined;
}

function textIn(arg: Argument | undefined): string | undefined {
  const [token, ...rest] = bare(arg);
  return token?.kind === 'text' && rest.length === 0 ? token.text.slice(1, -1).replaceAll('""', '"') : undefined;
}

/** Whether a criterion of COUNTIF counts blank cells. For `"<>"&B1` that depends on B1. */
function countsBlanks(criterion: Argument): boolean | undefined {
  const text = textIn(criterion);
  if (text !== undefined) return /^(?:=?|<>.+)$/s.test(text);
  return bare(criterion)[0]?.text.startsWith('"<>') ? undefined : false;
}

class Mover {
  isUnsure = false;
  /** The functions around the tokens at hand. */
  readonly #within: string[] = [];

  constructor(
    readonly site: Site,
    readonly formula: readonly Token[],
  ) {}

  text(tokens: readonly Token[]): string {
    let text = '';
    for (let at = 0; at < tokens.length;) {
      const token = tokens[at];
      const call = token.kind === 'function' ? callAt(tokens, at) : undefined;
      text += call ? this.#call(token, call.args) : this.#token(token);
      at = call?.end ?? at + 1;
    }
    return text;
  }

  /** How many rows the sheets that a prefix names have moved down. */
  #shiftOf(prefix: string | undefined): number {
    const { book, headed, home } = this.site;
    return Number(headed.has(book.sheetsOf(prefix, home)[0]));
  }

  #token(token: Token): string {
    if (token.kind === 'area') return this.#area(token.reference);
    if (token.kind === 'columns') return this.#columns(token.reference) ?? token.text;
    // Passed on by name, as in MAP(A1:A3, ROW), it has no call to correct.
    if (functionOf(token) === 'ROW' && !this.formula.some((other) => functionOf(other) === 'LET')) this.#doubt();
    return token.text;
  }

  #doubt(): void {
    this.isUnsure ||= this.site.headed.size > 0;
  }

  #area(reference: AreaReference): string {
    const { holder, row } = this.site;
    const { top, left, bottom, right } = reference;
    if ([top, bottom].some((end) => end && positionOf(end, row) < 0)) return '#REF!';
    const [shift, ownShift] = [this.#shiftOf(reference.sheet), holder === 'cell' ? this.#shiftOf(undefined) : 0];
    // A name's references were fixed however they were written, and are relative now unless they say otherwise.
    const fixed = (end?: Coordinate): Coordinate | undefined =>
      end && { ...end, isAbsolute: end.isAbsolute || holder === 'name' };
    const moved = (end?: Coordinate): Coordinate | undefined =>
      fixed(end && { ...end, index: end.index + shift - (end.isAbsolute ? 0 : ownShift) });
    const underHeader = shift > 0 ? { index: shift, isAbsolute: true } : undefined;
    return writeArea(
      { ...reference, top: moved(top) ?? underHeader, bottom: moved(bottom), left: fixed(left), right: fixed(right) },
      holder === 'cell' ? undefined : FIRST_CELL,
    );
  }

  /** A pivot's Total row was one of its records. */
  #columns(reference: ColumnReference): string | undefined {
    const [sheet] = this.site.book.sheetsOf(reference.sheet, this.site.home);
    const takesTotal = sheet && hasTotalRow(sheet) && !reference.isThisRow;
    return takesTotal ? writeColumns({ ...reference, sections: ['Data', 'Totals'] }) : undefined;
  }

  #call(token: Token, args: readonly Argument[]): string {
    const name = functionOf(token) ?? '';
    this.#within.push(name);
    const texts = args.map((arg) => this.text(arg));
    this.#within.pop();
    const call = (list = texts): string => `${token.text}(${list.join(',')})`;
    const plus = (amount: number): string => (amount === 0 ? call() : `(${call()}${amount > 0 ? '+' : ''}${amount})`);
    switch (name) {
      case 'ROW':
        return plus(-this.#shiftOfResult(args[0]));
      case 'CELL': {
        const kind = textIn(args[0])?.toLowerCase();
        if (kind === undefined) this.#doubt();
        if ((kind !== 'row' && kind !== 'address') || this.#shiftOfResult(args[1]) === 0) return call();
        if (kind === 'row') return plus(-1);
        return args[1] ? call([texts[0], `OFFSET(${texts[1]},-1,0)`]) : 'ADDRESS(ROW()-1,COLUMN())';
      }
      case 'ROWS':
        // In INDEX it stands for the last row that there is.
        return plus(this.#within.includes('INDEX') ? 0 : Math.min(1, this.#cellsLost(args[0])));
      case 'COUNTBLANK':
        return plus(this.#cellsLost(args[0]));
      case 'COUNTIF':
      case 'COUNTIFS': {
        const verdicts = args.filter((_, at) => at % 2 === 1).map(countsBlanks);
        const lost = verdicts.includes(false) ? 0 : this.#cellsLost(args[0]);
        if (lost > 0 && verdicts.includes(undefined)) this.#doubt();
        return plus(lost);
      }
      case 'OFFSET':
        if (this.#mayReachHeader(args)) this.#doubt();
        return call();
      case 'INDIRECT':
        this.#doubt();
        return call(args.length === 1 ? [this.#spelledArea(args[0]) ?? texts[0]] : texts);
      case 'FORMULATEXT':
        this.#doubt();
        return call();
      default:
        return call();
    }
  }

  /** How far the cells have moved that an argument gives. With none, those of the formula itself. */
  #shiftOfResult(arg: Argument = []): number {
    const { book, headed, home } = this.site;
    if (bare(arg).length === 0) return this.#shiftOf(undefined);
    // Its text still spells the same row numbers.
    if (functionOf(bare(arg)[0]) === 'INDIRECT') return 0;
    const named = book.referencesIn(arg, home);
    // With no reference of its own it is a variable, which may hold any of the formula's.
    const references = named.length > 0 ? named : book.referencesIn(this.formula, home);
    const shifts = references.flatMap(({ sheets }) => sheets.map((sheet) => Number(headed.has(sheet))));
    if (new Set(shifts).size > 1 || (named.length === 0 && this.site.holder === 'name')) this.#doubt();
    return shifts[0] ?? this.#shiftOf(undefined);
  }

  /** The area that an argument is, as it is written or through a name. */
  #areaIn(arg: Argument | undefined): { reference: AreaReference; row: number; sheet?: OldSheet } | undefined {
    const { book, home, row } = this.site;
    const [only, ...rest] = bare(arg);
    const definition = only && book.definitionOf(only)?.filter(({ text }) => text !== '=');
    const [token, ...more] = definition ? bare(definition) : [only];
    if (token?.kind !== 'area' || rest.length + more.length > 0) return undefined;
    const [sheet] = book.sheetsOf(token.reference.sheet, definition ? book.homeOfNames : home);
    return { reference: token.reference, row: definition ? 0 : row, sheet };
  }

  /** An open-ended area still ends in Excel's last row, so the header has cost it a row of blank cells. */
  #cellsLost(arg: Argument | undefined): number {
    const { reference, sheet } = this.#areaIn(arg) ?? {};
    if (!reference || reference.bottom || !sheet || !this.site.headed.has(sheet) || sheet.slots >= EXCEL_ROWS) return 0;
    return Math.abs((reference.right?.index ?? 0) - (reference.left?.index ?? 0)) + 1;
  }

  /** Above the first row there was #REF!, and now there is the header. */
  #mayReachHeader([from, down, , height]: readonly Argument[]): boolean {
    const [rows, rowCount] = [numberIn(down), numberIn(height)];
    if (this.#shiftOfResult(from) === 0) return false;
    if (rows === undefined || rowCount === undefined) return true;
    const { reference, row = 0 } = this.#areaIn(from) ?? {};
    const top = Math.min(
      ...[reference?.top, reference?.bottom ?? reference?.top].map((end) => (end ? positionOf(end, row) : 0)),
    );
    return top + rows + Math.min(0, rowCount + 1) < 0;
  }

  /** The text that INDIRECT is given, moved, if it is just a reference and it is the cells that are wanted. */
  #spelledArea(arg: Argument): string | undefined {
    const [token, ...rest] = tokenize(textIn(arg) ?? '', FIRST_CELL);
    const isPosition = this.#within.at(-1) === 'ROW' || this.#within.at(-1) === 'CELL';
    if (token?.kind !== 'area' || rest.length > 0 || isPosition || !areaAt(token.reference, FIRST_CELL))
      return undefined;
    const text = new Mover({ ...this.site, holder: 'records', row: 0 }, []).text([token]);
    return textLiteral(text);
  }
}

export function moveFormula(tokens: readonly Token[], site: Site): MovedFormula {
  const { book } = site;
  const mover = new Mover(site, tokens);
  const text = mover.text(tokens);
  const isUnsureName = (definition: Token[]): boolean => {
    const inName = new Mover({ ...site, home: book.homeOfNames, holder: 'name', row: 0 }, definition);
    return (inName.text(definition), inName.isUnsure);
  };
  return { text, isUnsure: mover.isUnsure || [...book.definitionsIn(tokens)].some(isUnsureName) };
}

/** The row from which on a cell's formula moves in the same way wherever it is, since it can't reach the sheet's top. */
export function steadyFromRow(tokens: readonly Token[]): number {
  const hasOffset = tokens.some((token) => functionOf(token) === 'OFFSET');
  const upward = (token: Token): number => {
    if (token.kind === 'number') return hasOffset ? Math.ceil(Number(token.text)) : 0;
    const ends = token.kind === 'area' ? [token.reference.top, token.reference.bottom] : [];
    return Math.max(0, ...ends.map((end) => (end && !end.isAbsolute ? -end.index : 0)));
  };
  return tokens.reduce((sum, token) => sum + upward(token), 0);
}
