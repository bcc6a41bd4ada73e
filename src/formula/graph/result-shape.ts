// How large a formula's result may be, told from its text alone. Its real size may be a secret.

import { findColumn } from '../../store/lookup.js';
import { foldCase } from '../../values/compare.js';
import { paramsFor } from '../evaluate/call.js';
import type { FormulaSource } from '../evaluate/program.js';
import { definitionOf, tableMeant, type WorkbookSchema } from '../evaluate/schema.js';
import { loadedFunction } from '../functions/loading.js';
import { FIRST_CELL, positionOf } from '../syntax/area-reference.js';
import { parse, type Node, type NodeOf } from '../syntax/parse.js';
import type { Run } from './runs.js';

export interface Shape {
  readonly isTall: boolean;
  /** Infinity if it can't be told. */
  readonly width: number;
}

const ONE_VALUE: Shape = { isTall: false, width: 1 };
const COLUMN: Shape = { isTall: true, width: 1 };
const ANY: Shape = { isTall: true, width: Infinity };

const largest = (shapes: readonly Shape[]): Shape => ({
  isTall: shapes.some(({ isTall }) => isTall),
  width: shapes.reduce((most, { width }) => Math.max(most, width), 1),
});

const tall = ({ width }: Shape): Shape => ({ isTall: true, width });
const isZero = (node?: Node): boolean => node?.kind === 'empty' || (node?.kind === 'literal' && node.value === 0);

function countIn(node: Node | undefined): number {
  if (!node || node.kind === 'empty') return 1;
  return node.kind === 'literal' && typeof node.value === 'number' ? Math.max(1, Math.trunc(node.value)) : Infinity;
}

function spellsRange(node: Node | undefined): boolean {
  if (node?.kind === 'chain') return node.operands.some(spellsRange);
  return node?.kind === 'literal' && /[:[#]/.test(String(node.value));
}

type Rule = (shapes: readonly Shape[], args: readonly (Node | undefined)[]) => Shape;

const each = (names: string, rule: Rule): [string, Rule][] => names.split(' ').map((name) => [name, rule]);

/** The functions that give an array of their own accord. Any other does so only when given one for a single value. */
const RULES = new Map<string, Rule>([
  ...each('IF IFS CHOOSE SWITCH IFERROR IFNA ROW COLUMN', largest),
  ...each('MAP SCAN', (shapes) => largest(shapes.slice(0, -1))),
  ...each('FILTER SORT SORTBY UNIQUE TAKE DROP TRIMRANGE', ([first]) => first),
  ...each('CHOOSEROWS', ([first]) => tall(first)),
  ...each('CHOOSECOLS', ([{ isTall }, ...picks]) =>
    largest(picks).isTall ? ANY : { isTall, width: picks.reduce((sum, { width }) => sum + width, 0) },
  ),
  ...each('VSTACK', (shapes) => tall(largest(shapes))),
  ...each('HSTACK', (shapes) => ({ ...largest(shapes), width: shapes.reduce((sum, { width }) => sum + width, 0) })),
  ...each('TOCOL BYROW FREQUENCY MODE.MULT FILTERXML', () => COLUMN),
  ...each('SEQUENCE RANDARRAY MAKEARRAY WRAPROWS', (_, args) => ({ isTall: true, width: countIn(args[1]) })),
  ...each('BYCOL', ([{ width }]) => ({ isTall: false, width })),
  ...each('TOROW', ([{ isTall, width }]) => ({ isTall: false, width: isTall ? Infinity : width })),
  ...each('TRANSPOSE', ([{ isTall, width }]) => ({ isTall: width > 1, width: isTall ? Infinity : 1 })),
  ...each('XLOOKUP', ([, keys, found]) => (keys.isTall ? { ...found, isTall: false } : { ...found, width: 1 })),
  ...each('INDEX', ([{ isTall, width }], [, row, column]) => ({
    isTall: isTall && isZero(row),
    width: isZero(column) || (!column && (isTall || isZero(row))) ? width : 1,
  })),
  ...each('OFFSET', ([first], [, , , height, width]) =>
    largest([first, { isTall: countIn(height) > 1, width: countIn(width) }]),
  ),
  ...each('INDIRECT', (_, [text]) => (spellsRange(text) ? ANY : ONE_VALUE)),
  ...each(
    'WRAPCOLS EXPAND REDUCE MMULT MINVERSE MUNIT LINEST LOGEST TREND GROWTH TEXTSPLIT REGEXEXTRACT GROUPBY PIVOTBY',
    () => ANY,
  ),
]);

class ShapeFinder {
  /** By folded name: the locals, and the names whose definitions are being looked at. */
  #known = new Map<string, Shape>();

  constructor(
    readonly schema: WorkbookSchema,
    readonly source: FormulaSource,
  ) {}

  of(node: Node): Shape {
    switch (node.kind) {
      case 'empty':
      case 'literal':
        return ONE_VALUE;
      case 'array':
        return { isTall: node.rows.length > 1, width: node.rows[0].length };
      case 'area':
        return this.#ofArea(node);
      case 'columns':
        return this.#ofColumns(node);
      case 'name':
        return this.#ofName(node);
      case 'unary':
        return node.operator === '@' ? ONE_VALUE : node.operator === '#' ? ANY : this.of(node.operand);
      case 'chain':
        return largest(node.operands.map((operand) => this.of(operand)));
      case 'call':
        return this.#ofCall(node);
      default:
        return ANY;
    }
  }

  #ofArea({ reference: { top, bottom, left, right, isCell } }: NodeOf<'area'>): Shape {
    if (isCell) return ONE_VALUE;
    const { column } = this.source;
    return {
      isTall: !top || top.index !== bottom?.index || top.isAbsolute !== bottom.isAbsolute,
      width: left && right ? Math.abs(positionOf(right, column) - positionOf(left, column)) + 1 : Infinity,
    };
  }

  #ofColumns({ reference }: Pick<NodeOf<'columns'>, 'reference'>): Shape {
    const columns = tableMeant(this.schema.sheets, reference, this.source)?.table?.columns ?? [];
    const ends = reference.columns.map((name) => findColumn(columns, name)?.index ?? 0);
    const width = ends.length === 0 ? columns.length : Math.max(...ends) - Math.min(...ends) + 1;
    return { isTall: !reference.isThisRow, width: Math.max(1, width) };
  }

  #ofName({ name }: NodeOf<'name'>): Shape {
    const known = this.#known.get(foldCase(name));
    if (known) return known;
    const definition = definitionOf(this.schema.names, name, this.schema.sheets[this.source.sheet].id);
    if (!definition) return this.#ofColumns({ reference: { sheet: name, columns: [], isThisRow: false } });
    this.#known.set(foldCase(name), ANY);
    const shape = this.of(parse(definition.formula, FIRST_CELL));
    this.#known.set(foldCase(name), shape);
    return shape;
  }

  #ofLet(args: readonly Node[]): Shape {
    const outer = this.#known;
    this.#known = new Map(outer);
    for (let i = 0; i + 2 < args.length; i += 2) {
      const local = args[i];
      if (local.kind === 'name') this.#known.set(foldCase(local.name), this.of(args[i + 1]));
    }
    const shape = this.of(args[args.length - 1]);
    this.#known = outer;
    return shape;
  }

  #ofCall({ name: written, args }: NodeOf<'call'>): Shape {
    const name = written.toUpperCase();
    const fn = loadedFunction(name);
    const params = fn && paramsFor(fn, args.length);
    if (!params) return ANY;
    if (name === 'LET') return this.#ofLet(args);
    const shapes = args.map((arg) => this.of(arg));
    const lifted = shapes.filter((_, i) => params[i].passing === 'scalar');
    return largest([RULES.get(name)?.(shapes, args) ?? ONE_VALUE, ...lifted]);
  }
}

const shapes = new WeakMap<Run['program'], Shape>();

/** The most that a run's formula is taken to spill. */
export function shapeOf(schema: WorkbookSchema, { formula, program, source }: Run): Shape {
  if (formula?.array) return { isTall: formula.array.height > 1, width: formula.array.width };
  if (!formula || formula.isLegacy || formula.saved || program.problem || program.missingFunction) return ONE_VALUE;
  let shape = shapes.get(program);
  if (!shape) shapes.set(program, (shape = new ShapeFinder(schema, source).of(parse(source.text))));
  return shape;
}
