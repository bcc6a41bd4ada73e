import { cellAt, type Cells } from '../../../store/cells.js';
import { toNumber } from '../../coerce.js';
import { Grid, type Operand, type Window } from '../../grid.js';
import { orRaise, spend } from '../../runtime.js';
import { define, operand, repeated } from '../define.js';
import type { Family } from '../family.js';

/** The last sum over each list, which a running total such as `SUM(A$1:A9)` only has to extend. */
const lastSums = new WeakMap<Cells, { start: number; end: number; sum: number }>();

function sumOfWindow({ cells, start, end }: Window): number {
  const last = lastSums.get(cells);
  const isExtension = last?.start === start && last.end <= end;
  let [sum, at] = isExtension ? [last.sum, last.end] : [0, start];
  spend(end - at);
  for (const { numbers } = cells; at < end; at++) {
    if (numbers !== null && !Number.isNaN(numbers[at])) sum += numbers[at];
    else orRaise(cellAt(cells, at));
  }
  lastSums.set(cells, { start, end, sum });
  return sum;
}

function sum(operands: readonly Operand[]): number {
  let total = 0;
  for (const item of operands) {
    if (!(item instanceof Grid)) total += orRaise(toNumber(item));
    else if (item.width === 1 && item.height > 1) total += sumOfWindow(item.window(0));
    else item.forEach((value) => (typeof value === 'number' ? (total += value) : orRaise(value)));
  }
  return total;
}

export const sums: Family = {
  category: 'Math',
  functions: [define('SUM', 'Adds numbers.', [repeated(operand('number'))], sum, { returns: 'number' })],
};
