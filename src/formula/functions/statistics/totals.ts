// Counts, sums and extremes, which need no list of the numbers and so can run on down a column.
import { cellAt } from '../../../store/vectors/cells.js';
import type { Scalar } from '../../../values/scalar.js';
import { toNumber } from '../../coerce.js';
import { Grid, type Operand } from '../../grid.js';
import { orRaise } from '../../runtime.js';
import { collectNumbers } from '../collect.js';
import { running } from '../remember.js';
import { extreme } from './descriptive.js';

/** Makes the function that counts the values of a grid which pass a test. Blanks must not pass it. */
export function counterOf(passes: (value: Scalar) => boolean): (values: Grid) => number {
  const countIn = running(0, (countSoFar, { cells, start, end }) => {
    let count = countSoFar;
    for (let at = start; at < end; at++) if (passes(cellAt(cells, at))) count++;
    return count;
  });
  return (grid) => {
    const values = grid.condensed(passes);
    let count = 0;
    for (let column = 0; column < values.usedWidth; column++) count += countIn(values.window(column));
    return count;
  };
}

/** Makes MAX, or with a sign of -1 MIN, which give 0 where there is no number. */
export function extremeOf(sign: 1 | -1): (operands: readonly Operand[]) => number {
  const inWindow = running(-Infinity, (bestSoFar, { cells, start, end }) => {
    const { numbers } = cells;
    let best = bestSoFar;
    for (let at = start; at < end; at++) {
      if (numbers === null || Number.isNaN(numbers[at])) orRaise(cellAt(cells, at));
      else if (numbers[at] * sign > best) best = numbers[at] * sign;
    }
    return best;
  });
  const inOperand = (operand: Operand): number => {
    if (!(operand instanceof Grid)) return orRaise(toNumber(operand)) * sign;
    const values = operand.condensed();
    if (values.width === 1 && values.height > 1) return inWindow(values.window(0));
    const numbers = collectNumbers([values]);
    return numbers.length === 0 ? -Infinity : extreme(numbers, sign) * sign;
  };
  return (operands) => {
    const best = operands.reduce<number>((most, operand) => Math.max(most, inOperand(operand)), -Infinity);
    return best === -Infinity ? 0 : best * sign;
  };
}
