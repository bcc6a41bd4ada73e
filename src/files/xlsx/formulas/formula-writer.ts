import { LIMITS } from '../../../base/limits.js';
import {
  definitionOf,
  schemaOf,
  tableMeant,
  type Home,
  type WorkbookSchema,
} from '../../../formula/evaluate/schema.js';
import { PAST_LAST_ROW, isFromFile, rowsThatFit } from '../../../formula/excel/refusals.js';
import { childrenOf, treeOf, type Node } from '../../../formula/syntax/parse.js';
import { FIRST_CELL, isOtherFile, positionOf, writeArea } from '../../../formula/syntax/area-reference.js';
import type { Anchor, AreaReference, Coordinate } from '../../../formula/syntax/area-reference.js';
import type { ColumnReference } from '../../../formula/syntax/column-reference.js';
import { tokenize, type Token } from '../../../formula/syntax/tokenize.js';
import { columnPositions, findSheet } from '../../../store/lookup.js';
import { tablesOf, type Table } from '../../../store/tables/table.js';
import type { CellFormula, NamedFormula, Workbook } from '../../../store/workbook.js';
import { foldCase } from '../../../values/compare.js';
import { ROW_COUNT } from '../excel.js';
import { needsArrayFlag, spillsPastLastRow } from './arrays.js';
import { TOO_LONG, equivalentOf } from './equivalents.js';
import { columnsInFile, optionalParameters, prefixerFor } from './spelling.js';

/** What things are called in the file that is being written. */
export interface FileNames {
  /** By id: the sheets whose own names Excel doesn't allow. */
  readonly sheets: ReadonlyMap<string, string>;
  /** By id: the tables that are written as Excel's own. References to any other become A1 references. */
  readonly tables: ReadonlyMap<string, { readonly name: string; readonly columnNames: readonly string[] }>;
}

/** A formula as a file holds it. */
export interface FileFormula {
  /** It works on arrays, which a file has to say. */
  readonly isArray: boolean;
  readonly namesOtherFile: boolean;
  /** Its text for a cell, with no equals sign. */
  textAt(cell: Anchor): string;
  /** In this cell Excel would give `#SPILL!`, unless the array has a fixed size. */
  overflowsAt(cell: Anchor): boolean;
  /** What Excel doesn't take in it, in a cell, if there is no equivalent. It must then stay out of the file. */
  refusedAt(cell: Anchor): string | undefined;
}

export interface FormulaOrigin extends Home, Omit<CellFormula, 'template'> {
  /** Where its A1 text is written. A template has none. */
  readonly anchor?: Anchor;
  /** For a rule, in which Excel takes no reference by column name. */
  readonly isByPosition?: boolean;
  /** For a name, whose references must all name their sheet. */
  readonly isQualified?: boolean;
}

type Piece = string | AreaReference;

const fixed = (index: number): Coordinate => ({ index, isAbsolute: true });
const THIS_ROW: Coordinate = { index: 0, isAbsolute: false };

/** The position of the last token of the operand that starts at `from`. */
function endOfOperand(tokens: readonly Token[], from: number): number {
  for (let at = from, depth = 0; at < tokens.length; at++) {
    const { text, kind } = tokens[at];
    depth += Number(text === '(') - Number(text === ')');
    if (depth === 0 && kind !== 'function' && kind !== 'space' && tokens[at + 1]?.text !== '#') return at;
  }
  return tokens.length - 1;
}

/** The position of the first token of the operand that ends at `to`. */
function startOfOperand(tokens: readonly Token[], to: number): number {
  let at = to;
  for (let depth = 0; at > 0; at--) {
    depth += Number(tokens[at].text === ')') - Number(tokens[at].text === '(');
    if (depth === 0 && tokens[at].kind !== 'space') break;
  }
  const before = tokens.slice(0, at).findLastIndex(({ kind }) => kind !== 'space');
  return tokens[before]?.kind === 'function' ? before : at;
}

/** Excel wants arguments that may be left out here. By function: how many, and what stands in for the last. */
const LEAST_ARGUMENTS = new Map<string, [count: number, filler: string]>([
  ...['TAKE', 'DROP', 'EXPAND', 'TEXTSPLIT'].map((name): [string, [number, string]] => [name, [2, ',']]),
  ['SEQUENCE', [1, '1']],
  ['ACCRINTM', [4, ',1000']],
]);

const nodesOf = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(nodesOf)];

/** A range that ends at Excel's last row, if it would go on past it. The sheet has nothing there. */
function cut(area: AreaReference, { row }: Anchor): AreaReference {
  const isPast = area.bottom && !area.isCell && positionOf(area.bottom, row) >= ROW_COUNT;
  return isPast ? { ...area, bottom: fixed(ROW_COUNT - 1) } : area;
}

/** Spells formulas for a file. */
export class FormulaWriter {
  readonly schema: WorkbookSchema;
  readonly #refusedNames = new Map<NamedFormula, string | undefined>();

  constructor(
    private readonly workbook: Workbook,
    private readonly names: FileNames,
  ) {
    this.schema = schemaOf(workbook);
  }

  /** Whether any sheet goes by another name in the file. */
  get renames(): boolean {
    return this.names.sheets.size > 0;
  }

  /** Whether the workbook defines a name, for the sheet at a position. */
  isDefined(name: string, sheet = 0): boolean {
    return definitionOf(this.workbook.names, name, this.workbook.sheets[sheet]?.id) !== undefined;
  }

  prepare(given: string, origin: FormulaOrigin): FileFormula {
    const isKept = isFromFile(origin);
    const { text, root, refused } = isKept
      ? {
          text: given,
          root: origin.isLegacy && origin.isVerbatim ? undefined : treeOf(given, origin.anchor),
          refused: undefined,
        }
      : equivalentOf(given, origin.anchor);
    const tokens = tokenize(text, origin.anchor);
    const optional = optionalParameters(root);
    const isArray = !origin.isLegacy && root !== undefined && needsArrayFlag(root);
    const prefixed = prefixerFor(root, (name) => this.isDefined(name, origin.sheet));
    const pieces = tokens.map((token, at): Piece[] => {
      if (token.kind === 'area') return [this.#area(token.reference, origin)];
      if (token.kind === 'columns')
        return [optional.get(token.start) ?? this.#columns(token.reference, token.text, origin)];
      // In a file, a space after a name intersects it with what follows.
      if (token.kind === 'space' && !isKept && tokens[at - 1]?.kind === 'function') return [];
      if (token.kind === 'error' && !isKept && token.text[0] === '#') return [token.text.toUpperCase()];
      const table = token.kind === 'name' && this.#isTable(token.name, origin);
      if (table) return [this.#columns({ sheet: token.name, columns: [], isThisRow: false }, token.text, origin)];
      return [origin.isVerbatim ? token.text : prefixed(token)];
    });
    tokens.forEach(({ text: symbol }, at) => {
      if (symbol === '#' && at > 0) {
        pieces[startOfOperand(tokens, at - 1)].unshift('_xlfn.ANCHORARRAY(');
        pieces[at] = [')'];
      }
      if (symbol === '=' && at === 0) pieces[at] = [];
    });
    // Without the array flag, every range is taken as if it had an @.
    tokens.forEach(({ text: symbol }, at) => {
      if (symbol === '@') pieces[at] = isArray ? ['_xlfn.SINGLE('] : [];
      if (symbol === '@' && isArray) pieces[endOfOperand(tokens, at + 1)].push(')');
    });
    const nodes = root && !isKept ? nodesOf(root) : [];
    for (const node of nodes) {
      const [count = 0, filler = ''] = (node.kind === 'call' && LEAST_ARGUMENTS.get(node.name.toUpperCase())) || [];
      const first = (): number => tokens.findIndex(({ start }) => start === node.at);
      if (childrenOf(node).length < count) pieces[endOfOperand(tokens, first())].unshift(filler);
    }
    const flat = pieces.flat();
    const textAt = (cell: Anchor): string => {
      let written = '';
      for (const piece of flat) written += typeof piece === 'string' ? piece : writeArea(cut(piece, cell), cell);
      return written;
    };
    const lastRow = root ? rowsThatFit(root).whenCut : Infinity;
    const always = refused ?? nodes.map((node) => this.#refusedInName(node, origin)).find(Boolean);
    const mayBeLong = !isKept && textAt(origin.anchor ?? FIRST_CELL).length > LIMITS.charactersInFormula / 8;
    return {
      isArray,
      namesOtherFile: tokens.some((token) =>
        isOtherFile(('reference' in token ? token.reference.sheet : 'name' in token ? token.sheet : '') ?? ''),
      ),
      textAt,
      overflowsAt: ({ row }) => !isKept && root !== undefined && spillsPastLastRow(root, row),
      refusedAt(cell) {
        if (cell.row > lastRow) return PAST_LAST_ROW;
        return always ?? (mayBeLong && textAt(cell).length > LIMITS.charactersInFormula ? TOO_LONG : undefined);
      },
    };
  }

  /** The file's text for A1 text that is written at `anchor`. */
  spell(text: string, origin: FormulaOrigin & { readonly anchor: Anchor }): string {
    return this.prepare(text, origin).textAt(origin.anchor);
  }

  /** A name that stays out of the file takes the formulas that use it along. */
  #refusedInName(node: Node, origin: FormulaOrigin): string | undefined {
    if (node.kind !== 'name' && node.kind !== 'call') return undefined;
    const { sheets, names } = this.workbook;
    const definition = definitionOf(
      names,
      node.name,
      (node.sheet ? findSheet(sheets, node.sheet) : sheets[origin.sheet])?.id,
    );
    if (!definition) return undefined;
    if (!this.#refusedNames.has(definition)) {
      // A name may use itself.
      this.#refusedNames.set(definition, undefined);
      const inFile = this.prepare(definition.formula, { sheet: origin.sheet, anchor: FIRST_CELL, isQualified: true });
      this.#refusedNames.set(definition, inFile.refusedAt(FIRST_CELL));
    }
    return this.#refusedNames.get(definition);
  }

  #isTable(name: string, { sheet }: FormulaOrigin): boolean {
    const isNamed = (table: { name?: string }): boolean => foldCase(table.name ?? '') === foldCase(name);
    return !this.isDefined(name, sheet) && this.workbook.sheets.some(({ tables }) => tables.some(isNamed));
  }

  #sheetName(sheet: number): string {
    const { id, name } = this.workbook.sheets[sheet];
    return this.names.sheets.get(id) ?? name;
  }

  #area(area: AreaReference, origin: FormulaOrigin): AreaReference {
    const rename = (name: string): string =>
      this.names.sheets.get(findSheet(this.workbook.sheets, name)?.id ?? '') ?? name;
    const own = origin.isQualified ? this.#sheetName(origin.sheet) : undefined;
    return {
      ...area,
      // Only a name can have `!A1`, for the sheet that uses it.
      sheet:
        area.sheet === undefined || (area.sheet === '' && !own) ? own : area.sheet.split(':').map(rename).join(':'),
      // A file has no `A2:A`.
      bottom: area.top && (area.bottom ?? fixed(ROW_COUNT - 1)),
    };
  }

  #columns(reference: ColumnReference, text: string, origin: FormulaOrigin): Piece {
    const meant = tableMeant(this.schema.sheets, reference, origin);
    const table = meant && tablesOf(this.workbook.sheets[meant.sheet]).find(({ id }) => id === meant.table?.id);
    if (!meant || !table) return isOtherFile(reference.sheet ?? '') ? text : '#REF!';
    const named = columnPositions(table.columns, reference.columns);
    if (named.includes(-1)) return '#REF!';
    const inFile = origin.isByPosition ? undefined : this.names.tables.get(table.id);
    const sheet = origin.isQualified || meant.sheet !== origin.sheet ? this.#sheetName(meant.sheet) : undefined;
    if (!inFile) return areaOfColumns(table, reference, named, sheet);
    const columns = named.map((at) => inFile.columnNames[at]);
    // Excel 2007 leaves a table's name out of the table's own formulas.
    const implied = isFromFile(origin) && origin.table?.id === table.id ? inFile.name : undefined;
    const isAsInFile =
      (reference.sheet ?? implied) === inFile.name &&
      columns.every((name, at) => name === reference.columns[at]) &&
      (!reference.isThisRow || /#this row/i.test(text));
    if (isAsInFile) return text;
    return columns.some((name) => name.trim() === '')
      ? areaOfColumns(table, reference, named, sheet)
      : columnsInFile({ ...reference, sheet: inFile.name, columns });
  }
}

function areaOfColumns(table: Table, reference: ColumnReference, named: readonly number[], sheet?: string): Piece {
  const { area, records } = table;
  const { isThisRow, sections = ['Data'] } = reference;
  const spans = {
    All: [area.top, area.bottom],
    Headers: [area.top, records.top],
    Data: [records.top, Math.max(records.top + 1, records.bottom)],
    Totals: [records.bottom, area.bottom],
  };
  const rows = sections.flatMap((section) => spans[section]);
  const [first, last] = [Math.min(...rows), Math.max(...rows) - 1];
  if (last < first) return '#REF!';
  const ends = named.length > 0 ? named.map((at) => area.left + at) : [area.left, area.right - 1];
  const [left, right] = [fixed(Math.min(...ends)), fixed(Math.max(...ends))];
  const [top, bottom] = isThisRow ? [THIS_ROW, THIS_ROW] : [fixed(first), fixed(last)];
  return { sheet, top, bottom, left, right, isCell: isThisRow && left.index === right.index };
}
