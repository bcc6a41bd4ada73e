import { countLeading } from '../../base/search-sorted.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Cells } from '../../store/vectors/cells.js';
import type { Dictionary } from '../../store/vectors/dictionary.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import { Grid, type Operand } from '../grid.js';
import type { Coordinate } from '../syntax/area-reference.js';
import type { Range } from './range.js';
import type { Reader } from './reader.js';

/** What LAMBDA gives. An argument that was left out is `undefined`. */
export class Lambda {
  constructor(
    readonly call: (args: readonly (Result | undefined)[]) => Result,
    /** How many arguments it needs. */
    readonly arity = 1,
    /** The function that it stands for, as in `BYROW(A1:C9, SUM)`. */
    readonly name?: string,
  ) {}
}

/** Several references as one: `(A1:A3,C1:C3)`, or `Jan:Dec!A1`. */
export class Union {
  constructor(readonly ranges: readonly Range[]) {}
}

/** Anything that an expression can give. */
export type Result = Operand | Lambda | Union;

/** Rows of a column that share a formula. */
export interface FormulaRows {
  readonly top: number;
  readonly bottom: number;
  readonly source: { readonly text: string; readonly row?: number };
  readonly program: { root: Expression; reads: ReadonlySet<ReadExtent>; readsAnywhere: boolean };
}

/** Finds the formulas of other cells. */
export interface Formulas {
  /** A column's formulas from top to bottom. */
  runsIn(sheet: number, column: number): readonly FormulaRows[];
  /** Compiles A1 text as if a cell held it. None if it is wrongly written. */
  compileAt(text: string, sheet: number, row: number, column: number): Expression | undefined;
}

/** The formula of a cell, if it holds one. */
export function formulaAt(formulas: Formulas, sheet: number, column: number, row: number): FormulaRows | undefined {
  const runs = formulas.runsIn(sheet, column);
  const run = runs.at(countLeading(runs, ({ bottom }) => bottom <= row));
  return run && run.top <= row ? run : undefined;
}

/** Where a formula is running. One frame serves all rows of a formula that was filled down. */
export class Frame {
  row = 0;
  column = 0;
  /** The values of LET's names and LAMBDA's parameters. */
  locals: (Result | undefined)[] = [];
  callDepth = 0;
  /** The results of the subexpressions that are the same in every row. */
  readonly constants: (Result | undefined)[] = [];

  constructor(
    readonly reader: Reader,
    readonly sheet: number,
    readonly formulas: Formulas,
  ) {}
}

/** Cells that a formula may read. Its columns are fixed, right left out; its rows may be relative, bottom included. */
export interface ReadExtent {
  readonly sheet: number;
  readonly left: number;
  readonly right: number;
  readonly top: Coordinate;
  readonly bottom: Coordinate;
  /** Above the first row come the last ones again. */
  readonly wraps?: boolean;
}

/** Computes many rows at once. A result of length 1 stands for every row. Texts may be coded by `dictionary`. */
export type Kernel = (frame: Frame, slots: Slots, dictionary?: Dictionary) => Cells;

/** What {@link Expression.variesWith} is for an expression that differs from row to row, and for one that never differs. */
export const [ROW, NOTHING] = [-1, Infinity];

/** A compiled formula or subexpression. */
export interface Expression {
  readonly evaluate: (frame: Frame) => Result;
  /** As {@link toOperand} of `evaluate`, but without making a range for a single cell. */
  readonly value: (frame: Frame) => Operand;
  /** {@link ROW}, else the outermost LAMBDA parameter that it uses, else {@link NOTHING}. */
  readonly variesWith: number;
  /** Where a reference that it gives can lie: nowhere if empty, anywhere if `undefined`. */
  readonly reach: readonly ReadExtent[] | undefined;
  readonly kernel?: Kernel;
  /** Present if it differs from row to row with nothing but the values of these single cells. */
  readonly cells?: readonly Expression['value'][];
  /** An argument that was left empty. */
  readonly isEmpty?: boolean;
}

/** A result as operators take it: a grid of one is its value. */
export function toOperand(result: Result): Operand {
  if (typeof result !== 'object' || result === null) return result;
  if (result instanceof Grid) return result.height === 1 && result.width === 1 ? result.get(0, 0) : result;
  return result instanceof Lambda || result instanceof Union ? ERRORS.value : result;
}

/** A result where only one value fits: that of an array is `tooMany`. */
export function toSingle(result: Result, tooMany: Scalar): Scalar {
  const operand = result instanceof Lambda ? ERRORS.calc : toOperand(result);
  return operand instanceof Grid ? tooMany : operand;
}

/** An expression whose value follows from `evaluate`. */
export function expression(
  evaluate: Expression['evaluate'],
  traits: Pick<Expression, 'variesWith' | 'reach' | 'kernel' | 'cells'>,
): Expression {
  return { evaluate, value: (frame) => toOperand(evaluate(frame)), ...traits };
}

export function constant(value: Operand): Expression {
  const operand = toOperand(value);
  return { evaluate: () => value, value: () => operand, variesWith: NOTHING, reach: [] };
}

export function variationOf(operands: readonly Expression[]): number {
  return operands.reduce((least, operand) => Math.min(least, operand.variesWith), NOTHING);
}

export function cellsReadBy(operands: readonly Expression[]): Expression['cells'] {
  const areKnown = operands.every(({ variesWith, cells }) => variesWith === NOTHING || cells);
  return areKnown ? operands.flatMap(({ cells }) => cells ?? []) : undefined;
}

export function reachOf(operands: readonly Expression[]): Expression['reach'] {
  return operands.every(({ reach }) => reach) ? [...new Set(operands.flatMap(({ reach }) => reach ?? []))] : undefined;
}
