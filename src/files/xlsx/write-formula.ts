import { Failure } from '../../base/failure.js';
import { isFunctionName, loadedFunction } from '../../formula/functions/loading.js';
import { writeArea, type Anchor, type AreaReference, type Coordinate } from '../../formula/syntax/area-reference.js';
import type { ColumnReference } from '../../formula/syntax/column-reference.js';
import { parse, type Node } from '../../formula/syntax/parse.js';
import { tokenize, type Token } from '../../formula/syntax/tokenize.js';
import { findColumn, findSheet } from '../../store/lookup.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import { LAST_ROW } from './excel.js';
import { GIVE_ARRAYS, SPELL_ADDRESSES, nameInFile } from './function-names.js';

/** A formula as a file holds it, where the header takes the first row. */
export interface FormulaOut {
  /** It works on arrays, which a file has to say or Excel takes one cell of each range. */
  readonly isArray: boolean;
  /** Its text for the cell at a stored position. */
  textAt(cell: Anchor): string;
}

export interface Home {
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  /** What each sheet is called in the file. */
  readonly nameOf: (sheet: Sheet) => string;
  /** For a defined name, whose references mean the same from any cell of any sheet. */
  readonly isFixed?: boolean;
}

const fixed = (index: number): Coordinate => ({ index, isAbsolute: true });
const THIS_ROW: Coordinate = { index: 0, isAbsolute: false };

function isMany(node: Node): boolean {
  if (node.kind === 'area') return !node.reference.isCell;
  if (node.kind === 'columns') return !node.reference.isThisRow || node.reference.columns.length !== 1;
  return (
    ['array', 'name', 'span', 'union', 'intersection'].includes(node.kind) ||
    (node.kind === 'unary' && node.operator === '#')
  );
}

/** Whether several values meet an operator or a parameter that takes one. */
function worksOnArrays(node: Node): boolean {
  if (node.kind === 'chain') return node.operands.some((operand) => isMany(operand) || worksOnArrays(operand));
  if (node.kind === 'unary') return node.operator !== '@' && (isMany(node.operand) || worksOnArrays(node.operand));
  if (node.kind !== 'call') return node.kind === 'invoke';
  const name = node.name.toUpperCase();
  const params = loadedFunction(name)?.params.filter(({ passing }) => passing !== 'frame') ?? [];
  const takesRange = (at: number): boolean => {
    const repeats = at >= params.length - 1 ? params.at(-1)?.repeats : undefined;
    const passing = (repeats ? repeats[(at - params.length + 1) % repeats.length] : params[at])?.passing;
    return passing !== undefined && passing !== 'scalar' && !/^(?:IFS?|IFERROR|IFNA|ROW|COLUMN)$/.test(name);
  };
  return GIVE_ARRAYS.has(name) || node.args.some((arg, at) => (isMany(arg) && !takesRange(at)) || worksOnArrays(arg));
}

function sheetPrefix(written: string | undefined, { workbook, sheet, nameOf, isFixed }: Home): string | undefined {
  if (written === undefined) return isFixed ? nameOf(sheet) : undefined;
  const rename = (name: string): string => nameOf(findSheet(workbook.sheets, name) ?? { ...sheet, id: '', name });
  return written.split(':').map(rename).join(':');
}

function areaInFile(area: AreaReference, home: Home): AreaReference {
  const pinned = (at: Coordinate | undefined): Coordinate | undefined => at && (home.isFixed ? fixed(at.index) : at);
  // A relative row moves down with the formula's own cell.
  const lowered = (row: Coordinate): Coordinate =>
    row.isAbsolute || home.isFixed ? fixed(Math.min(LAST_ROW, row.index + 1)) : row;
  const [top, bottom] = [lowered(area.top ?? fixed(0)), lowered(area.bottom ?? fixed(LAST_ROW))];
  return {
    sheet: sheetPrefix(area.sheet, home),
    top,
    bottom,
    left: pinned(area.left),
    right: pinned(area.right),
    isCell: area.isCell,
  };
}

function columnsInFile({ sheet: written, columns, isThisRow }: ColumnReference, home: Home): AreaReference | '#REF!' {
  const sheet = written === undefined ? home.sheet : findSheet(home.workbook.sheets, written);
  const named = columns.map(
    (name) => sheet?.columns.findIndex((column) => column === findColumn(sheet.columns, name)) ?? -1,
  );
  if (!sheet || named.includes(-1)) return '#REF!';
  const ends = named.length > 0 ? named : [0, Math.max(0, sheet.columns.length - 1)];
  const [left, right] = [fixed(Math.min(...ends)), fixed(Math.max(...ends))];
  const [top, bottom] = isThisRow ? [THIS_ROW, THIS_ROW] : [fixed(1), fixed(Math.max(1, sheet.order.count))];
  return { sheet: sheetPrefix(written, home), top, bottom, left, right, isCell: isThisRow && named.length === 1 };
}

/** The names that LET and LAMBDA introduce, in lower case. A file marks them wherever they are used. */
function variablesOf(node: Node): string[] {
  const children =
    'args' in node ? node.args : 'operands' in node ? node.operands : 'operand' in node ? [node.operand] : [];
  const name = node.kind === 'call' ? node.name.toUpperCase() : '';
  const own = children.slice(0, -1).filter((_, at) => name === 'LAMBDA' || (name === 'LET' && at % 2 === 0));
  return [
    ...own.flatMap((child) => (child.kind === 'name' ? [foldCase(child.name)] : [])),
    ...[...children, ...('callee' in node ? [node.callee] : [])].flatMap(variablesOf),
  ];
}

function piecesOf(tokens: readonly Token[], variables: readonly string[], home: Home): (string | AreaReference)[] {
  const closings: string[] = [];
  let closing = ')';
  return tokens.flatMap((token, at): (string | AreaReference)[] => {
    if (token.kind === 'area' || token.kind === 'columns') {
      const area = token.kind === 'area' ? areaInFile(token.reference, home) : columnsInFile(token.reference, home);
      return tokens[at + 1]?.text === '#' ? ['_xlfn.ANCHORARRAY(', area, ')'] : [area];
    }
    if (token.kind === 'name' || token.kind === 'function') {
      const name = token.name.toUpperCase();
      if (variables.includes(foldCase(name))) return [`_xlpm.${token.name}`];
      if (!isFunctionName(name) || name === 'TRUE' || name === 'FALSE') return [token.name];
      // A function that is passed as a value, as in BYROW(A1:C9, SUM), unless a defined name hides it.
      const isDefined = home.workbook.names.some((defined) => foldCase(defined.name) === foldCase(name));
      if (token.kind === 'name') return [isDefined ? token.name : `_xleta.${name}`];
      if (name === 'ROW') closing = ')-1)';
      return [name === 'ROW' ? '(ROW' : nameInFile(name)];
    }
    if (token.text === '(') [closings[closings.length], closing] = [closing, ')'];
    if (token.text === ')') return [closings.pop() ?? ')'];
    return token.text === '#' || token.text === '@' || (at === 0 && token.text === '=') ? [] : [token.text];
  });
}

/** Prepares A1 text written at `anchor`, or a template. Gives nothing if a file can't hold the formula's meaning. */
export function formulaOut(text: string, anchor: Anchor | undefined, home: Home): FormulaOut | undefined {
  let root: Node;
  try {
    root = parse(text, anchor);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
  const tokens = tokenize(text, anchor);
  const isArray = worksOnArrays(root) || isMany(root);
  if (
    tokens.some(
      (token) =>
        (token.kind === 'function' && SPELL_ADDRESSES.has(token.name.toUpperCase())) || (isArray && token.text === '@'),
    )
  ) {
    return undefined;
  }
  const pieces = piecesOf(tokens, variablesOf(root), home);
  return {
    isArray,
    textAt({ row, column }) {
      const cell = { row: row + 1, column: anchor?.column ?? column };
      return pieces.map((piece) => (typeof piece === 'string' ? piece : writeArea(piece, cell))).join('');
    },
  };
}
