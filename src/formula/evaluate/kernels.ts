import { CellsBuilder, buildCells, cellAt, mapCells, repeatCell, type Cells } from '../../store/vectors/cells.js';
import { FALSE_CODE, TRUE_CODE } from '../../store/vectors/dictionary.js';
import { SlotList } from '../../store/rows/slots.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import { compareNumbers } from '../coerce.js';
import { Grid } from '../grid.js';
import { Abort } from '../runtime.js';
import type { Arithmetic, ComparisonOperator, Operator } from '../syntax/parse.js';
import { NOTHING, toOperand, type Expression, type Frame, type Kernel, type Result } from './frame.js';
import { OPERATORS, calculate, holds, isArithmetic } from './operators.js';

/** A kernel computes one value a row. On meeting anything else it gives up, and the rows are computed one by one. */
export function singleValue(result: Result): Scalar {
  const operand = toOperand(result);
  if (operand instanceof Grid || (operand === ERRORS.value && operand !== result)) throw new Abort(ERRORS.calc);
  return operand;
}

/** The kernel of an expression, if it can be computed for many rows at once. */
export function kernelOf({ kernel, variesWith, evaluate }: Expression): Kernel | undefined {
  return variesWith === NOTHING ? (frame) => repeatCell(singleValue(evaluate(frame)), 1) : kernel;
}

/** `index & maskOf(cells)` reads a list of one as if it repeated. */
const maskOf = (cells: Cells): number => (cells.length === 1 ? 0 : -1);

/** Applies `compute` row by row, or once per distinct value where only one input differs between rows. */
export function mapRows(inputs: readonly Cells[], compute: (items: Scalar[]) => Scalar): Cells {
  const items = inputs.map((cells) => cellAt(cells, 0));
  const varying = inputs.flatMap((cells, place) => (cells.length > 1 ? place : []));
  if (varying.length === 0) return repeatCell(compute(items), 1);
  if (varying.length === 1) {
    return mapCells(inputs[varying[0]], (value) => {
      items[varying[0]] = value;
      return compute(items);
    });
  }
  return buildCells(inputs[varying[0]].length, (row) => {
    for (let i = 0; i < varying.length; i++) items[varying[i]] = cellAt(inputs[varying[i]], row);
    return compute(items);
  });
}

type Rewrite = (value: Scalar) => Scalar;

const rewritings = new WeakMap<Kernel, { source: Kernel; rewriteIn: (frame: Frame) => Rewrite }>();

/** Rewrites each distinct value of `input`. Nested rewritings run as one, so that the texts between are never coded. */
export function rewritingKernel(input: Kernel, ownRewriteIn: (frame: Frame) => Rewrite): Kernel {
  const inner = rewritings.get(input);
  const source = inner?.source ?? input;
  const rewriteIn = (frame: Frame): Rewrite => {
    const [first, own] = [inner?.rewriteIn(frame), ownRewriteIn(frame)];
    return first ? (value) => own(first(value)) : own;
  };
  const kernel: Kernel = (frame, slots, dictionary) => mapCells(source(frame, slots), rewriteIn(frame), dictionary);
  rewritings.set(kernel, { source, rewriteIn });
  return kernel;
}

/** Loops over two lists of numbers, and notes in `others` the rows that need the general rule. */
type NumberLoop<O> = (operator: O, a: Float64Array, b: Float64Array, result: CellsBuilder, others: SlotList) => void;

const calculateAll: NumberLoop<Arithmetic> = (operator, a, b, result, others) => {
  const numbers = (result.numbers = new Float64Array(result.length));
  const [maskA, maskB] = [a.length === 1 ? 0 : -1, b.length === 1 ? 0 : -1];
  for (let i = 0; i < numbers.length; i++) {
    const x = a[i & maskA];
    const value = (numbers[i] = calculate(operator, x, b[i & maskB]));
    // NaN to the power of 0 is 1, so the result alone doesn't show that x was no number.
    if (!Number.isFinite(value + x)) others.push(i);
  }
};

const compareAll: NumberLoop<ComparisonOperator> = (operator, a, b, result, others) => {
  const codes = (result.codes = new Uint32Array(result.length));
  const [maskA, maskB] = [a.length === 1 ? 0 : -1, b.length === 1 ? 0 : -1];
  const [ifLess, ifSame, ifMore] = [-1, 0, 1].map((order) => (holds(operator, order) ? TRUE_CODE : FALSE_CODE));
  for (let i = 0; i < codes.length; i++) {
    const x = a[i & maskA];
    const y = b[i & maskB];
    if (Number.isNaN(x) || Number.isNaN(y)) others.push(i);
    else {
      const order = compareNumbers(x, y);
      codes[i] = order < 0 ? ifLess : order > 0 ? ifMore : ifSame;
    }
  }
};

/** IF where every condition is a boolean and both branches hold only numbers. */
export function selectNumbers([condition, ifTrue, ifFalse]: readonly Cells[]): Cells | undefined {
  const { codes } = condition;
  if (!codes || codes.length === 1 || !ifTrue.numbers || !ifFalse?.numbers) return undefined;
  const [a, b, maskA, maskB] = [ifTrue.numbers, ifFalse.numbers, maskOf(ifTrue), maskOf(ifFalse)];
  const result = new CellsBuilder(codes.length);
  const numbers = (result.numbers = new Float64Array(codes.length));
  for (let i = 0; i < codes.length; i++) {
    const chosen = codes[i] === TRUE_CODE ? a[i & maskA] : codes[i] === FALSE_CODE ? b[i & maskB] : NaN;
    if (Number.isNaN(chosen)) return undefined;
    numbers[i] = chosen;
  }
  return result;
}

/** An operator on two lists. */
export function operateOnRows(operator: Operator, a: Cells, b: Cells): Cells {
  const binary = OPERATORS[operator];
  if (operator === '&' || !a.numbers || !b.numbers) return mapRows([a, b], (items) => binary(items[0], items[1]));
  const result = new CellsBuilder(Math.max(a.length, b.length));
  const others = new SlotList();
  if (isArithmetic(operator)) calculateAll(operator, a.numbers, b.numbers, result, others);
  else compareAll(operator, a.numbers, b.numbers, result, others);
  for (const i of others.finish()) result.set(i, binary(cellAt(a, i & maskOf(a)), cellAt(b, i & maskOf(b))));
  return result;
}
