import type { Cells } from '../../store/vectors/cells.js';
import { BLANK_CODE } from '../../store/vectors/dictionary.js';
import { CellError, type Scalar } from '../../values/scalar.js';
import { toNumber } from '../coerce.js';
import { Grid, cellsIn, type Operand, type Window } from '../grid.js';
import { orRaise, raise, reserveArray, spend } from '../runtime.js';

/** The number that a value in a range or an array counts as, if any. It never sees numbers or blanks. */
export type Counting = (value: string | boolean | CellError) => number | undefined;

export const isNumber = (value: Scalar): value is number => typeof value === 'number';

/** A value as a number that is cut toward zero. Raises the error if it is none. */
export const wholeNumberOf = (value: Scalar): number => Math.trunc(orRaise(toNumber(value)));

const skipAllButErrors: Counting = (value) => (value instanceof CellError ? raise(value) : undefined);

/** The rule of AVERAGEA and its kin: text is 0 and TRUE is 1. */
export const countEverything: Counting = (value) => (typeof value === 'string' ? 0 : Number(orRaise(value)));

const columnsOf = (grid: Grid): Cells[] => Array.from({ length: grid.usedWidth }, (_, column) => grid.cells(column));

function collectFrom(columns: readonly Cells[], counting: Counting, list: Float64Array, start: number): number {
  const [usedHeight, usedWidth] = [columns.at(0)?.length ?? 0, columns.length];
  let count = start;
  for (let row = 0; row < usedHeight; row++) {
    for (let column = 0; column < usedWidth; column++) {
      const { numbers, codes, dictionary } = columns[column];
      if (numbers !== null && !Number.isNaN(numbers[row])) list[count++] = numbers[row];
      else if (codes !== null && codes[row] !== BLANK_CODE) {
        const counted = counting(dictionary.values[codes[row]] as string | boolean | CellError);
        if (counted !== undefined) list[count++] = counted;
      }
    }
  }
  return count;
}

/**
 * The numbers in a list of arguments by the rules of SUM, row by row: a value that is written out is coerced, whereas
 * ranges and arrays give only their numbers. The first error is raised. The list is the caller's, to sort or change.
 */
export function collectNumbers(given: readonly Operand[], counting = skipAllButErrors): Float64Array {
  const counts = (value: Scalar): boolean => isNumber(value) || (value !== null && counting !== skipAllButErrors);
  const operands = given.map((operand) => (operand instanceof Grid ? operand.condensed(counts) : operand));
  let capacity = 0;
  for (const operand of operands) capacity += operand instanceof Grid ? operand.usedHeight * operand.usedWidth : 1;
  spend(capacity);
  const list = new Float64Array(capacity);
  let count = 0;
  for (const operand of operands) {
    if (operand instanceof Grid) count = collectFrom(columnsOf(operand), counting, list, count);
    else list[count++] = orRaise(toNumber(operand));
  }
  return count === capacity ? list : list.subarray(0, count);
}

/** {@link collectNumbers} for a window. */
export function numbersIn(window: Window): Float64Array {
  const list = new Float64Array(window.end - window.start);
  const count = collectFrom([cellsIn(window)], skipAllButErrors, list, 0);
  return count === list.length ? list : list.subarray(0, count);
}

/** The numbers at the positions where both grids hold one. Raises `mismatch` if their sizes differ, and any error. */
export function collectPairs(first: Grid, second: Grid, mismatch: CellError): [number[], number[]] {
  if (first.size !== second.size) raise(mismatch);
  const [xs, ys]: number[][] = [[], []];
  const end = Math.max(first.usedHeight * first.width, second.usedHeight * second.width);
  spend(end);
  for (let i = 0; i < end; i++) {
    const x = orRaise(first.at(i));
    const y = orRaise(second.at(i));
    if (typeof x !== 'number' || typeof y !== 'number') continue;
    xs.push(x);
    ys.push(y);
  }
  return [xs, ys];
}

/** Every value of a grid row by row, blanks and errors included. */
export function valuesOf(grid: Grid): Scalar[] {
  reserveArray(grid.size);
  return Array.from({ length: grid.size }, (_, index) => grid.at(index));
}

/** The sum in order, as Excel adds. */
export function sumOf(numbers: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < numbers.length; i++) sum += numbers[i];
  return sum;
}
